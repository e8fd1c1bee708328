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
EXEC @granted = sys.sp_getapplock @Resource = N'dlproxy psa.customer', @LockMode = 'Exclusive';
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

SELECT N'dlproxy: row security may hide rows of ' + N'psa.customer' + N' from this load, which would take them for absent. Have its security policy admit all rows to this login. Error code 72008.' AS problem
WHERE CASE WHEN NOT EXISTS (SELECT 1 FROM sys.security_predicates AS f JOIN sys.security_policies AS p ON p.object_id = f.object_id
  WHERE f.target_object_id = OBJECT_ID(N'[psa].[customer]') AND f.predicate_type = 0 AND p.is_enabled = 1) THEN 0
  WHEN (SELECT COUNT_BIG(*) FROM [psa].[customer]) < (SELECT SUM([rows]) FROM sys.partitions WHERE object_id = OBJECT_ID(N'[psa].[customer]') AND index_id < 2) THEN 1 ELSE 0 END = 1;

SELECT TOP (1) N'dlproxy: ' + N'psa.customer' + N'.' + c.name + N' is masked for this login, so the load would take the masks for its values. Grant it UNMASK. Error code 72008.' AS problem
FROM sys.columns AS c
WHERE c.object_id = OBJECT_ID(N'[psa].[customer]') AND c.is_masked = 1 AND c.name IN (N'id')
  AND COALESCE(HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), N'DATABASE', N'UNMASK'), 0) = 0
  AND COALESCE(HAS_PERMS_BY_NAME(N'[psa].[customer]', N'OBJECT', N'UNMASK', QUOTENAME(c.name), N'COLUMN'), 0) = 0;

SELECT TOP (1) N'dlproxy: deleting from ' + N'psa.customer' + N' would delete or change rows of ' + s.name + N'.' + t.name + N' through its foreign key, and nothing would keep them. Make that key ON DELETE NO ACTION. Error code 72008.' AS problem
FROM sys.foreign_keys AS k
JOIN sys.tables AS t ON t.object_id = k.parent_object_id JOIN sys.schemas AS s ON s.schema_id = t.schema_id
WHERE k.referenced_object_id = OBJECT_ID(N'[psa].[customer]') AND k.delete_referential_action <> 0 AND k.is_disabled = 0;

SELECT N'dlproxy: row security may hide rows of ' + N'lda.customer' + N' from this load, which would take them for absent. Have its security policy admit all rows to this login. Error code 72008.' AS problem
WHERE CASE WHEN NOT EXISTS (SELECT 1 FROM sys.security_predicates AS f JOIN sys.security_policies AS p ON p.object_id = f.object_id
  WHERE f.target_object_id = OBJECT_ID(N'[lda].[customer]') AND f.predicate_type = 0 AND p.is_enabled = 1) THEN 0
  WHEN (SELECT COUNT_BIG(*) FROM [lda].[customer]) < (SELECT SUM([rows]) FROM sys.partitions WHERE object_id = OBJECT_ID(N'[lda].[customer]') AND index_id < 2) THEN 1 ELSE 0 END = 1;

SELECT TOP (1) N'dlproxy: ' + N'lda.customer' + N'.' + c.name + N' is masked for this login, so the load would take the masks for its values. Grant it UNMASK. Error code 72008.' AS problem
FROM sys.columns AS c
WHERE c.object_id = OBJECT_ID(N'[lda].[customer]') AND c.is_masked = 1 AND c.name IN (N'id')
  AND COALESCE(HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), N'DATABASE', N'UNMASK'), 0) = 0
  AND COALESCE(HAS_PERMS_BY_NAME(N'[lda].[customer]', N'OBJECT', N'UNMASK', QUOTENAME(c.name), N'COLUMN'), 0) = 0;

SELECT TOP (1) N'dlproxy: deleting from ' + N'lda.customer' + N' would delete or change rows of ' + s.name + N'.' + t.name + N' through its foreign key, and nothing would keep them. Make that key ON DELETE NO ACTION. Error code 72008.' AS problem
FROM sys.foreign_keys AS k
JOIN sys.tables AS t ON t.object_id = k.parent_object_id JOIN sys.schemas AS s ON s.schema_id = t.schema_id
WHERE k.referenced_object_id = OBJECT_ID(N'[lda].[customer]') AND k.delete_referential_action <> 0 AND k.is_disabled = 0;

