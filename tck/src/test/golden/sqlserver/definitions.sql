DECLARE @query nvarchar(max) = CAST(CASE WHEN CAST(SERVERPROPERTY('EngineEdition') AS int) IN (6, 11) THEN N'' ELSE N'SET ROWCOUNT 0; ' END AS nvarchar(max)) + N'IF EXISTS (SELECT 1 FROM sys.schemas WHERE name = N''DBO'' AND schema_id = SCHEMA_ID(N''dbo'')) SELECT s.name, o.name
FROM sys.objects o JOIN sys.schemas s ON s.schema_id = o.schema_id
WHERE o.type IN (''U'', ''V'') AND o.name = @name AND s.name IN (COALESCE(@schema, SCHEMA_NAME()), COALESCE(@schema, N''dbo''))
ORDER BY CASE WHEN s.name = N''dbo'' THEN 1 ELSE 0 END, s.name, o.name
ELSE IF EXISTS (SELECT s.name, o.name
FROM sys.objects o JOIN sys.schemas s ON s.schema_id = o.schema_id
WHERE o.type IN (''U'', ''V'') AND o.name = @name AND s.name IN (COALESCE(@schema, SCHEMA_NAME()), COALESCE(@schema, N''dbo''))) SELECT s.name, o.name
FROM sys.objects o JOIN sys.schemas s ON s.schema_id = o.schema_id
WHERE o.type IN (''U'', ''V'') AND o.name = @name AND s.name IN (COALESCE(@schema, SCHEMA_NAME()), COALESCE(@schema, N''dbo''))
ORDER BY CASE WHEN s.name = N''dbo'' THEN 1 ELSE 0 END, s.name, o.name
ELSE SELECT s.name, o.name
FROM sys.objects o JOIN sys.schemas s ON s.schema_id = o.schema_id
WHERE o.type IN (''U'', ''V'') AND LOWER(o.name) = LOWER(@name)
  AND LOWER(s.name) IN (LOWER(COALESCE(@schema, SCHEMA_NAME())), LOWER(COALESCE(@schema, N''dbo'')))
ORDER BY CASE WHEN s.name = N''dbo'' THEN 1 ELSE 0 END, s.name, o.name';
EXEC sp_executesql @query, N'@name nvarchar(1000), @schema nvarchar(1000)', ?, ?
GO
DECLARE @query nvarchar(max) = CAST(CASE WHEN CAST(SERVERPROPERTY('EngineEdition') AS int) IN (6, 11) THEN N'' ELSE N'SET ROWCOUNT 0; ' END AS nvarchar(max)) + N'SELECT c.name, TYPE_NAME(CASE WHEN c.system_type_id = 240 OR c.user_type_id = 255 THEN c.user_type_id ELSE c.system_type_id END),
       c.max_length, c.precision, c.scale, c.collation_name, c.is_nullable,
       c.is_computed, c.generated_always_type, c.is_identity, c.default_object_id,
       CASE WHEN c.is_ansi_padded = 0 AND c.user_type_id <> 255 AND c.system_type_id IN (165, 167) AND c.max_length > 0 THEN 1 ELSE 0 END,
       CASE WHEN OBJECT_ID(@name, ''V'') IS NOT NULL AND OBJECT_ID(''sys.dm_exec_describe_first_result_set'') IS NOT NULL THEN 1 ELSE 0 END
FROM sys.columns c
WHERE c.object_id = OBJECT_ID(@name)
ORDER BY c.column_id';
EXEC sp_executesql @query, N'@name nvarchar(1000), @schema nvarchar(1000)', ?, ?
GO
DECLARE @query nvarchar(max) = CAST(CASE WHEN CAST(SERVERPROPERTY('EngineEdition') AS int) IN (6, 11) THEN N'' ELSE N'SET ROWCOUNT 0; ' END AS nvarchar(max)) + N'SELECT d.name, CASE WHEN d.system_type_name LIKE ''vector%'' THEN ''vector'' WHEN d.system_type_id = 240 THEN d.user_type_name ELSE TYPE_NAME(d.system_type_id) END,
       d.max_length, d.precision, d.scale, d.collation_name, d.is_nullable
FROM sys.dm_exec_describe_first_result_set(N''SELECT * FROM '' + @name, NULL, 0) d
WHERE d.error_number IS NULL AND d.is_hidden = 0
ORDER BY d.column_ordinal';
EXEC sp_executesql @query, N'@name nvarchar(1000), @schema nvarchar(1000)', ?, ?
GO
DECLARE @query nvarchar(max) = CAST(CASE WHEN CAST(SERVERPROPERTY('EngineEdition') AS int) IN (6, 11) THEN N'' ELSE N'SET ROWCOUNT 0; ' END AS nvarchar(max)) + N'SELECT i.index_id, c.name, CASE WHEN CAST(SERVERPROPERTY(''EngineEdition'') AS int) IN (6, 11) THEN 0 ELSE i.is_unique END, i.is_primary_key,
       CASE WHEN CAST(SERVERPROPERTY(''EngineEdition'') AS int) IN (6, 11) OR EXISTS (SELECT 1 FROM sys.indexes WHERE object_id = OBJECT_ID(@name) AND type = 5)
              OR OBJECT_ID(@name, N''U'') IS NULL THEN 0 ELSE 1 END
