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

CREATE TABLE IF NOT EXISTS "dlproxy"."landed_customer_a8521476_8139" (
  "id" INTEGER NULL,
  "name" VARCHAR NULL,
  "credit [EUR]" DECIMAL(19,4) NULL,
  "since" TIMESTAMP_MS NULL,
  "category_id" INTEGER NULL,
  "INSCRIPTION_TIMESTAMP" TIMESTAMP NULL,
  "SOURCE_TIMESTAMP" TIMESTAMP NULL,
  "CHANGE_DATA_INDICATOR" VARCHAR NULL,
  "CHECKSUM" BLOB NULL,
  "dlproxy_stored_by" bigint NULL,
  "dlproxy_deleted_by" bigint NULL,
  "dlproxy_added_by" bigint NULL,
  "dlproxy_batch" int NULL,
  "dlproxy_number" bigint NULL,
  "dlproxy_removed_by" bigint NULL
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

DROP TABLE IF EXISTS "temp"."main"."dlproxy_undone_2";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_undone_2" AS (
  SELECT
    loads."load_id",
    loads."table_name",
    loads."object",
    loads."procedure",
    loads."inscription_timestamp",
    loads."inscribed_rows",
    loads."newest_inscription",
    loads."age"
  FROM (
    SELECT
      load_log."load_id",
      load_log."object",
      load_log."procedure",
      load_log."status",
      load_log."inscription_timestamp",
      load_log."table_name",
      load_log."inscribed_rows",
      load_log."newest_inscription",
      ROW_NUMBER() OVER (ORDER BY load_log."load_id" DESC) AS "age"
    FROM "dlproxy"."load_log" AS load_log
    WHERE load_log."table_name" = 'psa.customer'
      AND load_log."procedure" IN ('LOAD', 'LOAD_LANDING', 'LOAD_PSA')
      AND load_log."status" <> 'failed'
  ) AS loads
  WHERE loads."status" = 'done'
  ORDER BY loads."age" LIMIT 1
);

