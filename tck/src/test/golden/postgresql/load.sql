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
  SELECT oid, command, current_user FROM (VALUES ('"src"."keyed"'::regclass::oid, 'r'), ('"psa"."customer"'::regclass::oid, 'r')) AS used (oid, command))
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

DROP TABLE IF EXISTS "pg_temp"."dlproxy_clock_2";

CREATE TEMPORARY TABLE "pg_temp"."dlproxy_clock_2" AS (
  SELECT
    CASE
      WHEN CAST(clock."clock" AS timestamp without time zone) <= clock."newest" THEN CAST(clock."newest" + INTERVAL '1 microseconds' AS timestamp without time zone)
      ELSE CAST(clock."clock" AS timestamp without time zone)
    END AS "inscribed",
    clock."newest",
    clock."clock"
  FROM (
    SELECT newest."newest", statement_timestamp() AT TIME ZONE 'UTC' AS "clock"
    FROM (
      SELECT MAX(psa."INSCRIPTION_TIMESTAMP") AS "newest"
      FROM "psa"."customer" AS psa
      WHERE CAST(CAST((statement_timestamp() AT TIME ZONE 'UTC') + INTERVAL '-2000000 microseconds' AS timestamp without time zone) AS timestamp without time zone) <= psa."INSCRIPTION_TIMESTAMP"
    ) AS newest
  ) AS clock
);

ANALYZE "pg_temp"."dlproxy_clock_2";

SELECT * FROM (
  SELECT
    'dlproxy: psa.customer has rows inscribed at '
      || translate(CAST(to_json(offending."newest") AS text), 'T"', ' ')
      || ', ahead of the database''s clock at '
      || translate(CAST(to_json(offending."clock") AS text), 'T"', ' ')
      || '. If they are in local time, set `clock: local` or name their zone there; else correct the clock or those rows. Error code 72005.' AS "problem"
  FROM (
    SELECT clock."newest", clock."clock"
    FROM "pg_temp"."dlproxy_clock_2" AS clock
    WHERE (clock."clock" + INTERVAL '2000000 microseconds') < clock."newest" LIMIT 1
  ) AS offending
) AS dlproxy_rows;

DROP TABLE IF EXISTS "pg_temp"."dlproxy_batch_3";

