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

SELECT pg_advisory_xact_lock(hashtext('dlproxy'), CAST(CAST(CAST('"psa"."heap"' AS regclass) AS oid) AS int));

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
  SELECT oid, command, current_user FROM (VALUES ('"src"."customer"'::regclass::oid, 'r'), ('"psa"."heap"'::regclass::oid, 'r')) AS used (oid, command))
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

SELECT * FROM (
  SELECT
    'dlproxy: the checksums in psa.heap are not those of the recipe exact. State the recipe that made them in `checksumRecipe:`, or `checksumRecipe: exact` to go on with that one. Error code 72007.' AS "problem"
  FROM (
    SELECT 1 AS one
    FROM (
      SELECT MAX(step."matches") AS "matches"
      FROM (
        SELECT
          differing."id",
          differing."INSCRIPTION_TIMESTAMP",
          CASE
            WHEN differing."CHECKSUM" = decode(md5((CASE
                WHEN 0 < variants."kept" THEN COALESCE(CAST(length(CAST(differing."id" AS text)) AS text) || ':' || CAST(differing."id" AS text), '-')
                ELSE ''
              END
              || CASE
                WHEN 1 < variants."kept" THEN COALESCE(CAST(length(differing."name" COLLATE "C") AS text) || ':' || (differing."name" COLLATE "C"), '-')
                ELSE ''
              END
              || CASE
                WHEN 2 < variants."kept" THEN COALESCE(CAST(length(CASE
                    WHEN variants."place" = 3 AND variants."cut" < length(CAST(differing."credit [EUR]" AS text)) THEN LEFT(CAST(differing."credit [EUR]" AS text), length(CAST(differing."credit [EUR]" AS text)) - variants."cut")
                    ELSE CAST(differing."credit [EUR]" AS text)
                  END) AS text)
                  || ':'
                  || CASE
                    WHEN variants."place" = 3 AND variants."cut" < length(CAST(differing."credit [EUR]" AS text)) THEN LEFT(CAST(differing."credit [EUR]" AS text), length(CAST(differing."credit [EUR]" AS text)) - variants."cut")
                    ELSE CAST(differing."credit [EUR]" AS text)
                  END, '-')
                ELSE ''
              END
              || CASE
                WHEN 3 < variants."kept" THEN COALESCE(CAST(length(CASE
                    WHEN variants."place" = 4
                      AND variants."cut" < length(translate(CAST(to_json(differing."since") AS text), 'T"', ' ')) THEN LEFT(translate(CAST(to_json(differing."since") AS text), 'T"', ' '), length(translate(CAST(to_json(differing."since") AS text), 'T"', ' ')) - variants."cut")
                    ELSE translate(CAST(to_json(differing."since") AS text), 'T"', ' ')
                  END) AS text)
                  || ':'
                  || CASE
                    WHEN variants."place" = 4
                      AND variants."cut" < length(translate(CAST(to_json(differing."since") AS text), 'T"', ' ')) THEN LEFT(translate(CAST(to_json(differing."since") AS text), 'T"', ' '), length(translate(CAST(to_json(differing."since") AS text), 'T"', ' ')) - variants."cut")
                    ELSE translate(CAST(to_json(differing."since") AS text), 'T"', ' ')
                  END, '-')
                ELSE ''
              END
              || CASE
                WHEN 4 < variants."kept" THEN COALESCE(CAST(length(CAST(differing."category_id" AS text)) AS text)
                  || ':'
                  || CAST(differing."category_id" AS text), '-')
                ELSE ''
              END)), 'hex') THEN 1
            ELSE 0
          END AS "matches"
        FROM (
          SELECT
            hashed."id",
            hashed."name",
            hashed."credit [EUR]",
            hashed."since",
            hashed."category_id",
            hashed."INSCRIPTION_TIMESTAMP",
            hashed."CHECKSUM"
          FROM (
            SELECT
              converted."id",
              converted."name",
              converted."credit [EUR]",
              converted."since",
              converted."category_id",
              converted."INSCRIPTION_TIMESTAMP",
              converted."CHECKSUM",
              decode(md5(COALESCE(CAST(length(CAST(converted."id" AS text)) AS text) || ':' || CAST(converted."id" AS text), '-')
                || COALESCE(CAST(length(converted."name" COLLATE "C") AS text) || ':' || (converted."name" COLLATE "C"), '-')
                || COALESCE(CAST(length(CAST(converted."credit [EUR]" AS text)) AS text)
                  || ':'
                  || CAST(converted."credit [EUR]" AS text), '-')
                || COALESCE(CAST(length(translate(CAST(to_json(converted."since") AS text), 'T"', ' ')) AS text)
                  || ':'
                  || translate(CAST(to_json(converted."since") AS text), 'T"', ' '), '-')
                || COALESCE(CAST(length(CAST(converted."category_id" AS text)) AS text)
                  || ':'
                  || CAST(converted."category_id" AS text), '-')), 'hex') AS "CHECKSUM_2"
            FROM (
              SELECT
                psa."id",
                psa."name",
                psa."credit [EUR]",
                psa."since",
                psa."category_id",
                psa."INSCRIPTION_TIMESTAMP",
                psa."CHECKSUM"
              FROM "psa"."heap" AS psa
              WHERE psa."CHECKSUM" IS NOT NULL
                AND CASE
                  WHEN psa."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR psa."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                  WHEN psa."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                  ELSE CAST('dlproxy: psa.heap has the unknown indicator '
                    || psa."CHANGE_DATA_INDICATOR"
                    || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
                END <> 1 LIMIT 1
            ) AS converted
          ) AS hashed
          WHERE hashed."CHECKSUM" <> hashed."CHECKSUM_2" LIMIT 1152921504606846976
        ) AS differing
        JOIN (SELECT kept, place, cut, omitted FROM (VALUES (1), (2), (3), (4), (5)) AS kept_values (kept), (VALUES (0), (3), (4)) AS place_values (place), (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9), (10), (11), (12), (13), (14), (15), (16), (17)) AS cut_values (cut), (VALUES (0)) AS omitted_values (omitted)
WHERE (place = 0 AND cut = 0) OR (place > 0 AND cut > 0 AND omitted = 0 AND kept >= 2)) AS variants ON 1 = 1
      ) AS step
      GROUP BY step."id", step."INSCRIPTION_TIMESTAMP"
    ) AS tried
    WHERE tried."matches" = 0 LIMIT 1
  ) AS offending
) AS dlproxy_rows;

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
      FROM "psa"."heap" AS psa
      WHERE CAST(CAST((statement_timestamp() AT TIME ZONE 'UTC') + INTERVAL '-2000000 microseconds' AS timestamp without time zone) AS timestamp without time zone) <= psa."INSCRIPTION_TIMESTAMP"
    ) AS newest
  ) AS clock
);

