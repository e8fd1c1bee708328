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

SELECT pg_advisory_xact_lock(hashtext('dlproxy'), CAST(CAST(CAST('"edw"."customer"' AS regclass) AS oid) AS int));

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
  SELECT oid, command, current_user FROM (VALUES ('"edw"."customer"'::regclass::oid, 'r'), ('"edw"."customer"'::regclass::oid, 'd'), ('"del"."customer"'::regclass::oid, 'a'), ('"src"."keyed"'::regclass::oid, 'r')) AS used (oid, command))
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

WITH RECURSIVE reached (oid) AS (
  VALUES (to_regclass('"edw"."customer"')::oid)
  UNION
  SELECT next FROM reached r, LATERAL (
    SELECT d.refobjid FROM pg_catalog.pg_rewrite v JOIN pg_catalog.pg_depend d
    ON d.classid = 'pg_rewrite'::regclass AND d.objid = v.oid AND d.refclassid = 'pg_class'::regclass
   AND d.refobjid <> v.ev_class AND v.ev_type = '1' WHERE v.ev_class = r.oid
    UNION ALL SELECT relid FROM pg_partition_tree(r.oid)) AS below (next))
SELECT format(message, own::regclass, other) AS problem
FROM (SELECT confrelid, (SELECT relnamespace::regnamespace || '.' || relname FROM pg_catalog.pg_class WHERE oid = conrelid), 'dlproxy: deleting from %s would delete or change rows of %s through its foreign key, and nothing would keep them. Make that key ON DELETE NO ACTION. Error code 72008.' FROM pg_catalog.pg_constraint k
      WHERE confdeltype IN ('c', 'n', 'd') AND to_jsonb(k) ->> 'conenforced' IS DISTINCT FROM 'false'
      UNION ALL
      SELECT inhparent, (SELECT relnamespace::regnamespace || '.' || relname FROM pg_catalog.pg_class WHERE oid = inhrelid), 'dlproxy: deleting from %s would also delete from %s, which inherits from it, and nothing would keep that table''s own columns. End the inheritance, or name each table by itself. Error code 72008.' FROM pg_catalog.pg_inherits
      WHERE (SELECT relkind FROM pg_catalog.pg_class WHERE oid = inhparent) <> 'p'
      UNION ALL
      SELECT ev_class, 'the rule ' || rulename, 'dlproxy: a delete from %s is taken over by %s, so the load cannot tell which rows it removes. Disable that, or name the table that holds the rows. Error code 72008.' FROM pg_catalog.pg_rewrite
      WHERE ev_type = '4' AND ev_enabled IN ('O', 'A')) AS effects (own, other, message)
WHERE own = ANY (ARRAY(SELECT oid FROM reached))
ORDER BY other LIMIT 1;

DROP TABLE IF EXISTS "pg_temp"."dlproxy_gone_2";

CREATE TEMPORARY TABLE "pg_temp"."dlproxy_gone_2" AS (
  SELECT warehouse."id"
  FROM "edw"."customer" AS warehouse
  WHERE NOT EXISTS (
      SELECT 1 AS one
      FROM "src"."keyed" AS src
      WHERE src."id" = warehouse."id"
    )
);

ANALYZE "pg_temp"."dlproxy_gone_2";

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
            FROM "pg_temp"."dlproxy_gone_2" AS gone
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
                    FROM "pg_temp"."dlproxy_gone_2" AS gone_2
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

SELECT * FROM (SELECT set_config('dlproxy.deleted', jsonb_object_agg(oid::text, deleted)::text, true)
FROM (WITH RECURSIVE reached (oid) AS (
  VALUES (to_regclass('"edw"."customer"')::oid)
  UNION
  SELECT next FROM reached r, LATERAL (
    SELECT d.refobjid FROM pg_catalog.pg_rewrite v JOIN pg_catalog.pg_depend d
    ON d.classid = 'pg_rewrite'::regclass AND d.objid = v.oid AND d.refclassid = 'pg_class'::regclass
   AND d.refobjid <> v.ev_class AND v.ev_type = '1' WHERE v.ev_class = r.oid
    UNION ALL SELECT relid FROM pg_partition_tree(r.oid)) AS below (next))
SELECT oid, pg_stat_get_xact_tuples_deleted(oid) AS deleted FROM pg_catalog.pg_class
WHERE EXISTS (SELECT FROM pg_catalog.pg_trigger WHERE tgrelid = ANY (ARRAY(SELECT oid FROM reached)) AND NOT tgisinternal AND tgenabled <> 'D' AND tgtype & 8 > 0) AND relkind = 'r' AND relpersistence <> 't'
  AND relnamespace <> 'pg_catalog'::regnamespace AND oid NOT IN (SELECT oid FROM reached)) AS counts WHERE deleted > 0) AS performed;

