SET SESSION TimeZone = 'UTC'; SET SESSION Calendar = 'gregorian';

CREATE VIEW "psa"."dlproxy is loading customer" AS SELECT 1;

DROP VIEW "psa"."dlproxy is loading customer";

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
              unhex(md5(concat(length(CAST(held."id" AS text)), CASE WHEN held."id" IS NULL THEN '-' ELSE ':' END, CAST(held."id" AS text), length(held."name" COLLATE "binary"), CASE WHEN held."name" IS NULL THEN '-' ELSE ':' END, held."name" COLLATE "binary", length(CAST(held."credit [EUR]" AS text)), CASE WHEN held."credit [EUR]" IS NULL THEN '-' ELSE ':' END, CAST(held."credit [EUR]" AS text), length(CAST(held."since" AS text)), CASE WHEN held."since" IS NULL THEN '-' ELSE ':' END, CAST(held."since" AS text), length(CAST(held."category_id" AS text)), CASE WHEN held."category_id" IS NULL THEN '-' ELSE ':' END, CAST(held."category_id" AS text)))) AS "CHECKSUM_2"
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
                  WHEN psa."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
                    OR psa."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
                    OR psa."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                  WHEN psa."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                  ELSE error('dlproxy: psa.customer has the unknown indicator '
                    || psa."CHANGE_DATA_INDICATOR"
                    || '. Set `indicators:` in the catalog. Error code 72003.')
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

