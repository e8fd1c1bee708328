SELECT * FROM (
  SELECT
    ranked."id",
    ranked."name",
    ranked."credit [EUR]",
    ranked."since",
    ranked."category_id",
    referenced."name" AS "category_name"
  FROM (
    SELECT
      timed."id",
      timed."name",
      timed."credit [EUR]",
      timed."since",
      timed."category_id",
      timed."CHANGE_DATA_INDICATOR",
      ROW_NUMBER() OVER (PARTITION BY timed."id" ORDER BY timed."INSCRIPTION_TIMESTAMP" DESC) AS "place"
    FROM (
      SELECT
        psa."id",
        psa."name",
        psa."credit [EUR]",
        psa."since",
        psa."category_id",
        psa."INSCRIPTION_TIMESTAMP",
        psa."CHANGE_DATA_INDICATOR",
        CASE
          WHEN CASE
            WHEN psa."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
              OR psa."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
              OR psa."CHANGE_DATA_INDICATOR" IS NULL THEN 0
            WHEN psa."CHANGE_DATA_INDICATOR" = 'D' THEN 1
            ELSE error('dlproxy: psa.customer has the unknown indicator '
              || psa."CHANGE_DATA_INDICATOR"
              || '. Set `indicators:` in the catalog. Error code 72003.')
          END = 1 THEN COALESCE(psa."SOURCE_TIMESTAMP", psa."INSCRIPTION_TIMESTAMP")
          ELSE COALESCE(CAST(psa."since" AS timestamp), CASE
            WHEN LEAD(1) OVER (PARTITION BY psa."id" ORDER BY psa."INSCRIPTION_TIMESTAMP" DESC) IS NULL THEN CAST('0001-01-01 00:00:00' AS TIMESTAMP)
            ELSE COALESCE(psa."SOURCE_TIMESTAMP", psa."INSCRIPTION_TIMESTAMP")
          END)
        END AS "starts"
      FROM "psa"."customer" AS psa
    ) AS timed
    WHERE timed."starts" <= CAST(? AS timestamp)
  ) AS ranked
  LEFT JOIN (
    SELECT ranked_2."name", ranked_2."id"
    FROM (
      SELECT
        psa_2."id",
        psa_2."name",
        psa_2."CHANGE_DATA_INDICATOR",
        ROW_NUMBER() OVER (PARTITION BY psa_2."id" ORDER BY psa_2."INSCRIPTION_TIMESTAMP" DESC) AS "place"
      FROM "psa"."category" AS psa_2
      JOIN (
        SELECT psa_3."id", MAX(psa_3."INSCRIPTION_TIMESTAMP") AS "INSCRIPTION_TIMESTAMP"
        FROM "psa"."category" AS psa_3
        WHERE psa_3."INSCRIPTION_TIMESTAMP" <= CAST(? AS timestamp)
        GROUP BY psa_3."id"
      ) AS newest ON psa_2."id" = newest."id" AND psa_2."INSCRIPTION_TIMESTAMP" = newest."INSCRIPTION_TIMESTAMP"
      WHERE psa_2."INSCRIPTION_TIMESTAMP" <= CAST(? AS timestamp)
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
) AS "PSA_JOINED_AS_OF"
