IF SCHEMA_ID(N'dlproxy') IS NULL EXEC(N'CREATE SCHEMA [dlproxy]');

IF OBJECT_ID(N'[dlproxy].[load_id]') IS NULL CREATE SEQUENCE [dlproxy].[load_id] AS bigint START WITH 1;

IF OBJECT_ID(N'[dlproxy].[format_version]') IS NULL CREATE TABLE [dlproxy].[format_version] (
  [version] int NULL
);

INSERT INTO [dlproxy].[format_version] (version) SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM [dlproxy].[format_version]);

IF OBJECT_ID(N'[dlproxy].[load_log]') IS NULL CREATE TABLE [dlproxy].[load_log] (
  [load_id] bigint NOT NULL,
  [run_id] nvarchar(400) NULL,
  [object] nvarchar(400) NULL,
  [procedure] nvarchar(400) NULL,
  [status] nvarchar(400) NULL,
  [started_at] datetime2(7) NULL,
  [ended_at] datetime2(7) NULL,
  [inscription_timestamp] datetime2(7) NULL,
  [new_rows] bigint NULL,
  [changed_rows] bigint NULL,
  [deleted_rows] bigint NULL,
  [login] nvarchar(400) NULL,
  [error_code] int NULL,
  [error] nvarchar(4000) NULL,
  [detail] nvarchar(4000) NULL,
  [table_name] nvarchar(400) NOT NULL,
  [inscribed_rows] bigint NULL,
  [newest_inscription] datetime2(7) NULL,
  PRIMARY KEY ([table_name], [load_id])
);

IF @@LANGUAGE <> N'us_english' SET LANGUAGE us_english;
SET DATEFORMAT mdy; SET DATEFIRST 7;
SET ANSI_WARNINGS, ANSI_PADDING, ANSI_NULLS, CONCAT_NULL_YIELDS_NULL ON; SET NUMERIC_ROUNDABORT OFF;

DECLARE @granted int;
EXEC @granted = sys.sp_getapplock @Resource = N'dlproxy dw.route', @LockMode = 'Exclusive';
IF @granted < 0 THROW 50000, N'dlproxy: another load holds this table. Try again when it has ended. Error code 72010.', 1;

DECLARE @granted int;
EXEC @granted = sys.sp_getapplock @Resource = N'dlproxy dw.station', @LockMode = 'Exclusive';
IF @granted < 0 THROW 50000, N'dlproxy: another load holds this table. Try again when it has ended. Error code 72010.', 1;

SELECT * FROM (
  SELECT
    N'dlproxy: a later release of dlproxy has written dlproxy.load_log. Upgrade this one. Error code 71005.' AS [problem]
  FROM (
    SELECT TOP (1) 1 AS one
    FROM [dlproxy].[format_version] AS format
    WHERE 1 < format.[version]
  ) AS offending
) AS dlproxy_rows;

DROP TABLE IF EXISTS [#dlproxy_run_1];

CREATE TABLE [#dlproxy_run_1] ([load_id] bigint NULL, [started_at] datetime2(7) NULL);

INSERT INTO [#dlproxy_run_1] ([started_at], [load_id])
SELECT [started_at], NEXT VALUE FOR [dlproxy].[load_id] FROM (
  SELECT SYSUTCDATETIME() AS [started_at]
  FROM (SELECT 1 AS one) AS once
) AS dlproxy_rows;

SELECT N'dlproxy: this login cannot see whether policies, masks or foreign keys affect the load. Grant it VIEW DEFINITION on the database ' + DB_NAME() + N'. Error code 72008.' AS problem WHERE COALESCE(HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), N'DATABASE', N'VIEW DEFINITION'), 0) = 0;

SELECT N'dlproxy: row security may hide rows of ' + N'stg.route' + N' from this load, which would take them for absent. Have its security policy admit all rows to this login. Error code 72008.' AS problem
WHERE CASE WHEN NOT EXISTS (SELECT 1 FROM sys.security_predicates AS f JOIN sys.security_policies AS p ON p.object_id = f.object_id
  WHERE f.target_object_id = OBJECT_ID(N'[stg].[route]') AND f.predicate_type = 0 AND p.is_enabled = 1) THEN 0
  WHEN (SELECT COUNT_BIG(*) FROM [stg].[route]) < (SELECT SUM([rows]) FROM sys.partitions WHERE object_id = OBJECT_ID(N'[stg].[route]') AND index_id < 2) THEN 1 ELSE 0 END = 1;

SELECT TOP (1) N'dlproxy: ' + N'stg.route' + N'.' + c.name + N' is masked for this login, so the load would take the masks for its values. Grant it UNMASK. Error code 72008.' AS problem
FROM sys.columns AS c
WHERE c.object_id = OBJECT_ID(N'[stg].[route]') AND c.is_masked = 1 AND c.name IN (N'code', N'name', N'station')
  AND COALESCE(HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), N'DATABASE', N'UNMASK'), 0) = 0
  AND COALESCE(HAS_PERMS_BY_NAME(N'[stg].[route]', N'OBJECT', N'UNMASK', QUOTENAME(c.name), N'COLUMN'), 0) = 0;