SELECT * FROM (
  SELECT
    'dlproxy: dlproxy.load_log has no load of psa.customer that is done and not undone, so there is nothing to take back. Error code 72011.' AS "problem"
  FROM (
    SELECT 1 AS one
    FROM (SELECT 1 AS one) AS once
    WHERE NOT EXISTS (
        SELECT 1 AS one
        FROM "temp"."main"."dlproxy_undone_2" AS undone
      ) LIMIT 1
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    'dlproxy: the newest load of psa.customer is that of the object '''
      || offending."object"
      || '''. Undo that one, or if the object was renamed, give it its new name in dlproxy.load_log. Error code 72011.' AS "problem"
  FROM (
    SELECT undone."object"
    FROM "temp"."main"."dlproxy_undone_2" AS undone
    WHERE LOWER(undone."object") <> LOWER('landed') LIMIT 1
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    'dlproxy: another loader has written to psa.customer since its newest load. Remove those rows first, or load a corrected extract instead. Error code 72011.' AS "problem"
  FROM (
    SELECT 1 AS one
    FROM (
      SELECT step."on_top", step."own", COUNT(step."found") AS "found"
      FROM (
        SELECT
          CASE
            WHEN undone_2."newest_inscription" IS NULL OR undone_2."newest_inscription" < psa."INSCRIPTION_TIMESTAMP" THEN 1
            ELSE 0
          END AS "on_top",
          CASE WHEN undone_2."procedure" = 'LOAD' THEN undone_2."inscribed_rows" ELSE 0 END AS "own",
          1 AS "found"
        FROM "psa"."customer" AS psa
        JOIN "temp"."main"."dlproxy_undone_2" AS undone_2 ON 1 = 1
        WHERE NOT EXISTS (
            SELECT 1 AS one
            FROM "dlproxy"."landed_customer_a8521476_8139" AS journal
            WHERE EXISTS (
                SELECT 1 AS one
                FROM "temp"."main"."dlproxy_undone_2" AS undone
                WHERE CASE WHEN journal."dlproxy_stored_by" = undone."load_id" THEN 1 ELSE 0 END <> 0
              )
              AND journal."id" = psa."id"
              AND journal."INSCRIPTION_TIMESTAMP" = psa."INSCRIPTION_TIMESTAMP"
          )
          AND (undone_2."newest_inscription" IS NULL
            OR undone_2."newest_inscription" < psa."INSCRIPTION_TIMESTAMP"
            OR (psa."INSCRIPTION_TIMESTAMP" = undone_2."inscription_timestamp" AND 0 < undone_2."inscribed_rows"))
      ) AS step
      GROUP BY step."on_top", step."own"
    ) AS found
    WHERE (found."on_top" = 1 OR found."own" < found."found") LIMIT 1
  ) AS offending
) AS dlproxy_rows;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT 2 AS "kind"
  FROM "psa"."customer" AS inscribed
  JOIN "temp"."main"."dlproxy_undone_2" AS undone ON inscribed."INSCRIPTION_TIMESTAMP" = undone."inscription_timestamp" AND 0 < undone."inscribed_rows"
) AS kinds;

DELETE FROM "psa"."customer" WHERE EXISTS (SELECT 1 FROM (
  SELECT inscribed."INSCRIPTION_TIMESTAMP" AS "dlproxy_key_0"
  FROM "psa"."customer" AS inscribed
  JOIN "temp"."main"."dlproxy_undone_2" AS undone ON inscribed."INSCRIPTION_TIMESTAMP" = undone."inscription_timestamp" AND 0 < undone."inscribed_rows"
  GROUP BY inscribed."INSCRIPTION_TIMESTAMP"
) AS dlproxy_rows WHERE "customer"."INSCRIPTION_TIMESTAMP" = dlproxy_rows."dlproxy_key_0");

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT 2 AS "kind"
  FROM "psa"."customer" AS psa
  WHERE EXISTS (
      SELECT 1 AS one
      FROM "dlproxy"."landed_customer_a8521476_8139" AS journal
      WHERE EXISTS (
          SELECT 1 AS one
          FROM "temp"."main"."dlproxy_undone_2" AS undone
          WHERE CASE WHEN journal."dlproxy_stored_by" = undone."load_id" THEN 1 ELSE 0 END <> 0
        )
        AND journal."id" = psa."id"
        AND journal."INSCRIPTION_TIMESTAMP" = psa."INSCRIPTION_TIMESTAMP"
    )
) AS kinds;

DELETE FROM "psa"."customer" WHERE EXISTS (SELECT 1 FROM (
  SELECT psa."id" AS "dlproxy_key_0", psa."INSCRIPTION_TIMESTAMP" AS "dlproxy_key_1"
  FROM "psa"."customer" AS psa
  WHERE EXISTS (
      SELECT 1 AS one
      FROM "dlproxy"."landed_customer_a8521476_8139" AS journal
      WHERE EXISTS (
          SELECT 1 AS one
          FROM "temp"."main"."dlproxy_undone_2" AS undone
          WHERE CASE WHEN journal."dlproxy_stored_by" = undone."load_id" THEN 1 ELSE 0 END <> 0
        )
        AND journal."id" = psa."id"
        AND journal."INSCRIPTION_TIMESTAMP" = psa."INSCRIPTION_TIMESTAMP"
    )
) AS dlproxy_rows WHERE "customer"."id" = dlproxy_rows."dlproxy_key_0" AND "customer"."INSCRIPTION_TIMESTAMP" = dlproxy_rows."dlproxy_key_1");

DELETE FROM "lda"."customer" WHERE EXISTS (SELECT 1 FROM (
  SELECT inscribed."INSCRIPTION_TIMESTAMP" AS "dlproxy_key_0"
  FROM "lda"."customer" AS inscribed
  JOIN "temp"."main"."dlproxy_undone_2" AS undone ON inscribed."INSCRIPTION_TIMESTAMP" = undone."inscription_timestamp" AND 0 < undone."inscribed_rows"
  GROUP BY inscribed."INSCRIPTION_TIMESTAMP"
) AS dlproxy_rows WHERE "customer"."INSCRIPTION_TIMESTAMP" = dlproxy_rows."dlproxy_key_0");

INSERT INTO "lda"."customer" ("id", "name", "credit [EUR]", "since", "category_id", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP", "CHANGE_DATA_INDICATOR", "CHECKSUM")
SELECT "id", "name", "credit [EUR]", "since", "category_id", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP", "CHANGE_DATA_INDICATOR", "CHECKSUM" FROM (
  SELECT
    journal."id",
    journal."name",
    journal."credit [EUR]",
    journal."since",
    journal."category_id",
    journal."INSCRIPTION_TIMESTAMP",
    journal."SOURCE_TIMESTAMP",
    journal."CHANGE_DATA_INDICATOR",
    journal."CHECKSUM"
  FROM "dlproxy"."landed_customer_a8521476_8139" AS journal
  WHERE EXISTS (
      SELECT 1 AS one
      FROM "temp"."main"."dlproxy_undone_2" AS undone
      WHERE CASE WHEN journal."dlproxy_deleted_by" = undone."load_id" THEN 1 ELSE 0 END <> 0
    )
) AS dlproxy_rows;

UPDATE "dlproxy"."landed_customer_a8521476_8139" SET "dlproxy_stored_by" = dlproxy_rows."dlproxy_stored_by"
FROM (
  SELECT undone."load_id" AS "dlproxy_key_0", CAST(NULL AS bigint) AS "dlproxy_stored_by"
  FROM "temp"."main"."dlproxy_undone_2" AS undone
  WHERE EXISTS (
      SELECT 1 AS one
      FROM "dlproxy"."landed_customer_a8521476_8139" AS journal
      WHERE journal."dlproxy_stored_by" = undone."load_id"
    )
) AS dlproxy_rows
WHERE "landed_customer_a8521476_8139"."dlproxy_stored_by" = dlproxy_rows."dlproxy_key_0";

UPDATE "dlproxy"."landed_customer_a8521476_8139" SET "dlproxy_deleted_by" = dlproxy_rows."dlproxy_deleted_by"
FROM (
  SELECT undone."load_id" AS "dlproxy_key_0", CAST(NULL AS bigint) AS "dlproxy_deleted_by"
  FROM "temp"."main"."dlproxy_undone_2" AS undone
  WHERE EXISTS (
      SELECT 1 AS one
      FROM "dlproxy"."landed_customer_a8521476_8139" AS journal
      WHERE journal."dlproxy_deleted_by" = undone."load_id"
    )
) AS dlproxy_rows
WHERE "landed_customer_a8521476_8139"."dlproxy_deleted_by" = dlproxy_rows."dlproxy_key_0";

UPDATE "dlproxy"."load_log" SET "status" = dlproxy_rows."status"
FROM (
  SELECT undone."table_name" AS "dlproxy_key_0", undone."load_id" AS "dlproxy_key_1", 'undone' AS "status"
  FROM "temp"."main"."dlproxy_undone_2" AS undone
) AS dlproxy_rows
WHERE "load_log"."table_name" = dlproxy_rows."dlproxy_key_0" AND "load_log"."load_id" = dlproxy_rows."dlproxy_key_1";

INSERT INTO "dlproxy"."load_log" ("object", "procedure", "status", "login", "table_name", "load_id", "started_at", "detail", "ended_at", "new_rows", "changed_rows", "deleted_rows")
SELECT "object", "procedure", "status", "login", "table_name", "load_id", "started_at", "detail", started_at + to_milliseconds(0), ?, ?, ? FROM (
  SELECT
    'landed' AS "object",
    'UNDO_LOAD' AS "procedure",
    'done' AS "status",
    current_user AS "login",
    'psa.customer' AS "table_name",
    run."load_id",
    run."started_at",
    'undid load ' || CAST(undone."load_id" AS text) AS "detail"
  FROM "temp"."main"."dlproxy_run_1" AS run
  JOIN "temp"."main"."dlproxy_undone_2" AS undone ON 1 = 1
) AS dlproxy_rows;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_run_1";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_undone_2";
