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
      CAST('C' AS VARCHAR) AS "CHANGE_DATA_INDICATOR",
      unhex(md5(concat(length(CAST(copies."id_2" AS text)), CASE WHEN copies."id_2" IS NULL THEN '-' ELSE ':' END, CAST(copies."id_2" AS text), length(copies."name" COLLATE "binary"), CASE WHEN copies."name" IS NULL THEN '-' ELSE ':' END, copies."name" COLLATE "binary", length(CAST(copies."credit [EUR]" AS text)), CASE WHEN copies."credit [EUR]" IS NULL THEN '-' ELSE ':' END, CAST(copies."credit [EUR]" AS text), length(CAST(copies."since" AS text)), CASE WHEN copies."since" IS NULL THEN '-' ELSE ':' END, CAST(copies."since" AS text), length(CAST(copies."category_id" AS text)), CASE WHEN copies."category_id" IS NULL THEN '-' ELSE ':' END, CAST(copies."category_id" AS text)))) AS "CHECKSUM"
    FROM (
      SELECT
        changed_keys."id",
        step."id" AS "id_2",
        step."name",
        step."credit [EUR]",
        step."since",
        step."category_id",
        ROW_NUMBER() OVER (PARTITION BY changed_keys."id" ORDER BY changed_keys."id") AS "copy",
        LAG(step."name" COLLATE "binary") OVER (PARTITION BY changed_keys."id" ORDER BY changed_keys."id") AS "previous_name",
        LAG(step."credit [EUR]") OVER (PARTITION BY changed_keys."id" ORDER BY changed_keys."id") AS "previous_credit [EUR]",
        LAG(step."since") OVER (PARTITION BY changed_keys."id" ORDER BY changed_keys."id") AS "previous_since",
        LAG(step."category_id") OVER (PARTITION BY changed_keys."id" ORDER BY changed_keys."id") AS "previous_category_id"
      FROM (
        SELECT changed."id"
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
                  ELSE error('dlproxy: psa.customer has the unknown indicator '
                    || latest."CHANGE_DATA_INDICATOR"
                    || '. Set `indicators:` in the catalog. Error code 72003.')
                END = 1 THEN 1
              ELSE 0
            END AS "is_new"
          FROM "150_Staging"."src"."customer" AS src
          LEFT JOIN (
            SELECT
              psa."id",
              psa."name",
              psa."credit [EUR]",
              psa."since",
              psa."category_id",
              psa."CHANGE_DATA_INDICATOR"
            FROM "psa"."customer" AS psa
            JOIN (
              SELECT psa_2."id", MAX(psa_2."INSCRIPTION_TIMESTAMP") AS "INSCRIPTION_TIMESTAMP"
              FROM "psa"."customer" AS psa_2
              WHERE psa_2."id" = ?
              GROUP BY psa_2."id"
            ) AS newest ON psa."id" = newest."id" AND psa."INSCRIPTION_TIMESTAMP" = newest."INSCRIPTION_TIMESTAMP"
            WHERE psa."id" = ?
          ) AS latest ON latest."id" = src."id"
          WHERE src."id" = ?
            AND 0 < CASE
              WHEN latest."id" IS NULL
                OR CASE
                  WHEN latest."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
                    OR latest."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
                    OR latest."CHANGE_DATA_INDICATOR" IS NULL THEN 0
                  WHEN latest."CHANGE_DATA_INDICATOR" = 'D' THEN 1
                  ELSE error('dlproxy: psa.customer has the unknown indicator '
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
      LEFT JOIN (
        SELECT src_2."id", src_2."name", src_2."credit [EUR]", src_2."since", src_2."category_id"
        FROM "150_Staging"."src"."customer" AS src_2
        WHERE src_2."id" = ?
      ) AS step ON step."id" = changed_keys."id"
    ) AS copies
    WHERE (copies."copy" + CASE
        WHEN 1 < copies."copy"
          AND ((copies."name" COLLATE "binary") IS DISTINCT FROM copies."previous_name"
            OR copies."credit [EUR]" IS DISTINCT FROM copies."previous_credit [EUR]"
            OR copies."since" IS DISTINCT FROM copies."previous_since"
            OR copies."category_id" IS DISTINCT FROM copies."previous_category_id") THEN error('dlproxy: 150_Staging.src.customer has different rows for the key (id='
          || COALESCE(CAST(copies."id" AS text), 'NULL')
          || '). Remove all but one, or list the columns that tell them apart in `key:`. Error code 72002.')
        ELSE 0
      END) <= 1
    UNION ALL
    SELECT
      psa_3."id",
      psa_3."name",
      psa_3."credit [EUR]",
      psa_3."since",
      psa_3."category_id",
      CAST('D' AS VARCHAR) AS "CHANGE_DATA_INDICATOR",
      psa_3."CHECKSUM"
    FROM "psa"."customer" AS psa_3
    JOIN (
      SELECT newest_2."id", newest_2."INSCRIPTION_TIMESTAMP"
      FROM (
        SELECT psa_4."id", MAX(psa_4."INSCRIPTION_TIMESTAMP") AS "INSCRIPTION_TIMESTAMP"
        FROM "psa"."customer" AS psa_4
        WHERE psa_4."id" = ?
        GROUP BY psa_4."id"
      ) AS newest_2
      WHERE NOT EXISTS (
          SELECT 1 AS one
          FROM "150_Staging"."src"."customer" AS src_3
          WHERE src_3."id" = ? AND src_3."id" = newest_2."id"
        )
    ) AS newest_3 ON psa_3."id" = newest_3."id" AND psa_3."INSCRIPTION_TIMESTAMP" = newest_3."INSCRIPTION_TIMESTAMP"
    WHERE psa_3."id" = ?
      AND CASE
        WHEN psa_3."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
          OR psa_3."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
          OR psa_3."CHANGE_DATA_INDICATOR" IS NULL THEN 0
        WHEN psa_3."CHANGE_DATA_INDICATOR" = 'D' THEN 1
        ELSE error('dlproxy: psa.customer has the unknown indicator '
          || psa_3."CHANGE_DATA_INDICATOR"
          || '. Set `indicators:` in the catalog. Error code 72003.')
      END <> 1
  ) AS delta
) AS "LDA_DELTA"  WHERE id = ?
