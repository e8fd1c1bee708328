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

CREATE VIEW "psa"."dlproxy is loading customer" AS SELECT 1;

DROP VIEW "psa"."dlproxy is loading customer";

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

DROP TABLE IF EXISTS "temp"."main"."dlproxy_erased_2";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_erased_2" AS (
  SELECT
    CASE
      WHEN CASE
        WHEN CAST('42' AS VARCHAR) IS NOT NULL
          AND CASE
            WHEN TRY(CAST(TRY(CAST(TRY(TRY_CAST(CAST('42' AS VARCHAR) COLLATE "binary" AS DECIMAL(38,28))) AS INTEGER)) AS DECIMAL(38,28))) = TRY(TRY_CAST(CAST('42' AS VARCHAR) COLLATE "binary" AS DECIMAL(38,28))) THEN 1
            ELSE 0
          END = 0 THEN error('dlproxy: the value '
          || LEFT(CAST('42' AS VARCHAR) COLLATE "binary", 100)
          || ' does not fit id INTEGER. Widen the column, or correct the value. Error code 72003.')
        ELSE 0
      END = 0 THEN TRY(CAST(TRY(TRY_CAST(CAST('42' AS VARCHAR) COLLATE "binary" AS DECIMAL(38,28))) AS INTEGER))
    END AS "id"
  FROM (SELECT 1 AS one) AS once
);

SELECT * FROM (
  SELECT
    'dlproxy: a part of the key to erase is NULL. Give a value for each. Error code 72001.' AS "problem"
  FROM (
    SELECT 1 AS one
    FROM "temp"."main"."dlproxy_erased_2" AS erased
    WHERE erased."id" IS NULL LIMIT 1
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    'dlproxy: src.keyed still delivers the key, which the next load would bring back. Remove it there first, or call again with force => true. Error code 72012.' AS "problem"
  FROM (
    SELECT 1 AS one
    FROM "src"."keyed" AS kept
    WHERE EXISTS (
        SELECT 1 AS one
        FROM "temp"."main"."dlproxy_erased_2" AS erased
        WHERE kept."id" = erased."id"
      ) LIMIT 1
  ) AS offending
) AS dlproxy_rows;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT 2 AS "kind"
  FROM "psa"."customer" AS kept
  WHERE EXISTS (
      SELECT 1 AS one
      FROM "temp"."main"."dlproxy_erased_2" AS erased
      WHERE kept."id" = erased."id"
    )
) AS kinds;

DELETE FROM "psa"."customer" WHERE EXISTS (SELECT 1 FROM (
  SELECT kept."id" AS "dlproxy_key_0"
  FROM "psa"."customer" AS kept
  WHERE EXISTS (
      SELECT 1 AS one
      FROM "temp"."main"."dlproxy_erased_2" AS erased
      WHERE kept."id" = erased."id"
    )
) AS dlproxy_rows WHERE "customer"."id" = dlproxy_rows."dlproxy_key_0");

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT 2 AS "kind"
  FROM "lda"."customer" AS kept
  WHERE EXISTS (
      SELECT 1 AS one
      FROM "temp"."main"."dlproxy_erased_2" AS erased
      WHERE kept."id" = erased."id"
    )
) AS kinds;

DELETE FROM "lda"."customer" WHERE EXISTS (SELECT 1 FROM (
  SELECT kept."id" AS "dlproxy_key_0"
  FROM "lda"."customer" AS kept
  WHERE EXISTS (
      SELECT 1 AS one
      FROM "temp"."main"."dlproxy_erased_2" AS erased
      WHERE kept."id" = erased."id"
    )
) AS dlproxy_rows WHERE "customer"."id" = dlproxy_rows."dlproxy_key_0");

INSERT INTO "dlproxy"."load_log" ("object", "procedure", "status", "login", "table_name", "load_id", "started_at", "ended_at", "new_rows", "changed_rows", "deleted_rows")
SELECT "object", "procedure", "status", "login", "table_name", "load_id", "started_at", started_at + to_milliseconds(0), ?, ?, ? FROM (
  SELECT
    'landed' AS "object",
    'ERASE' AS "procedure",
    'done' AS "status",
    current_user AS "login",
    'psa.customer' AS "table_name",
    run."load_id",
    run."started_at"
  FROM "temp"."main"."dlproxy_run_1" AS run
) AS dlproxy_rows;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_run_1";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_erased_2";
