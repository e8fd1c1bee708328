SELECT id FROM (
  SELECT compared."id"
  FROM (
    SELECT
      all_rows."id",
      all_rows."name",
      all_rows."credit [EUR]",
      all_rows."since",
      all_rows."category_id",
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
) AS "LDA_CONDENSED"
