SELECT * FROM (
  SELECT
    ranked."id",
    ranked."name",
    ranked."INSCRIPTION_TIMESTAMP",
    ranked."SOURCE_TIMESTAMP",
    ranked."CHANGE_DATA_INDICATOR",
    ranked."CHECKSUM"
  FROM (
    SELECT
      psa."id",
      psa."name",
      psa."INSCRIPTION_TIMESTAMP",
      psa."SOURCE_TIMESTAMP",
      psa."CHANGE_DATA_INDICATOR",
      psa."CHECKSUM",
      ROW_NUMBER() OVER (PARTITION BY psa."id" ORDER BY psa."INSCRIPTION_TIMESTAMP" DESC) AS "place"
    FROM "psa"."category" AS psa
    JOIN (
      SELECT psa_2."id", MAX(psa_2."INSCRIPTION_TIMESTAMP") AS "INSCRIPTION_TIMESTAMP"
      FROM "psa"."category" AS psa_2
      WHERE psa_2."INSCRIPTION_TIMESTAMP" <= CAST('2024-01-01 00:00:00' AS TIMESTAMP)
        AND psa_2."INSCRIPTION_TIMESTAMP" <= CAST(? AS timestamp)
      GROUP BY psa_2."id"
    ) AS newest ON psa."id" = newest."id" AND psa."INSCRIPTION_TIMESTAMP" = newest."INSCRIPTION_TIMESTAMP"
    WHERE psa."INSCRIPTION_TIMESTAMP" <= CAST('2024-01-01 00:00:00' AS TIMESTAMP)
      AND psa."INSCRIPTION_TIMESTAMP" <= CAST(? AS timestamp)
  ) AS ranked
  WHERE ranked."place" <= 1
    AND CASE
      WHEN ranked."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
        OR ranked."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
        OR ranked."CHANGE_DATA_INDICATOR" IS NULL THEN 0
      WHEN ranked."CHANGE_DATA_INDICATOR" = 'D' THEN 1
      ELSE error('dlproxy: psa.category has the unknown indicator '
        || ranked."CHANGE_DATA_INDICATOR"
        || '. Set `indicators:` in the catalog. Error code 72003.')
    END <> 1
) AS "PSA_AS_OF"