DROP TABLE IF EXISTS "temp"."main"."dlproxy_clock_1";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_clock_1" AS (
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
    FROM "temp"."main"."dlproxy_clock_1" AS clock
    WHERE (clock."clock" + INTERVAL '2000000 microseconds') < clock."newest" LIMIT 1
  ) AS offending
) AS dlproxy_rows;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_batch_2";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_batch_2" AS (
  SELECT
    compared."id",
    compared."name",
    compared."credit [EUR]",
    compared."since",
    compared."category_id",
    compared."SOURCE_TIMESTAMP",
    CASE WHEN compared."state" = 1 THEN CAST('D' AS VARCHAR) ELSE CAST('C' AS VARCHAR) END AS "CHANGE_DATA_INDICATOR",
    unhex(md5(concat(length(CAST(compared."id" AS text)), CASE WHEN compared."id" IS NULL THEN '-' ELSE ':' END, CAST(compared."id" AS text), length(compared."name" COLLATE "binary"), CASE WHEN compared."name" IS NULL THEN '-' ELSE ':' END, compared."name" COLLATE "binary", length(CAST(compared."credit [EUR]" AS text)), CASE WHEN compared."credit [EUR]" IS NULL THEN '-' ELSE ':' END, CAST(compared."credit [EUR]" AS text), length(CAST(compared."since" AS text)), CASE WHEN compared."since" IS NULL THEN '-' ELSE ':' END, CAST(compared."since" AS text), length(CAST(compared."category_id" AS text)), CASE WHEN compared."category_id" IS NULL THEN '-' ELSE ':' END, CAST(compared."category_id" AS text)))) AS "CHECKSUM",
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
      LAG(all_rows."name" COLLATE "binary") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."SOURCE_TIMESTAMP" NULLS FIRST, all_rows."incoming", all_rows."INSCRIPTION_TIMESTAMP" NULLS FIRST) AS "previous_name",
      LAG(all_rows."credit [EUR]") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."SOURCE_TIMESTAMP" NULLS FIRST, all_rows."incoming", all_rows."INSCRIPTION_TIMESTAMP" NULLS FIRST) AS "previous_credit [EUR]",
      LAG(all_rows."since") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."SOURCE_TIMESTAMP" NULLS FIRST, all_rows."incoming", all_rows."INSCRIPTION_TIMESTAMP" NULLS FIRST) AS "previous_since",
      LAG(all_rows."category_id") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."SOURCE_TIMESTAMP" NULLS FIRST, all_rows."incoming", all_rows."INSCRIPTION_TIMESTAMP" NULLS FIRST) AS "previous_category_id"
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
          LAG(ranked."id") OVER (PARTITION BY ranked."id", ranked."SOURCE_TIMESTAMP" ORDER BY ranked."id") AS "previous_id",
          LAG(ranked."name" COLLATE "binary") OVER (PARTITION BY ranked."id", ranked."SOURCE_TIMESTAMP" ORDER BY ranked."id") AS "previous_name",
          LAG(ranked."credit [EUR]") OVER (PARTITION BY ranked."id", ranked."SOURCE_TIMESTAMP" ORDER BY ranked."id") AS "previous_credit [EUR]",
          LAG(ranked."since") OVER (PARTITION BY ranked."id", ranked."SOURCE_TIMESTAMP" ORDER BY ranked."id") AS "previous_since",
          LAG(ranked."category_id") OVER (PARTITION BY ranked."id", ranked."SOURCE_TIMESTAMP" ORDER BY ranked."id") AS "previous_category_id",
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
              CAST(feed."changed" AS TIMESTAMP) AS "SOURCE_TIMESTAMP",
              CASE
                WHEN UPPER(RTRIM(feed."op" COLLATE "binary")) IN ('D') THEN 1
                ELSE CASE
                  WHEN feed."op" IS NULL
                    OR NOT (UPPER(RTRIM(feed."op" COLLATE "binary")) IN ('C', 'I', 'U', 'R', 'INSERT', 'UPDATE', 'CHANGE', 'CREATE', 'UPSERT', '2', '4')) THEN error('dlproxy: src.changes has the unknown indicator '
                    || COALESCE(UPPER(RTRIM(feed."op" COLLATE "binary")), 'NULL')
                    || '. List it under `upsert:`, `delete:` or `skip:` in the catalog. Error code 72003.')
                  ELSE 0
                END
              END AS "state"
            FROM "src"."changes" AS feed
          ) AS changes
          WHERE changes."state" <> 2
            AND CASE
              WHEN changes."state" <> 2 AND changes."SOURCE_TIMESTAMP" IS NULL THEN error('dlproxy: src.changes has a row without changed for the key (id='
                || COALESCE(CAST(changes."id" AS text), 'NULL')
                || '). Give it a timestamp, or read the table through a view that leaves it out. Error code 72003.')
              ELSE 0
            END <> 1
        ) AS ranked
        WHERE ranked."place" <= 1
      ) AS copies
      WHERE (copies."copy" + CASE
          WHEN 1 < copies."copy"
            AND (copies."id" IS DISTINCT FROM copies."previous_id"
              OR (copies."name" COLLATE "binary") IS DISTINCT FROM copies."previous_name"
              OR copies."credit [EUR]" IS DISTINCT FROM copies."previous_credit [EUR]"
              OR copies."since" IS DISTINCT FROM copies."previous_since"
              OR copies."category_id" IS DISTINCT FROM copies."previous_category_id"
              OR NOT (copies."state" = copies."previous_state")) THEN error('dlproxy: src.changes has different rows for the key (id='
            || COALESCE(CAST(copies."id" AS text), 'NULL')
            || ') at '
            || CAST(copies."SOURCE_TIMESTAMP" AS text)
            || '. List the columns that put them in order in `sequence:`. Error code 72002.')
          ELSE 0
        END) <= 1
      UNION ALL
      SELECT
        psa."id",
        psa."name",
        psa."credit [EUR]",
        psa."since",
        psa."category_id",
        psa."SOURCE_TIMESTAMP",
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
        psa."INSCRIPTION_TIMESTAMP"
      FROM "psa"."customer" AS psa
      JOIN (
        SELECT firsts."id", MAX(psa_2."SOURCE_TIMESTAMP") AS "SOURCE_TIMESTAMP"
        FROM (
          SELECT step."id", MIN(step."first_moment") AS "first_moment"
          FROM (
            SELECT src."id", CAST(src."changed" AS TIMESTAMP) AS "first_moment"
            FROM "src"."changes" AS src
          ) AS step
          GROUP BY step."id"
        ) AS firsts
        LEFT JOIN "psa"."customer" AS psa_2 ON psa_2."id" = firsts."id" AND psa_2."SOURCE_TIMESTAMP" < firsts."first_moment"
        GROUP BY firsts."id"
      ) AS floors ON psa."id" = floors."id"
      WHERE (floors."SOURCE_TIMESTAMP" IS NULL OR floors."SOURCE_TIMESTAMP" <= psa."SOURCE_TIMESTAMP")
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
    'dlproxy: psa.customer already has rows inscribed at '
      || CAST(offending."newest" AS text)
      || '. Load at a later moment, or give the column more precision. Error code 72005.' AS "problem"
  FROM (
    SELECT clock."newest"
    FROM "temp"."main"."dlproxy_clock_1" AS clock
    WHERE clock."inscribed" <= clock."newest"
      AND EXISTS (
        SELECT 1 AS one
        FROM "temp"."main"."dlproxy_batch_2" AS batch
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
    FROM "temp"."main"."dlproxy_batch_2" AS batch
    WHERE batch."id" IS NULL LIMIT 1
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
    CAST(clock."inscribed" AS TIMESTAMP) AS "INSCRIPTION_TIMESTAMP"
  FROM "temp"."main"."dlproxy_batch_2" AS batch
  JOIN "temp"."main"."dlproxy_clock_1" AS clock ON 1 = 1
) AS dlproxy_rows;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT batch."dlproxy_kind" AS "kind"
  FROM "temp"."main"."dlproxy_batch_2" AS batch
) AS kinds;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_clock_1";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_batch_2";
