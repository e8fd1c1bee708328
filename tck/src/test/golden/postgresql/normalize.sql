DO $$BEGIN IF to_regnamespace('"dlproxy"') IS NULL THEN CREATE SCHEMA "dlproxy"; END IF; END$$;

DO $$BEGIN IF to_regclass('"dlproxy"."load_id"') IS NULL THEN CREATE SEQUENCE "dlproxy"."load_id"; GRANT USAGE ON SEQUENCE "dlproxy"."load_id" TO PUBLIC; END IF; END$$;

CREATE TABLE IF NOT EXISTS "dlproxy"."format_version" (
  "version" int NULL
);

INSERT INTO "dlproxy"."format_version" (version) SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM "dlproxy"."format_version");

CREATE TABLE IF NOT EXISTS "dlproxy"."load_log" (
  "load_id" bigint NOT NULL,
  "run_id" varchar(400) NULL,
  "object" varchar(400) NULL,
  "procedure" varchar(400) NULL,
  "status" varchar(400) NULL,
  "started_at" timestamp NULL,
  "ended_at" timestamp NULL,
  "inscription_timestamp" timestamp NULL,
  "new_rows" bigint NULL,
  "changed_rows" bigint NULL,
  "deleted_rows" bigint NULL,
  "login" varchar(400) NULL,
  "error_code" int NULL,
  "error" varchar(4000) NULL,
  "detail" varchar(4000) NULL,
  "table_name" varchar(400) NOT NULL,
  "inscribed_rows" bigint NULL,
  "newest_inscription" timestamp NULL,
  PRIMARY KEY ("table_name", "load_id")
);

SELECT set_config('dlproxy.' || name, current_setting(name), true), set_config(name, value, true)
FROM (VALUES ('TimeZone', 'UTC'), ('DateStyle', 'ISO'), ('IntervalStyle', 'postgres'), ('extra_float_digits', '1'),
  ('bytea_output', 'hex'), ('client_min_messages', 'warning'), ('row_security', 'off')) AS pinned (name, value);

SELECT pg_advisory_xact_lock(hashtext('dlproxy'), CAST(CAST(CAST('"dw"."route"' AS regclass) AS oid) AS int));

SELECT pg_advisory_xact_lock(hashtext('dlproxy'), CAST(CAST(CAST('"dw"."station"' AS regclass) AS oid) AS int));

SELECT * FROM (
  SELECT
    'dlproxy: a later release of dlproxy has written dlproxy.load_log. Upgrade this one. Error code 71005.' AS "problem"
  FROM (
    SELECT 1 AS one
    FROM "dlproxy"."format_version" AS format
    WHERE 1 < format."version" LIMIT 1
  ) AS offending
) AS dlproxy_rows;

DROP TABLE IF EXISTS "pg_temp"."dlproxy_run_1";

CREATE TEMPORARY TABLE "pg_temp"."dlproxy_run_1" ("load_id" bigint NULL, "started_at" timestamp NULL);

INSERT INTO "pg_temp"."dlproxy_run_1" ("started_at", "load_id")
SELECT "started_at", nextval('"dlproxy"."load_id"') FROM (
  SELECT statement_timestamp() AT TIME ZONE 'UTC' AS "started_at"
  FROM (SELECT 1 AS one) AS once
) AS dlproxy_rows;

WITH RECURSIVE reached (oid, command, reader) AS (
  SELECT oid, command, current_user FROM (VALUES ('"stg"."route"'::regclass::oid, 'r'), ('"dw"."route"'::regclass::oid, 'r'), ('"dw"."route"'::regclass::oid, 'w'), ('"dw"."station"'::regclass::oid, 'r')) AS used (oid, command))
SELECT problem FROM (
  SELECT coalesce(min(format('dlproxy: row security may hide rows of %s from this load, which would take them for absent. Load as a role that has BYPASSRLS, or that a policy USING (true) applies to. Error code 72008.', c.relnamespace::regnamespace || '.' || c.relname)) FILTER (WHERE r.command <> 'a' AND (
           SELECT bool_or(polpermissive AND whole) AND bool_and(polpermissive OR whole IS NOT FALSE)
           FROM (SELECT polpermissive, pg_get_expr(polqual, polrelid) = 'true' AS whole FROM pg_catalog.pg_policy
                 WHERE polrelid = c.oid AND polcmd::text IN ('*', r.command) AND EXISTS (
                   SELECT FROM unnest(polroles) AS granted
                   WHERE CASE WHEN granted = 0 THEN true ELSE pg_has_role(r.reader, granted, 'USAGE') END)) AS policies
           ) IS NOT TRUE), CASE WHEN count(*) > 0 THEN NULL END) AS problem,
         set_config('row_security', CASE WHEN count(*) > 0 THEN 'on' ELSE 'off' END, true)
  FROM reached r JOIN pg_catalog.pg_class c ON c.oid = r.oid AND c.relrowsecurity
  WHERE (c.relforcerowsecurity OR NOT pg_has_role(r.reader, c.relowner, 'USAGE'))
    AND NOT (SELECT rolsuper OR rolbypassrls FROM pg_catalog.pg_roles WHERE rolname = r.reader)
  OFFSET 0) AS secured
