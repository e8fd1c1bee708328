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

CREATE TABLE IF NOT EXISTS "dlproxy"."feed_customer_a8521476_2020" (
  "id" INTEGER NULL,
  "dlproxy_moment" TIMESTAMP NULL,
  "dlproxy_sequence_5191965d" INTEGER NULL,
  "dlproxy_deleted" int NULL,
  "dlproxy_anchor" TIMESTAMP NULL,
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
              converted."id",
              converted."name",
              converted."credit [EUR]",
              converted."since",
              converted."category_id",
              converted."INSCRIPTION_TIMESTAMP",
              converted."SOURCE_TIMESTAMP",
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
            ) AS converted
          ) AS hashed
          WHERE hashed."CHECKSUM" <> hashed."CHECKSUM_2" LIMIT 1152921504606846976
        ) AS differing
        JOIN (SELECT kept, place, cut, omitted FROM (VALUES (1), (2), (3), (4), (5)) AS kept_values (kept), (VALUES (0), (3), (4)) AS place_values (place), (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9), (10), (11), (12), (13), (14), (15), (16), (17)) AS cut_values (cut), (VALUES (0)) AS omitted_values (omitted)
WHERE (place = 0 AND cut = 0) OR (place > 0 AND cut > 0 AND omitted = 0 AND kept >= 2)) AS variants ON 1 = 1
      ) AS step
      GROUP BY step."id", step."SOURCE_TIMESTAMP", step."INSCRIPTION_TIMESTAMP"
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

DROP TABLE IF EXISTS "temp"."main"."dlproxy_stamped_3";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_stamped_3" AS (
  SELECT journal."dlproxy_added_by", journal."dlproxy_batch", journal."dlproxy_number"
  FROM "dlproxy"."feed_customer_a8521476_2020" AS journal
  WHERE CASE WHEN journal."dlproxy_removed_by" IS NULL THEN 1 ELSE 0 END <> 0
    AND EXISTS (
      SELECT 1 AS one
      FROM (
        SELECT 1 AS one
        FROM "dlproxy"."feed_customer_a8521476_2020" AS journal_2
        WHERE CASE WHEN journal_2."dlproxy_removed_by" IS NULL THEN 1 ELSE 0 END <> 0
          AND journal_2."dlproxy_anchor" IS NOT NULL LIMIT 1
      ) AS anchored
      WHERE NOT EXISTS (
          SELECT 1 AS one
          FROM "psa"."customer" AS psa
        )
    )
);

