SELECT id, category_name FROM (
  WITH shared AS MATERIALIZED (
    SELECT
      spans_2."id",
      spans_2."name",
      spans_2."starts",
      spans_2."ends",
      ROW_NUMBER() OVER (PARTITION BY spans_2."id" ORDER BY spans_2."starts") - 1 AS "position",
      LEAD(spans_2."starts", 4096) OVER (PARTITION BY spans_2."id" ORDER BY spans_2."starts") AS "block_ends",
      LEAD(spans_2."starts", 64) OVER (PARTITION BY spans_2."id" ORDER BY spans_2."starts") AS "block_ends_2"
    FROM (
      SELECT
        compared."id",
        CASE WHEN twice."is_row" = 1 THEN compared."name" END AS "name",
        CASE WHEN twice."is_row" = 1 THEN compared."starts" ELSE CAST('-infinity' AS timestamp) END AS "starts",
        LEAD(CASE WHEN twice."is_row" = 1 THEN compared."starts" ELSE CAST('-infinity' AS timestamp) END) OVER (PARTITION BY compared."id" ORDER BY compared."starts", twice."is_row") AS "ends"
      FROM (
        SELECT
          selected."id",
          selected."starts",
          selected."state",
          selected."name",
          LAG(selected."state") OVER (PARTITION BY selected."id" ORDER BY selected."starts") AS "previous_state",
          LAG(selected."name" COLLATE "binary") OVER (PARTITION BY selected."id" ORDER BY selected."starts") AS "previous_name"
        FROM (
          SELECT
            spans."id",
            spans."starts",
            spans."state",
            CASE WHEN spans."state" <> 1 THEN spans."name" END AS "name"
          FROM (
            SELECT
              psa."id",
              psa."name",
              psa."INSCRIPTION_TIMESTAMP" AS "starts",
              LEAD(psa."INSCRIPTION_TIMESTAMP") OVER (PARTITION BY psa."id" ORDER BY psa."INSCRIPTION_TIMESTAMP") AS "ends",
              CASE
                WHEN psa."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
                  OR psa."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
                  OR psa."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                WHEN psa."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                ELSE error('dlproxy: psa.category has the unknown indicator '
                  || psa."CHANGE_DATA_INDICATOR"
                  || '. Set `indicators:` in the catalog. Error code 72003.')
              END AS "state"
            FROM "psa"."category" AS psa
          ) AS spans
          WHERE (spans."ends" IS NULL OR spans."starts" < spans."ends")
        ) AS selected
      ) AS compared
      JOIN (SELECT 0 AS is_row UNION ALL SELECT 1 AS is_row) AS twice ON 1 = 1
      WHERE 0 < CASE
          WHEN twice."is_row" = 0 THEN CASE WHEN compared."previous_state" IS NULL THEN 1 ELSE 0 END
          WHEN compared."state" = 1 THEN CASE WHEN COALESCE(compared."previous_state", 1) = 0 THEN 1 ELSE 0 END
          ELSE CASE
            WHEN NOT (COALESCE(compared."previous_state", 1) = 0)
              OR (compared."name" COLLATE "binary") IS DISTINCT FROM compared."previous_name" THEN 1
            ELSE 0
          END
        END
    ) AS spans_2
  )
  SELECT spans_3."id", spans_6."name" AS "category_name"
  FROM (
    SELECT
      timed."id",
      timed."category_id",
      timed."starts",
      MIN(timed."starts") OVER (PARTITION BY timed."id" ORDER BY timed."INSCRIPTION_TIMESTAMP" DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "ends",
      CASE
        WHEN timed."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
          OR timed."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
          OR timed."CHANGE_DATA_INDICATOR" IS NULL THEN 0
        WHEN timed."CHANGE_DATA_INDICATOR" = 'D' THEN 1
        ELSE error('dlproxy: psa.customer has the unknown indicator '
          || timed."CHANGE_DATA_INDICATOR"
          || '. Set `indicators:` in the catalog. Error code 72003.')
      END AS "state"
    FROM (
      SELECT
        psa_2."id",
        psa_2."category_id",
        psa_2."INSCRIPTION_TIMESTAMP",
        psa_2."CHANGE_DATA_INDICATOR",
        CASE
          WHEN CASE
            WHEN psa_2."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
              OR psa_2."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
              OR psa_2."CHANGE_DATA_INDICATOR" IS NULL THEN 0
            WHEN psa_2."CHANGE_DATA_INDICATOR" = 'D' THEN 1
            ELSE error('dlproxy: psa.customer has the unknown indicator '
              || psa_2."CHANGE_DATA_INDICATOR"
              || '. Set `indicators:` in the catalog. Error code 72003.')
          END = 1 THEN COALESCE(psa_2."SOURCE_TIMESTAMP", psa_2."INSCRIPTION_TIMESTAMP")
          ELSE COALESCE(CAST(psa_2."since" AS timestamp), CASE
            WHEN LEAD(1) OVER (PARTITION BY psa_2."id" ORDER BY psa_2."INSCRIPTION_TIMESTAMP" DESC) IS NULL THEN CAST('0001-01-01 00:00:00' AS TIMESTAMP)
            ELSE COALESCE(psa_2."SOURCE_TIMESTAMP", psa_2."INSCRIPTION_TIMESTAMP")
          END)
        END AS "starts"
      FROM "psa"."customer" AS psa_2
    ) AS timed
  ) AS spans_3
  LEFT JOIN (
    SELECT spans_4."id", spans_4."position", spans_4."starts", spans_4."block_ends" AS "ends"
    FROM shared AS spans_4
    WHERE (spans_4."position" % 4096) = 0 AND (0 < spans_4."position" OR spans_4."block_ends" IS NOT NULL)
  ) AS blocks ON blocks."id" = spans_3."category_id"
    AND CASE WHEN NOT (spans_3."state" <> 1) THEN NULL ELSE spans_3."starts" END < COALESCE(blocks."ends", CAST('infinity' AS timestamp))
    AND blocks."starts" < COALESCE(spans_3."ends", CAST('infinity' AS timestamp))
  LEFT JOIN (
    SELECT spans_5."id", spans_5."position", spans_5."starts", spans_5."block_ends_2" AS "ends"
    FROM shared AS spans_5
    WHERE (spans_5."position" % 64) = 0 AND (0 < spans_5."position" OR spans_5."block_ends_2" IS NOT NULL)
  ) AS blocks_2 ON (blocks_2."position" - (blocks_2."position" % 4096)) = COALESCE(blocks."position", 0)
    AND blocks_2."id" = spans_3."category_id"
    AND CASE WHEN NOT (spans_3."state" <> 1) THEN NULL ELSE spans_3."starts" END < COALESCE(blocks_2."ends", CAST('infinity' AS timestamp))
    AND blocks_2."starts" < COALESCE(spans_3."ends", CAST('infinity' AS timestamp))
  LEFT JOIN shared AS spans_6 ON (spans_6."position" - (spans_6."position" % 64)) = COALESCE(blocks_2."position", 0)
    AND spans_6."id" = spans_3."category_id"
    AND CASE WHEN NOT (spans_3."state" <> 1) THEN NULL ELSE spans_3."starts" END < COALESCE(spans_6."ends", CAST('infinity' AS timestamp))
    AND spans_6."starts" < COALESCE(spans_3."ends", CAST('infinity' AS timestamp))
  WHERE (spans_3."ends" IS NULL OR spans_3."starts" < spans_3."ends")
) AS "PSA_JOINED"
