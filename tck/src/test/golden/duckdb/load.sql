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
      FROM "psa"."customer" AS psa
      WHERE CAST(CAST(COALESCE(make_timestamp(epoch_us(now())), CAST(now() AS timestamp)) + INTERVAL '-2000000 microseconds' AS TIMESTAMP) AS TIMESTAMP) <= psa."INSCRIPTION_TIMESTAMP"
    ) AS newest
  ) AS clock
);

SELECT * FROM (
  SELECT
    'dlproxy: psa.customer has rows inscribed at '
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
    CASE WHEN described."present" IS NULL THEN described."id" ELSE described."id_2" END AS "id",
    CASE WHEN described."present" IS NULL THEN described."name_2" ELSE described."name" END AS "name",
    CASE
      WHEN described."present" IS NULL THEN described."credit [EUR]_2"
      ELSE described."credit [EUR]"
    END AS "credit [EUR]",
    CASE WHEN described."present" IS NULL THEN described."since_2" ELSE described."since" END AS "since",
    CASE
      WHEN described."present" IS NULL THEN described."category_id_2"
      ELSE described."category_id"
    END AS "category_id",
    CASE
      WHEN described."present" IS NULL THEN described."CHANGE_DATA_INDICATOR_2"
      ELSE described."CHANGE_DATA_INDICATOR"
    END AS "CHANGE_DATA_INDICATOR",
    CASE WHEN described."present" IS NULL THEN described."CHECKSUM" ELSE described."CHECKSUM_2" END AS "CHECKSUM",
    CASE WHEN described."present" IS NULL THEN 2 WHEN described."id" IS NULL THEN 0 ELSE 1 END AS "dlproxy_kind"
  FROM (
    SELECT
      src_2."present",
      latest."id",
      latest."CHECKSUM",
      src_2."id" AS "id_2",
      src_2."name",
      src_2."credit [EUR]",
      src_2."since",
      src_2."category_id",
      latest."name" AS "name_2",
      latest."credit [EUR]" AS "credit [EUR]_2",
      latest."since" AS "since_2",
      latest."category_id" AS "category_id_2",
      CAST('C' AS VARCHAR) AS "CHANGE_DATA_INDICATOR",
      unhex(md5(unhex(array_to_string([CASE WHEN c < 65536 THEN printf('%04x', ((c & 255) << 8) | (c >> 8)) ELSE printf('%04x', (((55232 + (c >> 10)) & 255) << 8) | ((55232 + (c >> 10)) >> 8)) || printf('%04x', (((56320 + (c & 1023)) & 255) << 8) | ((56320 + (c & 1023)) >> 8)) END FOR c IN [unicode(letter) FOR letter IN string_split(COALESCE(RTRIM(left(CAST(src_2."id" AS text), 100)), 'N/A')
        || '#~!'
        || COALESCE(RTRIM(left(src_2."name" COLLATE "binary", 100)), 'N/A')
        || '#~!'
        || COALESCE(RTRIM(left(CAST(src_2."credit [EUR]" AS text), 100)), 'N/A')
        || '#~!'
        || COALESCE(RTRIM(left(CAST(src_2."since" AS text), 100)), 'N/A')
        || '#~!'
        || COALESCE(RTRIM(left(CAST(src_2."category_id" AS text), 100)), 'N/A')
        || '#~!', '')]], '')))) AS "CHECKSUM_2",
      CAST('D' AS VARCHAR) AS "CHANGE_DATA_INDICATOR_2"
    FROM (
      SELECT src."id", src."name", src."credit [EUR]", src."since", src."category_id", 1 AS "present"
      FROM "src"."keyed" AS src
    ) AS src_2
    FULL JOIN (
      SELECT psa."id", psa."name", psa."credit [EUR]", psa."since", psa."category_id", psa."CHECKSUM"
      FROM "psa"."customer" AS psa
      JOIN (
        SELECT psa_2."id", MAX(psa_2."INSCRIPTION_TIMESTAMP") AS "INSCRIPTION_TIMESTAMP"
        FROM "psa"."customer" AS psa_2
        GROUP BY psa_2."id"
      ) AS newest ON psa."id" = newest."id" AND psa."INSCRIPTION_TIMESTAMP" = newest."INSCRIPTION_TIMESTAMP"
      WHERE CASE
          WHEN psa."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
            OR psa."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
            OR psa."CHANGE_DATA_INDICATOR" IS NULL THEN 0
          WHEN psa."CHANGE_DATA_INDICATOR" = 'D' THEN 1
          ELSE error('dlproxy: psa.customer has the unknown indicator '
            || psa."CHANGE_DATA_INDICATOR"
            || '. Set `indicators:` in the catalog. Error code 72003.')
        END <> 1
    ) AS latest ON latest."id" = src_2."id"
    WHERE (src_2."present" IS NULL
        OR latest."id" IS NULL
        OR (src_2."name" COLLATE "binary") IS DISTINCT FROM (latest."name" COLLATE "binary")
        OR src_2."credit [EUR]" IS DISTINCT FROM latest."credit [EUR]"
        OR src_2."since" IS DISTINCT FROM latest."since"
        OR src_2."category_id" IS DISTINCT FROM latest."category_id")
  ) AS described
);

SELECT * FROM (
  SELECT
    'dlproxy: psa.customer already has rows inscribed at '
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
      WHEN offending."id" IS NULL THEN 'dlproxy: a row has no value for psa.customer.id, which is NOT NULL, for the key (id='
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
      || ' live keys in psa.customer, which looks like a partial extract. If it is right, call again with force => true, or raise `maxDeleteShare:`. Error code 72004.' AS "problem"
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
            FROM "src"."keyed" AS src
            LEFT JOIN (
              SELECT batch_2."id"
              FROM "temp"."main"."dlproxy_batch_3" AS batch_2
              WHERE batch_2."dlproxy_kind" = 0
            ) AS added ON added."id" = src."id"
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
    'legacy' AS "object",
    'LOAD' AS "procedure",
    'done' AS "status",
    current_user AS "login",
    'psa.customer' AS "table_name",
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
