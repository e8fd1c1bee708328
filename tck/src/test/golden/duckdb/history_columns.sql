SELECT id, TIMELINE_FROM FROM (
  SELECT spans."id", spans."starts" AS "TIMELINE_FROM"
  FROM (
    SELECT
      timed."id",
      timed."starts",
      MIN(timed."starts") OVER (PARTITION BY timed."id" ORDER BY timed."INSCRIPTION_TIMESTAMP" DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "ends"
    FROM (
      SELECT
        psa."id",
        psa."INSCRIPTION_TIMESTAMP",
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
  ) AS spans
  WHERE (spans."ends" IS NULL OR spans."starts" < spans."ends")
) AS "PSA_HISTORY"
