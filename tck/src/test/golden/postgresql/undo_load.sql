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

CREATE TABLE IF NOT EXISTS "dlproxy"."landed_customer_a8521476_8139" (
  "id" integer NULL,
  "name" character varying(50) NULL,
  "credit [EUR]" numeric(19,4) NULL,
  "since" timestamp(3) without time zone NULL,
  "category_id" integer NULL,
  "INSCRIPTION_TIMESTAMP" timestamp without time zone NULL,
  "SOURCE_TIMESTAMP" timestamp without time zone NULL,
  "CHANGE_DATA_INDICATOR" character(1) NULL,
  "CHECKSUM" bytea NULL,
  "dlproxy_stored_by" bigint NULL,
  "dlproxy_deleted_by" bigint NULL,
  "dlproxy_added_by" bigint NULL,
  "dlproxy_batch" int NULL,
  "dlproxy_number" bigint NULL,
  "dlproxy_removed_by" bigint NULL
);

SELECT set_config('dlproxy.' || name, current_setting(name), true), set_config(name, value, true)
FROM (VALUES ('TimeZone', 'UTC'), ('DateStyle', 'ISO'), ('IntervalStyle', 'postgres'), ('extra_float_digits', '1'),
  ('bytea_output', 'hex'), ('client_min_messages', 'warning'), ('row_security', 'off')) AS pinned (name, value);

SELECT pg_advisory_xact_lock(hashtext('dlproxy'), CAST(CAST(CAST('"psa"."customer"' AS regclass) AS oid) AS int));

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
  SELECT oid, command, current_user FROM (VALUES ('"psa"."customer"'::regclass::oid, 'r'), ('"psa"."customer"'::regclass::oid, 'd'), ('"lda"."customer"'::regclass::oid, 'r'), ('"lda"."customer"'::regclass::oid, 'd')) AS used (oid, command))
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
  VALUES (to_regclass('"psa"."customer"')::oid)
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

WITH RECURSIVE reached (oid) AS (
  VALUES (to_regclass('"lda"."customer"')::oid)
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

DROP TABLE IF EXISTS "pg_temp"."dlproxy_undone_2";

CREATE TEMPORARY TABLE "pg_temp"."dlproxy_undone_2" AS (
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

ANALYZE "pg_temp"."dlproxy_undone_2";

SELECT * FROM (
  SELECT
    'dlproxy: dlproxy.load_log has no load of psa.customer that is done and not undone, so there is nothing to take back. Error code 72011.' AS "problem"
  FROM (
    SELECT 1 AS one
    FROM (SELECT 1 AS one) AS once
    WHERE NOT EXISTS (
        SELECT 1 AS one
        FROM "pg_temp"."dlproxy_undone_2" AS undone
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
    FROM "pg_temp"."dlproxy_undone_2" AS undone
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
        JOIN "pg_temp"."dlproxy_undone_2" AS undone_2 ON 1 = 1
        WHERE NOT EXISTS (
            SELECT 1 AS one
            FROM "dlproxy"."landed_customer_a8521476_8139" AS journal
            WHERE EXISTS (
                SELECT 1 AS one
                FROM "pg_temp"."dlproxy_undone_2" AS undone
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
  JOIN "pg_temp"."dlproxy_undone_2" AS undone ON inscribed."INSCRIPTION_TIMESTAMP" = undone."inscription_timestamp" AND 0 < undone."inscribed_rows"
) AS kinds;

DELETE FROM "psa"."customer" WHERE EXISTS (SELECT 1 FROM (
  SELECT inscribed."INSCRIPTION_TIMESTAMP" AS "dlproxy_key_0"
  FROM "psa"."customer" AS inscribed
  JOIN "pg_temp"."dlproxy_undone_2" AS undone ON inscribed."INSCRIPTION_TIMESTAMP" = undone."inscription_timestamp" AND 0 < undone."inscribed_rows"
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
          FROM "pg_temp"."dlproxy_undone_2" AS undone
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
          FROM "pg_temp"."dlproxy_undone_2" AS undone
          WHERE CASE WHEN journal."dlproxy_stored_by" = undone."load_id" THEN 1 ELSE 0 END <> 0
        )
        AND journal."id" = psa."id"
        AND journal."INSCRIPTION_TIMESTAMP" = psa."INSCRIPTION_TIMESTAMP"
    )
) AS dlproxy_rows WHERE "customer"."id" = dlproxy_rows."dlproxy_key_0" AND "customer"."INSCRIPTION_TIMESTAMP" = dlproxy_rows."dlproxy_key_1");

DELETE FROM "lda"."customer" WHERE EXISTS (SELECT 1 FROM (
  SELECT inscribed."INSCRIPTION_TIMESTAMP" AS "dlproxy_key_0"
  FROM "lda"."customer" AS inscribed
  JOIN "pg_temp"."dlproxy_undone_2" AS undone ON inscribed."INSCRIPTION_TIMESTAMP" = undone."inscription_timestamp" AND 0 < undone."inscribed_rows"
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
      FROM "pg_temp"."dlproxy_undone_2" AS undone
      WHERE CASE WHEN journal."dlproxy_deleted_by" = undone."load_id" THEN 1 ELSE 0 END <> 0
    )
) AS dlproxy_rows;

UPDATE "dlproxy"."landed_customer_a8521476_8139" SET "dlproxy_stored_by" = dlproxy_rows."dlproxy_stored_by"
FROM (
  SELECT undone."load_id" AS "dlproxy_key_0", CAST(NULL AS bigint) AS "dlproxy_stored_by"
  FROM "pg_temp"."dlproxy_undone_2" AS undone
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
  FROM "pg_temp"."dlproxy_undone_2" AS undone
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
  FROM "pg_temp"."dlproxy_undone_2" AS undone
) AS dlproxy_rows
WHERE "load_log"."table_name" = dlproxy_rows."dlproxy_key_0" AND "load_log"."load_id" = dlproxy_rows."dlproxy_key_1";

INSERT INTO "dlproxy"."load_log" ("object", "procedure", "status", "login", "table_name", "load_id", "started_at", "detail", "ended_at", "new_rows", "changed_rows", "deleted_rows")
SELECT "object", "procedure", "status", "login", "table_name", "load_id", "started_at", "detail", clock_timestamp() AT TIME ZONE 'UTC', ?, ?, ? FROM (
  SELECT
    'landed' AS "object",
    'UNDO_LOAD' AS "procedure",
    'done' AS "status",
    session_user AS "login",
    'psa.customer' AS "table_name",
    run."load_id",
    run."started_at",
    'undid load ' || CAST(undone."load_id" AS text) AS "detail"
  FROM "pg_temp"."dlproxy_run_1" AS run
  JOIN "pg_temp"."dlproxy_undone_2" AS undone ON 1 = 1
) AS dlproxy_rows;

DROP TABLE IF EXISTS "pg_temp"."dlproxy_run_1";

DROP TABLE IF EXISTS "pg_temp"."dlproxy_undone_2";

DO $$BEGIN PERFORM set_config(name, current_setting('dlproxy.' || name), true), set_config('dlproxy.' || name, '', true)
FROM (VALUES ('TimeZone', 'UTC'), ('DateStyle', 'ISO'), ('IntervalStyle', 'postgres'), ('extra_float_digits', '1'),
  ('bytea_output', 'hex'), ('client_min_messages', 'warning'), ('row_security', 'off')) AS pinned (name, value)
WHERE current_setting('dlproxy.' || name, true) <> ''; END$$;