DROP TABLE IF EXISTS [#dlproxy_erased_2];

CREATE TABLE [#dlproxy_erased_2] ([id] int NULL);

INSERT INTO [#dlproxy_erased_2] WITH (TABLOCK)
SELECT * FROM (
  SELECT
    CASE
      WHEN CAST(CASE
        WHEN CAST(N'42' AS nvarchar(4000)) IS NOT NULL
          AND CASE
            WHEN TRY_CAST(TRY_CAST(TRY_CAST(CAST(CAST(N'42' AS nvarchar(4000)) COLLATE Latin1_General_100_BIN2 AS nvarchar(100)) AS decimal(38,28)) AS int) AS decimal(38,28)) = TRY_CAST(CAST(CAST(N'42' AS nvarchar(4000)) COLLATE Latin1_General_100_BIN2 AS nvarchar(100)) AS decimal(38,28)) THEN 1
            ELSE 0
          END = 0 THEN CAST(N'dlproxy: the value '
          + LEFT(CAST(N'42' AS nvarchar(4000)) COLLATE Latin1_General_100_BIN2, 100)
          + N' does not fit id int. Widen the column, or correct the value. Error code 72003.' AS nvarchar(1000))
        ELSE N'0'
      END AS int) = 0 THEN TRY_CAST(TRY_CAST(CAST(CAST(N'42' AS nvarchar(4000)) COLLATE Latin1_General_100_BIN2 AS nvarchar(100)) AS decimal(38,28)) AS int)
    END AS [id]
  FROM (SELECT 1 AS one) AS once
) AS staged;

SELECT * FROM (
  SELECT
    N'dlproxy: a part of the key to erase is NULL. Give a value for each. Error code 72001.' AS [problem]
  FROM (
    SELECT TOP (1) 1 AS one
    FROM [#dlproxy_erased_2] AS erased
    WHERE erased.[id] IS NULL
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    N'dlproxy: src.keyed still delivers the key, which the next load would bring back. Remove it there first, or call again with force => true. Error code 72012.' AS [problem]
  FROM (
    SELECT TOP (1) 1 AS one
    FROM [src].[keyed] AS kept
    WHERE EXISTS (
        SELECT 1 AS one
        FROM [#dlproxy_erased_2] AS erased
        WHERE kept.[id] = erased.[id]
      )
  ) AS offending
) AS dlproxy_rows;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT 2 AS [kind]
  FROM [psa].[customer] AS kept
  WHERE EXISTS (
      SELECT 1 AS one
      FROM [#dlproxy_erased_2] AS erased
      WHERE kept.[id] = erased.[id]
    )
) AS kinds;

DELETE FROM [psa].[customer] WHERE EXISTS (SELECT 1 FROM (
  SELECT kept.[id] AS [dlproxy_key_0]
  FROM [psa].[customer] AS kept
  WHERE EXISTS (
      SELECT 1 AS one
      FROM [#dlproxy_erased_2] AS erased
      WHERE kept.[id] = erased.[id]
    )
) AS dlproxy_rows WHERE [customer].[id] = dlproxy_rows.[dlproxy_key_0]);

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT 2 AS [kind]
  FROM [lda].[customer] AS kept
  WHERE EXISTS (
      SELECT 1 AS one
      FROM [#dlproxy_erased_2] AS erased
      WHERE kept.[id] = erased.[id]
    )
) AS kinds;

DELETE FROM [lda].[customer] WHERE EXISTS (SELECT 1 FROM (
  SELECT kept.[id] AS [dlproxy_key_0]
  FROM [lda].[customer] AS kept
  WHERE EXISTS (
      SELECT 1 AS one
      FROM [#dlproxy_erased_2] AS erased
      WHERE kept.[id] = erased.[id]
    )
) AS dlproxy_rows WHERE [customer].[id] = dlproxy_rows.[dlproxy_key_0]);

INSERT INTO [dlproxy].[load_log] ([object], [procedure], [status], [login], [table_name], [load_id], [started_at], [ended_at], [new_rows], [changed_rows], [deleted_rows])
SELECT [object], [procedure], [status], [login], [table_name], [load_id], [started_at], SYSUTCDATETIME(), ?, ?, ? FROM (
  SELECT
    N'landed' AS [object],
    N'ERASE' AS [procedure],
    N'done' AS [status],
    ORIGINAL_LOGIN() AS [login],
    N'psa.customer' AS [table_name],
    run.[load_id],
    run.[started_at]
  FROM [#dlproxy_run_1] AS run
) AS dlproxy_rows;

DROP TABLE IF EXISTS [#dlproxy_run_1];

DROP TABLE IF EXISTS [#dlproxy_erased_2];
