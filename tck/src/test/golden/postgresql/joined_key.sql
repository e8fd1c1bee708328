SELECT * FROM (
  WITH shared AS MATERIALIZED (
    SELECT
      spans_2."id",
      spans_2."name",
      spans_2."INSCRIPTION_TIMESTAMP",
      spans_2."SOURCE_TIMESTAMP",
      spans_2."CHECKSUM",
      spans_2."starts",
      spans_2."ends"
    FROM (
      SELECT
        compared."id",
        CASE WHEN twice."is_row" = 1 THEN compared."name" END AS "name",
        CASE WHEN twice."is_row" = 1 THEN compared."starts" END AS "INSCRIPTION_TIMESTAMP",
        CASE WHEN twice."is_row" = 1 THEN compared."SOURCE_TIMESTAMP" END AS "SOURCE_TIMESTAMP",
        CASE WHEN twice."is_row" = 1 THEN compared."CHECKSUM" END AS "CHECKSUM",
        CASE WHEN twice."is_row" = 1 THEN compared."starts" ELSE CAST('-infinity' AS timestamp) END AS "starts",
        LEAD(CASE WHEN twice."is_row" = 1 THEN compared."starts" ELSE CAST('-infinity' AS timestamp) END) OVER (PARTITION BY compared."id" ORDER BY compared."starts", twice."is_row") AS "ends"
      FROM (
        SELECT
          selected."id",
          selected."INSCRIPTION_TIMESTAMP" AS "starts",
          selected."state",
          selected."name",
          selected."SOURCE_TIMESTAMP",
          selected."CHECKSUM",
          LAG(selected."state") OVER (PARTITION BY selected."id" ORDER BY selected."INSCRIPTION_TIMESTAMP") AS "previous_state",
          LAG(selected."name" COLLATE "C") OVER (PARTITION BY selected."id" ORDER BY selected."INSCRIPTION_TIMESTAMP") AS "previous_name"
        FROM (
          SELECT
            spans."id",
            spans."INSCRIPTION_TIMESTAMP",
            spans."SOURCE_TIMESTAMP",
            spans."CHECKSUM",
            spans."state",
            CASE WHEN spans."state" <> 1 THEN spans."name" END AS "name"
          FROM (
            SELECT
              psa."id",
              psa."name",
              psa."INSCRIPTION_TIMESTAMP",
              psa."SOURCE_TIMESTAMP",
              psa."CHECKSUM",
              LEAD(psa."INSCRIPTION_TIMESTAMP") OVER (PARTITION BY psa."id" ORDER BY psa."INSCRIPTION_TIMESTAMP") AS "ends",
              CASE
                WHEN psa."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR psa."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                WHEN psa."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                ELSE CAST('dlproxy: psa.category has the unknown indicator '
                  || psa."CHANGE_DATA_INDICATOR"
                  || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
              END AS "state"
            FROM "psa"."category" AS psa
            JOIN (
              SELECT psa_2."category_id" AS "key"
              FROM "psa"."customer" AS psa_2
              WHERE psa_2."id" = ?
              GROUP BY psa_2."category_id"
            ) AS referred ON psa."id" = referred."key"
          ) AS spans
          WHERE (spans."ends" IS NULL OR spans."INSCRIPTION_TIMESTAMP" < spans."ends")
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
  SELECT
    joined_2."id",
    joined_2."name",
    joined_2."credit [EUR]",
    joined_2."since",
    joined_2."category_id",
    joined_2."INSCRIPTION_TIMESTAMP",
    joined_2."SOURCE_TIMESTAMP",
    joined_2."CHANGE_DATA_INDICATOR",
    joined_2."CHECKSUM",
    joined_2."starts" AS "timeline_from",
    COALESCE(joined_2."ends", CAST('9999-12-31 00:00:00' AS timestamp)) AS "timeline_to",
    joined_2."name_2" AS "category_name"
  FROM (
    SELECT
      joined."id",
      joined."name",
      joined."credit [EUR]",
      joined."since",
      joined."category_id",
      joined."CHANGE_DATA_INDICATOR",
      joined."name_2",
      joined."starts",
      joined."ends",
      joined."INSCRIPTION_TIMESTAMP",
      joined."SOURCE_TIMESTAMP",
      joined."CHECKSUM"
    FROM (
      SELECT
        searched."id",
        searched."name",
        searched."credit [EUR]",
        searched."since",
        searched."category_id",
        searched."CHANGE_DATA_INDICATOR",
        spans_5."name" AS "name_2",
        GREATEST(searched."starts", spans_5."starts") AS "starts",
        LEAST(searched."ends", spans_5."ends") AS "ends",
        CASE
          WHEN searched."starts" < spans_5."starts" THEN spans_5."INSCRIPTION_TIMESTAMP"
          ELSE searched."INSCRIPTION_TIMESTAMP"
        END AS "INSCRIPTION_TIMESTAMP",
        CASE
          WHEN searched."starts" < spans_5."starts" THEN spans_5."SOURCE_TIMESTAMP"
          ELSE searched."SOURCE_TIMESTAMP"
        END AS "SOURCE_TIMESTAMP",
        CASE WHEN searched."starts" < spans_5."starts" THEN spans_5."CHECKSUM" ELSE searched."CHECKSUM" END AS "CHECKSUM"
      FROM (
        SELECT
          versions."id",
          versions."name",
          versions."credit [EUR]",
          versions."since",
          versions."category_id",
          versions."CHANGE_DATA_INDICATOR",
          versions."starts",
          versions."ends",
          versions."state",
          versions."INSCRIPTION_TIMESTAMP",
          versions."SOURCE_TIMESTAMP",
          versions."CHECKSUM",
          unnest(COALESCE(CASE
            WHEN versions."state" <> 1 THEN array_remove((all_starts."starts")[width_bucket(versions."starts", all_starts."starts"):width_bucket(COALESCE(versions."ends", 'infinity'), all_starts."starts")], versions."ends")
          END, '{NULL}')) AS "found"
        FROM (
          SELECT
            spans_3."id",
            spans_3."name",
            spans_3."credit [EUR]",
            spans_3."since",
            spans_3."category_id",
            spans_3."CHANGE_DATA_INDICATOR",
            spans_3."starts",
            spans_3."ends",
            spans_3."state",
            spans_3."INSCRIPTION_TIMESTAMP",
            spans_3."SOURCE_TIMESTAMP",
            spans_3."CHECKSUM"
          FROM (
            SELECT
              timed."id",
              timed."name",
              timed."credit [EUR]",
              timed."since",
              timed."category_id",
              timed."INSCRIPTION_TIMESTAMP",
              timed."SOURCE_TIMESTAMP",
              timed."CHANGE_DATA_INDICATOR",
              timed."CHECKSUM",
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
                psa_3."id",
                psa_3."name",
                psa_3."credit [EUR]",
                psa_3."since",
                psa_3."category_id",
                psa_3."INSCRIPTION_TIMESTAMP",
                psa_3."SOURCE_TIMESTAMP",
                psa_3."CHANGE_DATA_INDICATOR",
                psa_3."CHECKSUM",
                CASE
                  WHEN CASE
                    WHEN psa_3."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR psa_3."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                    WHEN psa_3."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                    ELSE CAST('dlproxy: psa.customer has the unknown indicator '
                      || psa_3."CHANGE_DATA_INDICATOR"
                      || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
                  END = 1 THEN COALESCE(psa_3."SOURCE_TIMESTAMP", psa_3."INSCRIPTION_TIMESTAMP")
                  ELSE COALESCE(psa_3."since", CASE
                    WHEN LEAD(1) OVER (PARTITION BY psa_3."id" ORDER BY psa_3."INSCRIPTION_TIMESTAMP" DESC) IS NULL THEN CAST('0001-01-01 00:00:00' AS timestamp)
                    ELSE COALESCE(psa_3."SOURCE_TIMESTAMP", psa_3."INSCRIPTION_TIMESTAMP")
                  END)
                END AS "starts"
              FROM "psa"."customer" AS psa_3
              WHERE psa_3."id" = ?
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
    ) AS joined LIMIT 1152921504606846976
  ) AS joined_2
) AS "psa_joined"  WHERE id = ?
