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

CREATE VIEW "psa"."dlproxy is loading heap" AS SELECT 1;

DROP VIEW "psa"."dlproxy is loading heap";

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
            WHEN differing."CHECKSUM" = unhex(md5((CASE
                WHEN 0 < variants."kept" THEN concat(length(CAST(differing."id" AS text)), CASE WHEN differing."id" IS NULL THEN '-' ELSE ':' END, CAST(differing."id" AS text))
                ELSE ''
              END
              || CASE
                WHEN 1 < variants."kept" THEN concat(length(differing."name" COLLATE "binary"), CASE WHEN differing."name" IS NULL THEN '-' ELSE ':' END, differing."name" COLLATE "binary")
                ELSE ''
              END
              || CASE
                WHEN 2 < variants."kept" THEN concat(length(CASE
                  WHEN variants."place" = 3 AND variants."cut" < length(CAST(differing."credit [EUR]" AS text)) THEN LEFT(CAST(differing."credit [EUR]" AS text), length(CAST(differing."credit [EUR]" AS text)) - variants."cut")
                  ELSE CAST(differing."credit [EUR]" AS text)
                END), CASE WHEN differing."credit [EUR]" IS NULL THEN '-' ELSE ':' END, CASE
                  WHEN variants."place" = 3 AND variants."cut" < length(CAST(differing."credit [EUR]" AS text)) THEN LEFT(CAST(differing."credit [EUR]" AS text), length(CAST(differing."credit [EUR]" AS text)) - variants."cut")
                  ELSE CAST(differing."credit [EUR]" AS text)
                END)
                ELSE ''
              END
              || CASE
                WHEN 3 < variants."kept" THEN concat(length(CASE
                  WHEN variants."place" = 4 AND variants."cut" < length(CAST(differing."since" AS text)) THEN LEFT(CAST(differing."since" AS text), length(CAST(differing."since" AS text)) - variants."cut")
                  ELSE CAST(differing."since" AS text)
                END), CASE WHEN differing."since" IS NULL THEN '-' ELSE ':' END, CASE
                  WHEN variants."place" = 4 AND variants."cut" < length(CAST(differing."since" AS text)) THEN LEFT(CAST(differing."since" AS text), length(CAST(differing."since" AS text)) - variants."cut")
                  ELSE CAST(differing."since" AS text)
                END)
                ELSE ''
              END
              || CASE
                WHEN 4 < variants."kept" THEN concat(length(CAST(differing."category_id" AS text)), CASE WHEN differing."category_id" IS NULL THEN '-' ELSE ':' END, CAST(differing."category_id" AS text))
                ELSE ''
              END))) THEN 1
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
              unhex(md5(concat(length(CAST(converted."id" AS text)), CASE WHEN converted."id" IS NULL THEN '-' ELSE ':' END, CAST(converted."id" AS text), length(converted."name" COLLATE "binary"), CASE WHEN converted."name" IS NULL THEN '-' ELSE ':' END, converted."name" COLLATE "binary", length(CAST(converted."credit [EUR]" AS text)), CASE WHEN converted."credit [EUR]" IS NULL THEN '-' ELSE ':' END, CAST(converted."credit [EUR]" AS text), length(CAST(converted."since" AS text)), CASE WHEN converted."since" IS NULL THEN '-' ELSE ':' END, CAST(converted."since" AS text), length(CAST(converted."category_id" AS text)), CASE WHEN converted."category_id" IS NULL THEN '-' ELSE ':' END, CAST(converted."category_id" AS text)))) AS "CHECKSUM_2"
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
                  WHEN psa."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
                    OR psa."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
                    OR psa."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                  WHEN psa."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                  ELSE error('dlproxy: psa.heap has the unknown indicator '
                    || psa."CHANGE_DATA_INDICATOR"
                    || '. Set `indicators:` in the catalog. Error code 72003.')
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

