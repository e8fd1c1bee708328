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
      src."id",
      src."name",
      src."credit [EUR]",
      src."since",
      src."category_id",
      CAST('C' AS character(1)) AS "CHANGE_DATA_INDICATOR",
      decode(md5(decode((SELECT string_agg(CASE WHEN c < 65536 THEN lpad(to_hex(((c & 255) << 8) | (c >> 8)), 4, '0') ELSE lpad(to_hex((((55232 + (c >> 10)) & 255) << 8) | ((55232 + (c >> 10)) >> 8)), 4, '0') || lpad(to_hex((((56320 + (c & 1023)) & 255) << 8) | ((56320 + (c & 1023)) >> 8)), 4, '0') END, '' ORDER BY n) FROM unnest(string_to_array(COALESCE(RTRIM(left(CAST(src."id" AS text), 100)), 'N/A')
        || '#~!'
        || COALESCE(RTRIM(left(src."name" COLLATE "C", 100)), 'N/A')
        || '#~!'
        || COALESCE(RTRIM(left(CAST(src."credit [EUR]" AS text), 100)), 'N/A')
        || '#~!'
        || COALESCE(RTRIM(left(translate(CAST(to_json(src."since") AS text), 'T"', ' '), 100)), 'N/A')
        || '#~!'
        || COALESCE(RTRIM(left(CAST(src."category_id" AS text), 100)), 'N/A')
        || '#~!', NULL)) WITH ORDINALITY AS letters (letter, n), ascii(letter) AS c), 'hex')), 'hex') AS "CHECKSUM"
    FROM "src"."keyed" AS src
    LEFT JOIN LATERAL (
      SELECT
        psa."id",
        psa."name",
        psa."credit [EUR]",
        psa."since",
        psa."category_id",
        psa."CHANGE_DATA_INDICATOR"
      FROM "psa"."customer" AS psa
      WHERE psa."id" = src."id"
      ORDER BY psa."INSCRIPTION_TIMESTAMP" DESC LIMIT 1
    ) AS latest ON TRUE
    WHERE 0 < CASE
        WHEN latest."id" IS NULL
          OR CASE
            WHEN latest."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR latest."CHANGE_DATA_INDICATOR" IS NULL THEN 0
            WHEN latest."CHANGE_DATA_INDICATOR" = 'D' THEN 1
            ELSE CAST('dlproxy: psa.customer has the unknown indicator '
              || latest."CHANGE_DATA_INDICATOR"
              || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
          END = 1
          OR (src."name" COLLATE "C") IS DISTINCT FROM (latest."name" COLLATE "C")
          OR src."credit [EUR]" IS DISTINCT FROM latest."credit [EUR]"
          OR src."since" IS DISTINCT FROM latest."since"
          OR src."category_id" IS DISTINCT FROM latest."category_id" THEN 1
        ELSE 0
      END
    UNION ALL
    SELECT
      latest_2."id",
      latest_2."name",
      latest_2."credit [EUR]",
      latest_2."since",
      latest_2."category_id",
      CAST('D' AS character(1)) AS "CHANGE_DATA_INDICATOR",
      latest_2."CHECKSUM"
    FROM (
      SELECT psa_2."id"
      FROM "psa"."customer" AS psa_2
      GROUP BY psa_2."id"
      ORDER BY psa_2."id"
    ) AS keys
    CROSS JOIN LATERAL (
      SELECT
        psa_3."id",
        psa_3."name",
        psa_3."credit [EUR]",
        psa_3."since",
        psa_3."category_id",
        psa_3."CHANGE_DATA_INDICATOR",
        psa_3."CHECKSUM"
      FROM "psa"."customer" AS psa_3
      WHERE psa_3."id" = keys."id"
      ORDER BY psa_3."INSCRIPTION_TIMESTAMP" DESC LIMIT 1
    ) AS latest_2
    WHERE NOT EXISTS (
        SELECT 1 AS one
        FROM "src"."keyed" AS src_2
        WHERE src_2."id" = keys."id"
      )
      AND CASE
        WHEN latest_2."CHANGE_DATA_INDICATOR" IN ('C', 'I', 'U') OR latest_2."CHANGE_DATA_INDICATOR" IS NULL THEN 0
        WHEN latest_2."CHANGE_DATA_INDICATOR" = 'D' THEN 1
        ELSE CAST('dlproxy: psa.customer has the unknown indicator '
          || latest_2."CHANGE_DATA_INDICATOR"
          || '. Set `indicators:` in the catalog. Error code 72003.' AS int)
      END <> 1
  ) AS delta
) AS "lda_delta"
