SELECT * FROM (
  SELECT
    latest."id",
    latest."customer_id",
    referenced_2."name" AS "customer_name",
    referenced_2."credit [EUR]" AS "customer_credit [EUR]",
    referenced_2."category_id" AS "customer_category_id",
    referenced_2."name_2" AS "category_name"
  FROM (
    SELECT psa."id"
    FROM "psa"."sale" AS psa
    GROUP BY psa."id"
    ORDER BY psa."id"
  ) AS keys
  CROSS JOIN LATERAL (
    SELECT psa_2."id", psa_2."customer_id", psa_2."CHANGE_DATA_INDICATOR"
    FROM "psa"."sale" AS psa_2
    WHERE psa_2."id" = keys."id" AND psa_2."INSCRIPTION_TIMESTAMP" <= (SELECT CAST(? AS timestamp))
    ORDER BY psa_2."INSCRIPTION_TIMESTAMP" DESC LIMIT 1
  ) AS latest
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
              WHEN psa_3."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR psa_3."CHANGE_DATA_INDICATOR" IS NULL THEN 0
              WHEN psa_3."CHANGE_DATA_INDICATOR" = 'D' THEN 1
              ELSE CAST('dlproxy: psa.customer has the unknown indicator '
                || psa_3."CHANGE_DATA_INDICATOR"
                || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
            END = 1 THEN COALESCE(psa_3."SOURCE_TIMESTAMP", psa_3."INSCRIPTION_TIMESTAMP")
            ELSE COALESCE(psa_3."since", CASE
              WHEN LEAD(1) OVER (PARTITION BY psa_3."id" ORDER BY psa_3."INSCRIPTION_TIMESTAMP" DESC) IS NULL THEN CAST('0001-01-01 00:00:00' AS timestamp)
              ELSE COALESCE(psa_3."SOURCE_TIMESTAMP", psa_3."INSCRIPTION_TIMESTAMP")
            END)
          END AS "starts"
        FROM "psa"."customer" AS psa_3
      ) AS timed
      WHERE timed."starts" <= (SELECT CAST(? AS timestamp))
    ) AS ranked
    LEFT JOIN (
      SELECT latest_2."name", latest_2."id"
      FROM (
        SELECT DISTINCT ON (psa_4."id") psa_4."name", psa_4."CHANGE_DATA_INDICATOR", psa_4."id"
        FROM "psa"."category" AS psa_4
        WHERE psa_4."INSCRIPTION_TIMESTAMP" <= (SELECT CAST(? AS timestamp))
        ORDER BY psa_4."id" DESC, psa_4."INSCRIPTION_TIMESTAMP" DESC
      ) AS latest_2
      WHERE CASE
          WHEN latest_2."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR latest_2."CHANGE_DATA_INDICATOR" IS NULL THEN 0
          WHEN latest_2."CHANGE_DATA_INDICATOR" = 'D' THEN 1
          ELSE CAST('dlproxy: psa.category has the unknown indicator '
            || latest_2."CHANGE_DATA_INDICATOR"
            || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
        END <> 1
    ) AS referenced ON referenced."id" = ranked."category_id"
      AND CASE WHEN ranked."id" IS NULL THEN 1 ELSE 0 END = 0
      AND CASE WHEN ranked."id" IS NOT NULL THEN 1 ELSE 0 END = 1
    WHERE ranked."place" <= 1
      AND CASE
        WHEN ranked."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR ranked."CHANGE_DATA_INDICATOR" IS NULL THEN 0
        WHEN ranked."CHANGE_DATA_INDICATOR" = 'D' THEN 1
        ELSE CAST('dlproxy: psa.customer has the unknown indicator '
          || ranked."CHANGE_DATA_INDICATOR"
          || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
      END <> 1
  ) AS referenced_2 ON referenced_2."id" = latest."customer_id"
    AND CASE WHEN keys."id" IS NULL THEN 1 ELSE 0 END = 0
    AND CASE WHEN keys."id" IS NOT NULL THEN 1 ELSE 0 END = 1
  WHERE CASE
      WHEN latest."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR latest."CHANGE_DATA_INDICATOR" IS NULL THEN 0
      WHEN latest."CHANGE_DATA_INDICATOR" = 'D' THEN 1
      ELSE CAST('dlproxy: psa.sale has the unknown indicator '
        || latest."CHANGE_DATA_INDICATOR"
        || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
    END <> 1
) AS "psa_joined_as_of"
