SELECT * FROM (
  SELECT
    delta."id",
    delta."name",
    delta."credit [EUR]",
    delta."since",
    delta."category_id",
    delta."CHANGE_DATA_INDICATOR",
    delta."CHECKSUM"
  FROM (
    SELECT
      copies."id_2" AS "id",
      copies."name",
      copies."credit [EUR]",
      copies."since",
      copies."category_id",
      CAST('C' AS character(1)) AS "CHANGE_DATA_INDICATOR",
      decode(md5(COALESCE(CAST(length(CAST(copies."id_2" AS text)) AS text) || ':' || CAST(copies."id_2" AS text), '-')
        || COALESCE(CAST(length(copies."name" COLLATE "C") AS text) || ':' || (copies."name" COLLATE "C"), '-')
        || COALESCE(CAST(length(CAST(copies."credit [EUR]" AS text)) AS text)
          || ':'
          || CAST(copies."credit [EUR]" AS text), '-')
        || COALESCE(CAST(length(translate(CAST(to_json(copies."since") AS text), 'T"', ' ')) AS text)
          || ':'
          || translate(CAST(to_json(copies."since") AS text), 'T"', ' '), '-')
        || COALESCE(CAST(length(CAST(copies."category_id" AS text)) AS text)
          || ':'
          || CAST(copies."category_id" AS text), '-')), 'hex') AS "CHECKSUM"
    FROM (
      SELECT
        changed_keys."id",
        src_2."id" AS "id_2",
        src_2."name",
        src_2."credit [EUR]",
        src_2."since",
        src_2."category_id",
        ROW_NUMBER() OVER (PARTITION BY changed_keys."id" ORDER BY changed_keys."id") AS "copy",
        LAG(ROW(src_2."name" COLLATE "C", src_2."credit [EUR]", src_2."since", src_2."category_id")) OVER (PARTITION BY changed_keys."id" ORDER BY changed_keys."id") AS "previous_row"
      FROM (
        SELECT changed."id"
        FROM (
          SELECT
            src."id",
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
            END AS "is_new"
          FROM "150_Staging"."src"."customer" AS src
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
        ) AS changed
        GROUP BY changed."id"
      ) AS changed_keys
      LEFT JOIN "150_Staging"."src"."customer" AS src_2 ON src_2."id" = changed_keys."id"
    ) AS copies
    WHERE (copies."copy" + CAST(CASE
        WHEN 1 < copies."copy"
          AND ROW(copies."name" COLLATE "C", copies."credit [EUR]", copies."since", copies."category_id") IS DISTINCT FROM copies."previous_row" THEN 'dlproxy: 150_Staging.src.customer has different rows for the key (id='
          || COALESCE(CAST(copies."id" AS text), 'NULL')
          || '). Remove all but one, or list the columns that tell them apart in `key:`. Error code 72002.'
        ELSE '0'
      END AS int)) <= 1
    UNION ALL
    SELECT
      latest_2."id",
      latest_2."name",
      latest_2."credit [EUR]",
      latest_2."since",
      latest_2."category_id",
      CAST('D' AS character(1)) AS "CHANGE_DATA_INDICATOR",
      latest_2."CHECKSUM"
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
        FROM "150_Staging"."src"."customer" AS src_3
        WHERE src_3."id" = keys."id"
      )
      AND CASE
        WHEN latest_2."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR latest_2."CHANGE_DATA_INDICATOR" IS NULL THEN 0
        WHEN latest_2."CHANGE_DATA_INDICATOR" = 'D' THEN 1
        ELSE CAST('dlproxy: psa.customer has the unknown indicator '
          || latest_2."CHANGE_DATA_INDICATOR"
          || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
      END <> 1
  ) AS delta
) AS "lda_delta"  WHERE CHANGE_DATA_INDICATOR = 'C'
