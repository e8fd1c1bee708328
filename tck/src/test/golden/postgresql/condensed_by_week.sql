SELECT * FROM (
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
        || CAST(compared."category_id" AS text), '-')), 'hex') AS "CHECKSUM"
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
          ROW_NUMBER() OVER (PARTITION BY ranked."id", ranked."period" ORDER BY ranked."id") AS "copy",
          LAG(ROW(ranked."id", ranked."name" COLLATE "C", ranked."credit [EUR]", ranked."since", ranked."category_id")) OVER (PARTITION BY ranked."id", ranked."period" ORDER BY ranked."id") AS "previous_row",
          LAG(ranked."state") OVER (PARTITION BY ranked."id", ranked."period" ORDER BY ranked."id") AS "previous_state"
        FROM (
          SELECT
            periods."id",
            periods."name",
            periods."credit [EUR]",
            periods."since",
            periods."category_id",
            periods."SOURCE_TIMESTAMP",
            periods."state",
            periods."period",
            RANK() OVER (PARTITION BY periods."id", periods."period" ORDER BY periods."SOURCE_TIMESTAMP" DESC, periods."seq" DESC NULLS LAST) AS "place"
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
              date_trunc('week', changes."changed") AS "period"
            FROM (
              SELECT
                feed."changed",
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
          ) AS periods
          WHERE (periods."period" IS NULL OR periods."period" < date_trunc('week', now() AT TIME ZONE 'UTC'))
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
) AS "lda_condensed"
