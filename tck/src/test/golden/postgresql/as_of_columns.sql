SELECT name FROM (
  SELECT ranked."name"
  FROM (
    SELECT
      timed."name",
      timed."CHANGE_DATA_INDICATOR",
      ROW_NUMBER() OVER (PARTITION BY timed."id" ORDER BY timed."INSCRIPTION_TIMESTAMP" DESC) AS "place"
    FROM (
      SELECT
        psa."id",
        psa."name",
        psa."INSCRIPTION_TIMESTAMP",
        psa."CHANGE_DATA_INDICATOR",
        CASE
          WHEN CASE
            WHEN psa."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR psa."CHANGE_DATA_INDICATOR" IS NULL THEN 0
            WHEN psa."CHANGE_DATA_INDICATOR" = 'D' THEN 1
            ELSE CAST('dlproxy: psa.customer has the unknown indicator '
              || psa."CHANGE_DATA_INDICATOR"
              || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
          END = 1 THEN COALESCE(psa."SOURCE_TIMESTAMP", psa."INSCRIPTION_TIMESTAMP")
          ELSE COALESCE(psa."since", CASE
            WHEN LEAD(1) OVER (PARTITION BY psa."id" ORDER BY psa."INSCRIPTION_TIMESTAMP" DESC) IS NULL THEN CAST('0001-01-01 00:00:00' AS timestamp)
            ELSE COALESCE(psa."SOURCE_TIMESTAMP", psa."INSCRIPTION_TIMESTAMP")
          END)
        END AS "starts"
      FROM "psa"."customer" AS psa
    ) AS timed
    WHERE timed."starts" <= (SELECT CAST(? AS timestamp))
  ) AS ranked
  WHERE ranked."place" <= 1
    AND CASE
      WHEN ranked."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR ranked."CHANGE_DATA_INDICATOR" IS NULL THEN 0
      WHEN ranked."CHANGE_DATA_INDICATOR" = 'D' THEN 1
      ELSE CAST('dlproxy: psa.customer has the unknown indicator '
        || ranked."CHANGE_DATA_INDICATOR"
        || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
    END <> 1
) AS "psa_as_of"
