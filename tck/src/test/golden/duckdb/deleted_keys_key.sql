SELECT * FROM (
  SELECT warehouse."id"
  FROM "ods"."customer" AS warehouse
  WHERE warehouse."id" > ?
    AND NOT (warehouse."id" = CAST('-1' AS INTEGER))
    AND NOT EXISTS (
      SELECT 1 AS one
      FROM "150_Staging"."src"."customer" AS src
      WHERE src."id" = warehouse."id"
    )
    AND NOT (warehouse."is_deleted" IS NOT NULL AND warehouse."is_deleted" = CAST('1' AS BOOLEAN))
  GROUP BY warehouse."id"
) AS "DELETED_KEYS"  WHERE id > ?