UPDATE "dlproxy"."feed_customer_a8521476_2020" SET "dlproxy_removed_by" = dlproxy_rows."dlproxy_removed_by"
FROM (
  SELECT
    stamped."dlproxy_added_by" AS "dlproxy_key_0",
    stamped."dlproxy_batch" AS "dlproxy_key_1",
    stamped."dlproxy_number" AS "dlproxy_key_2",
    run_id."load_id" AS "dlproxy_removed_by"
  FROM "temp"."main"."dlproxy_stamped_3" AS stamped
  JOIN (
    SELECT MAX(run."load_id") AS "load_id"
    FROM "temp"."main"."dlproxy_run_1" AS run
  ) AS run_id ON 1 = 1
) AS dlproxy_rows
WHERE "feed_customer_a8521476_2020"."dlproxy_added_by" = dlproxy_rows."dlproxy_key_0" AND "feed_customer_a8521476_2020"."dlproxy_batch" = dlproxy_rows."dlproxy_key_1" AND "feed_customer_a8521476_2020"."dlproxy_number" = dlproxy_rows."dlproxy_key_2";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_seen_4";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_seen_4" AS (
  SELECT
    judged."id",
    judged."name",
    judged."credit [EUR]",
    judged."since",
    judged."category_id",
    judged."SOURCE_TIMESTAMP",
    CASE WHEN judged."state" = 1 THEN CAST('D' AS VARCHAR) ELSE CAST('C' AS VARCHAR) END AS "CHANGE_DATA_INDICATOR",
    CASE
      WHEN NOT (judged."counts" = 0) THEN unhex(md5(concat(length(CAST(judged."id" AS text)), CASE WHEN judged."id" IS NULL THEN '-' ELSE ':' END, CAST(judged."id" AS text), length(judged."name" COLLATE "binary"), CASE WHEN judged."name" IS NULL THEN '-' ELSE ':' END, judged."name" COLLATE "binary", length(CAST(judged."credit [EUR]" AS text)), CASE WHEN judged."credit [EUR]" IS NULL THEN '-' ELSE ':' END, CAST(judged."credit [EUR]" AS text), length(CAST(judged."since" AS text)), CASE WHEN judged."since" IS NULL THEN '-' ELSE ':' END, CAST(judged."since" AS text), length(CAST(judged."category_id" AS text)), CASE WHEN judged."category_id" IS NULL THEN '-' ELSE ':' END, CAST(judged."category_id" AS text))))
    END AS "CHECKSUM",
    CASE
      WHEN judged."counts" = 0 THEN 3
      ELSE CASE WHEN judged."state" = 1 THEN 2 WHEN COALESCE(judged."previous_state", 1) <> 0 THEN 0 ELSE 1 END
    END AS "dlproxy_kind",
    judged."is_last" AS "dlproxy_last",
    judged."seq" AS "dlproxy_sequence_5191965d",
    judged."state" AS "dlproxy_deleted"
  FROM (
    SELECT
      compared."id",
      compared."name",
      compared."credit [EUR]",
      compared."since",
      compared."category_id",
      compared."SOURCE_TIMESTAMP",
      compared."state",
      compared."is_last",
      compared."seq",
      compared."previous_state",
      CASE
        WHEN compared."state" <> COALESCE(compared."previous_state", 1)
          OR (compared."state" <> 1
            AND ((compared."name" COLLATE "binary") IS DISTINCT FROM compared."previous_name"
              OR compared."credit [EUR]" IS DISTINCT FROM compared."previous_credit [EUR]"
              OR compared."since" IS DISTINCT FROM compared."previous_since"
              OR compared."category_id" IS DISTINCT FROM compared."previous_category_id")) THEN 1
        ELSE 0
      END AS "counts"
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
        all_rows."is_last",
        all_rows."seq",
        LAG(all_rows."state") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."SOURCE_TIMESTAMP" NULLS FIRST, all_rows."incoming", all_rows."INSCRIPTION_TIMESTAMP" NULLS FIRST) AS "previous_state",
        LAG(all_rows."name" COLLATE "binary") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."SOURCE_TIMESTAMP" NULLS FIRST, all_rows."incoming", all_rows."INSCRIPTION_TIMESTAMP" NULLS FIRST) AS "previous_name",
        LAG(all_rows."credit [EUR]") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."SOURCE_TIMESTAMP" NULLS FIRST, all_rows."incoming", all_rows."INSCRIPTION_TIMESTAMP" NULLS FIRST) AS "previous_credit [EUR]",
        LAG(all_rows."since") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."SOURCE_TIMESTAMP" NULLS FIRST, all_rows."incoming", all_rows."INSCRIPTION_TIMESTAMP" NULLS FIRST) AS "previous_since",
        LAG(all_rows."category_id") OVER (PARTITION BY all_rows."id" ORDER BY all_rows."SOURCE_TIMESTAMP" NULLS FIRST, all_rows."incoming", all_rows."INSCRIPTION_TIMESTAMP" NULLS FIRST) AS "previous_category_id"
      FROM (
        SELECT
          merged."id",
          merged."name",
          merged."credit [EUR]",
          merged."since",
          merged."category_id",
          merged."SOURCE_TIMESTAMP",
          merged."state",
          1 AS "incoming",
          NULL AS "INSCRIPTION_TIMESTAMP",
          merged."is_last",
          merged."seq"
        FROM (
          SELECT
            with_marks."id",
            with_marks."name",
            with_marks."credit [EUR]",
            with_marks."since",
            with_marks."category_id",
            with_marks."SOURCE_TIMESTAMP",
            with_marks."state",
            with_marks."precedence",
            with_marks."seq",
            CASE
              WHEN LEAD(1) OVER (PARTITION BY with_marks."id" ORDER BY with_marks."SOURCE_TIMESTAMP", with_marks."seq" NULLS FIRST, with_marks."precedence") IS NULL THEN 1
              ELSE 0
            END AS "is_last",
            CASE
              WHEN LEAD(with_marks."SOURCE_TIMESTAMP") OVER (PARTITION BY with_marks."id" ORDER BY with_marks."SOURCE_TIMESTAMP", with_marks."seq" NULLS FIRST, with_marks."precedence") = with_marks."SOURCE_TIMESTAMP" THEN 1
              ELSE 0
            END AS "superseded",
            CASE
              WHEN LEAD(1, 2) OVER (PARTITION BY with_marks."id" ORDER BY with_marks."SOURCE_TIMESTAMP", with_marks."seq" NULLS FIRST, with_marks."precedence") IS NULL THEN 1
              ELSE 0
            END AS "before_last",
            CASE
              WHEN LAG(with_marks."SOURCE_TIMESTAMP") OVER (PARTITION BY with_marks."id" ORDER BY with_marks."SOURCE_TIMESTAMP", with_marks."seq" NULLS FIRST, with_marks."precedence") = with_marks."SOURCE_TIMESTAMP" THEN 1
              ELSE 0
            END AS "tied"
          FROM (
            SELECT
              step."id",
              step."name",
              step."credit [EUR]",
              step."since",
              step."category_id",
              step."SOURCE_TIMESTAMP",
              step."state",
              step."precedence",
              step."seq"
            FROM (
              SELECT
                copies."id",
                copies."name",
                copies."credit [EUR]",
                copies."since",
                copies."category_id",
                copies."SOURCE_TIMESTAMP",
                copies."state",
                1 AS "precedence",
                copies."seq"
              FROM (
                SELECT
                  ranked."seq",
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
                    changes."seq",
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
                ranked_2."id",
                ranked_2."name",
                ranked_2."credit [EUR]",
                ranked_2."since",
                ranked_2."category_id",
                ranked_2."dlproxy_moment" AS "SOURCE_TIMESTAMP",
                ranked_2."dlproxy_deleted" AS "state",
                0 AS "precedence",
                ranked_2."dlproxy_sequence_5191965d" AS "seq"
              FROM (
                SELECT
                  psa."id",
                  psa."name",
                  psa."credit [EUR]",
                  psa."since",
                  psa."category_id",
                  psa."CHANGE_DATA_INDICATOR",
                  marks."dlproxy_moment",
                  marks."dlproxy_sequence_5191965d",
                  marks."dlproxy_deleted",
                  ROW_NUMBER() OVER (PARTITION BY psa."id" ORDER BY psa."SOURCE_TIMESTAMP" DESC NULLS LAST, psa."INSCRIPTION_TIMESTAMP" DESC) AS "place"
                FROM "psa"."customer" AS psa
                JOIN (
                  SELECT
                    journal."id",
                    journal."dlproxy_moment",
                    journal."dlproxy_sequence_5191965d",
                    journal."dlproxy_deleted",
                    journal."dlproxy_anchor"
                  FROM "dlproxy"."feed_customer_a8521476_2020" AS journal
                  WHERE CASE WHEN journal."dlproxy_removed_by" IS NULL THEN 1 ELSE 0 END <> 0
                    AND EXISTS (
                      SELECT 1 AS one
                      FROM (
                        SELECT feed_2."id", CAST(feed_2."changed" AS TIMESTAMP) AS "SOURCE_TIMESTAMP"
                        FROM "src"."changes" AS feed_2
                      ) AS feed_3
                      WHERE feed_3."id" = journal."id" AND feed_3."SOURCE_TIMESTAMP" <= journal."dlproxy_moment"
                    )
                    AND NOT (journal."dlproxy_anchor" IS NULL AND journal."dlproxy_deleted" = 1)
                ) AS marks ON psa."id" = marks."id" AND psa."SOURCE_TIMESTAMP" IS NOT DISTINCT FROM marks."dlproxy_anchor"
              ) AS ranked_2
              WHERE ranked_2."place" <= 1
                AND CASE
                  WHEN ranked_2."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
                    OR ranked_2."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
                    OR ranked_2."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                  WHEN ranked_2."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                  ELSE error('dlproxy: psa.customer has the unknown indicator '
                    || ranked_2."CHANGE_DATA_INDICATOR"
                    || '. Set `indicators:` in the catalog. Error code 72003.')
                END = ranked_2."dlproxy_deleted"
            ) AS step
            UNION ALL
            SELECT
              ranked_3."id",
              ranked_3."name",
              ranked_3."credit [EUR]",
              ranked_3."since",
              ranked_3."category_id",
              ranked_3."dlproxy_moment" AS "SOURCE_TIMESTAMP",
              ranked_3."dlproxy_deleted" AS "state",
              0 AS "precedence",
              ranked_3."dlproxy_sequence_5191965d" AS "seq"
            FROM (
              SELECT
                changes_2."id",
                changes_2."name",
                changes_2."credit [EUR]",
                changes_2."since",
                changes_2."category_id",
                marks_2."dlproxy_moment",
                marks_2."dlproxy_sequence_5191965d",
                marks_2."dlproxy_deleted",
                ROW_NUMBER() OVER (PARTITION BY changes_2."id" ORDER BY changes_2."state", changes_2."SOURCE_TIMESTAMP" DESC NULLS LAST, changes_2."seq" DESC NULLS LAST) AS "place"
              FROM (
                SELECT
                  feed_4."seq",
                  feed_4."id",
                  feed_4."name",
                  feed_4."credit [EUR]",
                  feed_4."since",
                  feed_4."category_id",
                  CAST(feed_4."changed" AS TIMESTAMP) AS "SOURCE_TIMESTAMP",
                  CASE
                    WHEN UPPER(RTRIM(feed_4."op" COLLATE "binary")) IN ('D') THEN 1
                    ELSE CASE
                      WHEN feed_4."op" IS NULL
                        OR NOT (UPPER(RTRIM(feed_4."op" COLLATE "binary")) IN ('C', 'I', 'U', 'R', 'INSERT', 'UPDATE', 'CHANGE', 'CREATE', 'UPSERT', '2', '4')) THEN error('dlproxy: src.changes has the unknown indicator '
                        || COALESCE(UPPER(RTRIM(feed_4."op" COLLATE "binary")), 'NULL')
                        || '. List it under `upsert:`, `delete:` or `skip:` in the catalog. Error code 72003.')
                      ELSE 0
                    END
                  END AS "state"
                FROM "src"."changes" AS feed_4
              ) AS changes_2
              JOIN (
                SELECT
                  journal_2."id",
                  journal_2."dlproxy_moment",
                  journal_2."dlproxy_sequence_5191965d",
                  journal_2."dlproxy_deleted"
                FROM "dlproxy"."feed_customer_a8521476_2020" AS journal_2
                WHERE CASE WHEN journal_2."dlproxy_removed_by" IS NULL THEN 1 ELSE 0 END <> 0
                  AND 0 < CASE WHEN journal_2."dlproxy_anchor" IS NULL AND journal_2."dlproxy_deleted" = 1 THEN 1 ELSE 0 END
              ) AS marks_2 ON changes_2."id" = marks_2."id" AND changes_2."SOURCE_TIMESTAMP" <= marks_2."dlproxy_moment"
              WHERE changes_2."state" <> 2
            ) AS ranked_3
            WHERE ranked_3."place" <= 1
          ) AS with_marks
        ) AS merged
        WHERE (merged."is_last" = 1
            OR (merged."precedence" = 1 AND (merged."superseded" = 0 OR merged."before_last" = 0))
            OR (merged."superseded" = 0 AND merged."tied" = 0))
        UNION ALL
        SELECT
          psa_2."id",
          psa_2."name",
          psa_2."credit [EUR]",
          psa_2."since",
          psa_2."category_id",
          psa_2."SOURCE_TIMESTAMP",
          CASE
            WHEN psa_2."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
              OR psa_2."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
              OR psa_2."CHANGE_DATA_INDICATOR" IS NULL THEN 0
            WHEN psa_2."CHANGE_DATA_INDICATOR" = 'D' THEN 1
            ELSE error('dlproxy: psa.customer has the unknown indicator '
              || psa_2."CHANGE_DATA_INDICATOR"
              || '. Set `indicators:` in the catalog. Error code 72003.')
          END AS "state",
          0 AS "incoming",
          psa_2."INSCRIPTION_TIMESTAMP",
          NULL AS "is_last",
          NULL AS "seq"
        FROM "psa"."customer" AS psa_2
        JOIN (
          SELECT firsts."id", MAX(psa_3."SOURCE_TIMESTAMP") AS "SOURCE_TIMESTAMP"
          FROM (
            SELECT step_2."id", MIN(step_2."first_moment") AS "first_moment"
            FROM (
              SELECT src."id", CAST(src."changed" AS TIMESTAMP) AS "first_moment"
              FROM "src"."changes" AS src
            ) AS step_2
            GROUP BY step_2."id"
          ) AS firsts
          LEFT JOIN "psa"."customer" AS psa_3 ON psa_3."id" = firsts."id" AND psa_3."SOURCE_TIMESTAMP" < firsts."first_moment"
          GROUP BY firsts."id"
        ) AS floors ON psa_2."id" = floors."id"
        WHERE (floors."SOURCE_TIMESTAMP" IS NULL OR floors."SOURCE_TIMESTAMP" <= psa_2."SOURCE_TIMESTAMP")
      ) AS all_rows
    ) AS compared
    WHERE compared."incoming" <> 0
  ) AS judged
  WHERE (judged."counts" = 1 OR judged."is_last" = 1)
);

