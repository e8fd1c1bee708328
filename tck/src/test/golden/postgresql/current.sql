SELECT * FROM (
  SELECT
    latest."id",
    latest."name",
    latest."credit [EUR]",
    latest."since",
    latest."category_id",
    latest."INSCRIPTION_TIMESTAMP",
    latest."SOURCE_TIMESTAMP",
    latest."CHANGE_DATA_INDICATOR",
    latest."CHECKSUM"
  FROM (
    SELECT psa."id"
    FROM "psa"."customer" AS psa
    GROUP BY psa."id"
    ORDER BY psa."id"
  ) AS keys
  CROSS JOIN LATERAL (
    SELECT
      psa_2."id",
      psa_2."name",
      psa_2."credit [EUR]",
      psa_2."since",
      psa_2."category_id",
      psa_2."INSCRIPTION_TIMESTAMP",
      psa_2."SOURCE_TIMESTAMP",
      psa_2."CHANGE_DATA_INDICATOR",
      psa_2."CHECKSUM"
    FROM "psa"."customer" AS psa_2
    WHERE psa_2."id" = keys."id"
    ORDER BY psa_2."INSCRIPTION_TIMESTAMP" DESC LIMIT 1
  ) AS latest
  WHERE CASE
      WHEN latest."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR latest."CHANGE_DATA_INDICATOR" IS NULL THEN 0
      WHEN latest."CHANGE_DATA_INDICATOR" = 'D' THEN 1
      ELSE CAST('dlproxy: psa.customer has the unknown indicator '
        || latest."CHANGE_DATA_INDICATOR"
        || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
    END <> 1
) AS "psa_current"
