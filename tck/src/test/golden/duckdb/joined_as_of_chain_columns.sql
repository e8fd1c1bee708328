SELECT id, customer_name FROM (
  SELECT psa."id", step."name" AS "customer_name"
  FROM "psa"."sale" AS psa
  JOIN (
    SELECT psa_2."id", MAX(psa_2."INSCRIPTION_TIMESTAMP") AS "INSCRIPTION_TIMESTAMP"
    FROM "psa"."sale" AS psa_2
    WHERE psa_2."INSCRIPTION_TIMESTAMP" <= CAST(? AS timestamp)
    GROUP BY psa_2."id"
  ) AS newest ON psa."id" = newest."id" AND psa."INSCRIPTION_TIMESTAMP" = newest."INSCRIPTION_TIMESTAMP"
  LEFT JOIN (
    SELECT ranked."name", ranked."id"
    FROM (
      SELECT
        timed."id",
        timed."name",
        timed."CHANGE_DATA_INDICATOR",
        ROW_NUMBER() OVER (PARTITION BY timed."id" ORDER BY timed."INSCRIPTION_TIMESTAMP" DESC) AS "place"
      FROM (
        SELECT
          psa_3."id",
          psa_3."name",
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
  ) AS step ON step."id" = psa."customer_id"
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
