SET SESSION TimeZone = 'UTC'; SET SESSION Calendar = 'gregorian';

CREATE VIEW "psa"."dlproxy is loading customer" AS SELECT 1;

DROP VIEW "psa"."dlproxy is loading customer";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_batch_1";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_batch_1" AS (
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
          FROM "lda"."customer" AS landing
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
            FROM "lda"."customer" AS src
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
    FROM "temp"."main"."dlproxy_batch_1" AS batch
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
    FROM "temp"."main"."dlproxy_batch_1" AS batch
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
        FROM "temp"."main"."dlproxy_batch_1" AS batch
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
                FROM "temp"."main"."dlproxy_batch_1" AS batch_2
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
  FROM "temp"."main"."dlproxy_batch_1" AS batch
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
  FROM "temp"."main"."dlproxy_batch_1" AS batch
) AS dlproxy_rows;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_batch_1";