WHERE problem IS NOT NULL;

DROP TABLE IF EXISTS "pg_temp"."dlproxy_staged_2";

CREATE TEMPORARY TABLE "pg_temp"."dlproxy_staged_2" AS (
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
      LAG(ROW(staging_2."code" COLLATE "C", staging_2."name" COLLATE "C", staging_2."station" COLLATE "C")) OVER (PARTITION BY changed_keys."code" ORDER BY changed_keys."code") AS "previous_row"
    FROM (
      SELECT staging."code"
      FROM "stg"."route" AS staging
      LEFT JOIN "dw"."station" AS referenced ON referenced."name" = staging."station"
      LEFT JOIN "dw"."route" AS entity ON entity."code" = staging."code"
      WHERE 0 < CASE
          WHEN entity."id" IS NULL
            OR (staging."code" IS NOT NULL
              AND (staging."code" COLLATE "C") IS DISTINCT FROM (entity."code" COLLATE "C"))
            OR (staging."name" IS NOT NULL
              AND (staging."name" COLLATE "C") IS DISTINCT FROM (entity."name" COLLATE "C"))
            OR entity."station_id" IS NULL
            OR (staging."station" IS NOT NULL
              AND (referenced."id" IS NULL OR referenced."id" <> entity."station_id")) THEN 1
          ELSE 0
        END
      GROUP BY staging."code"
    ) AS changed_keys
    LEFT JOIN "stg"."route" AS staging_2 ON staging_2."code" = changed_keys."code"
  ) AS copies
  WHERE (copies."copy" + CAST(CASE
      WHEN 1 < copies."copy"
        AND ROW(copies."code_2" COLLATE "C", copies."name" COLLATE "C", copies."name_2" COLLATE "C") IS DISTINCT FROM copies."previous_row" THEN 'dlproxy: stg.route has different rows for the key (code='
        || COALESCE(copies."code" COLLATE "C", 'NULL')
        || '). Remove all but one. Error code 72002.'
      ELSE '0'
    END AS int)) <= 1
    AND CAST(CASE
      WHEN copies."code" IS NULL THEN 'dlproxy: stg.route has a row with the key (code='
        || COALESCE(copies."code" COLLATE "C", 'NULL')
        || '). A key cannot be NULL: correct the row, or read the source through a view that leaves it out. Error code 72001.'
      ELSE '0'
    END AS int) <> 1
);

ANALYZE "pg_temp"."dlproxy_staged_2";

SELECT * FROM (
  SELECT
    CASE
      WHEN (offending."value_0" COLLATE "C") IS DISTINCT FROM (CAST(offending."value_0" COLLATE "C" AS character varying(100)) COLLATE "C") THEN 'dlproxy: the value '
        || LEFT(offending."value_0" COLLATE "C", 100)
        || ' does not fit dw.route.code character varying(100), for the key (code='
        || COALESCE(offending."value_0" COLLATE "C", 'NULL')
        || '). Widen the column, or correct the value. Error code 72003.'
      WHEN (offending."value_1" COLLATE "C") IS DISTINCT FROM (CAST(offending."value_1" COLLATE "C" AS character varying(100)) COLLATE "C") THEN 'dlproxy: the value '
        || LEFT(offending."value_1" COLLATE "C", 100)
        || ' does not fit dw.route.name character varying(100), for the key (code='
        || COALESCE(offending."value_0" COLLATE "C", 'NULL')
        || '). Widen the column, or correct the value. Error code 72003.'
    END AS "problem"
  FROM (
    SELECT staged."value_0", staged."value_1"
    FROM "pg_temp"."dlproxy_staged_2" AS staged
    WHERE ((staged."value_0" COLLATE "C") IS DISTINCT FROM (CAST(staged."value_0" COLLATE "C" AS character varying(100)) COLLATE "C")
        OR (staged."value_1" COLLATE "C") IS DISTINCT FROM (CAST(staged."value_1" COLLATE "C" AS character varying(100)) COLLATE "C")) LIMIT 1
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    CASE
      WHEN (offending."value_2" COLLATE "C") IS DISTINCT FROM (CAST(offending."value_2" COLLATE "C" AS character varying(100)) COLLATE "C") THEN 'dlproxy: the value '
        || LEFT(offending."value_2" COLLATE "C", 100)
        || ' does not fit dw.station.name character varying(100), for the key (code='
        || COALESCE(offending."value_0" COLLATE "C", 'NULL')
        || '). Widen the column, or correct the value. Error code 72003.'
    END AS "problem"
  FROM (
    SELECT staged."value_0", staged."value_2"
    FROM "pg_temp"."dlproxy_staged_2" AS staged
    WHERE (staged."value_2" COLLATE "C") IS DISTINCT FROM (CAST(staged."value_2" COLLATE "C" AS character varying(100)) COLLATE "C") LIMIT 1
  ) AS offending
) AS dlproxy_rows;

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
    FROM "pg_temp"."dlproxy_staged_2" AS staged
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

DROP TABLE IF EXISTS "pg_temp"."dlproxy_resolved_3";

CREATE TEMPORARY TABLE "pg_temp"."dlproxy_resolved_3" AS (
  SELECT
    entity."id" AS "dlproxy_id",
    CASE WHEN entity."id" IS NULL OR staged."is_new" = 1 THEN 0 ELSE 1 END AS "dlproxy_kind",
    staged."value_0" AS "code",
    staged."value_1" AS "name",
    COALESCE(referenced."id", CASE WHEN entity."station_id" IS NULL THEN unknown_row."id" END) AS "station_id"
  FROM "pg_temp"."dlproxy_staged_2" AS staged
  LEFT JOIN "dw"."station" AS referenced ON referenced."name" = staged."value_2"
  LEFT JOIN "dw"."route" AS entity ON entity."code" = staged."value_0"
  JOIN (
    SELECT MAX(entity_2."id") AS "id"
    FROM "dw"."station" AS entity_2
    WHERE entity_2."name" = 'UNKNOWN'
  ) AS unknown_row ON 1 = 1
  WHERE (entity."id" IS NULL
      OR staged."is_new" = 1
      OR (COALESCE(staged."value_0", entity."code") COLLATE "C") IS DISTINCT FROM (entity."code" COLLATE "C")
      OR (COALESCE(staged."value_1", entity."name") COLLATE "C") IS DISTINCT FROM (entity."name" COLLATE "C")
      OR COALESCE(COALESCE(referenced."id", CASE WHEN entity."station_id" IS NULL THEN unknown_row."id" END), entity."station_id") IS DISTINCT FROM entity."station_id")
);

ANALYZE "pg_temp"."dlproxy_resolved_3";

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT resolved."dlproxy_kind" AS "kind"
  FROM "pg_temp"."dlproxy_resolved_3" AS resolved
) AS kinds;

