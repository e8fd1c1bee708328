SELECT * FROM (
  SELECT
    spans."id",
    spans."name",
    spans."credit [EUR]",
    spans."since",
    spans."category_id",
    spans."INSCRIPTION_TIMESTAMP",
    spans."SOURCE_TIMESTAMP",
    spans."CHANGE_DATA_INDICATOR",
    spans."CHECKSUM",
    spans."INSCRIPTION_TIMESTAMP" AS "timeline_from",
    COALESCE(spans."ends", CAST('9999-12-31 00:00:00' AS timestamp)) AS "timeline_to"
  FROM (
    SELECT
      psa."id",
      psa."name",
      psa."credit [EUR]",
      psa."since",
      psa."category_id",
      psa."INSCRIPTION_TIMESTAMP",
      psa."SOURCE_TIMESTAMP",
      psa."CHANGE_DATA_INDICATOR",
      psa."CHECKSUM",
      LEAD(psa."INSCRIPTION_TIMESTAMP") OVER (PARTITION BY psa."id" ORDER BY psa."INSCRIPTION_TIMESTAMP") AS "ends"
    FROM "psa"."heap" AS psa
  ) AS spans
  WHERE (spans."ends" IS NULL OR spans."INSCRIPTION_TIMESTAMP" < spans."ends")
    AND spans."INSCRIPTION_TIMESTAMP" <= '2024-01-01'
    AND (spans."ends" IS NULL OR '2024-01-01' < spans."ends")
) AS "psa_history"  WHERE TIMELINE_FROM <= '2024-01-01' AND TIMELINE_TO > '2024-01-01'