SELECT N'dlproxy: row security may hide rows of ' + N'dw.route' + N' from this load, which would take them for absent. Have its security policy admit all rows to this login. Error code 72008.' AS problem
WHERE CASE WHEN NOT EXISTS (SELECT 1 FROM sys.security_predicates AS f JOIN sys.security_policies AS p ON p.object_id = f.object_id
  WHERE f.target_object_id = OBJECT_ID(N'[dw].[route]') AND f.predicate_type = 0 AND p.is_enabled = 1) THEN 0
  WHEN (SELECT COUNT_BIG(*) FROM [dw].[route]) < (SELECT SUM([rows]) FROM sys.partitions WHERE object_id = OBJECT_ID(N'[dw].[route]') AND index_id < 2) THEN 1 ELSE 0 END = 1;

SELECT TOP (1) N'dlproxy: ' + N'dw.route' + N'.' + c.name + N' is masked for this login, so the load would take the masks for its values. Grant it UNMASK. Error code 72008.' AS problem
FROM sys.columns AS c
WHERE c.object_id = OBJECT_ID(N'[dw].[route]') AND c.is_masked = 1 AND c.name IN (N'id', N'code', N'name', N'station_id')
  AND COALESCE(HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), N'DATABASE', N'UNMASK'), 0) = 0
  AND COALESCE(HAS_PERMS_BY_NAME(N'[dw].[route]', N'OBJECT', N'UNMASK', QUOTENAME(c.name), N'COLUMN'), 0) = 0;

SELECT N'dlproxy: row security may hide rows of ' + N'dw.station' + N' from this load, which would take them for absent. Have its security policy admit all rows to this login. Error code 72008.' AS problem
WHERE CASE WHEN NOT EXISTS (SELECT 1 FROM sys.security_predicates AS f JOIN sys.security_policies AS p ON p.object_id = f.object_id
  WHERE f.target_object_id = OBJECT_ID(N'[dw].[station]') AND f.predicate_type = 0 AND p.is_enabled = 1) THEN 0
  WHEN (SELECT COUNT_BIG(*) FROM [dw].[station]) < (SELECT SUM([rows]) FROM sys.partitions WHERE object_id = OBJECT_ID(N'[dw].[station]') AND index_id < 2) THEN 1 ELSE 0 END = 1;

SELECT TOP (1) N'dlproxy: ' + N'dw.station' + N'.' + c.name + N' is masked for this login, so the load would take the masks for its values. Grant it UNMASK. Error code 72008.' AS problem
FROM sys.columns AS c
WHERE c.object_id = OBJECT_ID(N'[dw].[station]') AND c.is_masked = 1 AND c.name IN (N'id', N'name')
  AND COALESCE(HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), N'DATABASE', N'UNMASK'), 0) = 0
  AND COALESCE(HAS_PERMS_BY_NAME(N'[dw].[station]', N'OBJECT', N'UNMASK', QUOTENAME(c.name), N'COLUMN'), 0) = 0;