FROM sys.indexes i
JOIN sys.index_columns k ON k.object_id = i.object_id AND k.index_id = i.index_id AND k.key_ordinal > 0
JOIN sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id
WHERE i.object_id = OBJECT_ID(@name) AND i.type IN (1, 2)
  AND i.has_filter = 0 AND i.is_disabled = 0 AND i.is_hypothetical = 0
ORDER BY i.index_id, k.key_ordinal';
EXEC sp_executesql @query, N'@name nvarchar(1000), @schema nvarchar(1000)', ?, ?
GO
DECLARE @query nvarchar(max) = CAST(CASE WHEN CAST(SERVERPROPERTY('EngineEdition') AS int) IN (6, 11) THEN N'' ELSE N'SET ROWCOUNT 0; ' END AS nvarchar(max)) + N'IF EXISTS (SELECT 1 FROM sys.schemas WHERE name = N''DBO'' AND schema_id = SCHEMA_ID(N''dbo'')) SELECT s.name, o.name
FROM sys.objects o JOIN sys.schemas s ON s.schema_id = o.schema_id
WHERE o.type IN (''V'') AND o.name = @name AND s.name IN (COALESCE(@schema, SCHEMA_NAME()), COALESCE(@schema, N''dbo''))
ORDER BY CASE WHEN s.name = N''dbo'' THEN 1 ELSE 0 END, s.name, o.name
ELSE IF EXISTS (SELECT s.name, o.name
FROM sys.objects o JOIN sys.schemas s ON s.schema_id = o.schema_id
WHERE o.type IN (''V'') AND o.name = @name AND s.name IN (COALESCE(@schema, SCHEMA_NAME()), COALESCE(@schema, N''dbo''))) SELECT s.name, o.name
FROM sys.objects o JOIN sys.schemas s ON s.schema_id = o.schema_id
WHERE o.type IN (''V'') AND o.name = @name AND s.name IN (COALESCE(@schema, SCHEMA_NAME()), COALESCE(@schema, N''dbo''))
ORDER BY CASE WHEN s.name = N''dbo'' THEN 1 ELSE 0 END, s.name, o.name
ELSE SELECT s.name, o.name
FROM sys.objects o JOIN sys.schemas s ON s.schema_id = o.schema_id
WHERE o.type IN (''V'') AND LOWER(o.name) = LOWER(@name)
  AND LOWER(s.name) IN (LOWER(COALESCE(@schema, SCHEMA_NAME())), LOWER(COALESCE(@schema, N''dbo'')))
ORDER BY CASE WHEN s.name = N''dbo'' THEN 1 ELSE 0 END, s.name, o.name';
EXEC sp_executesql @query, N'@name nvarchar(1000), @schema nvarchar(1000)', ?, ?
GO
DECLARE @query nvarchar(max) = CAST(CASE WHEN CAST(SERVERPROPERTY('EngineEdition') AS int) IN (6, 11) THEN N'' ELSE N'SET ROWCOUNT 0; ' END AS nvarchar(max)) + N'DECLARE @table0 int = OBJECT_ID(N''[src].[t]'');
IF OBJECT_ID(N''[src].[t]'', ''V'') IS NOT NULL AND OBJECT_ID(N''sys.dm_exec_describe_first_result_set'') IS NOT NULL
  EXEC sp_executesql N''SELECT CONCAT(@name, column_ordinal, system_type_name, collation_name, is_nullable)
    FROM sys.dm_exec_describe_first_result_set(N''''SELECT * FROM '''' + @name, NULL, 0)'', N''@name nvarchar(1000)'', N''[src].[t]'';
SELECT CONCAT(DB_NAME(), N''.'', SCHEMA_NAME(), N''.'', USER_NAME()) COLLATE Latin1_General_100_BIN2
UNION ALL SELECT CONCAT(@table0, N'' '', name COLLATE Latin1_General_100_BIN2, N'' '', system_type_id, N'' '', max_length, N'' '', precision, N'' '', scale, N'' '', collation_name, N'' '', is_nullable)
  FROM sys.columns WHERE object_id = @table0
UNION ALL SELECT CONCAT(@table0, N'' index '', index_id, N'' '', is_unique, is_primary_key, has_filter, is_disabled) FROM sys.indexes WHERE object_id = @table0
UNION ALL SELECT CONCAT(@table0, N'' key '', index_id, N'' '', key_ordinal, N'' '', column_id) FROM sys.index_columns WHERE object_id = @table0';
EXEC sp_executesql @query
