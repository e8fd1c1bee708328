SET SESSION TimeZone = 'UTC'; SET SESSION Calendar = 'gregorian';

CREATE VIEW "ods"."dlproxy is loading customer" AS SELECT 1;

DROP VIEW "ods"."dlproxy is loading customer";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_flagged_1";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_flagged_1" AS (
  SELECT warehouse."id"
  FROM "ods"."customer" AS warehouse
  WHERE NOT (warehouse."id" = CAST('-1' AS INTEGER))
    AND warehouse."is_deleted" IS NOT NULL
    AND warehouse."is_deleted" = CAST('1' AS BOOLEAN)
  GROUP BY warehouse."id"
);

DROP TABLE IF EXISTS "temp"."main"."dlproxy_gone_2";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_gone_2" AS (
  SELECT warehouse."id"
  FROM "ods"."customer" AS warehouse
  WHERE NOT (warehouse."id" = CAST('-1' AS INTEGER))
    AND NOT EXISTS (
      SELECT 1 AS one
      FROM "150_Staging"."src"."customer" AS src
      WHERE src."id" = warehouse."id"
    )
  GROUP BY warehouse."id"
);

SELECT * FROM (
  SELECT
    'dlproxy: this would delete '
      || CAST(offending."deleted" AS text)
      || ' of the '
      || CAST(offending."live" AS text)
      || ' live keys in ods.customer, which looks like a partial extract. If it is right, call again with force => true, or raise `maxDeleteShare:`. Error code 72004.' AS "problem"
  FROM (
    SELECT deleted_count."deleted", live_count."live"
    FROM (
      SELECT COUNT(step."deleted") AS "deleted"
      FROM (
        SELECT 1 AS "deleted"
        FROM (
          SELECT 1 AS one
          FROM "ods"."customer" AS warehouse
          WHERE EXISTS (
              SELECT 1 AS one
              FROM "temp"."main"."dlproxy_gone_2" AS gone
              WHERE gone."id" = warehouse."id"
            )
            AND NOT (warehouse."is_deleted" IS NOT NULL AND warehouse."is_deleted" = CAST('1' AS BOOLEAN))
          GROUP BY warehouse."id"
        ) AS keys
      ) AS step
    ) AS deleted_count
    JOIN (
      SELECT COUNT(step_3."live") AS "live"
      FROM (
        SELECT 1 AS "live"
        FROM (
          SELECT 1 AS one
          FROM (
            SELECT 1 AS one
            FROM "ods"."customer" AS warehouse_2
            WHERE NOT (warehouse_2."id" = CAST('-1' AS INTEGER))
              AND NOT (warehouse_2."is_deleted" IS NOT NULL AND warehouse_2."is_deleted" = CAST('1' AS BOOLEAN))
            GROUP BY warehouse_2."id"
          ) AS keys_2 LIMIT (
            SELECT
              CASE
                WHEN deleted_count_2."deleted" = 0 THEN 0
                ELSE CAST(deleted_count_2."deleted" / 0.5 AS bigint) + 1
              END AS "most"
            FROM (
              SELECT COUNT(step_2."deleted") AS "deleted"
              FROM (
                SELECT 1 AS "deleted"
                FROM (
                  SELECT 1 AS one
                  FROM "ods"."customer" AS warehouse_3
                  WHERE EXISTS (
                      SELECT 1 AS one
                      FROM "temp"."main"."dlproxy_gone_2" AS gone_2
                      WHERE gone_2."id" = warehouse_3."id"
                    )
                    AND NOT (warehouse_3."is_deleted" IS NOT NULL AND warehouse_3."is_deleted" = CAST('1' AS BOOLEAN))
                  GROUP BY warehouse_3."id"
                ) AS keys_3
              ) AS step_2
            ) AS deleted_count_2
          )
        ) AS live
      ) AS step_3
    ) AS live_count ON 1 = 1
    WHERE (live_count."live" * 0.5) < deleted_count."deleted" LIMIT 1
  ) AS offending
) AS dlproxy_rows;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT 2 AS "kind"
  FROM "ods"."customer" AS warehouse
  WHERE EXISTS (
      SELECT 1 AS one
      FROM "temp"."main"."dlproxy_gone_2" AS gone
      WHERE gone."id" = warehouse."id"
    )
    AND NOT (warehouse."is_deleted" IS NOT NULL AND warehouse."is_deleted" = CAST('1' AS BOOLEAN))
) AS kinds;

UPDATE "ods"."customer" SET "is_deleted" = dlproxy_rows."is_deleted"
FROM (
  SELECT keys."id" AS "dlproxy_key_0", CAST('1' AS BOOLEAN) AS "is_deleted"
  FROM (
    SELECT warehouse."id"
    FROM "ods"."customer" AS warehouse
    WHERE EXISTS (
        SELECT 1 AS one
        FROM "temp"."main"."dlproxy_gone_2" AS gone
        WHERE gone."id" = warehouse."id"
      )
      AND NOT (warehouse."is_deleted" IS NOT NULL AND warehouse."is_deleted" = CAST('1' AS BOOLEAN))
    GROUP BY warehouse."id"
  ) AS keys
) AS dlproxy_rows
WHERE "customer"."id" = dlproxy_rows."dlproxy_key_0";

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT 1 AS "kind"
  FROM "ods"."customer" AS warehouse
  WHERE EXISTS (
      SELECT 1 AS one
      FROM "temp"."main"."dlproxy_flagged_1" AS flagged
      WHERE NOT EXISTS (
          SELECT 1 AS one
          FROM "temp"."main"."dlproxy_gone_2" AS gone
          WHERE gone."id" = flagged."id"
        )
        AND flagged."id" = warehouse."id"
    )
    AND warehouse."is_deleted" IS NOT NULL
    AND warehouse."is_deleted" = CAST('1' AS BOOLEAN)
) AS kinds;

UPDATE "ods"."customer" SET "is_deleted" = dlproxy_rows."is_deleted"
FROM (
  SELECT keys."id" AS "dlproxy_key_0", CAST('0' AS BOOLEAN) AS "is_deleted"
  FROM (
    SELECT warehouse."id"
    FROM "ods"."customer" AS warehouse
    WHERE EXISTS (
        SELECT 1 AS one
        FROM "temp"."main"."dlproxy_flagged_1" AS flagged
        WHERE NOT EXISTS (
            SELECT 1 AS one
            FROM "temp"."main"."dlproxy_gone_2" AS gone
            WHERE gone."id" = flagged."id"
          )
          AND flagged."id" = warehouse."id"
      )
      AND warehouse."is_deleted" IS NOT NULL
      AND warehouse."is_deleted" = CAST('1' AS BOOLEAN)
    GROUP BY warehouse."id"
  ) AS keys
) AS dlproxy_rows
WHERE "customer"."id" = dlproxy_rows."dlproxy_key_0";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_flagged_1";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_gone_2";
