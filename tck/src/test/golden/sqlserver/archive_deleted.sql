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
EXEC @granted = sys.sp_getapplock @Resource = N'dlproxy edw.customer', @LockMode = 'Exclusive';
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

SELECT N'dlproxy: row security may hide rows of ' + N'edw.customer' + N' from this load, which would take them for absent. Have its security policy admit all rows to this login. Error code 72008.' AS problem
WHERE CASE WHEN NOT EXISTS (SELECT 1 FROM sys.security_predicates AS f JOIN sys.security_policies AS p ON p.object_id = f.object_id
  WHERE f.target_object_id = OBJECT_ID(N'[edw].[customer]') AND f.predicate_type = 0 AND p.is_enabled = 1) THEN 0
  WHEN (SELECT COUNT_BIG(*) FROM [edw].[customer]) < (SELECT SUM([rows]) FROM sys.partitions WHERE object_id = OBJECT_ID(N'[edw].[customer]') AND index_id < 2) THEN 1 ELSE 0 END = 1;

SELECT TOP (1) N'dlproxy: ' + N'edw.customer' + N'.' + c.name + N' is masked for this login, so the load would take the masks for its values. Grant it UNMASK. Error code 72008.' AS problem
FROM sys.columns AS c
WHERE c.object_id = OBJECT_ID(N'[edw].[customer]') AND c.is_masked = 1 AND c.name IN (N'id', N'name', N'credit [EUR]', N'since', N'category_id')
  AND COALESCE(HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), N'DATABASE', N'UNMASK'), 0) = 0
  AND COALESCE(HAS_PERMS_BY_NAME(N'[edw].[customer]', N'OBJECT', N'UNMASK', QUOTENAME(c.name), N'COLUMN'), 0) = 0;

SELECT TOP (1) N'dlproxy: deleting from ' + N'edw.customer' + N' would delete or change rows of ' + s.name + N'.' + t.name + N' through its foreign key, and nothing would keep them. Make that key ON DELETE NO ACTION. Error code 72008.' AS problem
FROM sys.foreign_keys AS k
JOIN sys.tables AS t ON t.object_id = k.parent_object_id JOIN sys.schemas AS s ON s.schema_id = t.schema_id
WHERE k.referenced_object_id = OBJECT_ID(N'[edw].[customer]') AND k.delete_referential_action <> 0 AND k.is_disabled = 0;

SELECT TOP (1) N'dlproxy: a delete from ' + N'edw.customer' + N' is taken over by ' + N'the trigger ' + t.name + N', so the load cannot tell which rows it removes. Disable that, or name the table that holds the rows. Error code 72008.' AS problem
FROM sys.triggers AS t JOIN sys.trigger_events AS e ON e.object_id = t.object_id AND e.type_desc = N'DELETE'
WHERE t.parent_id = OBJECT_ID(N'[edw].[customer]') AND t.is_instead_of_trigger = 1 AND t.is_disabled = 0;

SELECT N'dlproxy: row security may hide rows of ' + N'src.keyed' + N' from this load, which would take them for absent. Have its security policy admit all rows to this login. Error code 72008.' AS problem
WHERE CASE WHEN NOT EXISTS (SELECT 1 FROM sys.security_predicates AS f JOIN sys.security_policies AS p ON p.object_id = f.object_id
  WHERE f.target_object_id = OBJECT_ID(N'[src].[keyed]') AND f.predicate_type = 0 AND p.is_enabled = 1) THEN 0
  WHEN (SELECT COUNT_BIG(*) FROM [src].[keyed]) < (SELECT SUM([rows]) FROM sys.partitions WHERE object_id = OBJECT_ID(N'[src].[keyed]') AND index_id < 2) THEN 1 ELSE 0 END = 1;

SELECT TOP (1) N'dlproxy: ' + N'src.keyed' + N'.' + c.name + N' is masked for this login, so the load would take the masks for its values. Grant it UNMASK. Error code 72008.' AS problem
FROM sys.columns AS c
WHERE c.object_id = OBJECT_ID(N'[src].[keyed]') AND c.is_masked = 1 AND c.name IN (N'id')
  AND COALESCE(HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), N'DATABASE', N'UNMASK'), 0) = 0
  AND COALESCE(HAS_PERMS_BY_NAME(N'[src].[keyed]', N'OBJECT', N'UNMASK', QUOTENAME(c.name), N'COLUMN'), 0) = 0;

