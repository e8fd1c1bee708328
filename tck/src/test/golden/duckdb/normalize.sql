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

CREATE VIEW "dw"."dlproxy is loading route" AS SELECT 1;

DROP VIEW "dw"."dlproxy is loading route";

CREATE VIEW "dw"."dlproxy is loading station" AS SELECT 1;

DROP VIEW "dw"."dlproxy is loading station";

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

DROP TABLE IF EXISTS "temp"."main"."dlproxy_staged_2";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_staged_2" AS (
  SELECT
    copies."code_2" AS "value_0",
    copies."name" AS "value_1",
    copies."name_2" AS "value_2",
    0 AS "is_new"
  FROM (
    SELECT
      changed_keys."code",
      staging_2."code" AS "code_2",
      staging_2."name",
      staging_2."station" AS "name_2",
      ROW_NUMBER() OVER (PARTITION BY changed_keys."code" ORDER BY changed_keys."code") AS "copy",
      LAG(staging_2."code" COLLATE "binary") OVER (PARTITION BY changed_keys."code" ORDER BY changed_keys."code") AS "previous_code",
      LAG(staging_2."name" COLLATE "binary") OVER (PARTITION BY changed_keys."code" ORDER BY changed_keys."code") AS "previous_name",
      LAG(staging_2."station" COLLATE "binary") OVER (PARTITION BY changed_keys."code" ORDER BY changed_keys."code") AS "previous_name_2"
    FROM (
      SELECT staging."code"
      FROM "stg"."route" AS staging
      LEFT JOIN "dw"."station" AS referenced ON referenced."name" = staging."station"
      LEFT JOIN "dw"."route" AS entity ON entity."code" = staging."code"
      WHERE 0 < CASE
          WHEN entity."id" IS NULL
            OR (staging."code" IS NOT NULL
              AND (staging."code" COLLATE "binary") IS DISTINCT FROM (entity."code" COLLATE "binary"))
            OR (staging."name" IS NOT NULL
              AND (staging."name" COLLATE "binary") IS DISTINCT FROM (entity."name" COLLATE "binary"))
            OR entity."station_id" IS NULL
            OR (staging."station" IS NOT NULL
              AND (referenced."id" IS NULL OR referenced."id" <> entity."station_id")) THEN 1
          ELSE 0
        END
      GROUP BY staging."code"
    ) AS changed_keys
    LEFT JOIN "stg"."route" AS staging_2 ON staging_2."code" = changed_keys."code"
  ) AS copies
  WHERE (copies."copy" + CASE
      WHEN 1 < copies."copy"
        AND ((copies."code_2" COLLATE "binary") IS DISTINCT FROM copies."previous_code"
          OR (copies."name" COLLATE "binary") IS DISTINCT FROM copies."previous_name"
          OR (copies."name_2" COLLATE "binary") IS DISTINCT FROM copies."previous_name_2") THEN error('dlproxy: stg.route has different rows for the key (code='
        || COALESCE(copies."code" COLLATE "binary", 'NULL')
        || '). Remove all but one. Error code 72002.')
      ELSE 0
    END) <= 1
    AND CASE
      WHEN copies."code" IS NULL THEN error('dlproxy: stg.route has a row with the key (code='
        || COALESCE(copies."code" COLLATE "binary", 'NULL')
        || '). A key cannot be NULL: correct the row, or read the source through a view that leaves it out. Error code 72001.')
      ELSE 0
    END <> 1
);

INSERT INTO "dw"."station" ("name", "id")
SELECT "name", "id" FROM (
  SELECT
    missing."key" AS "name",
    CASE WHEN 0 < last."id" THEN last."id" ELSE 0 END + ROW_NUMBER() OVER (ORDER BY missing."key") AS "id"
  FROM (
    SELECT 'UNKNOWN' AS "key"
    FROM (
      SELECT MAX(entity."id") AS "id"
      FROM "dw"."station" AS entity
      WHERE entity."name" = 'UNKNOWN'
    ) AS unknown_row
    WHERE unknown_row."id" IS NULL
  ) AS missing
  JOIN (
    SELECT MAX(entity_2."id") AS "id"
    FROM "dw"."station" AS entity_2
  ) AS last ON 1 = 1
) AS dlproxy_rows;