DROP TABLE IF EXISTS [#dlproxy_staged_2];

CREATE TABLE [#dlproxy_staged_2] ([value_0] varchar(100) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [value_1] varchar(100) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [value_2] varchar(100) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [is_new] int NULL);

INSERT INTO [#dlproxy_staged_2] WITH (TABLOCK)
SELECT * FROM (
  SELECT
    copies.[code_2] AS [value_0],
    copies.[name] AS [value_1],
    copies.[name_2] AS [value_2],
    0 AS [is_new]
  FROM (
    SELECT
      changed_keys.[code],
      staging_2.[code] AS [code_2],
      staging_2.[name],
      staging_2.[station] AS [name_2],
      ROW_NUMBER() OVER (PARTITION BY changed_keys.[code] ORDER BY changed_keys.[code]) AS [copy],
      LAG(staging_2.[code]) OVER (PARTITION BY changed_keys.[code] ORDER BY changed_keys.[code]) AS [previous_code],
      LAG(staging_2.[name]) OVER (PARTITION BY changed_keys.[code] ORDER BY changed_keys.[code]) AS [previous_name],
      LAG(staging_2.[station]) OVER (PARTITION BY changed_keys.[code] ORDER BY changed_keys.[code]) AS [previous_name_2]
    FROM (
      SELECT staging.[code]
      FROM [stg].[route] AS staging
      LEFT JOIN [dw].[station] AS referenced ON referenced.[name] = staging.[station]
      LEFT JOIN [dw].[route] AS entity ON entity.[code] = staging.[code]
      WHERE 0 < CASE
          WHEN entity.[id] IS NULL
            OR (staging.[code] IS NOT NULL
              AND CASE
                WHEN ((CAST(staging.[code] AS nvarchar(100)) COLLATE Latin1_General_100_BIN2) = (CAST(entity.[code] AS nvarchar(100)) COLLATE Latin1_General_100_BIN2)
                    AND DATALENGTH(staging.[code]) = DATALENGTH(entity.[code]))
                  OR (staging.[code] IS NULL AND entity.[code] IS NULL) THEN 0
                ELSE 1
              END <> 0)
            OR (staging.[name] IS NOT NULL
              AND CASE
                WHEN ((CAST(staging.[name] AS nvarchar(100)) COLLATE Latin1_General_100_BIN2) = (CAST(entity.[name] AS nvarchar(100)) COLLATE Latin1_General_100_BIN2)
                    AND DATALENGTH(staging.[name]) = DATALENGTH(entity.[name]))
                  OR (staging.[name] IS NULL AND entity.[name] IS NULL) THEN 0
                ELSE 1
              END <> 0)
            OR entity.[station_id] IS NULL
            OR (staging.[station] IS NOT NULL
              AND (referenced.[id] IS NULL OR referenced.[id] <> entity.[station_id])) THEN 1
          ELSE 0
        END
      GROUP BY staging.[code]
    ) AS changed_keys
    LEFT JOIN [stg].[route] AS staging_2 ON staging_2.[code] = changed_keys.[code]
  ) AS copies
  WHERE (copies.[copy] + CAST(CASE
      WHEN 1 < copies.[copy]
        AND CASE
          WHEN (((CAST(copies.[code_2] AS nvarchar(100)) COLLATE Latin1_General_100_BIN2) = (CAST(copies.[previous_code] AS nvarchar(100)) COLLATE Latin1_General_100_BIN2)
                AND DATALENGTH(copies.[code_2]) = DATALENGTH(copies.[previous_code]))
              OR (copies.[code_2] IS NULL AND copies.[previous_code] IS NULL))
            AND (((CAST(copies.[name] AS nvarchar(100)) COLLATE Latin1_General_100_BIN2) = (CAST(copies.[previous_name] AS nvarchar(100)) COLLATE Latin1_General_100_BIN2)
                AND DATALENGTH(copies.[name]) = DATALENGTH(copies.[previous_name]))
              OR (copies.[name] IS NULL AND copies.[previous_name] IS NULL))
            AND (((CAST(copies.[name_2] AS nvarchar(100)) COLLATE Latin1_General_100_BIN2) = (CAST(copies.[previous_name_2] AS nvarchar(100)) COLLATE Latin1_General_100_BIN2)
                AND DATALENGTH(copies.[name_2]) = DATALENGTH(copies.[previous_name_2]))
              OR (copies.[name_2] IS NULL AND copies.[previous_name_2] IS NULL)) THEN 0
          ELSE 1
        END <> 0 THEN CAST(N'dlproxy: stg.route has different rows for the key (code='
        + COALESCE(CAST(copies.[code] AS nvarchar(100)) COLLATE Latin1_General_100_BIN2, N'NULL')
        + N'). Remove all but one. Error code 72002.' AS nvarchar(1000))
      ELSE N'0'
    END AS int)) <= 1
    AND CAST(CASE
      WHEN copies.[code] IS NULL THEN CAST(N'dlproxy: stg.route has a row with the key (code='
        + COALESCE(CAST(copies.[code] AS nvarchar(100)) COLLATE Latin1_General_100_BIN2, N'NULL')
        + N'). A key cannot be NULL: correct the row, or read the source through a view that leaves it out. Error code 72001.' AS nvarchar(1000))
      ELSE N'0'
    END AS int) <> 1
    AND CAST(CASE
      WHEN copies.[code_2] IS NULL AND copies.[code] IS NOT NULL THEN CAST(N'dlproxy: stg.route changed while it was read. Try again, or turn on READ_COMMITTED_SNAPSHOT in its database. Error code 72010.' AS nvarchar(1000))
      ELSE N'0'
    END AS int) <> 1
) AS staged;

INSERT INTO [dw].[station] ([name], [id])
SELECT [name], [id] FROM (
  SELECT
    missing.[key] AS [name],
    CASE WHEN 0 < last.[id] THEN last.[id] ELSE 0 END + ROW_NUMBER() OVER (ORDER BY missing.[key]) AS [id]
  FROM (
    SELECT N'UNKNOWN' AS [key]
    FROM (
      SELECT MAX(entity.[id]) AS [id]
      FROM [dw].[station] AS entity
      WHERE entity.[name] = N'UNKNOWN'
    ) AS unknown_row
    WHERE unknown_row.[id] IS NULL
  ) AS missing
  JOIN (
    SELECT MAX(entity_2.[id]) AS [id]
    FROM [dw].[station] AS entity_2
  ) AS last ON 1 = 1
) AS dlproxy_rows;

INSERT INTO [dw].[station] ([name], [id])
SELECT [name], [id] FROM (
  SELECT
    keys.[value_2] AS [name],
    CASE WHEN 0 < last.[id] THEN last.[id] ELSE 0 END + ROW_NUMBER() OVER (ORDER BY keys.[value_2]) AS [id]
  FROM (
    SELECT staged.[value_2]
    FROM [#dlproxy_staged_2] AS staged
    WHERE staged.[value_2] IS NOT NULL
    GROUP BY staged.[value_2]
  ) AS keys
  JOIN (
    SELECT MAX(entity_2.[id]) AS [id]
    FROM [dw].[station] AS entity_2
  ) AS last ON 1 = 1
  WHERE NOT EXISTS (
      SELECT 1 AS one
      FROM [dw].[station] AS entity
      WHERE entity.[name] = keys.[value_2]
    )
) AS dlproxy_rows;

DROP TABLE IF EXISTS [#dlproxy_resolved_3];

CREATE TABLE [#dlproxy_resolved_3] ([dlproxy_id] int NULL, [dlproxy_kind] int NULL, [code] varchar(100) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [name] varchar(100) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [station_id] int NULL);

INSERT INTO [#dlproxy_resolved_3] WITH (TABLOCK)
SELECT * FROM (
  SELECT
    entity.[id] AS [dlproxy_id],
    CASE WHEN entity.[id] IS NULL OR staged.[is_new] = 1 THEN 0 ELSE 1 END AS [dlproxy_kind],
    staged.[value_0] AS [code],
    staged.[value_1] AS [name],
    COALESCE(referenced.[id], CASE WHEN entity.[station_id] IS NULL THEN unknown_row.[id] END) AS [station_id]
  FROM [#dlproxy_staged_2] AS staged
  LEFT JOIN [dw].[station] AS referenced ON referenced.[name] = staged.[value_2]
  LEFT JOIN [dw].[route] AS entity ON entity.[code] = staged.[value_0]
  JOIN (
    SELECT MAX(entity_2.[id]) AS [id]
    FROM [dw].[station] AS entity_2
    WHERE entity_2.[name] = N'UNKNOWN'
  ) AS unknown_row ON 1 = 1
  WHERE (entity.[id] IS NULL
      OR staged.[is_new] = 1
      OR CASE
        WHEN (((CAST(COALESCE(staged.[value_0], entity.[code]) AS nvarchar(100)) COLLATE Latin1_General_100_BIN2) = (CAST(entity.[code] AS nvarchar(100)) COLLATE Latin1_General_100_BIN2)
              AND DATALENGTH(COALESCE(staged.[value_0], entity.[code])) = DATALENGTH(entity.[code]))
            OR (COALESCE(staged.[value_0], entity.[code]) IS NULL AND entity.[code] IS NULL))
          AND (((CAST(COALESCE(staged.[value_1], entity.[name]) AS nvarchar(100)) COLLATE Latin1_General_100_BIN2) = (CAST(entity.[name] AS nvarchar(100)) COLLATE Latin1_General_100_BIN2)
              AND DATALENGTH(COALESCE(staged.[value_1], entity.[name])) = DATALENGTH(entity.[name]))
            OR (COALESCE(staged.[value_1], entity.[name]) IS NULL AND entity.[name] IS NULL))
          AND (COALESCE(COALESCE(referenced.[id], CASE WHEN entity.[station_id] IS NULL THEN unknown_row.[id] END), entity.[station_id]) = entity.[station_id]
            OR (COALESCE(COALESCE(referenced.[id], CASE WHEN entity.[station_id] IS NULL THEN unknown_row.[id] END), entity.[station_id]) IS NULL
              AND entity.[station_id] IS NULL)) THEN 0
        ELSE 1
      END <> 0)
) AS staged;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT resolved.[dlproxy_kind] AS [kind]
  FROM [#dlproxy_resolved_3] AS resolved
) AS kinds;

UPDATE [dw].[route] SET [name] = COALESCE(dlproxy_rows.[name], [route].[name]), [station_id] = COALESCE(dlproxy_rows.[station_id], [route].[station_id])
FROM (
  SELECT resolved.[dlproxy_id] AS [dlproxy_key_0], resolved.[name], resolved.[station_id]
  FROM [#dlproxy_resolved_3] AS resolved
  WHERE resolved.[dlproxy_id] IS NOT NULL
) AS dlproxy_rows
WHERE [route].[id] = dlproxy_rows.[dlproxy_key_0];

UPDATE [dw].[route] SET [code] = dlproxy_rows.[code]
FROM (
  SELECT resolved.[dlproxy_id] AS [dlproxy_key_0], resolved.[code]
  FROM [#dlproxy_resolved_3] AS resolved
  JOIN [dw].[route] AS entity ON entity.[id] = resolved.[dlproxy_id]
  WHERE CASE
      WHEN ((CAST(COALESCE(resolved.[code], entity.[code]) AS nvarchar(100)) COLLATE Latin1_General_100_BIN2) = (CAST(entity.[code] AS nvarchar(100)) COLLATE Latin1_General_100_BIN2)
          AND DATALENGTH(COALESCE(resolved.[code], entity.[code])) = DATALENGTH(entity.[code]))
        OR (COALESCE(resolved.[code], entity.[code]) IS NULL AND entity.[code] IS NULL) THEN 0
      ELSE 1
    END <> 0
) AS dlproxy_rows
WHERE [route].[id] = dlproxy_rows.[dlproxy_key_0];

INSERT INTO [dw].[route] ([code], [name], [station_id], [id])
SELECT [code], [name], [station_id], [id] FROM (
  SELECT
    resolved.[code],
    resolved.[name],
    resolved.[station_id],
    CASE WHEN 0 < last.[id] THEN last.[id] ELSE 0 END + ROW_NUMBER() OVER (ORDER BY resolved.[code]) AS [id]
  FROM [#dlproxy_resolved_3] AS resolved
  JOIN (
    SELECT MAX(entity.[id]) AS [id]
    FROM [dw].[route] AS entity
  ) AS last ON 1 = 1
  WHERE resolved.[dlproxy_id] IS NULL
) AS dlproxy_rows;

INSERT INTO [dlproxy].[load_log] ([object], [procedure], [status], [login], [table_name], [load_id], [started_at], [ended_at], [new_rows], [changed_rows], [deleted_rows])
SELECT [object], [procedure], [status], [login], [table_name], [load_id], [started_at], SYSUTCDATETIME(), ?, ?, ? FROM (
  SELECT
    N'route' AS [object],
    N'NORMALIZE' AS [procedure],
    N'done' AS [status],
    ORIGINAL_LOGIN() AS [login],
    N'dw.route' AS [table_name],
    run.[load_id],
    run.[started_at]
  FROM [#dlproxy_run_1] AS run
) AS dlproxy_rows;

DROP TABLE IF EXISTS [#dlproxy_run_1];

DROP TABLE IF EXISTS [#dlproxy_staged_2];

DROP TABLE IF EXISTS [#dlproxy_resolved_3];
