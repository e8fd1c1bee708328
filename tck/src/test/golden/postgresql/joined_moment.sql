SELECT * FROM (
  SELECT
    joined."id",
    joined."name",
    joined."credit [EUR]",
    joined."since",
    joined."category_id",
    joined."INSCRIPTION_TIMESTAMP",
    joined."SOURCE_TIMESTAMP",
    joined."CHANGE_DATA_INDICATOR",
    joined."CHECKSUM",
    joined."starts" AS "timeline_from",
    COALESCE(joined."ends", CAST('9999-12-31 00:00:00' AS timestamp)) AS "timeline_to",
    joined."name_2" AS "category_name"
  FROM (
    SELECT
      spans."id",
      spans."name",
      spans."credit [EUR]",
      spans."since",
      spans."category_id",
      spans."CHANGE_DATA_INDICATOR",
      referenced."name" AS "name_2",
      GREATEST(spans."starts", referenced."starts") AS "starts",
      LEAST(spans."ends", referenced."ends") AS "ends",
      CASE
        WHEN spans."starts" < referenced."starts" THEN referenced."INSCRIPTION_TIMESTAMP"
        ELSE spans."INSCRIPTION_TIMESTAMP"
      END AS "INSCRIPTION_TIMESTAMP",
      CASE
        WHEN spans."starts" < referenced."starts" THEN referenced."SOURCE_TIMESTAMP"
        ELSE spans."SOURCE_TIMESTAMP"
      END AS "SOURCE_TIMESTAMP",
      CASE WHEN spans."starts" < referenced."starts" THEN referenced."CHECKSUM" ELSE spans."CHECKSUM" END AS "CHECKSUM"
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
          psa."id",
          psa."name",
          psa."credit [EUR]",
          psa."since",
          psa."category_id",
          psa."INSCRIPTION_TIMESTAMP",
          psa."SOURCE_TIMESTAMP",
          psa."CHANGE_DATA_INDICATOR",
          psa."CHECKSUM",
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
    ) AS spans
    LEFT JOIN (
      SELECT
        spans_3."id",
        spans_3."name",
        spans_3."INSCRIPTION_TIMESTAMP",
        spans_3."SOURCE_TIMESTAMP",
        spans_3."CHECKSUM",
        spans_3."starts",
        spans_3."ends"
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
              spans_2."id",
              spans_2."INSCRIPTION_TIMESTAMP",
              spans_2."SOURCE_TIMESTAMP",
              spans_2."CHECKSUM",
              spans_2."state",
              CASE WHEN spans_2."state" <> 1 THEN spans_2."name" END AS "name"
            FROM (
              SELECT
                psa_2."id",
                psa_2."name",
                psa_2."INSCRIPTION_TIMESTAMP",
                psa_2."SOURCE_TIMESTAMP",
                psa_2."CHECKSUM",
                LEAD(psa_2."INSCRIPTION_TIMESTAMP") OVER (PARTITION BY psa_2."id" ORDER BY psa_2."INSCRIPTION_TIMESTAMP") AS "ends",
                CASE
                  WHEN psa_2."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR psa_2."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                  WHEN psa_2."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                  ELSE CAST('dlproxy: psa.category has the unknown indicator '
                    || psa_2."CHANGE_DATA_INDICATOR"
                    || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
                END AS "state"
              FROM "psa"."category" AS psa_2
            ) AS spans_2
            WHERE (spans_2."ends" IS NULL OR spans_2."INSCRIPTION_TIMESTAMP" < spans_2."ends")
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
      ) AS spans_3
      WHERE spans_3."starts" <= '2024-01-01' AND (spans_3."ends" IS NULL OR '2024-01-01' < spans_3."ends")
    ) AS referenced ON referenced."id" = spans."category_id"
      AND (referenced."ends" <= spans."starts") IS NOT TRUE
      AND (spans."ends" <= referenced."starts") IS NOT TRUE
      AND spans."state" <> 1
      AND CASE WHEN spans."starts" IS NULL THEN 1 ELSE 0 END = 0
      AND CASE WHEN spans."starts" IS NOT NULL THEN 1 ELSE 0 END = 1
    WHERE (spans."ends" IS NULL OR spans."starts" < spans."ends")
      AND spans."starts" <= '2024-01-01'
      AND (spans."ends" IS NULL OR '2024-01-01' < spans."ends")
  ) AS joined
) AS "psa_joined"  WHERE TIMELINE_FROM <= '2024-01-01' AND TIMELINE_TO > '2024-01-01'