DROP TABLE IF EXISTS "pg_temp"."dlproxy_taken_3";

CREATE TEMPORARY TABLE "pg_temp"."dlproxy_taken_3" ("id" integer NULL, "name" character varying(100) NULL, "credit [EUR]" numeric(19,4) NULL, "since" timestamp(3) without time zone NULL, "category_id" integer NULL);

WITH moved AS (DELETE FROM "edw"."customer" WHERE EXISTS (SELECT 1 FROM (
  SELECT gone."id" AS "dlproxy_key_0"
  FROM "pg_temp"."dlproxy_gone_2" AS gone
  WHERE NOT EXISTS (
      SELECT 1 AS one
      FROM "src"."keyed" AS src
      WHERE src."id" = gone."id"
    )
) AS dlproxy_rows WHERE "customer"."id" = dlproxy_rows."dlproxy_key_0") RETURNING "id", "name", "credit [EUR]", "since", "category_id")
INSERT INTO "pg_temp"."dlproxy_taken_3" ("id", "name", "credit [EUR]", "since", "category_id")
SELECT * FROM moved;

ANALYZE "pg_temp"."dlproxy_taken_3";

SELECT format('dlproxy: deleting from %s made a trigger delete rows of %s, and nothing would keep them. Disable the trigger, or archive that table first. Error code 72008.', '"edw"."customer"'::regclass::oid::regclass, (SELECT relnamespace::regnamespace || '.' || relname FROM pg_catalog.pg_class WHERE oid = counts.oid)) AS problem
FROM (WITH RECURSIVE reached (oid) AS (
  VALUES (to_regclass('"edw"."customer"')::oid)
  UNION
  SELECT next FROM reached r, LATERAL (
    SELECT d.refobjid FROM pg_catalog.pg_rewrite v JOIN pg_catalog.pg_depend d
    ON d.classid = 'pg_rewrite'::regclass AND d.objid = v.oid AND d.refclassid = 'pg_class'::regclass
   AND d.refobjid <> v.ev_class AND v.ev_type = '1' WHERE v.ev_class = r.oid
    UNION ALL SELECT relid FROM pg_partition_tree(r.oid)) AS below (next))
SELECT oid, pg_stat_get_xact_tuples_deleted(oid) AS deleted FROM pg_catalog.pg_class
WHERE EXISTS (SELECT FROM pg_catalog.pg_trigger WHERE tgrelid = ANY (ARRAY(SELECT oid FROM reached)) AND NOT tgisinternal AND tgenabled <> 'D' AND tgtype & 8 > 0) AND relkind = 'r' AND relpersistence <> 't'
  AND relnamespace <> 'pg_catalog'::regnamespace AND oid NOT IN (SELECT oid FROM reached)) AS counts
WHERE deleted > coalesce((nullif(current_setting('dlproxy.deleted'), '')::jsonb ->> oid::text)::bigint, 0);

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT 2 AS "kind"
  FROM "pg_temp"."dlproxy_taken_3" AS taken
) AS kinds;

INSERT INTO "del"."customer" ("id", "name", "credit [EUR]", "since", "category_id")
SELECT "id", "name", "credit [EUR]", "since", "category_id" FROM (
  SELECT taken."id", taken."name", taken."credit [EUR]", taken."since", taken."category_id"
  FROM "pg_temp"."dlproxy_taken_3" AS taken
) AS dlproxy_rows;

INSERT INTO "dlproxy"."load_log" ("object", "procedure", "status", "login", "table_name", "load_id", "started_at", "ended_at", "new_rows", "changed_rows", "deleted_rows")
SELECT "object", "procedure", "status", "login", "table_name", "load_id", "started_at", clock_timestamp() AT TIME ZONE 'UTC', ?, ?, ? FROM (
  SELECT
    'archived' AS "object",
    'ARCHIVE_DELETED' AS "procedure",
    'done' AS "status",
    session_user AS "login",
    'edw.customer' AS "table_name",
    run."load_id",
    run."started_at"
  FROM "pg_temp"."dlproxy_run_1" AS run
) AS dlproxy_rows;

DROP TABLE IF EXISTS "pg_temp"."dlproxy_run_1";

DROP TABLE IF EXISTS "pg_temp"."dlproxy_gone_2";

DROP TABLE IF EXISTS "pg_temp"."dlproxy_taken_3";

DO $$BEGIN PERFORM set_config(name, current_setting('dlproxy.' || name), true), set_config('dlproxy.' || name, '', true)
FROM (VALUES ('TimeZone', 'UTC'), ('DateStyle', 'ISO'), ('IntervalStyle', 'postgres'), ('extra_float_digits', '1'),
  ('bytea_output', 'hex'), ('client_min_messages', 'warning'), ('row_security', 'off')) AS pinned (name, value)
WHERE current_setting('dlproxy.' || name, true) <> ''; END$$;
