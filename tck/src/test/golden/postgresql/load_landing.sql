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
  SELECT oid, command, current_user FROM (VALUES ('"src"."keyed"'::regclass::oid, 'r'), ('"lda"."customer"'::regclass::oid, 'r'), ('"lda"."customer"'::regclass::oid, 'd'), ('"psa"."customer"'::regclass::oid, 'r')) AS used (oid, command))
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

DROP TABLE IF EXISTS "pg_temp"."dlproxy_taken_2";

CREATE TEMPORARY TABLE "pg_temp"."dlproxy_taken_2" ("id" integer NULL, "name" character varying(50) NULL, "credit [EUR]" numeric(19,4) NULL, "since" timestamp(3) without time zone NULL, "category_id" integer NULL, "INSCRIPTION_TIMESTAMP" timestamp without time zone NULL, "SOURCE_TIMESTAMP" timestamp without time zone NULL, "CHANGE_DATA_INDICATOR" character(1) NULL, "CHECKSUM" bytea NULL);

WITH moved AS (DELETE FROM "lda"."customer" WHERE 1 = 1 RETURNING "id", "name", "credit [EUR]", "since", "category_id", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP", "CHANGE_DATA_INDICATOR", "CHECKSUM")
INSERT INTO "pg_temp"."dlproxy_taken_2" ("id", "name", "credit [EUR]", "since", "category_id", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP", "CHANGE_DATA_INDICATOR", "CHECKSUM")
SELECT * FROM moved;

ANALYZE "pg_temp"."dlproxy_taken_2";

DROP TABLE IF EXISTS "pg_temp"."dlproxy_unseen_3";

CREATE TEMPORARY TABLE "pg_temp"."dlproxy_unseen_3" AS (
  SELECT
    landing."id",
    landing."name",
    landing."credit [EUR]",
    landing."since",
    landing."category_id",
    landing."INSCRIPTION_TIMESTAMP",
    landing."SOURCE_TIMESTAMP",
    landing."CHANGE_DATA_INDICATOR",
    landing."CHECKSUM"
  FROM "pg_temp"."dlproxy_taken_2" AS landing
  WHERE NOT EXISTS (
      SELECT 1 AS one
      FROM "dlproxy"."landed_customer_a8521476_8139" AS journal
      WHERE CASE WHEN journal."dlproxy_removed_by" IS NULL THEN 1 ELSE 0 END <> 0
        AND landing."id" = journal."id"
        AND landing."INSCRIPTION_TIMESTAMP" = journal."INSCRIPTION_TIMESTAMP"
        AND CASE
          WHEN landing."id" IS DISTINCT FROM journal."id"
            OR (landing."name" COLLATE "C") IS DISTINCT FROM (journal."name" COLLATE "C")
            OR landing."credit [EUR]" IS DISTINCT FROM journal."credit [EUR]"
            OR landing."since" IS DISTINCT FROM journal."since"
            OR landing."category_id" IS DISTINCT FROM journal."category_id"
            OR landing."INSCRIPTION_TIMESTAMP" IS DISTINCT FROM journal."INSCRIPTION_TIMESTAMP"
            OR landing."SOURCE_TIMESTAMP" IS DISTINCT FROM journal."SOURCE_TIMESTAMP"
            OR RTRIM(CAST(landing."CHANGE_DATA_INDICATOR" AS text) COLLATE "C") IS DISTINCT FROM RTRIM(CAST(journal."CHANGE_DATA_INDICATOR" AS text) COLLATE "C")
            OR landing."CHECKSUM" IS DISTINCT FROM journal."CHECKSUM" THEN 1
          ELSE 0
        END = 0
    )
);

ANALYZE "pg_temp"."dlproxy_unseen_3";

SELECT * FROM (
  SELECT
    'dlproxy: lda.customer has rows that never reached psa.customer. Call LOAD_PSA or LOAD first, or erase them with force => true. Error code 72006.' AS "problem"
  FROM (
    SELECT 1 AS one
    FROM (
      SELECT
        all_rows."name",
        all_rows."credit [EUR]",
        all_rows."since",
        all_rows."category_id",
        all_rows."state",
        all_rows."incoming",
        LAG(all_rows."state") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."INSCRIPTION_TIMESTAMP", all_rows."incoming") AS "previous_state",
        LAG(ROW(all_rows."name" COLLATE "C", all_rows."credit [EUR]", all_rows."since", all_rows."category_id")) OVER (PARTITION BY all_rows."id" ORDER BY all_rows."INSCRIPTION_TIMESTAMP", all_rows."incoming") AS "previous_row"
      FROM (
        SELECT
          copies."id",
          copies."name",
          copies."credit [EUR]",
          copies."since",
          copies."category_id",
          copies."INSCRIPTION_TIMESTAMP",
          copies."state",
          1 AS "incoming"
        FROM (
          SELECT
            landed."id",
            landed."name",
            landed."credit [EUR]",
            landed."since",
            landed."category_id",
            landed."INSCRIPTION_TIMESTAMP",
            landed."state",
            ROW_NUMBER() OVER (PARTITION BY landed."id", landed."INSCRIPTION_TIMESTAMP" ORDER BY landed."id") AS "copy",
            LAG(ROW(landed."id", landed."name" COLLATE "C", landed."credit [EUR]", landed."since", landed."category_id")) OVER (PARTITION BY landed."id", landed."INSCRIPTION_TIMESTAMP" ORDER BY landed."id") AS "previous_row",
            LAG(landed."state") OVER (PARTITION BY landed."id", landed."INSCRIPTION_TIMESTAMP" ORDER BY landed."id") AS "previous_state"
          FROM (
            SELECT
              landing."id",
              landing."name",
              landing."credit [EUR]",
              landing."since",
              landing."category_id",
              landing."INSCRIPTION_TIMESTAMP",
              CASE
                WHEN landing."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR landing."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                WHEN landing."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                ELSE CAST('dlproxy: lda.customer has the unknown indicator '
                  || landing."CHANGE_DATA_INDICATOR"
                  || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
              END AS "state"
            FROM "pg_temp"."dlproxy_unseen_3" AS landing
          ) AS landed
        ) AS copies
        WHERE (copies."copy" + CAST(CASE
            WHEN 1 < copies."copy"
              AND (ROW(copies."id", copies."name" COLLATE "C", copies."credit [EUR]", copies."since", copies."category_id") IS DISTINCT FROM copies."previous_row"
                OR NOT (copies."state" = copies."previous_state")) THEN 'dlproxy: lda.customer has different rows for the key (id='
              || COALESCE(CAST(copies."id" AS text), 'NULL')
              || ') that nothing puts in order. Give them different record ids, or remove all but one. Error code 72002.'
            ELSE '0'
          END AS int)) <= 1
        UNION ALL
        SELECT
          neighbours."id",
          neighbours."name",
          neighbours."credit [EUR]",
          neighbours."since",
          neighbours."category_id",
          neighbours."INSCRIPTION_TIMESTAMP",
          CASE
            WHEN neighbours."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR neighbours."CHANGE_DATA_INDICATOR" IS NULL THEN 0
            WHEN neighbours."CHANGE_DATA_INDICATOR" = 'D' THEN 1
            ELSE CAST('dlproxy: psa.customer has the unknown indicator '
              || neighbours."CHANGE_DATA_INDICATOR"
              || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
          END AS "state",
          0 AS "incoming"
        FROM (
          SELECT src."id", MIN(src."INSCRIPTION_TIMESTAMP") AS "first_moment"
          FROM "pg_temp"."dlproxy_unseen_3" AS src
          GROUP BY src."id"
          ORDER BY src."id"
        ) AS firsts
        CROSS JOIN LATERAL (
          SELECT
            last_before."id",
            last_before."name",
            last_before."credit [EUR]",
            last_before."since",
            last_before."category_id",
            last_before."INSCRIPTION_TIMESTAMP",
            last_before."CHANGE_DATA_INDICATOR"
          FROM (
            SELECT
              psa."id",
              psa."name",
              psa."credit [EUR]",
              psa."since",
              psa."category_id",
              psa."INSCRIPTION_TIMESTAMP",
              psa."CHANGE_DATA_INDICATOR"
            FROM "psa"."customer" AS psa
            WHERE psa."id" = firsts."id" AND psa."INSCRIPTION_TIMESTAMP" < firsts."first_moment"
            ORDER BY psa."INSCRIPTION_TIMESTAMP" DESC LIMIT 1
          ) AS last_before
          UNION ALL
          SELECT
            psa_2."id",
            psa_2."name",
            psa_2."credit [EUR]",
            psa_2."since",
            psa_2."category_id",
            psa_2."INSCRIPTION_TIMESTAMP",
            psa_2."CHANGE_DATA_INDICATOR"
          FROM "psa"."customer" AS psa_2
          WHERE psa_2."id" = firsts."id" AND firsts."first_moment" <= psa_2."INSCRIPTION_TIMESTAMP"
        ) AS neighbours
      ) AS all_rows
    ) AS compared
    WHERE compared."incoming" <> 0
      AND (compared."state" <> COALESCE(compared."previous_state", 1)
        OR (compared."state" <> 1
          AND ROW(compared."name" COLLATE "C", compared."credit [EUR]", compared."since", compared."category_id") IS DISTINCT FROM compared."previous_row")) LIMIT 1
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    'dlproxy: the checksums in psa.customer are not those of the recipe exact. State the recipe that made them in `checksumRecipe:`, or `checksumRecipe: exact` to go on with that one. Error code 72007.' AS "problem"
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
              FROM "psa"."customer" AS psa
              WHERE psa."CHECKSUM" IS NOT NULL
                AND CASE
                  WHEN psa."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR psa."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                  WHEN psa."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                  ELSE CAST('dlproxy: psa.customer has the unknown indicator '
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

DROP TABLE IF EXISTS "pg_temp"."dlproxy_clock_4";

CREATE TEMPORARY TABLE "pg_temp"."dlproxy_clock_4" AS (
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

ANALYZE "pg_temp"."dlproxy_clock_4";

SELECT * FROM (
  SELECT
    'dlproxy: psa.customer has rows inscribed at '
      || translate(CAST(to_json(offending."newest") AS text), 'T"', ' ')
      || ', ahead of the database''s clock at '
      || translate(CAST(to_json(offending."clock") AS text), 'T"', ' ')
      || '. If they are in local time, set `clock: local` or name their zone there; else correct the clock or those rows. Error code 72005.' AS "problem"
  FROM (
    SELECT clock."newest", clock."clock"
    FROM "pg_temp"."dlproxy_clock_4" AS clock
    WHERE (clock."clock" + INTERVAL '2000000 microseconds') < clock."newest" LIMIT 1
  ) AS offending
) AS dlproxy_rows;

DROP TABLE IF EXISTS "pg_temp"."dlproxy_batch_5";

CREATE TEMPORARY TABLE "pg_temp"."dlproxy_batch_5" AS (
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
      decode(md5(COALESCE(CAST(length(CAST(upserts."id" AS text)) AS text) || ':' || CAST(upserts."id" AS text), '-')
        || COALESCE(CAST(length(upserts."name" COLLATE "C") AS text) || ':' || (upserts."name" COLLATE "C"), '-')
        || COALESCE(CAST(length(CAST(upserts."credit [EUR]" AS text)) AS text)
          || ':'
          || CAST(upserts."credit [EUR]" AS text), '-')
        || COALESCE(CAST(length(translate(CAST(to_json(upserts."since") AS text), 'T"', ' ')) AS text)
          || ':'
          || translate(CAST(to_json(upserts."since") AS text), 'T"', ' '), '-')
        || COALESCE(CAST(length(CAST(upserts."category_id" AS text)) AS text)
          || ':'
          || CAST(upserts."category_id" AS text), '-')), 'hex') AS "CHECKSUM",
      CASE WHEN upserts."is_new" = 1 THEN 0 ELSE 1 END AS "dlproxy_kind"
    FROM (
      SELECT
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
        END AS "is_new",
        src."id",
        src."name",
        src."credit [EUR]",
        src."since",
        src."category_id"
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

ANALYZE "pg_temp"."dlproxy_batch_5";

SELECT * FROM (
  SELECT
    'dlproxy: psa.customer already has rows inscribed at '
      || translate(CAST(to_json(offending."newest") AS text), 'T"', ' ')
      || '. Load at a later moment, or give the column more precision. Error code 72005.' AS "problem"
  FROM (
    SELECT clock."newest"
    FROM "pg_temp"."dlproxy_clock_4" AS clock
    WHERE clock."inscribed" <= clock."newest"
      AND EXISTS (
        SELECT 1 AS one
        FROM "pg_temp"."dlproxy_batch_5" AS batch
      ) LIMIT 1
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    CASE
      WHEN offending."id" IS NULL THEN 'dlproxy: a row has no value for lda.customer.id, which is NOT NULL, for the key (id='
        || COALESCE(CAST(offending."id" AS text), 'NULL')
        || '). Allow NULL there, or correct the row. Error code 72003.'
      WHEN (offending."name" COLLATE "C") IS DISTINCT FROM (CAST(offending."name" COLLATE "C" AS character varying(50)) COLLATE "C") THEN 'dlproxy: the value '
        || LEFT(offending."name" COLLATE "C", 100)
        || ' does not fit lda.customer.name character varying(50), for the key (id='
        || COALESCE(CAST(offending."id" AS text), 'NULL')
        || '). Widen the column (`dlproxy ddl --apply` does, if its source''s is wider), or correct the value. Error code 72003.'
      WHEN RTRIM(CAST(offending."CHANGE_DATA_INDICATOR" AS text) COLLATE "C") IS DISTINCT FROM RTRIM(CAST(CAST(CAST(offending."CHANGE_DATA_INDICATOR" AS text) COLLATE "C" AS character(1)) AS text) COLLATE "C") THEN 'dlproxy: the value '
        || LEFT(CAST(offending."CHANGE_DATA_INDICATOR" AS text) COLLATE "C", 100)
        || ' does not fit lda.customer.CHANGE_DATA_INDICATOR character(1), for the key (id='
        || COALESCE(CAST(offending."id" AS text), 'NULL')
        || '). Widen the column (`dlproxy ddl --apply` does, if its source''s is wider), or correct the value. Error code 72003.'
    END AS "problem"
  FROM (
    SELECT batch."id", batch."name", batch."CHANGE_DATA_INDICATOR"
    FROM "pg_temp"."dlproxy_batch_5" AS batch
    WHERE (batch."id" IS NULL
        OR (batch."name" COLLATE "C") IS DISTINCT FROM (CAST(batch."name" COLLATE "C" AS character varying(50)) COLLATE "C")
        OR RTRIM(CAST(batch."CHANGE_DATA_INDICATOR" AS text) COLLATE "C") IS DISTINCT FROM RTRIM(CAST(CAST(CAST(batch."CHANGE_DATA_INDICATOR" AS text) COLLATE "C" AS character(1)) AS text) COLLATE "C")) LIMIT 1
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
    FROM "pg_temp"."dlproxy_batch_5" AS batch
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
        FROM "pg_temp"."dlproxy_batch_5" AS batch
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
                FROM "pg_temp"."dlproxy_batch_5" AS batch_2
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

DROP TABLE IF EXISTS "pg_temp"."dlproxy_stamped_6";

CREATE TEMPORARY TABLE "pg_temp"."dlproxy_stamped_6" AS (
  SELECT journal."dlproxy_added_by", journal."dlproxy_batch", journal."dlproxy_number"
  FROM "dlproxy"."landed_customer_a8521476_8139" AS journal
  WHERE CASE WHEN journal."dlproxy_removed_by" IS NULL THEN 1 ELSE 0 END <> 0
    AND NOT EXISTS (
      SELECT 1 AS one
      FROM "pg_temp"."dlproxy_taken_2" AS landing
      WHERE landing."id" = journal."id"
        AND landing."INSCRIPTION_TIMESTAMP" = journal."INSCRIPTION_TIMESTAMP"
        AND CASE
          WHEN landing."id" IS DISTINCT FROM journal."id"
            OR (landing."name" COLLATE "C") IS DISTINCT FROM (journal."name" COLLATE "C")
            OR landing."credit [EUR]" IS DISTINCT FROM journal."credit [EUR]"
            OR landing."since" IS DISTINCT FROM journal."since"
            OR landing."category_id" IS DISTINCT FROM journal."category_id"
            OR landing."INSCRIPTION_TIMESTAMP" IS DISTINCT FROM journal."INSCRIPTION_TIMESTAMP"
            OR landing."SOURCE_TIMESTAMP" IS DISTINCT FROM journal."SOURCE_TIMESTAMP"
            OR RTRIM(CAST(landing."CHANGE_DATA_INDICATOR" AS text) COLLATE "C") IS DISTINCT FROM RTRIM(CAST(journal."CHANGE_DATA_INDICATOR" AS text) COLLATE "C")
            OR landing."CHECKSUM" IS DISTINCT FROM journal."CHECKSUM" THEN 1
          ELSE 0
        END = 0
    )
);

ANALYZE "pg_temp"."dlproxy_stamped_6";

UPDATE "dlproxy"."landed_customer_a8521476_8139" SET "dlproxy_removed_by" = dlproxy_rows."dlproxy_removed_by"
FROM (
  SELECT
    stamped."dlproxy_added_by" AS "dlproxy_key_0",
    stamped."dlproxy_batch" AS "dlproxy_key_1",
    stamped."dlproxy_number" AS "dlproxy_key_2",
    run_id."load_id" AS "dlproxy_removed_by"
  FROM "pg_temp"."dlproxy_stamped_6" AS stamped
  JOIN (
    SELECT MAX(run."load_id") AS "load_id"
    FROM "pg_temp"."dlproxy_run_1" AS run
  ) AS run_id ON 1 = 1
) AS dlproxy_rows
WHERE "landed_customer_a8521476_8139"."dlproxy_added_by" = dlproxy_rows."dlproxy_key_0" AND "landed_customer_a8521476_8139"."dlproxy_batch" = dlproxy_rows."dlproxy_key_1" AND "landed_customer_a8521476_8139"."dlproxy_number" = dlproxy_rows."dlproxy_key_2";

INSERT INTO "dlproxy"."landed_customer_a8521476_8139" ("id", "name", "credit [EUR]", "since", "category_id", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP", "CHANGE_DATA_INDICATOR", "CHECKSUM", "dlproxy_added_by", "dlproxy_batch", "dlproxy_number")
SELECT "id", "name", "credit [EUR]", "since", "category_id", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP", "CHANGE_DATA_INDICATOR", "CHECKSUM", "dlproxy_added_by", "dlproxy_batch", "dlproxy_number" FROM (
  SELECT
    unseen."id",
    unseen."name",
    unseen."credit [EUR]",
    unseen."since",
    unseen."category_id",
    unseen."INSCRIPTION_TIMESTAMP",
    unseen."SOURCE_TIMESTAMP",
    unseen."CHANGE_DATA_INDICATOR",
    unseen."CHECKSUM",
    run_id."load_id" AS "dlproxy_added_by",
    1 AS "dlproxy_batch",
    ROW_NUMBER() OVER (ORDER BY run_id."load_id") AS "dlproxy_number"
  FROM "pg_temp"."dlproxy_unseen_3" AS unseen
  JOIN (
    SELECT MAX(run."load_id") AS "load_id"
    FROM "pg_temp"."dlproxy_run_1" AS run
  ) AS run_id ON 1 = 1
) AS dlproxy_rows;

DROP TABLE IF EXISTS "pg_temp"."dlproxy_stamped_7";

CREATE TEMPORARY TABLE "pg_temp"."dlproxy_stamped_7" AS (
  SELECT journal."dlproxy_added_by", journal."dlproxy_batch", journal."dlproxy_number"
  FROM "dlproxy"."landed_customer_a8521476_8139" AS journal
  WHERE CASE WHEN journal."dlproxy_removed_by" IS NULL THEN 1 ELSE 0 END <> 0
);

ANALYZE "pg_temp"."dlproxy_stamped_7";

UPDATE "dlproxy"."landed_customer_a8521476_8139" SET "dlproxy_removed_by" = dlproxy_rows."dlproxy_removed_by", "dlproxy_deleted_by" = dlproxy_rows."dlproxy_deleted_by"
FROM (
  SELECT
    stamped."dlproxy_added_by" AS "dlproxy_key_0",
    stamped."dlproxy_batch" AS "dlproxy_key_1",
    stamped."dlproxy_number" AS "dlproxy_key_2",
    run_id."load_id" AS "dlproxy_removed_by",
    run_id."load_id" AS "dlproxy_deleted_by"
  FROM "pg_temp"."dlproxy_stamped_7" AS stamped
  JOIN (
    SELECT MAX(run."load_id") AS "load_id"
    FROM "pg_temp"."dlproxy_run_1" AS run
  ) AS run_id ON 1 = 1
) AS dlproxy_rows
WHERE "landed_customer_a8521476_8139"."dlproxy_added_by" = dlproxy_rows."dlproxy_key_0" AND "landed_customer_a8521476_8139"."dlproxy_batch" = dlproxy_rows."dlproxy_key_1" AND "landed_customer_a8521476_8139"."dlproxy_number" = dlproxy_rows."dlproxy_key_2";

INSERT INTO "lda"."customer" ("id", "name", "credit [EUR]", "since", "category_id", "CHANGE_DATA_INDICATOR", "CHECKSUM", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP")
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
  FROM "pg_temp"."dlproxy_batch_5" AS batch
  JOIN "pg_temp"."dlproxy_clock_4" AS clock ON 1 = 1
) AS dlproxy_rows;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT batch."dlproxy_kind" AS "kind"
  FROM "pg_temp"."dlproxy_batch_5" AS batch
) AS kinds;

DELETE FROM "dlproxy"."landed_customer_a8521476_8139" WHERE EXISTS (SELECT 1 FROM (
  SELECT journal."dlproxy_removed_by" AS "dlproxy_key_0"
  FROM "dlproxy"."landed_customer_a8521476_8139" AS journal
  WHERE EXISTS (
      SELECT 1 AS one
      FROM (
        SELECT load_log."load_id", ROW_NUMBER() OVER (ORDER BY load_log."load_id" DESC) AS "age"
        FROM "dlproxy"."load_log" AS load_log
        WHERE load_log."table_name" = 'psa.customer'
          AND load_log."procedure" IN ('LOAD', 'LOAD_LANDING', 'LOAD_PSA')
          AND load_log."status" <> 'failed'
      ) AS loads
      WHERE loads."age" = 9 AND journal."dlproxy_removed_by" < loads."load_id"
    )
  GROUP BY journal."dlproxy_removed_by"
) AS dlproxy_rows WHERE "landed_customer_a8521476_8139"."dlproxy_removed_by" = dlproxy_rows."dlproxy_key_0");

INSERT INTO "dlproxy"."load_log" ("object", "procedure", "status", "login", "table_name", "load_id", "started_at", "inscription_timestamp", "newest_inscription", "inscribed_rows", "ended_at", "new_rows", "changed_rows", "deleted_rows")
SELECT "object", "procedure", "status", "login", "table_name", "load_id", "started_at", "inscription_timestamp", "newest_inscription", "inscribed_rows", clock_timestamp() AT TIME ZONE 'UTC', ?, ?, ? FROM (
  SELECT
    'landed' AS "object",
    'LOAD_LANDING' AS "procedure",
    'done' AS "status",
    session_user AS "login",
    'psa.customer' AS "table_name",
    run."load_id",
    run."started_at",
    clock."inscribed" AS "inscription_timestamp",
    clock."inscribed" AS "newest_inscription",
    inscribed_count."inscribed" AS "inscribed_rows"
  FROM "pg_temp"."dlproxy_run_1" AS run
  JOIN "pg_temp"."dlproxy_clock_4" AS clock ON 1 = 1
  JOIN (
    SELECT COUNT(step."inscribed") AS "inscribed"
    FROM (
      SELECT 1 AS "inscribed"
      FROM "pg_temp"."dlproxy_batch_5" AS batch
    ) AS step
  ) AS inscribed_count ON 1 = 1
) AS dlproxy_rows;

DROP TABLE IF EXISTS "pg_temp"."dlproxy_run_1";

DROP TABLE IF EXISTS "pg_temp"."dlproxy_taken_2";

DROP TABLE IF EXISTS "pg_temp"."dlproxy_unseen_3";

DROP TABLE IF EXISTS "pg_temp"."dlproxy_clock_4";

DROP TABLE IF EXISTS "pg_temp"."dlproxy_batch_5";

DROP TABLE IF EXISTS "pg_temp"."dlproxy_stamped_6";

DROP TABLE IF EXISTS "pg_temp"."dlproxy_stamped_7";

DO $$BEGIN PERFORM set_config(name, current_setting('dlproxy.' || name), true), set_config('dlproxy.' || name, '', true)
FROM (VALUES ('TimeZone', 'UTC'), ('DateStyle', 'ISO'), ('IntervalStyle', 'postgres'), ('extra_float_digits', '1'),
  ('bytea_output', 'hex'), ('client_min_messages', 'warning'), ('row_security', 'off')) AS pinned (name, value)
WHERE current_setting('dlproxy.' || name, true) <> ''; END$$;
