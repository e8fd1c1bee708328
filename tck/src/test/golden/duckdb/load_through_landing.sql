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

DROP TABLE IF EXISTS "temp"."main"."dlproxy_taken_2";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_taken_2" ("id" INTEGER NULL, "name" VARCHAR NULL, "credit [EUR]" DECIMAL(19,4) NULL, "since" TIMESTAMP_MS NULL, "category_id" INTEGER NULL, "INSCRIPTION_TIMESTAMP" TIMESTAMP NULL, "SOURCE_TIMESTAMP" TIMESTAMP NULL, "CHANGE_DATA_INDICATOR" VARCHAR NULL, "CHECKSUM" BLOB NULL);

INSERT INTO "temp"."main"."dlproxy_taken_2" ("id", "name", "credit [EUR]", "since", "category_id", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP", "CHANGE_DATA_INDICATOR", "CHECKSUM")
SELECT "id", "name", "credit [EUR]", "since", "category_id", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP", "CHANGE_DATA_INDICATOR", "CHECKSUM" FROM "lda"."customer" WHERE 1 = 1;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_unseen_3";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_unseen_3" AS (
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
  FROM "temp"."main"."dlproxy_taken_2" AS landing
  WHERE NOT EXISTS (
      SELECT 1 AS one
      FROM "dlproxy"."landed_customer_a8521476_8139" AS journal
      WHERE CASE WHEN journal."dlproxy_removed_by" IS NULL THEN 1 ELSE 0 END <> 0
        AND landing."id" = journal."id"
        AND landing."INSCRIPTION_TIMESTAMP" = journal."INSCRIPTION_TIMESTAMP"
        AND CASE
          WHEN landing."id" IS DISTINCT FROM journal."id"
            OR (landing."name" COLLATE "binary") IS DISTINCT FROM (journal."name" COLLATE "binary")
            OR landing."credit [EUR]" IS DISTINCT FROM journal."credit [EUR]"
            OR landing."since" IS DISTINCT FROM journal."since"
            OR landing."category_id" IS DISTINCT FROM journal."category_id"
            OR landing."INSCRIPTION_TIMESTAMP" IS DISTINCT FROM journal."INSCRIPTION_TIMESTAMP"
            OR landing."SOURCE_TIMESTAMP" IS DISTINCT FROM journal."SOURCE_TIMESTAMP"
            OR (landing."CHANGE_DATA_INDICATOR" COLLATE "binary") IS DISTINCT FROM (journal."CHANGE_DATA_INDICATOR" COLLATE "binary")
            OR landing."CHECKSUM" IS DISTINCT FROM journal."CHECKSUM" THEN 1
          ELSE 0
        END = 0
    )
);

DROP TABLE IF EXISTS "temp"."main"."dlproxy_candidates_4";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_candidates_4" AS (
  SELECT
    step."id",
    step."name",
    step."credit [EUR]",
    step."since",
    step."category_id",
    step."INSCRIPTION_TIMESTAMP",
    step."SOURCE_TIMESTAMP",
    step."CHANGE_DATA_INDICATOR",
    step."CHECKSUM"
  FROM (
    SELECT
      unseen."id",
      unseen."name",
      unseen."credit [EUR]",
      unseen."since",
      unseen."category_id",
      unseen."INSCRIPTION_TIMESTAMP",
      unseen."SOURCE_TIMESTAMP",
      unseen."CHANGE_DATA_INDICATOR",
      unseen."CHECKSUM"
    FROM "temp"."main"."dlproxy_unseen_3" AS unseen
    UNION ALL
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
    FROM "temp"."main"."dlproxy_taken_2" AS landing
    WHERE EXISTS (
        SELECT 1 AS one
        FROM "dlproxy"."landed_customer_a8521476_8139" AS journal
        WHERE CASE WHEN journal."dlproxy_removed_by" IS NULL THEN 1 ELSE 0 END <> 0
          AND CASE WHEN journal."dlproxy_stored_by" IS NULL THEN 1 ELSE 0 END <> 0
          AND landing."id" = journal."id"
          AND landing."INSCRIPTION_TIMESTAMP" = journal."INSCRIPTION_TIMESTAMP"
          AND CASE
            WHEN landing."id" IS DISTINCT FROM journal."id"
              OR (landing."name" COLLATE "binary") IS DISTINCT FROM (journal."name" COLLATE "binary")
              OR landing."credit [EUR]" IS DISTINCT FROM journal."credit [EUR]"
              OR landing."since" IS DISTINCT FROM journal."since"
              OR landing."category_id" IS DISTINCT FROM journal."category_id"
              OR landing."INSCRIPTION_TIMESTAMP" IS DISTINCT FROM journal."INSCRIPTION_TIMESTAMP"
              OR landing."SOURCE_TIMESTAMP" IS DISTINCT FROM journal."SOURCE_TIMESTAMP"
              OR (landing."CHANGE_DATA_INDICATOR" COLLATE "binary") IS DISTINCT FROM (journal."CHANGE_DATA_INDICATOR" COLLATE "binary")
              OR landing."CHECKSUM" IS DISTINCT FROM journal."CHECKSUM" THEN 1
            ELSE 0
          END = 0
      )
      AND EXISTS (
        SELECT 1 AS one
        FROM "temp"."main"."dlproxy_unseen_3" AS unseen_2
        WHERE unseen_2."id" = landing."id" AND unseen_2."INSCRIPTION_TIMESTAMP" <= landing."INSCRIPTION_TIMESTAMP"
      )
  ) AS step
);

