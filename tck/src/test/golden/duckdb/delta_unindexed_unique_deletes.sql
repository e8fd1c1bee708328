SELECT * FROM (
  SELECT
    ranked."id",
    ranked."name",
    ranked."credit [EUR]",
    ranked."since",
    ranked."category_id",
    CAST('D' AS VARCHAR) AS "CHANGE_DATA_INDICATOR",
    ranked."CHECKSUM"
  FROM (
    SELECT
      psa."id",
      psa."name",
      psa."credit [EUR]",
      psa."since",
      psa."category_id",
      psa."CHANGE_DATA_INDICATOR",
      psa."CHECKSUM",
      ROW_NUMBER() OVER (PARTITION BY psa."id" ORDER BY psa."INSCRIPTION_TIMESTAMP" DESC) AS "place"
    FROM "psa"."heap" AS psa
    JOIN (
      SELECT psa_2."id", MAX(psa_2."INSCRIPTION_TIMESTAMP") AS "INSCRIPTION_TIMESTAMP"
      FROM "psa"."heap" AS psa_2
      WHERE NOT EXISTS (
          SELECT 1 AS one
          FROM "src"."keyed" AS src
          WHERE src."id" = psa_2."id"
        )
      GROUP BY psa_2."id"
    ) AS newest ON psa."id" = newest."id" AND psa."INSCRIPTION_TIMESTAMP" = newest."INSCRIPTION_TIMESTAMP"
  ) AS ranked
  WHERE ranked."place" <= 1
    AND CASE
      WHEN ranked."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
        OR ranked."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
        OR ranked."CHANGE_DATA_INDICATOR" IS NULL THEN 0
      WHEN ranked."CHANGE_DATA_INDICATOR" = 'D' THEN 1
      ELSE error('dlproxy: psa.heap has the unknown indicator '
        || ranked."CHANGE_DATA_INDICATOR"
        || '. Set `indicators:` in the catalog. Error code 72003.')
    END <> 1
) AS "LDA_DELTA"  WHERE CHANGE_DATA_INDICATOR = 'D'
