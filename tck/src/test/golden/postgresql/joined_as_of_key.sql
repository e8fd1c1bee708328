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
            WHEN psa."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR psa."CHANGE_DATA_INDICATOR" IS NULL THEN 0
            WHEN psa."CHANGE_DATA_INDICATOR" = 'D' THEN 1
            ELSE CAST('dlproxy: psa.customer has the unknown indicator '
              || psa."CHANGE_DATA_INDICATOR"
              || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
          END = 1 THEN COALESCE(psa."SOURCE_TIMESTAMP", psa."INSCRIPTION_TIMESTAMP")
          ELSE COALESCE(psa."since", CASE
            WHEN LEAD(1) OVER (PARTITION BY psa."id" ORDER BY psa."INSCRIPTION_TIMESTAMP" DESC) IS NULL THEN CAST('0001-01-01 00:00:00' AS timestamp)
            ELSE COALESCE(psa."SOURCE_TIMESTAMP", psa."INSCRIPTION_TIMESTAMP")
          END)
        END AS "starts"
      FROM "psa"."customer" AS psa
      WHERE psa."id" = ?
    ) AS timed
    WHERE timed."starts" <= (SELECT CAST(? AS timestamp))
  ) AS ranked
  LEFT JOIN (
    SELECT latest."name", latest."id"
    FROM (
      SELECT DISTINCT ON (psa_2."id") psa_2."name", psa_2."CHANGE_DATA_INDICATOR", psa_2."id"
      FROM "psa"."category" AS psa_2
      JOIN (
        SELECT psa_3."category_id" AS "key"
        FROM "psa"."customer" AS psa_3
        WHERE psa_3."id" = ?
        GROUP BY psa_3."category_id"
      ) AS referred ON psa_2."id" = referred."key"
      WHERE psa_2."INSCRIPTION_TIMESTAMP" <= (SELECT CAST(? AS timestamp))
      ORDER BY psa_2."id" DESC, psa_2."INSCRIPTION_TIMESTAMP" DESC
    ) AS latest
    WHERE CASE
        WHEN latest."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR latest."CHANGE_DATA_INDICATOR" IS NULL THEN 0
        WHEN latest."CHANGE_DATA_INDICATOR" = 'D' THEN 1
        ELSE CAST('dlproxy: psa.category has the unknown indicator '
          || latest."CHANGE_DATA_INDICATOR"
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
) AS "psa_joined_as_of"  WHERE id = ?