DROP TABLE IF EXISTS "temp"."main"."dlproxy_clock_2";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_clock_2" AS (
  SELECT
    CASE
      WHEN CAST(clock."clock" AS TIMESTAMP) <= clock."newest" THEN CAST(clock."newest" + INTERVAL '1 microseconds' AS TIMESTAMP)
      ELSE CAST(clock."clock" AS TIMESTAMP)
    END AS "inscribed",
    clock."newest",
    clock."clock"
  FROM (
    SELECT newest."newest", COALESCE(make_timestamp(epoch_us(now())), CAST(now() AS timestamp)) AS "clock"
    FROM (
      SELECT MAX(psa."INSCRIPTION_TIMESTAMP") AS "newest"
      FROM "psa"."heap" AS psa
      WHERE CAST(CAST(COALESCE(make_timestamp(epoch_us(now())), CAST(now() AS timestamp)) + INTERVAL '-2000000 microseconds' AS TIMESTAMP) AS TIMESTAMP) <= psa."INSCRIPTION_TIMESTAMP"
    ) AS newest
  ) AS clock
);

SELECT * FROM (
  SELECT
    'dlproxy: psa.heap has rows inscribed at '
      || CAST(offending."newest" AS text)
      || ', ahead of the database''s clock at '
      || CAST(offending."clock" AS text)
      || '. If they are in local time, set `clock: local` or name their zone there; else correct the clock or those rows. Error code 72005.' AS "problem"
  FROM (
    SELECT clock."newest", clock."clock"
    FROM "temp"."main"."dlproxy_clock_2" AS clock
    WHERE (clock."clock" + INTERVAL '2000000 microseconds') < clock."newest" LIMIT 1
  ) AS offending
) AS dlproxy_rows;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_batch_3";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_batch_3" AS (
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
      CAST('C' AS VARCHAR) AS "CHANGE_DATA_INDICATOR",
      unhex(md5(concat(length(CAST(copies."id_2" AS text)), CASE WHEN copies."id_2" IS NULL THEN '-' ELSE ':' END, CAST(copies."id_2" AS text), length(copies."name" COLLATE "binary"), CASE WHEN copies."name" IS NULL THEN '-' ELSE ':' END, copies."name" COLLATE "binary", length(CAST(copies."credit [EUR]" AS text)), CASE WHEN copies."credit [EUR]" IS NULL THEN '-' ELSE ':' END, CAST(copies."credit [EUR]" AS text), length(CAST(copies."since" AS text)), CASE WHEN copies."since" IS NULL THEN '-' ELSE ':' END, CAST(copies."since" AS text), length(CAST(copies."category_id" AS text)), CASE WHEN copies."category_id" IS NULL THEN '-' ELSE ':' END, CAST(copies."category_id" AS text)))) AS "CHECKSUM",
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
        LAG(src_2."name" COLLATE "binary") OVER (PARTITION BY changed_keys."id" ORDER BY changed_keys."id") AS "previous_name",
        LAG(src_2."credit [EUR]") OVER (PARTITION BY changed_keys."id" ORDER BY changed_keys."id") AS "previous_credit [EUR]",
        LAG(src_2."since") OVER (PARTITION BY changed_keys."id" ORDER BY changed_keys."id") AS "previous_since",
        LAG(src_2."category_id") OVER (PARTITION BY changed_keys."id" ORDER BY changed_keys."id") AS "previous_category_id"
      FROM (
        SELECT changed."id", MAX(changed."is_new") AS "is_new"
        FROM (
          SELECT
            src."id",
            CASE
              WHEN latest."id" IS NULL
                OR CASE
                  WHEN latest."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
                    OR latest."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
                    OR latest."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                  WHEN latest."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                  ELSE error('dlproxy: psa.heap has the unknown indicator '
                    || latest."CHANGE_DATA_INDICATOR"
                    || '. Set `indicators:` in the catalog. Error code 72003.')
                END = 1 THEN 1
              ELSE 0
            END AS "is_new"
          FROM "src"."customer" AS src
          LEFT JOIN (
            SELECT
              ranked."id",
              ranked."name",
              ranked."credit [EUR]",
              ranked."since",
              ranked."category_id",
              ranked."CHANGE_DATA_INDICATOR"
            FROM (
              SELECT
                psa."id",
                psa."name",
                psa."credit [EUR]",
                psa."since",
                psa."category_id",
                psa."CHANGE_DATA_INDICATOR",
                ROW_NUMBER() OVER (PARTITION BY psa."id" ORDER BY psa."INSCRIPTION_TIMESTAMP" DESC) AS "place"
              FROM "psa"."heap" AS psa
              JOIN (
                SELECT psa_2."id", MAX(psa_2."INSCRIPTION_TIMESTAMP") AS "INSCRIPTION_TIMESTAMP"
                FROM "psa"."heap" AS psa_2
                GROUP BY psa_2."id"
              ) AS newest ON psa."id" = newest."id" AND psa."INSCRIPTION_TIMESTAMP" = newest."INSCRIPTION_TIMESTAMP"
            ) AS ranked
            WHERE ranked."place" <= 1
          ) AS latest ON latest."id" = src."id"
          WHERE 0 < CASE
              WHEN latest."id" IS NULL
                OR CASE
                  WHEN latest."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
                    OR latest."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
                    OR latest."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                  WHEN latest."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                  ELSE error('dlproxy: psa.heap has the unknown indicator '
                    || latest."CHANGE_DATA_INDICATOR"
                    || '. Set `indicators:` in the catalog. Error code 72003.')
                END = 1
                OR (src."name" COLLATE "binary") IS DISTINCT FROM (latest."name" COLLATE "binary")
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
    WHERE (copies."copy" + CASE
        WHEN 1 < copies."copy"
          AND ((copies."name" COLLATE "binary") IS DISTINCT FROM copies."previous_name"
            OR copies."credit [EUR]" IS DISTINCT FROM copies."previous_credit [EUR]"
            OR copies."since" IS DISTINCT FROM copies."previous_since"
            OR copies."category_id" IS DISTINCT FROM copies."previous_category_id") THEN error('dlproxy: src.customer has different rows for the key (id='
          || COALESCE(CAST(copies."id" AS text), 'NULL')
          || '). Remove all but one, or list the columns that tell them apart in `key:`. Error code 72002.')
        ELSE 0
      END) <= 1
    UNION ALL
    SELECT
      ranked_2."id",
      ranked_2."name",
      ranked_2."credit [EUR]",
      ranked_2."since",
      ranked_2."category_id",
      CAST('D' AS VARCHAR) AS "CHANGE_DATA_INDICATOR",
      ranked_2."CHECKSUM",
      2 AS "dlproxy_kind"
    FROM (
      SELECT
        psa_3."id",
        psa_3."name",
        psa_3."credit [EUR]",
        psa_3."since",
        psa_3."category_id",
        psa_3."CHANGE_DATA_INDICATOR",
        psa_3."CHECKSUM",
        ROW_NUMBER() OVER (PARTITION BY psa_3."id" ORDER BY psa_3."INSCRIPTION_TIMESTAMP" DESC) AS "place"
      FROM "psa"."heap" AS psa_3
      JOIN (
        SELECT newest_2."id", newest_2."INSCRIPTION_TIMESTAMP"
        FROM (
          SELECT psa_4."id", MAX(psa_4."INSCRIPTION_TIMESTAMP") AS "INSCRIPTION_TIMESTAMP"
          FROM "psa"."heap" AS psa_4
          GROUP BY psa_4."id"
        ) AS newest_2
        WHERE NOT EXISTS (
            SELECT 1 AS one
            FROM "src"."customer" AS src_3
            WHERE src_3."id" = newest_2."id"
          )
      ) AS newest_3 ON psa_3."id" = newest_3."id" AND psa_3."INSCRIPTION_TIMESTAMP" = newest_3."INSCRIPTION_TIMESTAMP"
    ) AS ranked_2
    WHERE ranked_2."place" <= 1
      AND CASE
        WHEN ranked_2."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
          OR ranked_2."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
          OR ranked_2."CHANGE_DATA_INDICATOR" IS NULL THEN 0
        WHEN ranked_2."CHANGE_DATA_INDICATOR" = 'D' THEN 1
        ELSE error('dlproxy: psa.heap has the unknown indicator '
          || ranked_2."CHANGE_DATA_INDICATOR"
          || '. Set `indicators:` in the catalog. Error code 72003.')
      END <> 1
  ) AS delta
);

SELECT * FROM (
  SELECT
    'dlproxy: psa.heap already has rows inscribed at '
      || CAST(offending."newest" AS text)
      || '. Load at a later moment, or give the column more precision. Error code 72005.' AS "problem"
  FROM (
    SELECT clock."newest"
    FROM "temp"."main"."dlproxy_clock_2" AS clock
    WHERE clock."inscribed" <= clock."newest"
      AND EXISTS (
        SELECT 1 AS one
        FROM "temp"."main"."dlproxy_batch_3" AS batch
      ) LIMIT 1
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    CASE
      WHEN offending."id" IS NULL THEN 'dlproxy: a row has no value for psa.heap.id, which is NOT NULL, for the key (id='
        || COALESCE(CAST(offending."id" AS text), 'NULL')
        || '). Allow NULL there, or correct the row. Error code 72003.'
    END AS "problem"
  FROM (
    SELECT batch."id"
    FROM "temp"."main"."dlproxy_batch_3" AS batch
    WHERE batch."id" IS NULL LIMIT 1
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
        FROM "temp"."main"."dlproxy_batch_3" AS batch
        WHERE batch."dlproxy_kind" = 2
      ) AS step
    ) AS deleted_count
    JOIN (
      SELECT COUNT(step_4."live") AS "live"
      FROM (
        SELECT 1 AS "live"
        FROM (
          SELECT 1 AS one
          FROM (
            SELECT 1 AS one
            FROM (
              SELECT src."id"
              FROM "src"."customer" AS src
              GROUP BY src."id"
            ) AS keys
            LEFT JOIN (
              SELECT batch_2."id"
              FROM "temp"."main"."dlproxy_batch_3" AS batch_2
              WHERE batch_2."dlproxy_kind" = 0
            ) AS added ON added."id" = keys."id"
            WHERE added."id" IS NULL
            UNION ALL
            SELECT 1 AS one
            FROM "temp"."main"."dlproxy_batch_3" AS batch_3
            WHERE batch_3."dlproxy_kind" = 2
          ) AS step_2 LIMIT (
            SELECT
              CASE
                WHEN deleted_count_2."deleted" = 0 THEN 0
                ELSE CAST(deleted_count_2."deleted" / 0.5 AS bigint) + 1
              END AS "most"
            FROM (
              SELECT COUNT(step_3."deleted") AS "deleted"
              FROM (
                SELECT 1 AS "deleted"
                FROM "temp"."main"."dlproxy_batch_3" AS batch_4
                WHERE batch_4."dlproxy_kind" = 2
              ) AS step_3
            ) AS deleted_count_2
          )
        ) AS live
      ) AS step_4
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
    CAST(clock."inscribed" AS TIMESTAMP) AS "INSCRIPTION_TIMESTAMP",
    CAST(clock."inscribed" AS TIMESTAMP) AS "SOURCE_TIMESTAMP"
  FROM "temp"."main"."dlproxy_batch_3" AS batch
  JOIN "temp"."main"."dlproxy_clock_2" AS clock ON 1 = 1
) AS dlproxy_rows;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT batch."dlproxy_kind" AS "kind"
  FROM "temp"."main"."dlproxy_batch_3" AS batch
) AS kinds;

INSERT INTO "dlproxy"."load_log" ("object", "procedure", "status", "login", "table_name", "load_id", "started_at", "inscription_timestamp", "newest_inscription", "inscribed_rows", "ended_at", "new_rows", "changed_rows", "deleted_rows")
SELECT "object", "procedure", "status", "login", "table_name", "load_id", "started_at", "inscription_timestamp", "newest_inscription", "inscribed_rows", started_at + to_milliseconds(0), ?, ?, ? FROM (
  SELECT
    'heap' AS "object",
    'LOAD' AS "procedure",
    'done' AS "status",
    current_user AS "login",
    'psa.heap' AS "table_name",
    run."load_id",
    run."started_at",
    clock."inscribed" AS "inscription_timestamp",
    clock."inscribed" AS "newest_inscription",
    inscribed_count."inscribed" AS "inscribed_rows"
  FROM "temp"."main"."dlproxy_run_1" AS run
  JOIN "temp"."main"."dlproxy_clock_2" AS clock ON 1 = 1
  JOIN (
    SELECT COUNT(step."inscribed") AS "inscribed"
    FROM (
      SELECT 1 AS "inscribed"
      FROM "temp"."main"."dlproxy_batch_3" AS batch
    ) AS step
  ) AS inscribed_count ON 1 = 1
) AS dlproxy_rows;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_run_1";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_clock_2";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_batch_3";
