SELECT set_config('dlproxy.' || name, current_setting(name), true), set_config(name, value, true)
FROM (VALUES ('TimeZone', 'UTC'), ('DateStyle', 'ISO'), ('IntervalStyle', 'postgres'), ('extra_float_digits', '1'),
  ('bytea_output', 'hex'), ('client_min_messages', 'warning'), ('row_security', 'off')) AS pinned (name, value);

SELECT pg_advisory_xact_lock(hashtext('dlproxy'), CAST(CAST(CAST('"psa"."customer"' AS regclass) AS oid) AS int));

WITH RECURSIVE reached (oid, command, reader) AS (
  SELECT oid, command, current_user FROM (VALUES ('"src"."changes"'::regclass::oid, 'r'), ('"psa"."customer"'::regclass::oid, 'r')) AS used (oid, command))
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
    'dlproxy: the checksums in psa.customer are not those of the recipe exact. State the recipe that made them in `checksumRecipe:`, or `checksumRecipe: exact` to go on with that one. Error code 72007.' AS "problem"
  FROM (
    SELECT 1 AS one
    FROM (
      SELECT MAX(step."matches") AS "matches"
      FROM (
        SELECT
          differing."id",
          differing."SOURCE_TIMESTAMP",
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
            hashed."SOURCE_TIMESTAMP",
            hashed."CHECKSUM"
          FROM (
            SELECT
              held."id",
              held."name",
              held."credit [EUR]",
              held."since",
              held."category_id",
              held."INSCRIPTION_TIMESTAMP",
              held."SOURCE_TIMESTAMP",
              held."CHECKSUM",
              decode(md5(COALESCE(CAST(length(CAST(held."id" AS text)) AS text) || ':' || CAST(held."id" AS text), '-')
                || COALESCE(CAST(length(held."name" COLLATE "C") AS text) || ':' || (held."name" COLLATE "C"), '-')
                || COALESCE(CAST(length(CAST(held."credit [EUR]" AS text)) AS text) || ':' || CAST(held."credit [EUR]" AS text), '-')
                || COALESCE(CAST(length(translate(CAST(to_json(held."since") AS text), 'T"', ' ')) AS text)
                  || ':'
                  || translate(CAST(to_json(held."since") AS text), 'T"', ' '), '-')
                || COALESCE(CAST(length(CAST(held."category_id" AS text)) AS text) || ':' || CAST(held."category_id" AS text), '-')), 'hex') AS "CHECKSUM_2"
            FROM (
              SELECT
                psa."id",
                psa."name",
                psa."credit [EUR]",
                psa."since",
                psa."category_id",
                psa."INSCRIPTION_TIMESTAMP",
                psa."SOURCE_TIMESTAMP",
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
            ) AS held
          ) AS hashed
          WHERE hashed."CHECKSUM" <> hashed."CHECKSUM_2" LIMIT 1152921504606846976
        ) AS differing
        JOIN (SELECT kept, place, cut FROM (VALUES (1), (2), (3), (4), (5)) AS kept_values (kept), (VALUES (0), (3), (4)) AS place_values (place), (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9), (10), (11), (12), (13), (14), (15), (16), (17)) AS cut_values (cut)
WHERE (place = 0 AND cut = 0) OR (place > 0 AND cut > 0 AND kept >= 2)) AS variants ON 1 = 1
      ) AS step
      GROUP BY step."id", step."SOURCE_TIMESTAMP", step."INSCRIPTION_TIMESTAMP"
    ) AS tried
    WHERE tried."matches" = 0 LIMIT 1
  ) AS offending
) AS dlproxy_rows;

DROP TABLE IF EXISTS "pg_temp"."dlproxy_clock_1";

