SELECT id FROM (
  SELECT delta."id"
  FROM (
    SELECT copies."id_2" AS "id"
    FROM (
      SELECT
        changed_keys."id",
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
              GROUP BY psa_2."id"
            ) AS newest ON psa."id" = newest."id" AND psa."INSCRIPTION_TIMESTAMP" = newest."INSCRIPTION_TIMESTAMP"
          ) AS latest ON latest."id" = src."id"
          WHERE 0 < CASE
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
      LEFT JOIN "150_Staging"."src"."customer" AS src_2 ON src_2."id" = changed_keys."id"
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
    SELECT psa_3."id"
    FROM "psa"."customer" AS psa_3
    JOIN (
      SELECT newest_2."id", newest_2."INSCRIPTION_TIMESTAMP"
      FROM (
        SELECT psa_4."id", MAX(psa_4."INSCRIPTION_TIMESTAMP") AS "INSCRIPTION_TIMESTAMP"
        FROM "psa"."customer" AS psa_4
        GROUP BY psa_4."id"
      ) AS newest_2
      WHERE NOT EXISTS (
          SELECT 1 AS one
          FROM "150_Staging"."src"."customer" AS src_3
          WHERE src_3."id" = newest_2."id"
        )
    ) AS newest_3 ON psa_3."id" = newest_3."id" AND psa_3."INSCRIPTION_TIMESTAMP" = newest_3."INSCRIPTION_TIMESTAMP"
    WHERE CASE
        WHEN psa_3."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
          OR psa_3."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
          OR psa_3."CHANGE_DATA_INDICATOR" IS NULL THEN 0
        WHEN psa_3."CHANGE_DATA_INDICATOR" = 'D' THEN 1
        ELSE error('dlproxy: psa.customer has the unknown indicator '
          || psa_3."CHANGE_DATA_INDICATOR"
          || '. Set `indicators:` in the catalog. Error code 72003.')
      END <> 1
  ) AS delta
) AS "LDA_DELTA"
