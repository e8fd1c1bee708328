SELECT * FROM (
  SELECT
    ranked."id",
    ranked."name",
    ranked."credit [EUR]",
    ranked."since",
    ranked."category_id",
    ranked."INSCRIPTION_TIMESTAMP",
    ranked."SOURCE_TIMESTAMP",
    ranked."CHANGE_DATA_INDICATOR",
    ranked."CHECKSUM",
    ranked."INSCRIPTION_TIMESTAMP" AS "TIMELINE_FROM",
    COALESCE(ranked."ends", CAST('9999-12-31 00:00:00' AS TIMESTAMP)) AS "TIMELINE_TO"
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
      bounds."ends",
      ROW_NUMBER() OVER (PARTITION BY psa."id" ORDER BY psa."INSCRIPTION_TIMESTAMP" DESC) AS "place"
    FROM "psa"."heap" AS psa
    JOIN (
      SELECT step."id", MAX(step."newest") AS "newest", MIN(step."ends") AS "ends"
      FROM (
        SELECT
          psa_2."id",
          CASE WHEN psa_2."INSCRIPTION_TIMESTAMP" <= '2024-01-01' THEN psa_2."INSCRIPTION_TIMESTAMP" END AS "newest",
          CASE WHEN '2024-01-01' < psa_2."INSCRIPTION_TIMESTAMP" THEN psa_2."INSCRIPTION_TIMESTAMP" END AS "ends"
        FROM "psa"."heap" AS psa_2
      ) AS step
      GROUP BY step."id"
    ) AS bounds ON psa."id" = bounds."id" AND psa."INSCRIPTION_TIMESTAMP" = bounds."newest"
  ) AS ranked
  WHERE ranked."place" <= 1
) AS "PSA_HISTORY"  WHERE TIMELINE_FROM <= '2024-01-01' AND TIMELINE_TO > '2024-01-01'