DROP TABLE IF EXISTS "temp"."main"."dlproxy_batch_5";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_batch_5" AS (
  SELECT
    seen."id",
    seen."name",
    seen."credit [EUR]",
    seen."since",
    seen."category_id",
    seen."SOURCE_TIMESTAMP",
    seen."CHANGE_DATA_INDICATOR",
    seen."CHECKSUM",
    seen."dlproxy_kind"
  FROM "temp"."main"."dlproxy_seen_4" AS seen
  WHERE NOT (seen."dlproxy_kind" = 3)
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
        FROM "temp"."main"."dlproxy_batch_5" AS batch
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
    FROM "temp"."main"."dlproxy_batch_5" AS batch
    WHERE batch."id" IS NULL LIMIT 1
  ) AS offending
) AS dlproxy_rows;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_marks_6";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_marks_6" AS (
  SELECT
    next_marks."id",
    next_marks."SOURCE_TIMESTAMP" AS "dlproxy_moment",
    next_marks."dlproxy_sequence_5191965d",
    next_marks."dlproxy_deleted",
    next_marks."anchor" AS "dlproxy_anchor"
  FROM (
    SELECT
      seen."id",
      seen."SOURCE_TIMESTAMP",
      seen."dlproxy_sequence_5191965d",
      seen."dlproxy_deleted",
      seen."SOURCE_TIMESTAMP" AS "anchor"
    FROM "temp"."main"."dlproxy_seen_4" AS seen
    WHERE seen."dlproxy_last" = 1 AND NOT (seen."dlproxy_kind" = 3)
    UNION ALL
    SELECT
      seen_2."id",
      seen_2."SOURCE_TIMESTAMP",
      seen_2."dlproxy_sequence_5191965d",
      seen_2."dlproxy_deleted",
      anchors."anchor"
    FROM "temp"."main"."dlproxy_seen_4" AS seen_2
    LEFT JOIN (
      SELECT seen_3."id", MAX(earlier."SOURCE_TIMESTAMP") AS "anchor"
      FROM "temp"."main"."dlproxy_seen_4" AS seen_3
      JOIN (
        SELECT psa."id", psa."SOURCE_TIMESTAMP"
        FROM "psa"."customer" AS psa
        UNION ALL
        SELECT seen_4."id", seen_4."SOURCE_TIMESTAMP"
        FROM "temp"."main"."dlproxy_seen_4" AS seen_4
        WHERE NOT (seen_4."dlproxy_kind" = 3)
      ) AS earlier ON earlier."id" = seen_3."id" AND earlier."SOURCE_TIMESTAMP" <= seen_3."SOURCE_TIMESTAMP"
      WHERE seen_3."dlproxy_last" = 1 AND seen_3."dlproxy_kind" = 3
      GROUP BY seen_3."id"
    ) AS anchors ON anchors."id" = seen_2."id"
    WHERE seen_2."dlproxy_last" = 1 AND seen_2."dlproxy_kind" = 3
  ) AS next_marks
  WHERE NOT EXISTS (
      SELECT 1 AS one
      FROM "dlproxy"."feed_customer_a8521476_2020" AS journal
      WHERE CASE WHEN journal."dlproxy_removed_by" IS NULL THEN 1 ELSE 0 END <> 0
        AND journal."id" = next_marks."id"
        AND CASE
          WHEN next_marks."SOURCE_TIMESTAMP" IS DISTINCT FROM journal."dlproxy_moment"
            OR next_marks."dlproxy_sequence_5191965d" IS DISTINCT FROM journal."dlproxy_sequence_5191965d"
            OR next_marks."dlproxy_deleted" IS DISTINCT FROM journal."dlproxy_deleted"
            OR next_marks."anchor" IS DISTINCT FROM journal."dlproxy_anchor" THEN 1
          ELSE 0
        END = 0
    )
);

