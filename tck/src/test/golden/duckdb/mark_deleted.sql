CREATE SCHEMA IF NOT EXISTS "dlproxy";

CREATE SEQUENCE IF NOT EXISTS "dlproxy"."load_id";

CREATE TABLE IF NOT EXISTS "dlproxy"."format_version" (
  "version" int NULL
);

INSERT INTO "dlproxy"."format_version" (version) SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM "dlproxy"."format_version");

CREATE TABLE IF NOT EXISTS "dlproxy"."load_log" (
  "load_id" bigint NOT NULL,
  "run_id" VARCHAR NULL,
  "object" VARCHAR NULL,
  "procedure" VARCHAR NULL,
  "status" VARCHAR NULL,
  "started_at" TIMESTAMP NULL,
  "ended_at" TIMESTAMP NULL,
  "inscription_timestamp" TIMESTAMP NULL,
  "new_rows" bigint NULL,
  "changed_rows" bigint NULL,
  "deleted_rows" bigint NULL,
  "login" VARCHAR NULL,
  "error_code" int NULL,
  "error" VARCHAR NULL,
  "detail" VARCHAR NULL,
  "table_name" VARCHAR NOT NULL,
  "inscribed_rows" bigint NULL,
  "newest_inscription" TIMESTAMP NULL,
  PRIMARY KEY ("table_name", "load_id")
);

SET SESSION TimeZone = 'UTC'; SET SESSION Calendar = 'gregorian';

CREATE VIEW "ods"."dlproxy is loading customer" AS SELECT 1;

DROP VIEW "ods"."dlproxy is loading customer";

SELECT * FROM (
  SELECT
    'dlproxy: a later release of dlproxy has written dlproxy.load_log. Upgrade this one. Error code 71005.' AS "problem"
  FROM (
    SELECT 1 AS one
    FROM "dlproxy"."format_version" AS format
    WHERE 1 < format."version" LIMIT 1
  ) AS offending
) AS dlproxy_rows;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_run_1";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_run_1" ("load_id" bigint NULL, "started_at" TIMESTAMP NULL);

INSERT INTO "temp"."main"."dlproxy_run_1" ("started_at", "load_id")
SELECT "started_at", nextval('"dlproxy"."load_id"') FROM (
  SELECT COALESCE(make_timestamp(epoch_us(now())), CAST(now() AS timestamp)) AS "started_at"
  FROM (SELECT 1 AS one) AS once
) AS dlproxy_rows;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_flagged_2";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_flagged_2" AS (
  SELECT warehouse."id"
  FROM "ods"."customer" AS warehouse
  WHERE NOT (warehouse."id" = CAST('-1' AS INTEGER))
    AND warehouse."is_deleted" IS NOT NULL
    AND warehouse."is_deleted" = CAST('1' AS BOOLEAN)
  GROUP BY warehouse."id"
);

DROP TABLE IF EXISTS "temp"."main"."dlproxy_gone_3";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_gone_3" AS (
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
              FROM "temp"."main"."dlproxy_gone_3" AS gone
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
                      FROM "temp"."main"."dlproxy_gone_3" AS gone_2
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
      FROM "temp"."main"."dlproxy_gone_3" AS gone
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
        FROM "temp"."main"."dlproxy_gone_3" AS gone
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
      FROM "temp"."main"."dlproxy_flagged_2" AS flagged
      WHERE NOT EXISTS (
          SELECT 1 AS one
          FROM "temp"."main"."dlproxy_gone_3" AS gone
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
        FROM "temp"."main"."dlproxy_flagged_2" AS flagged
        WHERE NOT EXISTS (
            SELECT 1 AS one
            FROM "temp"."main"."dlproxy_gone_3" AS gone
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

INSERT INTO "dlproxy"."load_log" ("object", "procedure", "status", "login", "table_name", "load_id", "started_at", "ended_at", "new_rows", "changed_rows", "deleted_rows")
SELECT "object", "procedure", "status", "login", "table_name", "load_id", "started_at", started_at + to_milliseconds(0), ?, ?, ? FROM (
  SELECT
    'customer' AS "object",
    'MARK_DELETED' AS "procedure",
    'done' AS "status",
    current_user AS "login",
    'ods.customer' AS "table_name",
    run."load_id",
    run."started_at"
  FROM "temp"."main"."dlproxy_run_1" AS run
) AS dlproxy_rows;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_run_1";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_flagged_2";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_gone_3";