ANALYZE "pg_temp"."dlproxy_clock_2";

SELECT * FROM (
  SELECT
    'dlproxy: psa.heap has rows inscribed at '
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
      copies."id_2" AS "id",
      copies."name",
      copies."credit [EUR]",
      copies."since",
      copies."category_id",
      CAST('C' AS character(1)) AS "CHANGE_DATA_INDICATOR",
      decode(md5(COALESCE(CAST(length(CAST(copies."id_2" AS text)) AS text) || ':' || CAST(copies."id_2" AS text), '-')
        || COALESCE(CAST(length(copies."name" COLLATE "C") AS text) || ':' || (copies."name" COLLATE "C"), '-')
        || COALESCE(CAST(length(CAST(copies."credit [EUR]" AS text)) AS text)
          || ':'
          || CAST(copies."credit [EUR]" AS text), '-')
        || COALESCE(CAST(length(translate(CAST(to_json(copies."since") AS text), 'T"', ' ')) AS text)
          || ':'
          || translate(CAST(to_json(copies."since") AS text), 'T"', ' '), '-')
        || COALESCE(CAST(length(CAST(copies."category_id" AS text)) AS text)
          || ':'
          || CAST(copies."category_id" AS text), '-')), 'hex') AS "CHECKSUM",
      CASE WHEN copies."is_new" = 1 THEN 0 ELSE 1 END AS "dlproxy_kind"
    FROM (
      SELECT
        changed_keys."id",
        changed_keys."is_new",
        src_2."id" AS "id_2",
        src_2."name",
        src_2."credit [EUR]",
        src_2."since",
        src_2."category_id",
        ROW_NUMBER() OVER (PARTITION BY changed_keys."id" ORDER BY changed_keys."id") AS "copy",
        LAG(ROW(src_2."name" COLLATE "C", src_2."credit [EUR]", src_2."since", src_2."category_id")) OVER (PARTITION BY changed_keys."id" ORDER BY changed_keys."id") AS "previous_row"
      FROM (
        SELECT changed."id", MAX(changed."is_new") AS "is_new"
        FROM (
          SELECT
            src."id",
            CASE
              WHEN latest."id" IS NULL
                OR CASE
                  WHEN latest."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR latest."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                  WHEN latest."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                  ELSE CAST('dlproxy: psa.heap has the unknown indicator '
                    || latest."CHANGE_DATA_INDICATOR"
                    || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
                END = 1 THEN 1
              ELSE 0
            END AS "is_new"
          FROM "src"."customer" AS src
          LEFT JOIN (
            SELECT DISTINCT ON (psa."id")
              psa."id",
              psa."name",
              psa."credit [EUR]",
              psa."since",
              psa."category_id",
              psa."CHANGE_DATA_INDICATOR"
            FROM "psa"."heap" AS psa
            ORDER BY psa."id" DESC, psa."INSCRIPTION_TIMESTAMP" DESC
          ) AS latest ON latest."id" = src."id"
          WHERE 0 < CASE
              WHEN latest."id" IS NULL
                OR CASE
                  WHEN latest."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR latest."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                  WHEN latest."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                  ELSE CAST('dlproxy: psa.heap has the unknown indicator '
                    || latest."CHANGE_DATA_INDICATOR"
                    || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
                END = 1
                OR (src."name" COLLATE "C") IS DISTINCT FROM (latest."name" COLLATE "C")
                OR src."credit [EUR]" IS DISTINCT FROM latest."credit [EUR]"
                OR src."since" IS DISTINCT FROM latest."since"
                OR src."category_id" IS DISTINCT FROM latest."category_id" THEN 1
              ELSE 0
            END
        ) AS changed
        GROUP BY changed."id"
      ) AS changed_keys
      LEFT JOIN "src"."customer" AS src_2 ON src_2."id" = changed_keys."id"
    ) AS copies
    WHERE (copies."copy" + CAST(CASE
        WHEN 1 < copies."copy"
          AND ROW(copies."name" COLLATE "C", copies."credit [EUR]", copies."since", copies."category_id") IS DISTINCT FROM copies."previous_row" THEN 'dlproxy: src.customer has different rows for the key (id='
          || COALESCE(CAST(copies."id" AS text), 'NULL')
          || '). Remove all but one, or list the columns that tell them apart in `key:`. Error code 72002.'
        ELSE '0'
      END AS int)) <= 1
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
      SELECT DISTINCT ON (psa_2."id")
        psa_2."id",
        psa_2."name",
        psa_2."credit [EUR]",
        psa_2."since",
        psa_2."category_id",
        psa_2."CHANGE_DATA_INDICATOR",
        psa_2."CHECKSUM"
      FROM "psa"."heap" AS psa_2
      WHERE NOT EXISTS (
          SELECT 1 AS one
          FROM "src"."customer" AS src_3
          WHERE src_3."id" = psa_2."id"
        )
      ORDER BY psa_2."id" DESC, psa_2."INSCRIPTION_TIMESTAMP" DESC
    ) AS latest_2
    WHERE CASE
        WHEN latest_2."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR latest_2."CHANGE_DATA_INDICATOR" IS NULL THEN 0
        WHEN latest_2."CHANGE_DATA_INDICATOR" = 'D' THEN 1
        ELSE CAST('dlproxy: psa.heap has the unknown indicator '
          || latest_2."CHANGE_DATA_INDICATOR"
          || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
      END <> 1
  ) AS delta
);

