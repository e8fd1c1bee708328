SELECT * FROM (
  SELECT
    CASE WHEN described."present" IS NULL THEN described."id_2" ELSE described."id" END AS "id",
    CASE WHEN described."present" IS NULL THEN described."name_2" ELSE described."name" END AS "name",
    CASE
      WHEN described."present" IS NULL THEN described."credit [EUR]_2"
      ELSE described."credit [EUR]"
    END AS "credit [EUR]",
    CASE WHEN described."present" IS NULL THEN described."since_2" ELSE described."since" END AS "since",
    CASE
      WHEN described."present" IS NULL THEN described."category_id_2"
      ELSE described."category_id"
    END AS "category_id",
    CASE
      WHEN described."present" IS NULL THEN described."CHANGE_DATA_INDICATOR_2"
      ELSE described."CHANGE_DATA_INDICATOR"
    END AS "CHANGE_DATA_INDICATOR",
    CASE WHEN described."present" IS NULL THEN described."CHECKSUM" ELSE described."CHECKSUM_2" END AS "CHECKSUM"
  FROM (
    SELECT
      src_2."present",
      latest_2."CHECKSUM",
      src_2."id",
      src_2."name",
      src_2."credit [EUR]",
      src_2."since",
      src_2."category_id",
      latest_2."id" AS "id_2",
      latest_2."name" AS "name_2",
      latest_2."credit [EUR]" AS "credit [EUR]_2",
      latest_2."since" AS "since_2",
      latest_2."category_id" AS "category_id_2",
      CAST('C' AS character(1)) AS "CHANGE_DATA_INDICATOR",
      decode(md5(COALESCE(CAST(length(CAST(src_2."id" AS text)) AS text) || ':' || CAST(src_2."id" AS text), '-')
        || COALESCE(CAST(length(src_2."name" COLLATE "C") AS text) || ':' || (src_2."name" COLLATE "C"), '-')
        || COALESCE(CAST(length(CAST(src_2."credit [EUR]" AS text)) AS text)
          || ':'
          || CAST(src_2."credit [EUR]" AS text), '-')
        || COALESCE(CAST(length(translate(CAST(to_json(src_2."since") AS text), 'T"', ' ')) AS text)
          || ':'
          || translate(CAST(to_json(src_2."since") AS text), 'T"', ' '), '-')
        || COALESCE(CAST(length(CAST(src_2."category_id" AS text)) AS text) || ':' || CAST(src_2."category_id" AS text), '-')), 'hex') AS "CHECKSUM_2",
      CAST('D' AS character(1)) AS "CHANGE_DATA_INDICATOR_2"
    FROM (
      SELECT src."id", src."name", src."credit [EUR]", src."since", src."category_id", 1 AS "present"
      FROM "src"."keyed" AS src
    ) AS src_2
    FULL JOIN (
      SELECT
        latest."id",
        latest."name",
        latest."credit [EUR]",
        latest."since",
        latest."category_id",
        latest."CHECKSUM"
      FROM (
        SELECT DISTINCT ON (psa."id")
          psa."id",
          psa."name",
          psa."credit [EUR]",
          psa."since",
          psa."category_id",
          psa."CHANGE_DATA_INDICATOR",
          psa."CHECKSUM"
        FROM "psa"."heap" AS psa
        ORDER BY psa."id" DESC, psa."INSCRIPTION_TIMESTAMP" DESC
      ) AS latest
      WHERE CASE
          WHEN latest."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR latest."CHANGE_DATA_INDICATOR" IS NULL THEN 0
          WHEN latest."CHANGE_DATA_INDICATOR" = 'D' THEN 1
          ELSE CAST('dlproxy: psa.heap has the unknown indicator '
            || latest."CHANGE_DATA_INDICATOR"
            || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
        END <> 1
    ) AS latest_2 ON latest_2."id" = src_2."id"
    WHERE (src_2."present" IS NULL
        OR latest_2."id" IS NULL
        OR (src_2."name" COLLATE "C") IS DISTINCT FROM (latest_2."name" COLLATE "C")
        OR src_2."credit [EUR]" IS DISTINCT FROM latest_2."credit [EUR]"
        OR src_2."since" IS DISTINCT FROM latest_2."since"
        OR src_2."category_id" IS DISTINCT FROM latest_2."category_id")
  ) AS described
) AS "lda_delta"
