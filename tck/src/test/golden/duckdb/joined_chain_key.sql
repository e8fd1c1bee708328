SELECT * FROM (
  WITH shared AS MATERIALIZED (
    SELECT
      spans_2."id",
      spans_2."name",
      spans_2."INSCRIPTION_TIMESTAMP",
      spans_2."SOURCE_TIMESTAMP",
      spans_2."CHECKSUM",
      spans_2."starts",
      spans_2."ends",
      ROW_NUMBER() OVER (PARTITION BY spans_2."id" ORDER BY spans_2."starts") - 1 AS "position",
      LEAD(spans_2."starts", 4096) OVER (PARTITION BY spans_2."id" ORDER BY spans_2."starts") AS "block_ends",
      LEAD(spans_2."starts", 64) OVER (PARTITION BY spans_2."id" ORDER BY spans_2."starts") AS "block_ends_2"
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
          LAG(selected."name" COLLATE "binary") OVER (PARTITION BY selected."id" ORDER BY selected."INSCRIPTION_TIMESTAMP") AS "previous_name"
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
                WHEN psa."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
                  OR psa."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
                  OR psa."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                WHEN psa."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                ELSE error('dlproxy: psa.category has the unknown indicator '
                  || psa."CHANGE_DATA_INDICATOR"
                  || '. Set `indicators:` in the catalog. Error code 72003.')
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
              OR (compared."name" COLLATE "binary") IS DISTINCT FROM compared."previous_name" THEN 1
            ELSE 0
          END
        END
    ) AS spans_2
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
      joined."CHECKSUM",
      ROW_NUMBER() OVER (PARTITION BY joined."id" ORDER BY joined."starts") - 1 AS "position",
      LEAD(joined."starts", 4096) OVER (PARTITION BY joined."id" ORDER BY joined."starts") AS "block_ends",
      LEAD(joined."starts", 64) OVER (PARTITION BY joined."id" ORDER BY joined."starts") AS "block_ends_2"
    FROM (
      SELECT
        spans_4."id",
        spans_4."name",
        spans_4."credit [EUR]",
        spans_4."category_id",
        spans_7."name" AS "name_2",
        GREATEST(spans_4."starts", spans_7."starts") AS "starts",
        LEAST(spans_4."ends", spans_7."ends") AS "ends",
        CASE
          WHEN spans_4."starts" < spans_7."starts" THEN spans_7."INSCRIPTION_TIMESTAMP"
          ELSE spans_4."INSCRIPTION_TIMESTAMP"
        END AS "INSCRIPTION_TIMESTAMP",
        CASE
          WHEN spans_4."starts" < spans_7."starts" THEN spans_7."SOURCE_TIMESTAMP"
          ELSE spans_4."SOURCE_TIMESTAMP"
        END AS "SOURCE_TIMESTAMP",
        CASE WHEN spans_4."starts" < spans_7."starts" THEN spans_7."CHECKSUM" ELSE spans_4."CHECKSUM" END AS "CHECKSUM"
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
                    WHEN psa_4."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
                      OR psa_4."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
                      OR psa_4."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                    WHEN psa_4."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                    ELSE error('dlproxy: psa.customer has the unknown indicator '
                      || psa_4."CHANGE_DATA_INDICATOR"
                      || '. Set `indicators:` in the catalog. Error code 72003.')
                  END = 1 THEN COALESCE(psa_4."SOURCE_TIMESTAMP", psa_4."INSCRIPTION_TIMESTAMP")
                  ELSE COALESCE(CAST(psa_4."since" AS timestamp), CASE
                    WHEN LEAD(1) OVER (PARTITION BY psa_4."id" ORDER BY psa_4."INSCRIPTION_TIMESTAMP" DESC) IS NULL THEN CAST('0001-01-01 00:00:00' AS TIMESTAMP)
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
      LEFT JOIN (
        SELECT spans_5."id", spans_5."position", spans_5."starts", spans_5."block_ends" AS "ends"
        FROM shared AS spans_5
        WHERE (spans_5."position" % 4096) = 0 AND (0 < spans_5."position" OR spans_5."block_ends" IS NOT NULL)
      ) AS blocks ON blocks."id" = spans_4."category_id"
        AND spans_4."starts" < COALESCE(blocks."ends", CAST('infinity' AS timestamp))
        AND blocks."starts" < COALESCE(spans_4."ends", CAST('infinity' AS timestamp))
      LEFT JOIN (
        SELECT spans_6."id", spans_6."position", spans_6."starts", spans_6."block_ends_2" AS "ends"
        FROM shared AS spans_6
        WHERE (spans_6."position" % 64) = 0 AND (0 < spans_6."position" OR spans_6."block_ends_2" IS NOT NULL)
      ) AS blocks_2 ON (blocks_2."position" - (blocks_2."position" % 4096)) = COALESCE(blocks."position", 0)
        AND blocks_2."id" = spans_4."category_id"
        AND spans_4."starts" < COALESCE(blocks_2."ends", CAST('infinity' AS timestamp))
        AND blocks_2."starts" < COALESCE(spans_4."ends", CAST('infinity' AS timestamp))
      LEFT JOIN shared AS spans_7 ON (spans_7."position" - (spans_7."position" % 64)) = COALESCE(blocks_2."position", 0)
        AND spans_7."id" = spans_4."category_id"
        AND spans_4."starts" < COALESCE(spans_7."ends", CAST('infinity' AS timestamp))
        AND spans_7."starts" < COALESCE(spans_4."ends", CAST('infinity' AS timestamp))
    ) AS joined
  )
  SELECT
    joined_2."id",
    joined_2."customer_id",
    joined_2."INSCRIPTION_TIMESTAMP",
    joined_2."SOURCE_TIMESTAMP",
    joined_2."CHANGE_DATA_INDICATOR",
    joined_2."CHECKSUM",
    joined_2."starts" AS "TIMELINE_FROM",
    COALESCE(joined_2."ends", CAST('9999-12-31 00:00:00' AS TIMESTAMP)) AS "TIMELINE_TO",
    joined_2."name" AS "customer_name",
    joined_2."credit [EUR]" AS "customer_credit [EUR]",
    joined_2."category_id" AS "customer_category_id",
    joined_2."name_2" AS "category_name"
  FROM (
    SELECT
      versions."id",
      versions."customer_id",
      versions."CHANGE_DATA_INDICATOR",
      spans_10."name",
      spans_10."credit [EUR]",
      spans_10."category_id",
      spans_10."name_2",
      GREATEST(versions."starts", spans_10."starts") AS "starts",
      LEAST(versions."ends", spans_10."ends") AS "ends",
      CASE
        WHEN versions."starts" < spans_10."starts" THEN spans_10."INSCRIPTION_TIMESTAMP"
        ELSE versions."starts"
      END AS "INSCRIPTION_TIMESTAMP",
      CASE
        WHEN versions."starts" < spans_10."starts" THEN spans_10."SOURCE_TIMESTAMP"
        ELSE versions."SOURCE_TIMESTAMP"
      END AS "SOURCE_TIMESTAMP",
      CASE
        WHEN versions."starts" < spans_10."starts" THEN spans_10."CHECKSUM"
        ELSE versions."CHECKSUM"
      END AS "CHECKSUM"
    FROM (
      SELECT
        psa_6."id",
        psa_6."customer_id",
        psa_6."CHANGE_DATA_INDICATOR",
        psa_6."INSCRIPTION_TIMESTAMP" AS "starts",
        LEAD(psa_6."INSCRIPTION_TIMESTAMP") OVER (PARTITION BY psa_6."id" ORDER BY psa_6."INSCRIPTION_TIMESTAMP") AS "ends",
        CASE
          WHEN psa_6."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
            OR psa_6."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
            OR psa_6."CHANGE_DATA_INDICATOR" IS NULL THEN 0
          WHEN psa_6."CHANGE_DATA_INDICATOR" = 'D' THEN 1
          ELSE error('dlproxy: psa.sale has the unknown indicator '
            || psa_6."CHANGE_DATA_INDICATOR"
            || '. Set `indicators:` in the catalog. Error code 72003.')
        END AS "state",
        psa_6."SOURCE_TIMESTAMP",
        psa_6."CHECKSUM"
      FROM "psa"."sale" AS psa_6
      WHERE psa_6."id" = ?
    ) AS versions
    LEFT JOIN (
      SELECT spans_8."id", spans_8."position", spans_8."starts", spans_8."block_ends" AS "ends"
      FROM shared_2 AS spans_8
      WHERE (spans_8."position" % 4096) = 0 AND (0 < spans_8."position" OR spans_8."block_ends" IS NOT NULL)
    ) AS blocks_3 ON blocks_3."id" = versions."customer_id"
      AND CASE WHEN NOT (versions."state" <> 1) THEN NULL ELSE versions."starts" END < COALESCE(blocks_3."ends", CAST('infinity' AS timestamp))
      AND blocks_3."starts" < COALESCE(versions."ends", CAST('infinity' AS timestamp))
    LEFT JOIN (
      SELECT spans_9."id", spans_9."position", spans_9."starts", spans_9."block_ends_2" AS "ends"
      FROM shared_2 AS spans_9
      WHERE (spans_9."position" % 64) = 0 AND (0 < spans_9."position" OR spans_9."block_ends_2" IS NOT NULL)
    ) AS blocks_4 ON (blocks_4."position" - (blocks_4."position" % 4096)) = COALESCE(blocks_3."position", 0)
      AND blocks_4."id" = versions."customer_id"
      AND CASE WHEN NOT (versions."state" <> 1) THEN NULL ELSE versions."starts" END < COALESCE(blocks_4."ends", CAST('infinity' AS timestamp))
      AND blocks_4."starts" < COALESCE(versions."ends", CAST('infinity' AS timestamp))
    LEFT JOIN shared_2 AS spans_10 ON (spans_10."position" - (spans_10."position" % 64)) = COALESCE(blocks_4."position", 0)
      AND spans_10."id" = versions."customer_id"
      AND CASE WHEN NOT (versions."state" <> 1) THEN NULL ELSE versions."starts" END < COALESCE(spans_10."ends", CAST('infinity' AS timestamp))
      AND spans_10."starts" < COALESCE(versions."ends", CAST('infinity' AS timestamp))
  ) AS joined_2
) AS "PSA_JOINED"  WHERE id = ?