DROP TABLE IF EXISTS "temp"."main"."dlproxy_batch_5";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_batch_5" AS (
  SELECT
    compared."id",
    compared."name",
    compared."credit [EUR]",
    compared."since",
    compared."category_id",
    compared."INSCRIPTION_TIMESTAMP",
    compared."SOURCE_TIMESTAMP",
    compared."CHANGE_DATA_INDICATOR",
    compared."CHECKSUM",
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
      all_rows."INSCRIPTION_TIMESTAMP",
      all_rows."state",
      all_rows."incoming",
      all_rows."SOURCE_TIMESTAMP",
      all_rows."CHANGE_DATA_INDICATOR",
      all_rows."CHECKSUM",
      LAG(all_rows."state") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."INSCRIPTION_TIMESTAMP", all_rows."incoming") AS "previous_state",
      LAG(all_rows."name" COLLATE "binary") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."INSCRIPTION_TIMESTAMP", all_rows."incoming") AS "previous_name",
      LAG(all_rows."credit [EUR]") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."INSCRIPTION_TIMESTAMP", all_rows."incoming") AS "previous_credit [EUR]",
      LAG(all_rows."since") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."INSCRIPTION_TIMESTAMP", all_rows."incoming") AS "previous_since",
      LAG(all_rows."category_id") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."INSCRIPTION_TIMESTAMP", all_rows."incoming") AS "previous_category_id"
    FROM (
      SELECT
        copies."id",
        copies."name",
        copies."credit [EUR]",
        copies."since",
        copies."category_id",
        copies."INSCRIPTION_TIMESTAMP",
        copies."state",
        1 AS "incoming",
        copies."SOURCE_TIMESTAMP",
        copies."CHANGE_DATA_INDICATOR",
        copies."CHECKSUM"
      FROM (
        SELECT
          landed."id",
          landed."name",
          landed."credit [EUR]",
          landed."since",
          landed."category_id",
          landed."INSCRIPTION_TIMESTAMP",
          landed."SOURCE_TIMESTAMP",
          landed."CHANGE_DATA_INDICATOR",
          landed."CHECKSUM",
          landed."state",
          ROW_NUMBER() OVER (PARTITION BY landed."id", landed."INSCRIPTION_TIMESTAMP" ORDER BY landed."id") AS "copy",
          LAG(landed."id") OVER (PARTITION BY landed."id", landed."INSCRIPTION_TIMESTAMP" ORDER BY landed."id") AS "previous_id",
          LAG(landed."name" COLLATE "binary") OVER (PARTITION BY landed."id", landed."INSCRIPTION_TIMESTAMP" ORDER BY landed."id") AS "previous_name",
          LAG(landed."credit [EUR]") OVER (PARTITION BY landed."id", landed."INSCRIPTION_TIMESTAMP" ORDER BY landed."id") AS "previous_credit [EUR]",
          LAG(landed."since") OVER (PARTITION BY landed."id", landed."INSCRIPTION_TIMESTAMP" ORDER BY landed."id") AS "previous_since",
          LAG(landed."category_id") OVER (PARTITION BY landed."id", landed."INSCRIPTION_TIMESTAMP" ORDER BY landed."id") AS "previous_category_id",
          LAG(landed."state") OVER (PARTITION BY landed."id", landed."INSCRIPTION_TIMESTAMP" ORDER BY landed."id") AS "previous_state"
        FROM (
          SELECT
            landing."id",
            landing."name",
            landing."credit [EUR]",
            landing."since",
            landing."category_id",
            landing."INSCRIPTION_TIMESTAMP",
            landing."SOURCE_TIMESTAMP",
            landing."CHANGE_DATA_INDICATOR",
            landing."CHECKSUM",
            CASE
              WHEN landing."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
                OR landing."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
                OR landing."CHANGE_DATA_INDICATOR" IS NULL THEN 0
              WHEN landing."CHANGE_DATA_INDICATOR" = 'D' THEN 1
              ELSE error('dlproxy: lda.customer has the unknown indicator '
                || landing."CHANGE_DATA_INDICATOR"
                || '. Set `indicators:` in the catalog. Error code 72003.')
            END AS "state"
          FROM "temp"."main"."dlproxy_candidates_4" AS landing
        ) AS landed
      ) AS copies
      WHERE (copies."copy" + CASE
          WHEN 1 < copies."copy"
            AND (copies."id" IS DISTINCT FROM copies."previous_id"
              OR (copies."name" COLLATE "binary") IS DISTINCT FROM copies."previous_name"
              OR copies."credit [EUR]" IS DISTINCT FROM copies."previous_credit [EUR]"
              OR copies."since" IS DISTINCT FROM copies."previous_since"
              OR copies."category_id" IS DISTINCT FROM copies."previous_category_id"
              OR NOT (copies."state" = copies."previous_state")) THEN error('dlproxy: lda.customer has different rows for the key (id='
            || COALESCE(CAST(copies."id" AS text), 'NULL')
            || ') that nothing puts in order. Give them different record ids, or remove all but one. Error code 72002.')
          ELSE 0
        END) <= 1
      UNION ALL
      SELECT
        psa."id",
        psa."name",
        psa."credit [EUR]",
        psa."since",
        psa."category_id",
        psa."INSCRIPTION_TIMESTAMP",
        CASE
          WHEN psa."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
            OR psa."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
            OR psa."CHANGE_DATA_INDICATOR" IS NULL THEN 0
          WHEN psa."CHANGE_DATA_INDICATOR" = 'D' THEN 1
          ELSE error('dlproxy: psa.customer has the unknown indicator '
            || psa."CHANGE_DATA_INDICATOR"
            || '. Set `indicators:` in the catalog. Error code 72003.')
        END AS "state",
        0 AS "incoming",
        NULL AS "SOURCE_TIMESTAMP",
        NULL AS "CHANGE_DATA_INDICATOR",
        NULL AS "CHECKSUM"
      FROM "psa"."customer" AS psa
      JOIN (
        SELECT step."id", MAX(step."floor") AS "floor"
        FROM (
          SELECT firsts."id", COALESCE(psa_2."INSCRIPTION_TIMESTAMP", firsts."first_moment") AS "floor"
          FROM (
            SELECT src."id", MIN(src."INSCRIPTION_TIMESTAMP") AS "first_moment"
            FROM "temp"."main"."dlproxy_candidates_4" AS src
            GROUP BY src."id"
          ) AS firsts
          LEFT JOIN "psa"."customer" AS psa_2 ON psa_2."id" = firsts."id" AND psa_2."INSCRIPTION_TIMESTAMP" < firsts."first_moment"
        ) AS step
        GROUP BY step."id"
      ) AS floors ON psa."id" = floors."id" AND floors."floor" <= psa."INSCRIPTION_TIMESTAMP"
    ) AS all_rows
  ) AS compared
  WHERE compared."incoming" <> 0
    AND (compared."state" <> COALESCE(compared."previous_state", 1)
      OR (compared."state" <> 1
        AND ((compared."name" COLLATE "binary") IS DISTINCT FROM compared."previous_name"
          OR compared."credit [EUR]" IS DISTINCT FROM compared."previous_credit [EUR]"
          OR compared."since" IS DISTINCT FROM compared."previous_since"
          OR compared."category_id" IS DISTINCT FROM compared."previous_category_id")))
);