CREATE TEMPORARY TABLE "pg_temp"."dlproxy_batch_3" AS (
  SELECT
    delta."id",
    delta."name",
    delta."credit [EUR]",
    delta."since",
    delta."category_id",
    delta."CHANGE_DATA_INDICATOR",
    delta."CHECKSUM",
    delta."dlproxy_kind"
  FROM (
    SELECT
      upserts."id",
      upserts."name",
      upserts."credit [EUR]",
      upserts."since",
      upserts."category_id",
      CAST('C' AS character(1)) AS "CHANGE_DATA_INDICATOR",
      decode(md5(decode((SELECT string_agg(CASE WHEN c < 65536 THEN lpad(to_hex(((c & 255) << 8) | (c >> 8)), 4, '0') ELSE lpad(to_hex((((55232 + (c >> 10)) & 255) << 8) | ((55232 + (c >> 10)) >> 8)), 4, '0') || lpad(to_hex((((56320 + (c & 1023)) & 255) << 8) | ((56320 + (c & 1023)) >> 8)), 4, '0') END, '' ORDER BY n) FROM unnest(string_to_array(COALESCE(RTRIM(left(CAST(upserts."id" AS text), 100)), 'N/A')
        || '#~!'
        || COALESCE(RTRIM(left(upserts."name" COLLATE "C", 100)), 'N/A')
        || '#~!'
        || COALESCE(RTRIM(left(CAST(upserts."credit [EUR]" AS text), 100)), 'N/A')
        || '#~!'
        || COALESCE(RTRIM(left(translate(CAST(to_json(upserts."since") AS text), 'T"', ' '), 100)), 'N/A')
        || '#~!'
        || COALESCE(RTRIM(left(CAST(upserts."category_id" AS text), 100)), 'N/A')
        || '#~!', NULL)) WITH ORDINALITY AS letters (letter, n), ascii(letter) AS c), 'hex')), 'hex') AS "CHECKSUM",
      CASE WHEN upserts."is_new" = 1 THEN 0 ELSE 1 END AS "dlproxy_kind"
    FROM (
      SELECT
        src."id",
        src."name",
        src."credit [EUR]",
        src."since",
        src."category_id",
        CASE
          WHEN latest."id" IS NULL
            OR CASE
              WHEN latest."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR latest."CHANGE_DATA_INDICATOR" IS NULL THEN 0
              WHEN latest."CHANGE_DATA_INDICATOR" = 'D' THEN 1
              ELSE CAST('dlproxy: psa.customer has the unknown indicator '
                || latest."CHANGE_DATA_INDICATOR"
                || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
            END = 1 THEN 1
          ELSE 0
        END AS "is_new"
      FROM "src"."keyed" AS src
      LEFT JOIN LATERAL (
        SELECT
          psa."id",
          psa."name",
          psa."credit [EUR]",
          psa."since",
          psa."category_id",
          psa."CHANGE_DATA_INDICATOR"
        FROM "psa"."customer" AS psa
        WHERE psa."id" = src."id"
        ORDER BY psa."INSCRIPTION_TIMESTAMP" DESC LIMIT 1
      ) AS latest ON TRUE
      WHERE 0 < CASE
          WHEN latest."id" IS NULL
            OR CASE
              WHEN latest."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR latest."CHANGE_DATA_INDICATOR" IS NULL THEN 0
              WHEN latest."CHANGE_DATA_INDICATOR" = 'D' THEN 1
              ELSE CAST('dlproxy: psa.customer has the unknown indicator '
                || latest."CHANGE_DATA_INDICATOR"
                || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
            END = 1
            OR (src."name" COLLATE "C") IS DISTINCT FROM (latest."name" COLLATE "C")
            OR src."credit [EUR]" IS DISTINCT FROM latest."credit [EUR]"
            OR src."since" IS DISTINCT FROM latest."since"
            OR src."category_id" IS DISTINCT FROM latest."category_id" THEN 1
          ELSE 0
        END
    ) AS upserts
    UNION ALL
    SELECT
      latest_2."id",
      latest_2."name",
      latest_2."credit [EUR]",
      latest_2."since",
      latest_2."category_id",
      CAST('D' AS character(1)) AS "CHANGE_DATA_INDICATOR",
      latest_2."CHECKSUM",
      2 AS "dlproxy_kind"
    FROM (
      SELECT psa_2."id"
      FROM "psa"."customer" AS psa_2
      GROUP BY psa_2."id"
      ORDER BY psa_2."id"
    ) AS keys
    CROSS JOIN LATERAL (
      SELECT
        psa_3."id",
        psa_3."name",
        psa_3."credit [EUR]",
        psa_3."since",
        psa_3."category_id",
        psa_3."CHANGE_DATA_INDICATOR",
        psa_3."CHECKSUM"
      FROM "psa"."customer" AS psa_3
      WHERE psa_3."id" = keys."id"
      ORDER BY psa_3."INSCRIPTION_TIMESTAMP" DESC LIMIT 1
    ) AS latest_2
    WHERE NOT EXISTS (
        SELECT 1 AS one
        FROM "src"."keyed" AS src_2
        WHERE src_2."id" = keys."id"
      )
      AND CASE
        WHEN latest_2."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR latest_2."CHANGE_DATA_INDICATOR" IS NULL THEN 0
        WHEN latest_2."CHANGE_DATA_INDICATOR" = 'D' THEN 1
        ELSE CAST('dlproxy: psa.customer has the unknown indicator '
          || latest_2."CHANGE_DATA_INDICATOR"
          || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
      END <> 1
  ) AS delta
);

ANALYZE "pg_temp"."dlproxy_batch_3";

SELECT * FROM (
  SELECT
    'dlproxy: psa.customer already has rows inscribed at '
      || translate(CAST(to_json(offending."newest") AS text), 'T"', ' ')
      || '. Load at a later moment, or give the column more precision. Error code 72005.' AS "problem"
  FROM (
    SELECT clock."newest"
    FROM "pg_temp"."dlproxy_clock_2" AS clock
    WHERE clock."inscribed" <= clock."newest"
      AND EXISTS (
        SELECT 1 AS one
        FROM "pg_temp"."dlproxy_batch_3" AS batch
      ) LIMIT 1
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    CASE
      WHEN offending."id" IS NULL THEN 'dlproxy: a row has no value for psa.customer.id, which is NOT NULL, for the key (id='
        || COALESCE(CAST(offending."id" AS text), 'NULL')
        || '). Allow NULL there, or correct the row. Error code 72003.'
      WHEN (offending."name" COLLATE "C") IS DISTINCT FROM (CAST(offending."name" COLLATE "C" AS character varying(50)) COLLATE "C") THEN 'dlproxy: the value '
        || LEFT(offending."name" COLLATE "C", 100)
        || ' does not fit psa.customer.name character varying(50), for the key (id='
        || COALESCE(CAST(offending."id" AS text), 'NULL')
        || '). Widen the column (`dlproxy ddl --apply` does, if its source''s is wider), or correct the value. Error code 72003.'
      WHEN RTRIM(CAST(offending."CHANGE_DATA_INDICATOR" AS text) COLLATE "C") IS DISTINCT FROM RTRIM(CAST(CAST(CAST(offending."CHANGE_DATA_INDICATOR" AS text) COLLATE "C" AS character(1)) AS text) COLLATE "C") THEN 'dlproxy: the value '
        || LEFT(CAST(offending."CHANGE_DATA_INDICATOR" AS text) COLLATE "C", 100)
        || ' does not fit psa.customer.CHANGE_DATA_INDICATOR character(1), for the key (id='
        || COALESCE(CAST(offending."id" AS text), 'NULL')
        || '). Widen the column (`dlproxy ddl --apply` does, if its source''s is wider), or correct the value. Error code 72003.'
    END AS "problem"
  FROM (
    SELECT batch."id", batch."name", batch."CHANGE_DATA_INDICATOR"
    FROM "pg_temp"."dlproxy_batch_3" AS batch
    WHERE (batch."id" IS NULL
        OR (batch."name" COLLATE "C") IS DISTINCT FROM (CAST(batch."name" COLLATE "C" AS character varying(50)) COLLATE "C")
        OR RTRIM(CAST(batch."CHANGE_DATA_INDICATOR" AS text) COLLATE "C") IS DISTINCT FROM RTRIM(CAST(CAST(CAST(batch."CHANGE_DATA_INDICATOR" AS text) COLLATE "C" AS character(1)) AS text) COLLATE "C")) LIMIT 1
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    'dlproxy: this would delete '
      || CAST(offending."deleted" AS text)
      || ' of the '
      || CAST(offending."live" AS text)
      || ' live keys in psa.customer, which looks like a partial extract. If it is right, call again with force => true, or raise `maxDeleteShare:`. Error code 72004.' AS "problem"
  FROM (
    SELECT deleted_count."deleted", live_count."live"
    FROM (
      SELECT COUNT(step."deleted") AS "deleted"
      FROM (
        SELECT 1 AS "deleted"
        FROM "pg_temp"."dlproxy_batch_3" AS batch
        WHERE batch."dlproxy_kind" = 2
      ) AS step
    ) AS deleted_count
    JOIN (
      SELECT COUNT(step_3."live") AS "live"
      FROM (
        SELECT 1 AS "live"
        FROM (
          SELECT 1 AS one
          FROM (
            SELECT psa."id"
            FROM "psa"."customer" AS psa
            GROUP BY psa."id"
            ORDER BY psa."id"
          ) AS keys
          CROSS JOIN LATERAL (
            SELECT psa_2."CHANGE_DATA_INDICATOR"
            FROM "psa"."customer" AS psa_2
            WHERE psa_2."id" = keys."id"
            ORDER BY psa_2."INSCRIPTION_TIMESTAMP" DESC LIMIT 1
          ) AS latest
          WHERE CASE
              WHEN latest."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR latest."CHANGE_DATA_INDICATOR" IS NULL THEN 0
              WHEN latest."CHANGE_DATA_INDICATOR" = 'D' THEN 1
              ELSE CAST('dlproxy: psa.customer has the unknown indicator '
                || latest."CHANGE_DATA_INDICATOR"
                || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
            END <> 1 LIMIT (
            SELECT
              CASE
                WHEN deleted_count_2."deleted" = 0 THEN 0
                ELSE CAST(deleted_count_2."deleted" / 0.5 AS bigint) + 1
              END AS "most"
            FROM (
              SELECT COUNT(step_2."deleted") AS "deleted"
              FROM (
                SELECT 1 AS "deleted"
                FROM "pg_temp"."dlproxy_batch_3" AS batch_2
                WHERE batch_2."dlproxy_kind" = 2
              ) AS step_2
            ) AS deleted_count_2
          )
        ) AS live
      ) AS step_3
    ) AS live_count ON 1 = 1
    WHERE (live_count."live" * 0.5) < deleted_count."deleted" LIMIT 1
  ) AS offending
) AS dlproxy_rows;

INSERT INTO "psa"."customer" ("id", "name", "credit [EUR]", "since", "category_id", "CHANGE_DATA_INDICATOR", "CHECKSUM", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP")
SELECT "id", "name", "credit [EUR]", "since", "category_id", "CHANGE_DATA_INDICATOR", "CHECKSUM", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP" FROM (
  SELECT
    batch."id",
    batch."name",
    batch."credit [EUR]",
    batch."since",
    batch."category_id",
    batch."CHANGE_DATA_INDICATOR",
    batch."CHECKSUM",
    CAST(clock."inscribed" AS timestamp without time zone) AS "INSCRIPTION_TIMESTAMP",
    CAST(clock."inscribed" AS timestamp without time zone) AS "SOURCE_TIMESTAMP"
  FROM "pg_temp"."dlproxy_batch_3" AS batch
  JOIN "pg_temp"."dlproxy_clock_2" AS clock ON 1 = 1
) AS dlproxy_rows;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT batch."dlproxy_kind" AS "kind"
  FROM "pg_temp"."dlproxy_batch_3" AS batch
) AS kinds;

INSERT INTO "dlproxy"."load_log" ("object", "procedure", "status", "login", "table_name", "load_id", "started_at", "inscription_timestamp", "newest_inscription", "inscribed_rows", "ended_at", "new_rows", "changed_rows", "deleted_rows")
SELECT "object", "procedure", "status", "login", "table_name", "load_id", "started_at", "inscription_timestamp", "newest_inscription", "inscribed_rows", clock_timestamp() AT TIME ZONE 'UTC', ?, ?, ? FROM (
  SELECT
    'legacy' AS "object",
    'LOAD' AS "procedure",
    'done' AS "status",
    session_user AS "login",
    'psa.customer' AS "table_name",
    run."load_id",
    run."started_at",
    clock."inscribed" AS "inscription_timestamp",
    clock."inscribed" AS "newest_inscription",
    inscribed_count."inscribed" AS "inscribed_rows"
  FROM "pg_temp"."dlproxy_run_1" AS run
  JOIN "pg_temp"."dlproxy_clock_2" AS clock ON 1 = 1
  JOIN (
    SELECT COUNT(step."inscribed") AS "inscribed"
    FROM (
      SELECT 1 AS "inscribed"
      FROM "pg_temp"."dlproxy_batch_3" AS batch
    ) AS step
  ) AS inscribed_count ON 1 = 1
) AS dlproxy_rows;

DROP TABLE IF EXISTS "pg_temp"."dlproxy_run_1";

DROP TABLE IF EXISTS "pg_temp"."dlproxy_clock_2";

DROP TABLE IF EXISTS "pg_temp"."dlproxy_batch_3";

DO $$BEGIN PERFORM set_config(name, current_setting('dlproxy.' || name), true), set_config('dlproxy.' || name, '', true)
FROM (VALUES ('TimeZone', 'UTC'), ('DateStyle', 'ISO'), ('IntervalStyle', 'postgres'), ('extra_float_digits', '1'),
  ('bytea_output', 'hex'), ('client_min_messages', 'warning'), ('row_security', 'off')) AS pinned (name, value)
WHERE current_setting('dlproxy.' || name, true) <> ''; END$$;