DROP TABLE IF EXISTS [#dlproxy_gone_2];

CREATE TABLE [#dlproxy_gone_2] ([id] int NULL);

INSERT INTO [#dlproxy_gone_2] WITH (TABLOCK)
SELECT * FROM (
  SELECT warehouse.[id]
  FROM [edw].[customer] AS warehouse
  WHERE NOT EXISTS (
      SELECT 1 AS one
      FROM [src].[keyed] AS src
      WHERE src.[id] = warehouse.[id]
    )
) AS staged;

SELECT * FROM (
  SELECT
    N'dlproxy: this would delete '
      + CAST(offending.[deleted] AS nvarchar(42))
      + N' of the '
      + CAST(offending.[live] AS nvarchar(42))
      + N' live keys in edw.customer, which looks like a partial extract. If it is right, call again with force => true, or raise `maxDeleteShare:`. Error code 72004.' AS [problem]
  FROM (
    SELECT TOP (1) deleted_count.[deleted], live_count.[live]
    FROM (
      SELECT COUNT(step.[deleted]) AS [deleted]
      FROM (
        SELECT 1 AS [deleted]
        FROM [edw].[customer] AS warehouse
        WHERE EXISTS (
            SELECT 1 AS one
            FROM [#dlproxy_gone_2] AS gone
            WHERE gone.[id] = warehouse.[id]
          )
      ) AS step
    ) AS deleted_count
    JOIN (
      SELECT COUNT(step_3.[live]) AS [live]
      FROM (
        SELECT 1 AS [live]
        FROM (
          SELECT TOP ((
            SELECT
              CASE
                WHEN deleted_count_2.[deleted] = 0 THEN 0
                ELSE CAST(deleted_count_2.[deleted] / 0.5 AS bigint) + 1
              END AS [most]
            FROM (
              SELECT COUNT(step_2.[deleted]) AS [deleted]
              FROM (
                SELECT 1 AS [deleted]
                FROM [edw].[customer] AS warehouse_3
                WHERE EXISTS (
                    SELECT 1 AS one
                    FROM [#dlproxy_gone_2] AS gone_2
                    WHERE gone_2.[id] = warehouse_3.[id]
                  )
              ) AS step_2
            ) AS deleted_count_2
          )) 1 AS one
          FROM [edw].[customer] AS warehouse_2
        ) AS live
      ) AS step_3
    ) AS live_count ON 1 = 1
    WHERE (live_count.[live] * 0.5) < deleted_count.[deleted]
  ) AS offending
) AS dlproxy_rows;

DROP TABLE IF EXISTS [#dlproxy_taken_3];

CREATE TABLE [#dlproxy_taken_3] ([id] int NULL, [name] varchar(100) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [credit [EUR]]] money NULL, [since] datetime NULL, [category_id] int NULL);

DELETE FROM [edw].[customer]
OUTPUT deleted.[id], deleted.[name], deleted.[credit [EUR]]], deleted.[since], deleted.[category_id] INTO [#dlproxy_taken_3] ([id], [name], [credit [EUR]]], [since], [category_id])
WHERE EXISTS (SELECT 1 FROM (
  SELECT gone.[id] AS [dlproxy_key_0]
  FROM [#dlproxy_gone_2] AS gone
  WHERE NOT EXISTS (
      SELECT 1 AS one
      FROM [src].[keyed] AS src
      WHERE src.[id] = gone.[id]
    )
) AS dlproxy_rows WHERE [customer].[id] = dlproxy_rows.[dlproxy_key_0]);

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT 2 AS [kind]
  FROM [#dlproxy_taken_3] AS taken
) AS kinds;

INSERT INTO [del].[customer] ([id], [name], [credit [EUR]]], [since], [category_id])
SELECT [id], [name], [credit [EUR]]], [since], [category_id] FROM (
  SELECT taken.[id], taken.[name], taken.[credit [EUR]]], taken.[since], taken.[category_id]
  FROM [#dlproxy_taken_3] AS taken
) AS dlproxy_rows;

INSERT INTO [dlproxy].[load_log] ([object], [procedure], [status], [login], [table_name], [load_id], [started_at], [ended_at], [new_rows], [changed_rows], [deleted_rows])
SELECT [object], [procedure], [status], [login], [table_name], [load_id], [started_at], SYSUTCDATETIME(), ?, ?, ? FROM (
  SELECT
    N'archived' AS [object],
    N'ARCHIVE_DELETED' AS [procedure],
    N'done' AS [status],
    ORIGINAL_LOGIN() AS [login],
    N'edw.customer' AS [table_name],
    run.[load_id],
    run.[started_at]
  FROM [#dlproxy_run_1] AS run
) AS dlproxy_rows;

DROP TABLE IF EXISTS [#dlproxy_run_1];

DROP TABLE IF EXISTS [#dlproxy_gone_2];

DROP TABLE IF EXISTS [#dlproxy_taken_3];
