SELECT * FROM (
  SELECT
    latest."id",
    latest."name",
    latest."INSCRIPTION_TIMESTAMP",
    latest."SOURCE_TIMESTAMP",
    latest."CHANGE_DATA_INDICATOR",
    latest."CHECKSUM"
  FROM (
    SELECT DISTINCT ON (psa."id")
      psa."id",
      psa."name",
      psa."INSCRIPTION_TIMESTAMP",
      psa."SOURCE_TIMESTAMP",
      psa."CHANGE_DATA_INDICATOR",
      psa."CHECKSUM"
    FROM "psa"."category" AS psa
    WHERE psa."INSCRIPTION_TIMESTAMP" <= CAST('2024-01-01 00:00:00' AS timestamp)
      AND psa."INSCRIPTION_TIMESTAMP" <= (SELECT CAST(? AS timestamp))
    ORDER BY psa."id" DESC, psa."INSCRIPTION_TIMESTAMP" DESC
  ) AS latest
  WHERE CASE
      WHEN latest."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR latest."CHANGE_DATA_INDICATOR" IS NULL THEN 0
      WHEN latest."CHANGE_DATA_INDICATOR" = 'D' THEN 1
      ELSE CAST('dlproxy: psa.category has the unknown indicator '
        || latest."CHANGE_DATA_INDICATOR"
        || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
    END <> 1
) AS "psa_as_of"
