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
      latest."CHECKSUM",
      src_2."id",
      src_2."name",
      src_2."credit [EUR]",
      src_2."since",
      src_2."category_id",
      latest."id" AS "id_2",
      latest."name" AS "name_2",
      latest."credit [EUR]" AS "credit [EUR]_2",
      latest."since" AS "since_2",
      latest."category_id" AS "category_id_2",
      CAST('C' AS VARCHAR) AS "CHANGE_DATA_INDICATOR",
      unhex(md5(unhex(array_to_string([CASE WHEN c < 65536 THEN printf('%04x', ((c & 255) << 8) | (c >> 8)) ELSE printf('%04x', (((55232 + (c >> 10)) & 255) << 8) | ((55232 + (c >> 10)) >> 8)) || printf('%04x', (((56320 + (c & 1023)) & 255) << 8) | ((56320 + (c & 1023)) >> 8)) END FOR c IN [unicode(letter) FOR letter IN string_split(COALESCE(RTRIM(left(CAST(src_2."id" AS text), 100)), 'N/A')
        || '#~!'
        || COALESCE(RTRIM(left(src_2."name" COLLATE "binary", 100)), 'N/A')
        || '#~!'
        || COALESCE(RTRIM(left(CAST(src_2."credit [EUR]" AS text), 100)), 'N/A')
        || '#~!'
        || COALESCE(RTRIM(left(CAST(src_2."since" AS text), 100)), 'N/A')
        || '#~!'
        || COALESCE(RTRIM(left(CAST(src_2."category_id" AS text), 100)), 'N/A')
        || '#~!', '')]], '')))) AS "CHECKSUM_2",
      CAST('D' AS VARCHAR) AS "CHANGE_DATA_INDICATOR_2"
    FROM (
      SELECT src."id", src."name", src."credit [EUR]", src."since", src."category_id", 1 AS "present"
      FROM "src"."keyed" AS src
    ) AS src_2
    FULL JOIN (
      SELECT psa."id", psa."name", psa."credit [EUR]", psa."since", psa."category_id", psa."CHECKSUM"
      FROM "psa"."customer" AS psa
      JOIN (
        SELECT psa_2."id", MAX(psa_2."INSCRIPTION_TIMESTAMP") AS "INSCRIPTION_TIMESTAMP"
        FROM "psa"."customer" AS psa_2
        GROUP BY psa_2."id"
      ) AS newest ON psa."id" = newest."id" AND psa."INSCRIPTION_TIMESTAMP" = newest."INSCRIPTION_TIMESTAMP"
      WHERE CASE
          WHEN psa."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U', 'Insert')
            OR psa."CHANGE_DATA_INDICATOR" IN ('Update', 'Change')
            OR psa."CHANGE_DATA_INDICATOR" IS NULL THEN 0
          WHEN psa."CHANGE_DATA_INDICATOR" = 'D' THEN 1
          ELSE error('dlproxy: psa.customer has the unknown indicator '
            || psa."CHANGE_DATA_INDICATOR"
            || '. Set `indicators:` in the catalog. Error code 72003.')
        END <> 1
    ) AS latest ON latest."id" = src_2."id"
    WHERE (src_2."present" IS NULL
        OR latest."id" IS NULL
        OR (src_2."name" COLLATE "binary") IS DISTINCT FROM (latest."name" COLLATE "binary")
        OR src_2."credit [EUR]" IS DISTINCT FROM latest."credit [EUR]"
        OR src_2."since" IS DISTINCT FROM latest."since"
        OR src_2."category_id" IS DISTINCT FROM latest."category_id")
  ) AS described
) AS "LDA_DELTA"
