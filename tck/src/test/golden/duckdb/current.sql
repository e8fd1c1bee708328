SELECT * FROM (
  SELECT
    psa."id",
    psa."name",
    psa."credit [EUR]",
    psa."since",
    psa."category_id",
    psa."INSCRIPTION_TIMESTAMP",
    psa."SOURCE_TIMESTAMP",
    psa."CHANGE_DATA_INDICATOR",
    psa."CHECKSUM"
  FROM "psa"."customer" AS psa
  JOIN (
    SELECT psa_2."id", MAX(psa_2."INSCRIPTION_TIMESTAMP") AS "INSCRIPTION_TIMESTAMP"
    FROM "psa"."customer" AS psa_2
    GROUP BY psa_2."id"
  ) AS newest ON psa."id" = newest."id" AND psa."INSCRIPTION_TIMESTAMP" = newest."INSCRIPTION_TIMESTAMP"
  WHERE CASE
      WHEN psa."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
        OR psa."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
        OR psa."CHANGE_DATA_INDICATOR" IS NULL THEN 0
      WHEN psa."CHANGE_DATA_INDICATOR" = 'D' THEN 1
      ELSE error('dlproxy: psa.customer has the unknown indicator '
        || psa."CHANGE_DATA_INDICATOR"
        || '. Set `indicators:` in the catalog. Error code 72003.')
    END <> 1
) AS "PSA_CURRENT"
