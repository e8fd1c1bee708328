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

CREATE VIEW "edw"."dlproxy is loading customer" AS SELECT 1;

DROP VIEW "edw"."dlproxy is loading customer";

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

DROP TABLE IF EXISTS "temp"."main"."dlproxy_gone_2";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_gone_2" AS (
  SELECT warehouse."id"
  FROM "edw"."customer" AS warehouse
  WHERE NOT EXISTS (
      SELECT 1 AS one
      FROM "src"."keyed" AS src
      WHERE src."id" = warehouse."id"
    )
);

SELECT * FROM (
  SELECT
    'dlproxy: this would delete '
      || CAST(offending."deleted" AS text)
      || ' of the '
      || CAST(offending."live" AS text)
      || ' live keys in edw.customer, which looks like a partial extract. If it is right, call again with force => true, or raise `maxDeleteShare:`. Error code 72004.' AS "problem"
  FROM (
    SELECT deleted_count."deleted", live_count."live"
    FROM (
      SELECT COUNT(step."deleted") AS "deleted"
      FROM (
        SELECT 1 AS "deleted"
        FROM "edw"."customer" AS warehouse
        WHERE EXISTS (
            SELECT 1 AS one
            FROM "temp"."main"."dlproxy_gone_2" AS gone
            WHERE gone."id" = warehouse."id"
          )
      ) AS step
    ) AS deleted_count
    JOIN (
      SELECT COUNT(step_3."live") AS "live"
      FROM (
        SELECT 1 AS "live"
        FROM (
          SELECT 1 AS one
          FROM "edw"."customer" AS warehouse_2 LIMIT (
            SELECT
              CASE
                WHEN deleted_count_2."deleted" = 0 THEN 0
                ELSE CAST(deleted_count_2."deleted" / 0.5 AS bigint) + 1
              END AS "most"
            FROM (
              SELECT COUNT(step_2."deleted") AS "deleted"
              FROM (
                SELECT 1 AS "deleted"
                FROM "edw"."customer" AS warehouse_3
                WHERE EXISTS (
                    SELECT 1 AS one
                    FROM "temp"."main"."dlproxy_gone_2" AS gone_2
                    WHERE gone_2."id" = warehouse_3."id"
                  )
              ) AS step_2
            ) AS deleted_count_2
          )
        ) AS live
      ) AS step_3
    ) AS live_count ON 1 = 1
    WHERE (live_count."live" * 0.5) < deleted_count."deleted" LIMIT 1
  ) AS offending
) AS dlproxy_rows;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_taken_3";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_taken_3" ("id" INTEGER NULL, "name" VARCHAR NULL, "credit [EUR]" DECIMAL(19,4) NULL, "since" TIMESTAMP_MS NULL, "category_id" INTEGER NULL);

INSERT INTO "temp"."main"."dlproxy_taken_3" ("id", "name", "credit [EUR]", "since", "category_id")
SELECT "id", "name", "credit [EUR]", "since", "category_id" FROM "edw"."customer" WHERE EXISTS (SELECT 1 FROM (
  SELECT gone."id" AS "dlproxy_key_0"
  FROM "temp"."main"."dlproxy_gone_2" AS gone
) AS dlproxy_rows WHERE "customer"."id" = dlproxy_rows."dlproxy_key_0");

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT 2 AS "kind"
  FROM "temp"."main"."dlproxy_taken_3" AS taken
) AS kinds;

INSERT INTO "del"."customer" ("id", "name", "credit [EUR]", "since", "category_id")
SELECT "id", "name", "credit [EUR]", "since", "category_id" FROM (
  SELECT taken."id", taken."name", taken."credit [EUR]", taken."since", taken."category_id"
  FROM "temp"."main"."dlproxy_taken_3" AS taken
) AS dlproxy_rows;

UPDATE "edw"."customer" SET "name" = "name", "credit [EUR]" = "credit [EUR]", "since" = "since", "category_id" = "category_id" WHERE EXISTS (SELECT 1 FROM (
  SELECT gone."id" AS "dlproxy_key_0"
  FROM "temp"."main"."dlproxy_gone_2" AS gone
) AS dlproxy_rows WHERE "customer"."id" = dlproxy_rows."dlproxy_key_0");

DELETE FROM "edw"."customer" WHERE EXISTS (SELECT 1 FROM (
  SELECT gone."id" AS "dlproxy_key_0"
  FROM "temp"."main"."dlproxy_gone_2" AS gone
) AS dlproxy_rows WHERE "customer"."id" = dlproxy_rows."dlproxy_key_0");

INSERT INTO "dlproxy"."load_log" ("object", "procedure", "status", "login", "table_name", "load_id", "started_at", "ended_at", "new_rows", "changed_rows", "deleted_rows")
SELECT "object", "procedure", "status", "login", "table_name", "load_id", "started_at", started_at + to_milliseconds(0), ?, ?, ? FROM (
  SELECT
    'archived' AS "object",
    'ARCHIVE_DELETED' AS "procedure",
    'done' AS "status",
    current_user AS "login",
    'edw.customer' AS "table_name",
    run."load_id",
    run."started_at"
  FROM "temp"."main"."dlproxy_run_1" AS run
) AS dlproxy_rows;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_run_1";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_gone_2";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_taken_3";