SELECT * FROM (
  SELECT
    CASE
      WHEN offending."id" IS NULL THEN 'dlproxy: a row has no value for psa.customer.id, which is NOT NULL, for the key (id='
        || COALESCE(CAST(offending."id" AS text), 'NULL')
        || '). Allow NULL there, or correct the row. Error code 72003.'
      WHEN offending."INSCRIPTION_TIMESTAMP" IS NULL THEN 'dlproxy: a row has no value for psa.customer.INSCRIPTION_TIMESTAMP, which is NOT NULL, for the key (id='
        || COALESCE(CAST(offending."id" AS text), 'NULL')
        || '). Allow NULL there, or correct the row. Error code 72003.'
    END AS "problem"
  FROM (
    SELECT batch."id", batch."INSCRIPTION_TIMESTAMP"
    FROM "temp"."main"."dlproxy_batch_5" AS batch
    WHERE (batch."id" IS NULL OR batch."INSCRIPTION_TIMESTAMP" IS NULL) LIMIT 1
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    'dlproxy: lda.customer has a row for the key (id='
      || COALESCE(CAST(offending."id" AS text), 'NULL')
      || ') that differs from the one stored at the same timestamp. Give it a later one. Error code 72002.' AS "problem"
  FROM (
    SELECT batch."id"
    FROM "temp"."main"."dlproxy_batch_5" AS batch
    WHERE EXISTS (
        SELECT 1 AS one
        FROM "psa"."customer" AS psa
        WHERE psa."id" = batch."id" AND psa."INSCRIPTION_TIMESTAMP" = batch."INSCRIPTION_TIMESTAMP"
      ) LIMIT 1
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
        FROM "temp"."main"."dlproxy_batch_5" AS batch
        WHERE batch."dlproxy_kind" = 2
      ) AS step
    ) AS deleted_count
    JOIN (
      SELECT COUNT(step_3."live") AS "live"
      FROM (
        SELECT 1 AS "live"
        FROM (
          SELECT 1 AS one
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
                FROM "temp"."main"."dlproxy_batch_5" AS batch_2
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

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT batch."dlproxy_kind" AS "kind"
  FROM "temp"."main"."dlproxy_batch_5" AS batch
) AS kinds;

INSERT INTO "psa"."customer" ("id", "name", "credit [EUR]", "since", "category_id", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP", "CHANGE_DATA_INDICATOR", "CHECKSUM")
SELECT "id", "name", "credit [EUR]", "since", "category_id", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP", "CHANGE_DATA_INDICATOR", "CHECKSUM" FROM (
  SELECT
    batch."id",
    batch."name",
    batch."credit [EUR]",
    batch."since",
    batch."category_id",
    batch."INSCRIPTION_TIMESTAMP",
    batch."SOURCE_TIMESTAMP",
    batch."CHANGE_DATA_INDICATOR",
    batch."CHECKSUM"
  FROM "temp"."main"."dlproxy_batch_5" AS batch
) AS dlproxy_rows;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_stamped_6";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_stamped_6" AS (
  SELECT journal."dlproxy_added_by", journal."dlproxy_batch", journal."dlproxy_number"
  FROM "dlproxy"."landed_customer_a8521476_8139" AS journal
  WHERE CASE WHEN journal."dlproxy_removed_by" IS NULL THEN 1 ELSE 0 END <> 0
    AND NOT EXISTS (
      SELECT 1 AS one
      FROM "temp"."main"."dlproxy_taken_2" AS landing
      WHERE landing."id" = journal."id"
        AND landing."INSCRIPTION_TIMESTAMP" = journal."INSCRIPTION_TIMESTAMP"
        AND CASE
          WHEN landing."id" IS DISTINCT FROM journal."id"
            OR (landing."name" COLLATE "binary") IS DISTINCT FROM (journal."name" COLLATE "binary")
            OR landing."credit [EUR]" IS DISTINCT FROM journal."credit [EUR]"
            OR landing."since" IS DISTINCT FROM journal."since"
            OR landing."category_id" IS DISTINCT FROM journal."category_id"
            OR landing."INSCRIPTION_TIMESTAMP" IS DISTINCT FROM journal."INSCRIPTION_TIMESTAMP"
            OR landing."SOURCE_TIMESTAMP" IS DISTINCT FROM journal."SOURCE_TIMESTAMP"
            OR (landing."CHANGE_DATA_INDICATOR" COLLATE "binary") IS DISTINCT FROM (journal."CHANGE_DATA_INDICATOR" COLLATE "binary")
            OR landing."CHECKSUM" IS DISTINCT FROM journal."CHECKSUM" THEN 1
          ELSE 0
        END = 0
    )
);

UPDATE "dlproxy"."landed_customer_a8521476_8139" SET "dlproxy_removed_by" = dlproxy_rows."dlproxy_removed_by"
FROM (
  SELECT
    stamped."dlproxy_added_by" AS "dlproxy_key_0",
    stamped."dlproxy_batch" AS "dlproxy_key_1",
    stamped."dlproxy_number" AS "dlproxy_key_2",
    run_id."load_id" AS "dlproxy_removed_by"
  FROM "temp"."main"."dlproxy_stamped_6" AS stamped
  JOIN (
    SELECT MAX(run."load_id") AS "load_id"
    FROM "temp"."main"."dlproxy_run_1" AS run
  ) AS run_id ON 1 = 1
) AS dlproxy_rows
WHERE "landed_customer_a8521476_8139"."dlproxy_added_by" = dlproxy_rows."dlproxy_key_0" AND "landed_customer_a8521476_8139"."dlproxy_batch" = dlproxy_rows."dlproxy_key_1" AND "landed_customer_a8521476_8139"."dlproxy_number" = dlproxy_rows."dlproxy_key_2";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_stamped_7";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_stamped_7" AS (
  SELECT journal."dlproxy_added_by", journal."dlproxy_batch", journal."dlproxy_number"
  FROM "dlproxy"."landed_customer_a8521476_8139" AS journal
  WHERE CASE WHEN journal."dlproxy_removed_by" IS NULL THEN 1 ELSE 0 END <> 0
    AND CASE WHEN journal."dlproxy_stored_by" IS NULL THEN 1 ELSE 0 END <> 0
    AND EXISTS (
      SELECT 1 AS one
      FROM "temp"."main"."dlproxy_batch_5" AS batch
      WHERE journal."id" = batch."id" AND journal."INSCRIPTION_TIMESTAMP" = batch."INSCRIPTION_TIMESTAMP"
    )
);

UPDATE "dlproxy"."landed_customer_a8521476_8139" SET "dlproxy_stored_by" = dlproxy_rows."dlproxy_stored_by"
FROM (
  SELECT
    stamped."dlproxy_added_by" AS "dlproxy_key_0",
    stamped."dlproxy_batch" AS "dlproxy_key_1",
    stamped."dlproxy_number" AS "dlproxy_key_2",
    run_id."load_id" AS "dlproxy_stored_by"
  FROM "temp"."main"."dlproxy_stamped_7" AS stamped
  JOIN (
    SELECT MAX(run."load_id") AS "load_id"
    FROM "temp"."main"."dlproxy_run_1" AS run
  ) AS run_id ON 1 = 1
) AS dlproxy_rows
WHERE "landed_customer_a8521476_8139"."dlproxy_added_by" = dlproxy_rows."dlproxy_key_0" AND "landed_customer_a8521476_8139"."dlproxy_batch" = dlproxy_rows."dlproxy_key_1" AND "landed_customer_a8521476_8139"."dlproxy_number" = dlproxy_rows."dlproxy_key_2";

INSERT INTO "dlproxy"."landed_customer_a8521476_8139" ("id", "name", "credit [EUR]", "since", "category_id", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP", "CHANGE_DATA_INDICATOR", "CHECKSUM", "dlproxy_stored_by", "dlproxy_added_by", "dlproxy_batch", "dlproxy_number")
SELECT "id", "name", "credit [EUR]", "since", "category_id", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP", "CHANGE_DATA_INDICATOR", "CHECKSUM", "dlproxy_stored_by", "dlproxy_added_by", "dlproxy_batch", "dlproxy_number" FROM (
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
    CASE WHEN batch."dlproxy_kind" IS NOT NULL THEN run_id."load_id" END AS "dlproxy_stored_by",
    run_id."load_id" AS "dlproxy_added_by",
    1 AS "dlproxy_batch",
    ROW_NUMBER() OVER (ORDER BY run_id."load_id") AS "dlproxy_number"
  FROM "temp"."main"."dlproxy_unseen_3" AS unseen
  LEFT JOIN "temp"."main"."dlproxy_batch_5" AS batch ON unseen."id" = batch."id" AND unseen."INSCRIPTION_TIMESTAMP" = batch."INSCRIPTION_TIMESTAMP"
  JOIN (
    SELECT MAX(run."load_id") AS "load_id"
    FROM "temp"."main"."dlproxy_run_1" AS run
  ) AS run_id ON 1 = 1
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
              FROM "psa"."customer" AS psa
              WHERE psa."CHECKSUM" IS NOT NULL
                AND CASE
                  WHEN psa."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
                    OR psa."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
                    OR psa."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                  WHEN psa."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                  ELSE error('dlproxy: psa.customer has the unknown indicator '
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

DROP TABLE IF EXISTS "temp"."main"."dlproxy_clock_8";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_clock_8" AS (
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
    FROM "temp"."main"."dlproxy_clock_8" AS clock
    WHERE (clock."clock" + INTERVAL '2000000 microseconds') < clock."newest" LIMIT 1
  ) AS offending
) AS dlproxy_rows;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_batch_9";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_batch_9" AS (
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
      unhex(md5(concat(length(CAST(src_2."id" AS text)), CASE WHEN src_2."id" IS NULL THEN '-' ELSE ':' END, CAST(src_2."id" AS text), length(src_2."name" COLLATE "binary"), CASE WHEN src_2."name" IS NULL THEN '-' ELSE ':' END, src_2."name" COLLATE "binary", length(CAST(src_2."credit [EUR]" AS text)), CASE WHEN src_2."credit [EUR]" IS NULL THEN '-' ELSE ':' END, CAST(src_2."credit [EUR]" AS text), length(CAST(src_2."since" AS text)), CASE WHEN src_2."since" IS NULL THEN '-' ELSE ':' END, CAST(src_2."since" AS text), length(CAST(src_2."category_id" AS text)), CASE WHEN src_2."category_id" IS NULL THEN '-' ELSE ':' END, CAST(src_2."category_id" AS text)))) AS "CHECKSUM_2",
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
    FROM "temp"."main"."dlproxy_clock_8" AS clock
    WHERE clock."inscribed" <= clock."newest"
      AND EXISTS (
        SELECT 1 AS one
        FROM "temp"."main"."dlproxy_batch_9" AS batch
      ) LIMIT 1
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    CASE
      WHEN offending."id" IS NULL THEN 'dlproxy: a row has no value for lda.customer.id, which is NOT NULL, for the key (id='
        || COALESCE(CAST(offending."id" AS text), 'NULL')
        || '). Allow NULL there, or correct the row. Error code 72003.'
    END AS "problem"
  FROM (
    SELECT batch."id"
    FROM "temp"."main"."dlproxy_batch_9" AS batch
    WHERE batch."id" IS NULL LIMIT 1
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
    FROM "temp"."main"."dlproxy_batch_9" AS batch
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
        FROM "temp"."main"."dlproxy_batch_9" AS batch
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
              FROM "temp"."main"."dlproxy_batch_9" AS batch_2
              WHERE batch_2."dlproxy_kind" = 0
            ) AS added ON added."id" = src."id"
            WHERE added."id" IS NULL
            UNION ALL
            SELECT 1 AS one
            FROM "temp"."main"."dlproxy_batch_9" AS batch_3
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
                FROM "temp"."main"."dlproxy_batch_9" AS batch_4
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

UPDATE "lda"."customer" SET "id" = "id", "name" = "name", "credit [EUR]" = "credit [EUR]", "since" = "since", "category_id" = "category_id", "INSCRIPTION_TIMESTAMP" = "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP" = "SOURCE_TIMESTAMP", "CHANGE_DATA_INDICATOR" = "CHANGE_DATA_INDICATOR", "CHECKSUM" = "CHECKSUM" WHERE 1 = 1;

DELETE FROM "lda"."customer" WHERE 1 = 1;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_stamped_10";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_stamped_10" AS (
  SELECT journal."dlproxy_added_by", journal."dlproxy_batch", journal."dlproxy_number"
  FROM "dlproxy"."landed_customer_a8521476_8139" AS journal
  WHERE CASE WHEN journal."dlproxy_removed_by" IS NULL THEN 1 ELSE 0 END <> 0
);

UPDATE "dlproxy"."landed_customer_a8521476_8139" SET "dlproxy_removed_by" = dlproxy_rows."dlproxy_removed_by", "dlproxy_deleted_by" = dlproxy_rows."dlproxy_deleted_by"
FROM (
  SELECT
    stamped."dlproxy_added_by" AS "dlproxy_key_0",
    stamped."dlproxy_batch" AS "dlproxy_key_1",
    stamped."dlproxy_number" AS "dlproxy_key_2",
    run_id."load_id" AS "dlproxy_removed_by",
    run_id."load_id" AS "dlproxy_deleted_by"
  FROM "temp"."main"."dlproxy_stamped_10" AS stamped
  JOIN (
    SELECT MAX(run."load_id") AS "load_id"
    FROM "temp"."main"."dlproxy_run_1" AS run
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
    CAST(clock."inscribed" AS TIMESTAMP) AS "INSCRIPTION_TIMESTAMP",
    CAST(clock."inscribed" AS TIMESTAMP) AS "SOURCE_TIMESTAMP"
  FROM "temp"."main"."dlproxy_batch_9" AS batch
  JOIN "temp"."main"."dlproxy_clock_8" AS clock ON 1 = 1
) AS dlproxy_rows;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_landed_11";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_landed_11" AS (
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
  FROM "lda"."customer" AS landing
);

DROP TABLE IF EXISTS "temp"."main"."dlproxy_batch_12";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_batch_12" AS (
  SELECT
    compared."id",
    compared."name",
    compared."credit [EUR]",
    compared."since",
    compared."category_id",
    compared."INSCRIPTION_TIMESTAMP",
    compared."SOURCE_TIMESTAMP",
    compared."CHANGE_DATA_INDICATOR",
    compared."CHECKSUM",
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
      all_rows."INSCRIPTION_TIMESTAMP",
      all_rows."state",
      all_rows."incoming",
      all_rows."SOURCE_TIMESTAMP",
      all_rows."CHANGE_DATA_INDICATOR",
      all_rows."CHECKSUM",
      LAG(all_rows."state") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."INSCRIPTION_TIMESTAMP", all_rows."incoming") AS "previous_state",
      LAG(all_rows."name" COLLATE "binary") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."INSCRIPTION_TIMESTAMP", all_rows."incoming") AS "previous_name",
      LAG(all_rows."credit [EUR]") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."INSCRIPTION_TIMESTAMP", all_rows."incoming") AS "previous_credit [EUR]",
      LAG(all_rows."since") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."INSCRIPTION_TIMESTAMP", all_rows."incoming") AS "previous_since",
      LAG(all_rows."category_id") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."INSCRIPTION_TIMESTAMP", all_rows."incoming") AS "previous_category_id"
    FROM (
      SELECT
        copies."id",
        copies."name",
        copies."credit [EUR]",
        copies."since",
        copies."category_id",
        copies."INSCRIPTION_TIMESTAMP",
        copies."state",
        1 AS "incoming",
        copies."SOURCE_TIMESTAMP",
        copies."CHANGE_DATA_INDICATOR",
        copies."CHECKSUM"
      FROM (
        SELECT
          landed."id",
          landed."name",
          landed."credit [EUR]",
          landed."since",
          landed."category_id",
          landed."INSCRIPTION_TIMESTAMP",
          landed."SOURCE_TIMESTAMP",
          landed."CHANGE_DATA_INDICATOR",
          landed."CHECKSUM",
          landed."state",
          ROW_NUMBER() OVER (PARTITION BY landed."id", landed."INSCRIPTION_TIMESTAMP" ORDER BY landed."id") AS "copy",
          LAG(landed."id") OVER (PARTITION BY landed."id", landed."INSCRIPTION_TIMESTAMP" ORDER BY landed."id") AS "previous_id",
          LAG(landed."name" COLLATE "binary") OVER (PARTITION BY landed."id", landed."INSCRIPTION_TIMESTAMP" ORDER BY landed."id") AS "previous_name",
          LAG(landed."credit [EUR]") OVER (PARTITION BY landed."id", landed."INSCRIPTION_TIMESTAMP" ORDER BY landed."id") AS "previous_credit [EUR]",
          LAG(landed."since") OVER (PARTITION BY landed."id", landed."INSCRIPTION_TIMESTAMP" ORDER BY landed."id") AS "previous_since",
          LAG(landed."category_id") OVER (PARTITION BY landed."id", landed."INSCRIPTION_TIMESTAMP" ORDER BY landed."id") AS "previous_category_id",
          LAG(landed."state") OVER (PARTITION BY landed."id", landed."INSCRIPTION_TIMESTAMP" ORDER BY landed."id") AS "previous_state"
        FROM (
          SELECT
            landing."id",
            landing."name",
            landing."credit [EUR]",
            landing."since",
            landing."category_id",
            landing."INSCRIPTION_TIMESTAMP",
            landing."SOURCE_TIMESTAMP",
            landing."CHANGE_DATA_INDICATOR",
            landing."CHECKSUM",
            CASE
              WHEN landing."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
                OR landing."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
                OR landing."CHANGE_DATA_INDICATOR" IS NULL THEN 0
              WHEN landing."CHANGE_DATA_INDICATOR" = 'D' THEN 1
              ELSE error('dlproxy: lda.customer has the unknown indicator '
                || landing."CHANGE_DATA_INDICATOR"
                || '. Set `indicators:` in the catalog. Error code 72003.')
            END AS "state"
          FROM "temp"."main"."dlproxy_landed_11" AS landing
        ) AS landed
      ) AS copies
      WHERE (copies."copy" + CASE
          WHEN 1 < copies."copy"
            AND (copies."id" IS DISTINCT FROM copies."previous_id"
              OR (copies."name" COLLATE "binary") IS DISTINCT FROM copies."previous_name"
              OR copies."credit [EUR]" IS DISTINCT FROM copies."previous_credit [EUR]"
              OR copies."since" IS DISTINCT FROM copies."previous_since"
              OR copies."category_id" IS DISTINCT FROM copies."previous_category_id"
              OR NOT (copies."state" = copies."previous_state")) THEN error('dlproxy: lda.customer has different rows for the key (id='
            || COALESCE(CAST(copies."id" AS text), 'NULL')
            || ') that nothing puts in order. Give them different record ids, or remove all but one. Error code 72002.')
          ELSE 0
        END) <= 1
      UNION ALL
      SELECT
        psa."id",
        psa."name",
        psa."credit [EUR]",
        psa."since",
        psa."category_id",
        psa."INSCRIPTION_TIMESTAMP",
        CASE
          WHEN psa."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
            OR psa."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
            OR psa."CHANGE_DATA_INDICATOR" IS NULL THEN 0
          WHEN psa."CHANGE_DATA_INDICATOR" = 'D' THEN 1
          ELSE error('dlproxy: psa.customer has the unknown indicator '
            || psa."CHANGE_DATA_INDICATOR"
            || '. Set `indicators:` in the catalog. Error code 72003.')
        END AS "state",
        0 AS "incoming",
        NULL AS "SOURCE_TIMESTAMP",
        NULL AS "CHANGE_DATA_INDICATOR",
        NULL AS "CHECKSUM"
      FROM "psa"."customer" AS psa
      JOIN (
        SELECT step."id", MAX(step."floor") AS "floor"
        FROM (
          SELECT firsts."id", COALESCE(psa_2."INSCRIPTION_TIMESTAMP", firsts."first_moment") AS "floor"
          FROM (
            SELECT src."id", MIN(src."INSCRIPTION_TIMESTAMP") AS "first_moment"
            FROM "temp"."main"."dlproxy_landed_11" AS src
            GROUP BY src."id"
          ) AS firsts
          LEFT JOIN "psa"."customer" AS psa_2 ON psa_2."id" = firsts."id" AND psa_2."INSCRIPTION_TIMESTAMP" < firsts."first_moment"
        ) AS step
        GROUP BY step."id"
      ) AS floors ON psa."id" = floors."id" AND floors."floor" <= psa."INSCRIPTION_TIMESTAMP"
    ) AS all_rows
  ) AS compared
  WHERE compared."incoming" <> 0
    AND (compared."state" <> COALESCE(compared."previous_state", 1)
      OR (compared."state" <> 1
        AND ((compared."name" COLLATE "binary") IS DISTINCT FROM compared."previous_name"
          OR compared."credit [EUR]" IS DISTINCT FROM compared."previous_credit [EUR]"
          OR compared."since" IS DISTINCT FROM compared."previous_since"
          OR compared."category_id" IS DISTINCT FROM compared."previous_category_id")))
);