CREATE TEMPORARY TABLE "pg_temp"."dlproxy_clock_1" AS (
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

ANALYZE "pg_temp"."dlproxy_clock_1";

SELECT * FROM (
  SELECT
    'dlproxy: psa.customer has rows inscribed at '
      || translate(CAST(to_json(offending."newest") AS text), 'T"', ' ')
      || ', ahead of the database''s clock at '
      || translate(CAST(to_json(offending."clock") AS text), 'T"', ' ')
      || '. If they are in local time, set `clock: local` or name their zone there; else correct the clock or those rows. Error code 72005.' AS "problem"
  FROM (
    SELECT clock."newest", clock."clock"
    FROM "pg_temp"."dlproxy_clock_1" AS clock
    WHERE (clock."clock" + INTERVAL '2000000 microseconds') < clock."newest" LIMIT 1
  ) AS offending
) AS dlproxy_rows;

DROP TABLE IF EXISTS "pg_temp"."dlproxy_batch_2";

CREATE TEMPORARY TABLE "pg_temp"."dlproxy_batch_2" AS (
  SELECT
    compared."id",
    compared."name",
    compared."credit [EUR]",
    compared."since",
    compared."category_id",
    compared."SOURCE_TIMESTAMP",
    CASE WHEN compared."state" = 1 THEN CAST('D' AS character(1)) ELSE CAST('C' AS character(1)) END AS "CHANGE_DATA_INDICATOR",
    decode(md5(COALESCE(CAST(length(CAST(compared."id" AS text)) AS text) || ':' || CAST(compared."id" AS text), '-')
      || COALESCE(CAST(length(compared."name" COLLATE "C") AS text) || ':' || (compared."name" COLLATE "C"), '-')
      || COALESCE(CAST(length(CAST(compared."credit [EUR]" AS text)) AS text)
        || ':'
        || CAST(compared."credit [EUR]" AS text), '-')
      || COALESCE(CAST(length(translate(CAST(to_json(compared."since") AS text), 'T"', ' ')) AS text)
        || ':'
        || translate(CAST(to_json(compared."since") AS text), 'T"', ' '), '-')
      || COALESCE(CAST(length(CAST(compared."category_id" AS text)) AS text)
        || ':'
        || CAST(compared."category_id" AS text), '-')), 'hex') AS "CHECKSUM",
    CASE
      WHEN compared."state" = 1 THEN 2
      WHEN COALESCE(compared."previous_state", 1) <> 0 THEN 0
      ELSE 1
    END AS "dlproxy_kind"
  FROM (
    SELECT
      all_rows."id",
      all_rows."name",
      all_rows."credit [EUR]",
      all_rows."since",
      all_rows."category_id",
      all_rows."SOURCE_TIMESTAMP",
      all_rows."state",
      all_rows."incoming",
      LAG(all_rows."state") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."SOURCE_TIMESTAMP" NULLS FIRST, all_rows."incoming", all_rows."INSCRIPTION_TIMESTAMP" NULLS FIRST) AS "previous_state",
      LAG(ROW(all_rows."name" COLLATE "C", all_rows."credit [EUR]", all_rows."since", all_rows."category_id")) OVER (PARTITION BY all_rows."id" ORDER BY all_rows."SOURCE_TIMESTAMP" NULLS FIRST, all_rows."incoming", all_rows."INSCRIPTION_TIMESTAMP" NULLS FIRST) AS "previous_row"
    FROM (
      SELECT
        copies."id",
        copies."name",
        copies."credit [EUR]",
        copies."since",
        copies."category_id",
        copies."SOURCE_TIMESTAMP",
        copies."state",
        1 AS "incoming",
        NULL AS "INSCRIPTION_TIMESTAMP"
      FROM (
        SELECT
          ranked."id",
          ranked."name",
          ranked."credit [EUR]",
          ranked."since",
          ranked."category_id",
          ranked."SOURCE_TIMESTAMP",
          ranked."state",
          ROW_NUMBER() OVER (PARTITION BY ranked."id", ranked."SOURCE_TIMESTAMP" ORDER BY ranked."id") AS "copy",
          LAG(ROW(ranked."id", ranked."name" COLLATE "C", ranked."credit [EUR]", ranked."since", ranked."category_id")) OVER (PARTITION BY ranked."id", ranked."SOURCE_TIMESTAMP" ORDER BY ranked."id") AS "previous_row",
          LAG(ranked."state") OVER (PARTITION BY ranked."id", ranked."SOURCE_TIMESTAMP" ORDER BY ranked."id") AS "previous_state"
        FROM (
          SELECT
            changes."id",
            changes."name",
            changes."credit [EUR]",
            changes."since",
            changes."category_id",
            changes."SOURCE_TIMESTAMP",
            changes."state",
            RANK() OVER (PARTITION BY changes."id", changes."SOURCE_TIMESTAMP" ORDER BY changes."seq" DESC NULLS LAST) AS "place"
          FROM (
            SELECT
              feed."seq",
              feed."id",
              feed."name",
              feed."credit [EUR]",
              feed."since",
              feed."category_id",
              CAST(feed."changed" AS timestamp without time zone) AS "SOURCE_TIMESTAMP",
              CASE
                WHEN UPPER(RTRIM(CAST(feed."op" AS text) COLLATE "C")) IN ('D') THEN 1
                ELSE CAST(CASE
                  WHEN feed."op" IS NULL
                    OR NOT (UPPER(RTRIM(CAST(feed."op" AS text) COLLATE "C")) IN ('C', 'I', 'U', 'R', 'INSERT', 'UPDATE', 'CHANGE', 'CREATE', 'UPSERT', '2', '4')) THEN 'dlproxy: src.changes has the unknown indicator '
                    || COALESCE(UPPER(RTRIM(CAST(feed."op" AS text) COLLATE "C")), 'NULL')
                    || '. List it under `upsert:`, `delete:` or `skip:` in the catalog. Error code 72003.'
                  ELSE '0'
                END AS int)
              END AS "state"
            FROM "src"."changes" AS feed
          ) AS changes
          WHERE changes."state" <> 2
            AND CAST(CASE
              WHEN changes."state" <> 2 AND changes."SOURCE_TIMESTAMP" IS NULL THEN 'dlproxy: src.changes has a row without changed for the key (id='
                || COALESCE(CAST(changes."id" AS text), 'NULL')
                || '). Give it a timestamp, or read the table through a view that leaves it out. Error code 72003.'
              ELSE '0'
            END AS int) <> 1
        ) AS ranked
        WHERE ranked."place" <= 1
      ) AS copies
      WHERE (copies."copy" + CAST(CASE
          WHEN 1 < copies."copy"
            AND (ROW(copies."id", copies."name" COLLATE "C", copies."credit [EUR]", copies."since", copies."category_id") IS DISTINCT FROM copies."previous_row"
              OR NOT (copies."state" = copies."previous_state")) THEN 'dlproxy: src.changes has different rows for the key (id='
            || COALESCE(CAST(copies."id" AS text), 'NULL')
            || ') at '
            || translate(CAST(to_json(copies."SOURCE_TIMESTAMP") AS text), 'T"', ' ')
            || '. List the columns that put them in order in `sequence:`. Error code 72002.'
          ELSE '0'
        END AS int)) <= 1
      UNION ALL
      SELECT
        neighbours."id",
        neighbours."name",
        neighbours."credit [EUR]",
        neighbours."since",
        neighbours."category_id",
        neighbours."SOURCE_TIMESTAMP",
        CASE
          WHEN neighbours."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR neighbours."CHANGE_DATA_INDICATOR" IS NULL THEN 0
          WHEN neighbours."CHANGE_DATA_INDICATOR" = 'D' THEN 1
          ELSE CAST('dlproxy: psa.customer has the unknown indicator '
            || neighbours."CHANGE_DATA_INDICATOR"
            || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
        END AS "state",
        0 AS "incoming",
        neighbours."INSCRIPTION_TIMESTAMP"
      FROM (
        SELECT step."id", MIN(step."first_moment") AS "first_moment"
        FROM (
          SELECT src."id", CAST(src."changed" AS timestamp without time zone) AS "first_moment"
          FROM "src"."changes" AS src
        ) AS step
        GROUP BY step."id"
        ORDER BY step."id"
      ) AS firsts
      CROSS JOIN LATERAL (
        SELECT
          last_before."id",
          last_before."name",
          last_before."credit [EUR]",
          last_before."since",
          last_before."category_id",
          last_before."INSCRIPTION_TIMESTAMP",
          last_before."SOURCE_TIMESTAMP",
          last_before."CHANGE_DATA_INDICATOR"
        FROM (
          SELECT
            psa."id",
            psa."name",
            psa."credit [EUR]",
            psa."since",
            psa."category_id",
            psa."INSCRIPTION_TIMESTAMP",
            psa."SOURCE_TIMESTAMP",
            psa."CHANGE_DATA_INDICATOR"
          FROM "psa"."customer" AS psa
          WHERE psa."id" = firsts."id"
            AND (psa."SOURCE_TIMESTAMP" < firsts."first_moment" OR psa."SOURCE_TIMESTAMP" IS NULL)
          ORDER BY psa."SOURCE_TIMESTAMP" DESC NULLS LAST, psa."INSCRIPTION_TIMESTAMP" DESC LIMIT 1
        ) AS last_before
        UNION ALL
        SELECT
          psa_2."id",
          psa_2."name",
          psa_2."credit [EUR]",
          psa_2."since",
          psa_2."category_id",
          psa_2."INSCRIPTION_TIMESTAMP",
          psa_2."SOURCE_TIMESTAMP",
          psa_2."CHANGE_DATA_INDICATOR"
        FROM "psa"."customer" AS psa_2
        WHERE psa_2."id" = firsts."id" AND firsts."first_moment" <= psa_2."SOURCE_TIMESTAMP"
      ) AS neighbours
    ) AS all_rows
  ) AS compared
  WHERE compared."incoming" <> 0
    AND (compared."state" <> COALESCE(compared."previous_state", 1)
      OR (compared."state" <> 1
        AND ROW(compared."name" COLLATE "C", compared."credit [EUR]", compared."since", compared."category_id") IS DISTINCT FROM compared."previous_row"))
);

ANALYZE "pg_temp"."dlproxy_batch_2";

SELECT * FROM (
  SELECT
    'dlproxy: psa.customer already has rows inscribed at '
      || translate(CAST(to_json(offending."newest") AS text), 'T"', ' ')
      || '. Load at a later moment, or give the column more precision. Error code 72005.' AS "problem"
  FROM (
    SELECT clock."newest"
    FROM "pg_temp"."dlproxy_clock_1" AS clock
    WHERE clock."inscribed" <= clock."newest"
      AND EXISTS (
        SELECT 1 AS one
        FROM "pg_temp"."dlproxy_batch_2" AS batch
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
    FROM "pg_temp"."dlproxy_batch_2" AS batch
    WHERE (batch."id" IS NULL
        OR (batch."name" COLLATE "C") IS DISTINCT FROM (CAST(batch."name" COLLATE "C" AS character varying(50)) COLLATE "C")
        OR RTRIM(CAST(batch."CHANGE_DATA_INDICATOR" AS text) COLLATE "C") IS DISTINCT FROM RTRIM(CAST(CAST(CAST(batch."CHANGE_DATA_INDICATOR" AS text) COLLATE "C" AS character(1)) AS text) COLLATE "C")) LIMIT 1
  ) AS offending
) AS dlproxy_rows;

INSERT INTO "psa"."customer" ("id", "name", "credit [EUR]", "since", "category_id", "SOURCE_TIMESTAMP", "CHANGE_DATA_INDICATOR", "CHECKSUM", "INSCRIPTION_TIMESTAMP")
SELECT "id", "name", "credit [EUR]", "since", "category_id", "SOURCE_TIMESTAMP", "CHANGE_DATA_INDICATOR", "CHECKSUM", "INSCRIPTION_TIMESTAMP" FROM (
  SELECT
    batch."id",
    batch."name",
    batch."credit [EUR]",
    batch."since",
    batch."category_id",
    batch."SOURCE_TIMESTAMP",
    batch."CHANGE_DATA_INDICATOR",
    batch."CHECKSUM",
    CAST(clock."inscribed" AS timestamp without time zone) AS "INSCRIPTION_TIMESTAMP"
  FROM "pg_temp"."dlproxy_batch_2" AS batch
  JOIN "pg_temp"."dlproxy_clock_1" AS clock ON 1 = 1
) AS dlproxy_rows;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT batch."dlproxy_kind" AS "kind"
  FROM "pg_temp"."dlproxy_batch_2" AS batch
) AS kinds;

DROP TABLE IF EXISTS "pg_temp"."dlproxy_clock_1";

DROP TABLE IF EXISTS "pg_temp"."dlproxy_batch_2";

DO $$BEGIN PERFORM set_config(name, current_setting('dlproxy.' || name), true), set_config('dlproxy.' || name, '', true)
FROM (VALUES ('TimeZone', 'UTC'), ('DateStyle', 'ISO'), ('IntervalStyle', 'postgres'), ('extra_float_digits', '1'),
  ('bytea_output', 'hex'), ('client_min_messages', 'warning'), ('row_security', 'off')) AS pinned (name, value)
WHERE current_setting('dlproxy.' || name, true) <> ''; END$$;
