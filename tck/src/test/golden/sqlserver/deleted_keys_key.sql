SELECT * FROM (
  SELECT warehouse.[id]
  FROM [ods].[customer] AS warehouse
  WHERE warehouse.[id] > ?
    AND NOT (warehouse.[id] = CAST(N'-1' AS int))
    AND NOT EXISTS (
      SELECT 1 AS one
      FROM [150_Staging].[src].[customer] AS src
      WHERE src.[id] = warehouse.[id]
    )
    AND NOT (warehouse.[is_deleted] IS NOT NULL AND warehouse.[is_deleted] = CAST(N'1' AS bit))
  GROUP BY warehouse.[id]
) AS [DELETED_KEYS]  WHERE id > ?