SELECT * FROM (
  SELECT
    CASE
      WHEN offending."id" IS NULL THEN 'dlproxy: a row has no value for psa.customer.id, which is NOT NULL, for the key (id='
        || COALESCE(CAST(offending."id" AS text), 'NULL')
        || '). Allow NULL there, or correct the row. Error code 72003.'
      WHEN offending."INSCRIPTION_TIMESTAMP" IS NULL THEN 'dlproxy: a row has no value for psa.customer.INSCRIPTION_TIMESTAMP, which is NOT NULL, for the key (id='
        || COALESCE(CAST(offending."id" AS text), 'NULL')
        || '). Allow NULL there, or correct the row. Error code 72003.'
    END AS "problem"
  FROM (
    SELECT batch."id", batch."INSCRIPTION_TIMESTAMP"
    FROM "temp"."main"."dlproxy_batch_12" AS batch
    WHERE (batch."id" IS NULL OR batch."INSCRIPTION_TIMESTAMP" IS NULL) LIMIT 1
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    'dlproxy: lda.customer has a row for the key (id='
      || COALESCE(CAST(offending."id" AS text), 'NULL')
      || ') that differs from the one stored at the same timestamp. Give it a later one. Error code 72002.' AS "problem"
  FROM (
    SELECT batch."id"
    FROM "temp"."main"."dlproxy_batch_12" AS batch
    WHERE EXISTS (
        SELECT 1 AS one
        FROM "psa"."customer" AS psa
        WHERE psa."id" = batch."id" AND psa."INSCRIPTION_TIMESTAMP" = batch."INSCRIPTION_TIMESTAMP"
      ) LIMIT 1
  ) AS offending
) AS dlproxy_rows;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT batch."dlproxy_kind" AS "kind"
  FROM "temp"."main"."dlproxy_batch_12" AS batch
) AS kinds;