UPDATE "dw"."route" SET "name" = COALESCE(dlproxy_rows."name", "route"."name"), "station_id" = COALESCE(dlproxy_rows."station_id", "route"."station_id")
FROM (
  SELECT resolved."dlproxy_id" AS "dlproxy_key_0", resolved."name", resolved."station_id"
  FROM "pg_temp"."dlproxy_resolved_3" AS resolved
  WHERE resolved."dlproxy_id" IS NOT NULL
) AS dlproxy_rows
WHERE "route"."id" = dlproxy_rows."dlproxy_key_0";

UPDATE "dw"."route" SET "code" = dlproxy_rows."code"
FROM (
  SELECT resolved."dlproxy_id" AS "dlproxy_key_0", resolved."code"
  FROM "pg_temp"."dlproxy_resolved_3" AS resolved
  JOIN "dw"."route" AS entity ON entity."id" = resolved."dlproxy_id"
  WHERE (COALESCE(resolved."code", entity."code") COLLATE "C") IS DISTINCT FROM (entity."code" COLLATE "C")
) AS dlproxy_rows
WHERE "route"."id" = dlproxy_rows."dlproxy_key_0";

INSERT INTO "dw"."route" ("code", "name", "station_id", "id")
SELECT "code", "name", "station_id", "id" FROM (
  SELECT
    resolved."code",
    resolved."name",
    resolved."station_id",
    CASE WHEN 0 < last."id" THEN last."id" ELSE 0 END + ROW_NUMBER() OVER (ORDER BY resolved."code") AS "id"
  FROM "pg_temp"."dlproxy_resolved_3" AS resolved
  JOIN (
    SELECT MAX(entity."id") AS "id"
    FROM "dw"."route" AS entity
  ) AS last ON 1 = 1
  WHERE resolved."dlproxy_id" IS NULL
) AS dlproxy_rows;

INSERT INTO "dlproxy"."load_log" ("object", "procedure", "status", "login", "table_name", "load_id", "started_at", "ended_at", "new_rows", "changed_rows", "deleted_rows")
SELECT "object", "procedure", "status", "login", "table_name", "load_id", "started_at", clock_timestamp() AT TIME ZONE 'UTC', ?, ?, ? FROM (
  SELECT
    'route' AS "object",
    'NORMALIZE' AS "procedure",
    'done' AS "status",
    session_user AS "login",
    'dw.route' AS "table_name",
    run."load_id",
    run."started_at"
  FROM "pg_temp"."dlproxy_run_1" AS run
) AS dlproxy_rows;

DROP TABLE IF EXISTS "pg_temp"."dlproxy_run_1";

DROP TABLE IF EXISTS "pg_temp"."dlproxy_staged_2";

DROP TABLE IF EXISTS "pg_temp"."dlproxy_resolved_3";

DO $$BEGIN PERFORM set_config(name, current_setting('dlproxy.' || name), true), set_config('dlproxy.' || name, '', true)
FROM (VALUES ('TimeZone', 'UTC'), ('DateStyle', 'ISO'), ('IntervalStyle', 'postgres'), ('extra_float_digits', '1'),
  ('bytea_output', 'hex'), ('client_min_messages', 'warning'), ('row_security', 'off')) AS pinned (name, value)
WHERE current_setting('dlproxy.' || name, true) <> ''; END$$;
