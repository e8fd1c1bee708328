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
              JOIN (
                SELECT psa_3."customer_id" AS "key"
                FROM "psa"."sale" AS psa_3
                WHERE psa_3."id" = ?
                GROUP BY psa_3."customer_id"
              ) AS referred ON psa_2."id" = referred."key"
              GROUP BY psa_2."category_id"
            ) AS referred_2 ON psa."id" = referred_2."key"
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
  ), shared_2 AS MATERIALIZED (
    SELECT
      joined."id",
      joined."name",
      joined."credit [EUR]",
      joined."category_id",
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
        searched."category_id",
        spans_6."name" AS "name_2",
        GREATEST(searched."starts", spans_6."starts") AS "starts",
        LEAST(searched."ends", spans_6."ends") AS "ends",
        CASE
          WHEN searched."starts" < spans_6."starts" THEN spans_6."INSCRIPTION_TIMESTAMP"
          ELSE searched."INSCRIPTION_TIMESTAMP"
        END AS "INSCRIPTION_TIMESTAMP",
        CASE
          WHEN searched."starts" < spans_6."starts" THEN spans_6."SOURCE_TIMESTAMP"
          ELSE searched."SOURCE_TIMESTAMP"
        END AS "SOURCE_TIMESTAMP",
        CASE WHEN searched."starts" < spans_6."starts" THEN spans_6."CHECKSUM" ELSE searched."CHECKSUM" END AS "CHECKSUM"
      FROM (
        SELECT
          spans_4."id",
          spans_4."name",
          spans_4."credit [EUR]",
          spans_4."category_id",
          spans_4."INSCRIPTION_TIMESTAMP",
          spans_4."SOURCE_TIMESTAMP",
          spans_4."CHECKSUM",
          spans_4."starts",
          spans_4."ends",
          unnest(COALESCE(array_remove((all_starts."starts")[width_bucket(spans_4."starts", all_starts."starts"):width_bucket(COALESCE(spans_4."ends", 'infinity'), all_starts."starts")], spans_4."ends"), '{NULL}')) AS "found"
        FROM (
          SELECT
            compared_2."id",
            CASE WHEN twice_2."is_row" = 1 THEN compared_2."name" END AS "name",
            CASE WHEN twice_2."is_row" = 1 THEN compared_2."credit [EUR]" END AS "credit [EUR]",
            CASE WHEN twice_2."is_row" = 1 THEN compared_2."category_id" END AS "category_id",
            CASE WHEN twice_2."is_row" = 1 THEN compared_2."INSCRIPTION_TIMESTAMP" END AS "INSCRIPTION_TIMESTAMP",
            CASE WHEN twice_2."is_row" = 1 THEN compared_2."SOURCE_TIMESTAMP" END AS "SOURCE_TIMESTAMP",
            CASE WHEN twice_2."is_row" = 1 THEN compared_2."CHECKSUM" END AS "CHECKSUM",
            CASE WHEN twice_2."is_row" = 1 THEN compared_2."starts" ELSE CAST('-infinity' AS timestamp) END AS "starts",
            LEAD(CASE WHEN twice_2."is_row" = 1 THEN compared_2."starts" ELSE CAST('-infinity' AS timestamp) END) OVER (PARTITION BY compared_2."id" ORDER BY compared_2."starts", twice_2."is_row") AS "ends"
          FROM (
            SELECT
              spans_3."id",
              spans_3."starts",
              spans_3."state",
              CASE WHEN spans_3."state" <> 1 THEN spans_3."name" END AS "name",
              CASE WHEN spans_3."state" <> 1 THEN spans_3."credit [EUR]" END AS "credit [EUR]",
              CASE WHEN spans_3."state" <> 1 THEN spans_3."category_id" END AS "category_id",
              spans_3."INSCRIPTION_TIMESTAMP",
              spans_3."SOURCE_TIMESTAMP",
              spans_3."CHECKSUM",
              LAG(spans_3."state") OVER (PARTITION BY spans_3."id" ORDER BY spans_3."starts") AS "previous_state"
            FROM (
              SELECT
                timed."id",
                timed."name",
                timed."credit [EUR]",
                timed."category_id",
                timed."INSCRIPTION_TIMESTAMP",
                timed."SOURCE_TIMESTAMP",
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
                  psa_4."id",
                  psa_4."name",
                  psa_4."credit [EUR]",
                  psa_4."category_id",
                  psa_4."INSCRIPTION_TIMESTAMP",
                  psa_4."SOURCE_TIMESTAMP",
                  psa_4."CHANGE_DATA_INDICATOR",
                  psa_4."CHECKSUM",
                  CASE
                    WHEN CASE
                      WHEN psa_4."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR psa_4."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                      WHEN psa_4."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                      ELSE CAST('dlproxy: psa.customer has the unknown indicator '
                        || psa_4."CHANGE_DATA_INDICATOR"
                        || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
                    END = 1 THEN COALESCE(psa_4."SOURCE_TIMESTAMP", psa_4."INSCRIPTION_TIMESTAMP")
                    ELSE COALESCE(psa_4."since", CASE
                      WHEN LEAD(1) OVER (PARTITION BY psa_4."id" ORDER BY psa_4."INSCRIPTION_TIMESTAMP" DESC) IS NULL THEN CAST('0001-01-01 00:00:00' AS timestamp)
                      ELSE COALESCE(psa_4."SOURCE_TIMESTAMP", psa_4."INSCRIPTION_TIMESTAMP")
                    END)
                  END AS "starts"
                FROM "psa"."customer" AS psa_4
                JOIN (
                  SELECT psa_5."customer_id" AS "key"
                  FROM "psa"."sale" AS psa_5
                  WHERE psa_5."id" = ?
                  GROUP BY psa_5."customer_id"
                ) AS referred_3 ON psa_4."id" = referred_3."key"
              ) AS timed
            ) AS spans_3
            WHERE (spans_3."ends" IS NULL OR spans_3."starts" < spans_3."ends")
          ) AS compared_2
          JOIN (SELECT 0 AS is_row UNION ALL SELECT 1 AS is_row) AS twice_2 ON 1 = 1
          WHERE 0 < CASE
              WHEN twice_2."is_row" = 0 THEN CASE WHEN compared_2."previous_state" IS NULL THEN 1 ELSE 0 END
              WHEN compared_2."state" = 1 THEN CASE WHEN COALESCE(compared_2."previous_state", 1) = 0 THEN 1 ELSE 0 END
              ELSE 1
            END
        ) AS spans_4
        FULL JOIN (
          SELECT spans_5."id", array_agg(spans_5."starts" ORDER BY spans_5."starts") AS "starts"
          FROM shared AS spans_5
          GROUP BY spans_5."id"
        ) AS all_starts ON all_starts."id" = spans_4."category_id"
        WHERE 0 < CASE WHEN spans_4."starts" IS NOT NULL THEN 1 ELSE 0 END
      ) AS searched
      FULL JOIN shared AS spans_6 ON spans_6."starts" = searched."found"
        AND spans_6."id" = searched."category_id"
        AND (spans_6."ends" <= searched."starts") IS NOT TRUE
        AND (searched."ends" <= spans_6."starts") IS NOT TRUE
      WHERE 0 < CASE WHEN searched."starts" IS NOT NULL THEN 1 ELSE 0 END
        AND (searched."starts" < searched."starts") IS NOT TRUE
    ) AS joined
    WHERE CASE WHEN joined."starts" IS NULL THEN 1 ELSE 0 END = 0
      AND CASE WHEN joined."starts" IS NOT NULL THEN 1 ELSE 0 END = 1
  )
  SELECT
    joined_3."id",
    joined_3."customer_id",
    joined_3."INSCRIPTION_TIMESTAMP",
    joined_3."SOURCE_TIMESTAMP",
    joined_3."CHANGE_DATA_INDICATOR",
    joined_3."CHECKSUM",
    joined_3."starts" AS "timeline_from",
    COALESCE(joined_3."ends", CAST('9999-12-31 00:00:00' AS timestamp)) AS "timeline_to",
    joined_3."name" AS "customer_name",
    joined_3."credit [EUR]" AS "customer_credit [EUR]",
    joined_3."category_id" AS "customer_category_id",
    joined_3."name_2" AS "category_name"
  FROM (
    SELECT
      joined_2."id",
      joined_2."customer_id",
      joined_2."CHANGE_DATA_INDICATOR",
      joined_2."name",
      joined_2."credit [EUR]",
      joined_2."category_id",
      joined_2."name_2",
      joined_2."starts",
      joined_2."ends",
      joined_2."INSCRIPTION_TIMESTAMP",
      joined_2."SOURCE_TIMESTAMP",
      joined_2."CHECKSUM"
    FROM (
      SELECT
        searched_2."id",
        searched_2."customer_id",
        searched_2."CHANGE_DATA_INDICATOR",
        spans_8."name",
        spans_8."credit [EUR]",
        spans_8."category_id",
        spans_8."name_2",
        GREATEST(searched_2."starts", spans_8."starts") AS "starts",
        LEAST(searched_2."ends", spans_8."ends") AS "ends",
        CASE
          WHEN searched_2."starts" < spans_8."starts" THEN spans_8."INSCRIPTION_TIMESTAMP"
          ELSE searched_2."starts"
        END AS "INSCRIPTION_TIMESTAMP",
        CASE
          WHEN searched_2."starts" < spans_8."starts" THEN spans_8."SOURCE_TIMESTAMP"
          ELSE searched_2."SOURCE_TIMESTAMP"
        END AS "SOURCE_TIMESTAMP",
        CASE
          WHEN searched_2."starts" < spans_8."starts" THEN spans_8."CHECKSUM"
          ELSE searched_2."CHECKSUM"
        END AS "CHECKSUM"
      FROM (
        SELECT
          versions."id",
          versions."customer_id",
          versions."CHANGE_DATA_INDICATOR",
          versions."starts",
          versions."ends",
          versions."state",
          versions."SOURCE_TIMESTAMP",
          versions."CHECKSUM",
          unnest(COALESCE(CASE
            WHEN versions."state" <> 1 THEN array_remove((all_starts_2."starts")[width_bucket(versions."starts", all_starts_2."starts"):width_bucket(COALESCE(versions."ends", 'infinity'), all_starts_2."starts")], versions."ends")
          END, '{NULL}')) AS "found"
        FROM (
          SELECT
            psa_6."id",
            psa_6."customer_id",
            psa_6."CHANGE_DATA_INDICATOR",
            psa_6."INSCRIPTION_TIMESTAMP" AS "starts",
            LEAD(psa_6."INSCRIPTION_TIMESTAMP") OVER (PARTITION BY psa_6."id" ORDER BY psa_6."INSCRIPTION_TIMESTAMP") AS "ends",
            CASE
              WHEN psa_6."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR psa_6."CHANGE_DATA_INDICATOR" IS NULL THEN 0
              WHEN psa_6."CHANGE_DATA_INDICATOR" = 'D' THEN 1
              ELSE CAST('dlproxy: psa.sale has the unknown indicator '
                || psa_6."CHANGE_DATA_INDICATOR"
                || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
            END AS "state",
            psa_6."SOURCE_TIMESTAMP",
            psa_6."CHECKSUM"
          FROM "psa"."sale" AS psa_6
          WHERE psa_6."id" = ?
        ) AS versions
        FULL JOIN (
          SELECT spans_7."id", array_agg(spans_7."starts" ORDER BY spans_7."starts") AS "starts"
          FROM shared_2 AS spans_7
          GROUP BY spans_7."id"
        ) AS all_starts_2 ON all_starts_2."id" = versions."customer_id"
        WHERE 0 < CASE WHEN versions."starts" IS NOT NULL THEN 1 ELSE 0 END
      ) AS searched_2
      FULL JOIN shared_2 AS spans_8 ON spans_8."starts" = searched_2."found"
        AND spans_8."id" = searched_2."customer_id"
        AND (spans_8."ends" <= searched_2."starts") IS NOT TRUE
        AND (searched_2."ends" <= spans_8."starts") IS NOT TRUE
        AND searched_2."state" <> 1
      WHERE 0 < CASE WHEN searched_2."starts" IS NOT NULL THEN 1 ELSE 0 END
        AND (searched_2."starts" < searched_2."starts") IS NOT TRUE
    ) AS joined_2 LIMIT 1152921504606846976
  ) AS joined_3
) AS "psa_joined"  WHERE id = ?