DROP TABLE IF EXISTS "temp"."main"."dlproxy_stamped_7";

CREATE TEMPORARY TABLE "temp"."main"."dlproxy_stamped_7" AS (
  SELECT journal."dlproxy_added_by", journal."dlproxy_batch", journal."dlproxy_number"
  FROM "dlproxy"."feed_customer_a8521476_2020" AS journal
  WHERE CASE WHEN journal."dlproxy_removed_by" IS NULL THEN 1 ELSE 0 END <> 0
    AND EXISTS (
      SELECT 1 AS one
      FROM "temp"."main"."dlproxy_marks_6" AS marks
      WHERE marks."id" = journal."id"
    )
);

UPDATE "dlproxy"."feed_customer_a8521476_2020" SET "dlproxy_removed_by" = dlproxy_rows."dlproxy_removed_by"
FROM (
  SELECT
    stamped."dlproxy_added_by" AS "dlproxy_key_0",
    stamped."dlproxy_batch" AS "dlproxy_key_1",
    stamped."dlproxy_number" AS "dlproxy_key_2",
    run_id."load_id" AS "dlproxy_removed_by"
  FROM "temp"."main"."dlproxy_stamped_7" AS stamped
  JOIN (
    SELECT MAX(run."load_id") AS "load_id"
    FROM "temp"."main"."dlproxy_run_1" AS run
  ) AS run_id ON 1 = 1
) AS dlproxy_rows
WHERE "feed_customer_a8521476_2020"."dlproxy_added_by" = dlproxy_rows."dlproxy_key_0" AND "feed_customer_a8521476_2020"."dlproxy_batch" = dlproxy_rows."dlproxy_key_1" AND "feed_customer_a8521476_2020"."dlproxy_number" = dlproxy_rows."dlproxy_key_2";

