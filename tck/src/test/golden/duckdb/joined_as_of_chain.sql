SELECT * FROM (
  SELECT
    psa."id",
    psa."customer_id",
    referenced_2."name" AS "customer_name",
    referenced_2."credit [EUR]" AS "customer_credit [EUR]",
    referenced_2."category_id" AS "customer_category_id",
    referenced_2."name_2" AS "category_name"
  FROM "psa"."sale" AS psa
  JOIN (
    SELECT psa_2."id", MAX(psa_2."INSCRIPTION_TIMESTAMP") AS "INSCRIPTION_TIMESTAMP"
    FROM "psa"."sale" AS psa_2
    WHERE psa_2."INSCRIPTION_TIMESTAMP" <= CAST(? AS timestamp)
    GROUP BY psa_2."id"
  ) AS newest ON psa."id" = newest."id" AND psa."INSCRIPTION_TIMESTAMP" = newest."INSCRIPTION_TIMESTAMP"
  LEFT JOIN (
    SELECT
      ranked."name",
      ranked."credit [EUR]",
      ranked."category_id",
      ranked."id",
      referenced."name" AS "name_2"
    FROM (
      SELECT
        timed."id",
        timed."name",
        timed."credit [EUR]",
        timed."category_id",
        timed."CHANGE_DATA_INDICATOR",
        ROW_NUMBER() OVER (PARTITION BY timed."id" ORDER BY timed."INSCRIPTION_TIMESTAMP" DESC) AS "place"
      FROM (
        SELECT
          psa_3."id",
          psa_3."name",
          psa_3."credit [EUR]",
          psa_3."category_id",
          psa_3."INSCRIPTION_TIMESTAMP",
          psa_3."CHANGE_DATA_INDICATOR",
          CASE
            WHEN CASE
              WHEN psa_3."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
                OR psa_3."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
                OR psa_3."CHANGE_DATA_INDICATOR" IS NULL THEN 0
              WHEN psa_3."CHANGE_DATA_INDICATOR" = 'D' THEN 1
              ELSE error('dlproxy: psa.customer has the unknown indicator '
                || psa_3."CHANGE_DATA_INDICATOR"
                || '. Set `indicators:` in the catalog. Error code 72003.')
            END = 1 THEN COALESCE(psa_3."SOURCE_TIMESTAMP", psa_3."INSCRIPTION_TIMESTAMP")
            ELSE COALESCE(CAST(psa_3."since" AS timestamp), CASE
              WHEN LEAD(1) OVER (PARTITION BY psa_3."id" ORDER BY psa_3."INSCRIPTION_TIMESTAMP" DESC) IS NULL THEN CAST('0001-01-01 00:00:00' AS TIMESTAMP)
              ELSE COALESCE(psa_3."SOURCE_TIMESTAMP", psa_3."INSCRIPTION_TIMESTAMP")
            END)
          END AS "starts"
        FROM "psa"."customer" AS psa_3
      ) AS timed
      WHERE timed."starts" <= CAST(? AS timestamp)
    ) AS ranked
    LEFT JOIN (
      SELECT ranked_2."name", ranked_2."id"
      FROM (
        SELECT
          psa_4."id",
          psa_4."name",
          psa_4."CHANGE_DATA_INDICATOR",
          ROW_NUMBER() OVER (PARTITION BY psa_4."id" ORDER BY psa_4."INSCRIPTION_TIMESTAMP" DESC) AS "place"
        FROM "psa"."category" AS psa_4
        JOIN (
          SELECT psa_5."id", MAX(psa_5."INSCRIPTION_TIMESTAMP") AS "INSCRIPTION_TIMESTAMP"
          FROM "psa"."category" AS psa_5
          WHERE psa_5."INSCRIPTION_TIMESTAMP" <= CAST(? AS timestamp)
          GROUP BY psa_5."id"
        ) AS newest_2 ON psa_4."id" = newest_2."id" AND psa_4."INSCRIPTION_TIMESTAMP" = newest_2."INSCRIPTION_TIMESTAMP"
        WHERE psa_4."INSCRIPTION_TIMESTAMP" <= CAST(? AS timestamp)
      ) AS ranked_2
      WHERE ranked_2."place" <= 1
        AND CASE
          WHEN ranked_2."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
            OR ranked_2."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
            OR ranked_2."CHANGE_DATA_INDICATOR" IS NULL THEN 0
          WHEN ranked_2."CHANGE_DATA_INDICATOR" = 'D' THEN 1
          ELSE error('dlproxy: psa.category has the unknown indicator '
            || ranked_2."CHANGE_DATA_INDICATOR"
            || '. Set `indicators:` in the catalog. Error code 72003.')
        END <> 1
    ) AS referenced ON referenced."id" = ranked."category_id"
    WHERE ranked."place" <= 1
      AND CASE
        WHEN ranked."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
          OR ranked."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
          OR ranked."CHANGE_DATA_INDICATOR" IS NULL THEN 0
        WHEN ranked."CHANGE_DATA_INDICATOR" = 'D' THEN 1
        ELSE error('dlproxy: psa.customer has the unknown indicator '
          || ranked."CHANGE_DATA_INDICATOR"
          || '. Set `indicators:` in the catalog. Error code 72003.')
      END <> 1
  ) AS referenced_2 ON referenced_2."id" = psa."customer_id"
  WHERE CASE
      WHEN psa."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
        OR psa."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
        OR psa."CHANGE_DATA_INDICATOR" IS NULL THEN 0
      WHEN psa."CHANGE_DATA_INDICATOR" = 'D' THEN 1
      ELSE error('dlproxy: psa.sale has the unknown indicator '
        || psa."CHANGE_DATA_INDICATOR"
        || '. Set `indicators:` in the catalog. Error code 72003.')
    END <> 1
) AS "PSA_JOINED_AS_OF"
