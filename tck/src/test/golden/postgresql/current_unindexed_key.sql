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
    SELECT DISTINCT ON (psa."id")
      psa."id",
      psa."name",
      psa."credit [EUR]",
      psa."since",
      psa."category_id",
      psa."INSCRIPTION_TIMESTAMP",
      psa."SOURCE_TIMESTAMP",
      psa."CHANGE_DATA_INDICATOR",
      psa."CHECKSUM"
    FROM "psa"."heap" AS psa
    WHERE psa."id" >= 1 AND psa."id" <= 9
    ORDER BY psa."id" DESC, psa."INSCRIPTION_TIMESTAMP" DESC
  ) AS latest
  WHERE CASE
      WHEN latest."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR latest."CHANGE_DATA_INDICATOR" IS NULL THEN 0
      WHEN latest."CHANGE_DATA_INDICATOR" = 'D' THEN 1
      ELSE CAST('dlproxy: psa.heap has the unknown indicator '
        || latest."CHANGE_DATA_INDICATOR"
        || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
    END <> 1
) AS "psa_current"  WHERE id BETWEEN 1 AND 9