INSERT INTO "dlproxy"."feed_customer_a8521476_2020" ("id", "dlproxy_moment", "dlproxy_sequence_5191965d", "dlproxy_deleted", "dlproxy_anchor", "dlproxy_added_by", "dlproxy_batch", "dlproxy_number")
SELECT "id", "dlproxy_moment", "dlproxy_sequence_5191965d", "dlproxy_deleted", "dlproxy_anchor", "dlproxy_added_by", "dlproxy_batch", "dlproxy_number" FROM (
  SELECT
    marks."id",
    marks."dlproxy_moment",
    marks."dlproxy_sequence_5191965d",
    marks."dlproxy_deleted",
    marks."dlproxy_anchor",
    run_id."load_id" AS "dlproxy_added_by",
    1 AS "dlproxy_batch",
    ROW_NUMBER() OVER (ORDER BY run_id."load_id") AS "dlproxy_number"
  FROM "temp"."main"."dlproxy_marks_6" AS marks
  JOIN (
    SELECT MAX(run."load_id") AS "load_id"
    FROM "temp"."main"."dlproxy_run_1" AS run
  ) AS run_id ON 1 = 1
) AS dlproxy_rows;

DELETE FROM "dlproxy"."feed_customer_a8521476_2020" WHERE EXISTS (SELECT 1 FROM (
  SELECT journal."dlproxy_removed_by" AS "dlproxy_key_0"
  FROM "dlproxy"."feed_customer_a8521476_2020" AS journal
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
) AS dlproxy_rows WHERE "feed_customer_a8521476_2020"."dlproxy_removed_by" = dlproxy_rows."dlproxy_key_0");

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
  FROM "temp"."main"."dlproxy_batch_5" AS batch
  JOIN "temp"."main"."dlproxy_clock_2" AS clock ON 1 = 1
) AS dlproxy_rows;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT batch."dlproxy_kind" AS "kind"
  FROM "temp"."main"."dlproxy_batch_5" AS batch
) AS kinds;

INSERT INTO "dlproxy"."load_log" ("object", "procedure", "status", "login", "table_name", "load_id", "started_at", "inscription_timestamp", "newest_inscription", "inscribed_rows", "ended_at", "new_rows", "changed_rows", "deleted_rows")
SELECT "object", "procedure", "status", "login", "table_name", "load_id", "started_at", "inscription_timestamp", "newest_inscription", "inscribed_rows", started_at + to_milliseconds(0), ?, ?, ? FROM (
  SELECT
    'feed' AS "object",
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
      FROM "temp"."main"."dlproxy_batch_5" AS batch
    ) AS step
  ) AS inscribed_count ON 1 = 1
) AS dlproxy_rows;

DROP TABLE IF EXISTS "temp"."main"."dlproxy_run_1";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_clock_2";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_stamped_3";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_seen_4";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_batch_5";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_marks_6";

DROP TABLE IF EXISTS "temp"."main"."dlproxy_stamped_7";