INSERT INTO "dw"."station" ("name", "id")
SELECT "name", "id" FROM (
  SELECT
    keys."value_2" AS "name",
    CASE WHEN 0 < last."id" THEN last."id" ELSE 0 END + ROW_NUMBER() OVER (ORDER BY keys."value_2") AS "id"
  FROM (
    SELECT staged."value_2"
    FROM "temp"."main"."dlproxy_staged_2" AS staged
    WHERE staged."value_2" IS NOT NULL
    GROUP BY staged."value_2"
  ) AS keys
  JOIN (
    SELECT MAX(entity_2."id") AS "id"
    FROM "dw"."station" AS entity_2
  ) AS last ON 1 = 1
  WHERE NOT EXISTS (
      SELECT 1 AS one
      FROM "dw"."station" AS entity
      WHERE entity."name" = keys."value_2"
    )
) AS dlproxy_rows;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_resolved_3";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_resolved_3" AS (
  SELECT
    entity."id" AS "dlproxy_id",
    CASE WHEN entity."id" IS NULL OR staged."is_new" = 1 THEN 0 ELSE 1 END AS "dlproxy_kind",
    staged."value_0" AS "code",
    staged."value_1" AS "name",
    COALESCE(referenced."id", CASE WHEN entity."station_id" IS NULL THEN unknown_row."id" END) AS "station_id"
  FROM "temp"."main"."dlproxy_staged_2" AS staged
  LEFT JOIN "dw"."station" AS referenced ON referenced."name" = staged."value_2"
  LEFT JOIN "dw"."route" AS entity ON entity."code" = staged."value_0"
  JOIN (
    SELECT MAX(entity_2."id") AS "id"
    FROM "dw"."station" AS entity_2
    WHERE entity_2."name" = 'UNKNOWN'
  ) AS unknown_row ON 1 = 1
  WHERE (entity."id" IS NULL
      OR staged."is_new" = 1
      OR (COALESCE(staged."value_0", entity."code") COLLATE "binary") IS DISTINCT FROM (entity."code" COLLATE "binary")
      OR (COALESCE(staged."value_1", entity."name") COLLATE "binary") IS DISTINCT FROM (entity."name" COLLATE "binary")
      OR COALESCE(COALESCE(referenced."id", CASE WHEN entity."station_id" IS NULL THEN unknown_row."id" END), entity."station_id") IS DISTINCT FROM entity."station_id")
);

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT resolved."dlproxy_kind" AS "kind"
  FROM "temp"."main"."dlproxy_resolved_3" AS resolved
) AS kinds;

UPDATE "dw"."route" SET "name" = COALESCE(dlproxy_rows."name", "route"."name"), "station_id" = COALESCE(dlproxy_rows."station_id", "route"."station_id")
FROM (
  SELECT resolved."dlproxy_id" AS "dlproxy_key_0", resolved."name", resolved."station_id"
  FROM "temp"."main"."dlproxy_resolved_3" AS resolved
  WHERE resolved."dlproxy_id" IS NOT NULL
) AS dlproxy_rows
WHERE "route"."id" = dlproxy_rows."dlproxy_key_0";

UPDATE "dw"."route" SET "code" = dlproxy_rows."code"
FROM (
  SELECT resolved."dlproxy_id" AS "dlproxy_key_0", resolved."code"
  FROM "temp"."main"."dlproxy_resolved_3" AS resolved
  JOIN "dw"."route" AS entity ON entity."id" = resolved."dlproxy_id"
  WHERE (COALESCE(resolved."code", entity."code") COLLATE "binary") IS DISTINCT FROM (entity."code" COLLATE "binary")
) AS dlproxy_rows
WHERE "route"."id" = dlproxy_rows."dlproxy_key_0";

INSERT INTO "dw"."route" ("code", "name", "station_id", "id")
SELECT "code", "name", "station_id", "id" FROM (
  SELECT
    resolved."code",
    resolved."name",
    resolved."station_id",
    CASE WHEN 0 < last."id" THEN last."id" ELSE 0 END + ROW_NUMBER() OVER (ORDER BY resolved."code") AS "id"
  FROM "temp"."main"."dlproxy_resolved_3" AS resolved
  JOIN (
    SELECT MAX(entity."id") AS "id"
    FROM "dw"."route" AS entity
  ) AS last ON 1 = 1
  WHERE resolved."dlproxy_id" IS NULL
) AS dlproxy_rows;

INSERT INTO "dlproxy"."load_log" ("object", "procedure", "status", "login", "table_name", "load_id", "started_at", "ended_at", "new_rows", "changed_rows", "deleted_rows")
SELECT "object", "procedure", "status", "login", "table_name", "load_id", "started_at", started_at + to_milliseconds(0), ?, ?, ? FROM (
  SELECT
    'route' AS "object",
    'NORMALIZE' AS "procedure",
    'done' AS "status",
    current_user AS "login",
    'dw.route' AS "table_name",
    run."load_id",
    run."started_at"
  FROM "temp"."main"."dlproxy_run_1" AS run
) AS dlproxy_rows;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_run_1";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_staged_2";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_resolved_3";
