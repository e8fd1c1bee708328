SELECT id, category_name FROM (
  WITH shared AS MATERIALIZED (
    SELECT spans_2."id", spans_2."name", spans_2."starts", spans_2."ends"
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
          LAG(selected."name" COLLATE "C") OVER (PARTITION BY selected."id" ORDER BY selected."starts") AS "previous_name"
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
                WHEN psa."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR psa."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                WHEN psa."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                ELSE CAST('dlproxy: psa.category has the unknown indicator '
                  || psa."CHANGE_DATA_INDICATOR"
                  || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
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
              OR (compared."name" COLLATE "C") IS DISTINCT FROM compared."previous_name" THEN 1
            ELSE 0
          END
        END
    ) AS spans_2
    WHERE CASE WHEN spans_2."starts" IS NULL THEN 1 ELSE 0 END = 0
      AND CASE WHEN spans_2."starts" IS NOT NULL THEN 1 ELSE 0 END = 1
  )
  SELECT searched."id", spans_5."name" AS "category_name"
  FROM (
    SELECT
      versions."id",
      versions."category_id",
      versions."starts",
      versions."ends",
      versions."state",
      unnest(COALESCE(CASE
        WHEN versions."state" <> 1 THEN array_remove((all_starts."starts")[width_bucket(versions."starts", all_starts."starts"):width_bucket(COALESCE(versions."ends", 'infinity'), all_starts."starts")], versions."ends")
      END, '{NULL}')) AS "found"
    FROM (
      SELECT spans_3."id", spans_3."category_id", spans_3."starts", spans_3."ends", spans_3."state"
      FROM (
        SELECT
          timed."id",
          timed."category_id",
          timed."starts",
          MIN(timed."starts") OVER (PARTITION BY timed."id" ORDER BY timed."INSCRIPTION_TIMESTAMP" DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "ends",
          CASE
            WHEN timed."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR timed."CHANGE_DATA_INDICATOR" IS NULL THEN 0
            WHEN timed."CHANGE_DATA_INDICATOR" = 'D' THEN 1
            ELSE CAST('dlproxy: psa.customer has the unknown indicator '
              || timed."CHANGE_DATA_INDICATOR"
              || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
          END AS "state"
        FROM (
          SELECT
            psa_2."id",
            psa_2."category_id",
            psa_2."INSCRIPTION_TIMESTAMP",
            psa_2."CHANGE_DATA_INDICATOR",
            CASE
              WHEN CASE
                WHEN psa_2."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR psa_2."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                WHEN psa_2."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                ELSE CAST('dlproxy: psa.customer has the unknown indicator '
                  || psa_2."CHANGE_DATA_INDICATOR"
                  || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
              END = 1 THEN COALESCE(psa_2."SOURCE_TIMESTAMP", psa_2."INSCRIPTION_TIMESTAMP")
              ELSE COALESCE(psa_2."since", CASE
                WHEN LEAD(1) OVER (PARTITION BY psa_2."id" ORDER BY psa_2."INSCRIPTION_TIMESTAMP" DESC) IS NULL THEN CAST('0001-01-01 00:00:00' AS timestamp)
                ELSE COALESCE(psa_2."SOURCE_TIMESTAMP", psa_2."INSCRIPTION_TIMESTAMP")
              END)
            END AS "starts"
          FROM "psa"."customer" AS psa_2
        ) AS timed
      ) AS spans_3
      WHERE (spans_3."ends" IS NULL OR spans_3."starts" < spans_3."ends")
    ) AS versions
    FULL JOIN (
      SELECT spans_4."id", array_agg(spans_4."starts" ORDER BY spans_4."starts") AS "starts"
      FROM shared AS spans_4
      GROUP BY spans_4."id"
    ) AS all_starts ON all_starts."id" = versions."category_id"
    WHERE 0 < CASE WHEN versions."starts" IS NOT NULL THEN 1 ELSE 0 END
  ) AS searched
  FULL JOIN shared AS spans_5 ON spans_5."starts" = searched."found"
    AND spans_5."id" = searched."category_id"
    AND (spans_5."ends" <= searched."starts") IS NOT TRUE
    AND (searched."ends" <= spans_5."starts") IS NOT TRUE
    AND searched."state" <> 1
  WHERE 0 < CASE WHEN searched."starts" IS NOT NULL THEN 1 ELSE 0 END
    AND (searched."starts" < searched."starts") IS NOT TRUE
) AS "psa_joined"