ANALYZE "pg_temp"."dlproxy_batch_3";

SELECT * FROM (
  SELECT
    'dlproxy: psa.heap already has rows inscribed at '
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
      WHEN offending."id" IS NULL THEN 'dlproxy: a row has no value for psa.heap.id, which is NOT NULL, for the key (id='
        || COALESCE(CAST(offending."id" AS text), 'NULL')
        || '). Allow NULL there, or correct the row. Error code 72003.'
      WHEN (offending."name" COLLATE "C") IS DISTINCT FROM (CAST(offending."name" COLLATE "C" AS character varying(50)) COLLATE "C") THEN 'dlproxy: the value '
        || LEFT(offending."name" COLLATE "C", 100)
        || ' does not fit psa.heap.name character varying(50), for the key (id='
        || COALESCE(CAST(offending."id" AS text), 'NULL')
        || '). Widen the column (`dlproxy ddl --apply` does, if its source''s is wider), or correct the value. Error code 72003.'
      WHEN RTRIM(CAST(offending."CHANGE_DATA_INDICATOR" AS text) COLLATE "C") IS DISTINCT FROM RTRIM(CAST(CAST(CAST(offending."CHANGE_DATA_INDICATOR" AS text) COLLATE "C" AS character(1)) AS text) COLLATE "C") THEN 'dlproxy: the value '
        || LEFT(CAST(offending."CHANGE_DATA_INDICATOR" AS text) COLLATE "C", 100)
        || ' does not fit psa.heap.CHANGE_DATA_INDICATOR character(1), for the key (id='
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
      || ' live keys in psa.heap, which looks like a partial extract. If it is right, call again with force => true, or raise `maxDeleteShare:`. Error code 72004.' AS "problem"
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
            SELECT DISTINCT ON (psa."id") psa."CHANGE_DATA_INDICATOR"
            FROM "psa"."heap" AS psa
            ORDER BY psa."id" DESC, psa."INSCRIPTION_TIMESTAMP" DESC
          ) AS latest
          WHERE CASE
              WHEN latest."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR latest."CHANGE_DATA_INDICATOR" IS NULL THEN 0
              WHEN latest."CHANGE_DATA_INDICATOR" = 'D' THEN 1
              ELSE CAST('dlproxy: psa.heap has the unknown indicator '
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

INSERT INTO "psa"."heap" ("id", "name", "credit [EUR]", "since", "category_id", "CHANGE_DATA_INDICATOR", "CHECKSUM", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP")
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
    'heap' AS "object",
    'LOAD' AS "procedure",
    'done' AS "status",
    session_user AS "login",
    'psa.heap' AS "table_name",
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