INSERT INTO "psa"."customer" ("id", "name", "credit [EUR]", "since", "category_id", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP", "CHANGE_DATA_INDICATOR", "CHECKSUM")
SELECT "id", "name", "credit [EUR]", "since", "category_id", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP", "CHANGE_DATA_INDICATOR", "CHECKSUM" FROM (
  SELECT
    batch."id",
    batch."name",
    batch."credit [EUR]",
    batch."since",
    batch."category_id",
    batch."INSCRIPTION_TIMESTAMP",
    batch."SOURCE_TIMESTAMP",
    batch."CHANGE_DATA_INDICATOR",
    batch."CHECKSUM"
  FROM "temp"."main"."dlproxy_batch_12" AS batch
) AS dlproxy_rows;

INSERT INTO "dlproxy"."landed_customer_a8521476_8139" ("id", "name", "credit [EUR]", "since", "category_id", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP", "CHANGE_DATA_INDICATOR", "CHECKSUM", "dlproxy_stored_by", "dlproxy_added_by", "dlproxy_batch", "dlproxy_number")
SELECT "id", "name", "credit [EUR]", "since", "category_id", "INSCRIPTION_TIMESTAMP", "SOURCE_TIMESTAMP", "CHANGE_DATA_INDICATOR", "CHECKSUM", "dlproxy_stored_by", "dlproxy_added_by", "dlproxy_batch", "dlproxy_number" FROM (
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
    CASE WHEN batch."dlproxy_kind" IS NOT NULL THEN run_id."load_id" END AS "dlproxy_stored_by",
    run_id."load_id" AS "dlproxy_added_by",
    2 AS "dlproxy_batch",
    ROW_NUMBER() OVER (ORDER BY run_id."load_id") AS "dlproxy_number"
  FROM "temp"."main"."dlproxy_landed_11" AS unseen
  LEFT JOIN "temp"."main"."dlproxy_batch_12" AS batch ON unseen."id" = batch."id" AND unseen."INSCRIPTION_TIMESTAMP" = batch."INSCRIPTION_TIMESTAMP"
  JOIN (
    SELECT MAX(run."load_id") AS "load_id"
    FROM "temp"."main"."dlproxy_run_1" AS run
  ) AS run_id ON 1 = 1
) AS dlproxy_rows;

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
SELECT "object", "procedure", "status", "login", "table_name", "load_id", "started_at", "inscription_timestamp", "newest_inscription", "inscribed_rows", started_at + to_milliseconds(0), ?, ?, ? FROM (
  SELECT
    'landed' AS "object",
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
  JOIN "temp"."main"."dlproxy_clock_8" AS clock ON 1 = 1
  JOIN (
    SELECT COUNT(step."inscribed") AS "inscribed"
    FROM (
      SELECT 1 AS "inscribed"
      FROM "temp"."main"."dlproxy_batch_9" AS batch
    ) AS step
  ) AS inscribed_count ON 1 = 1
) AS dlproxy_rows;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_run_1";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_taken_2";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_unseen_3";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_candidates_4";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_batch_5";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_stamped_6";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_stamped_7";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_clock_8";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_batch_9";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_stamped_10";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_landed_11";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_batch_12";
