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

IF OBJECT_ID(N'[dlproxy].[landed_customer_a8521476_8139]') IS NULL CREATE TABLE [dlproxy].[landed_customer_a8521476_8139] (
  [id] int NULL,
  [name] nvarchar(50) COLLATE SQL_Latin1_General_CP1_CI_AS NULL,
  [credit [EUR]]] money NULL,
  [since] datetime NULL,
  [category_id] int NULL,
  [INSCRIPTION_TIMESTAMP] datetime2(7) NULL,
  [SOURCE_TIMESTAMP] datetime2(7) NULL,
  [CHANGE_DATA_INDICATOR] char(1) COLLATE SQL_Latin1_General_CP1_CI_AS NULL,
  [CHECKSUM] binary(16) NULL,
  [dlproxy_stored_by] bigint NULL,
  [dlproxy_deleted_by] bigint NULL,
  [dlproxy_added_by] bigint NULL,
  [dlproxy_batch] int NULL,
  [dlproxy_number] bigint NULL,
  [dlproxy_removed_by] bigint NULL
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
WHERE c.object_id = OBJECT_ID(N'[psa].[customer]') AND c.is_masked = 1 AND c.name IN (N'id', N'name', N'credit [EUR]', N'since', N'category_id', N'INSCRIPTION_TIMESTAMP', N'SOURCE_TIMESTAMP', N'CHANGE_DATA_INDICATOR', N'CHECKSUM')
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
WHERE c.object_id = OBJECT_ID(N'[lda].[customer]') AND c.is_masked = 1 AND c.name IN (N'id', N'name', N'credit [EUR]', N'since', N'category_id', N'INSCRIPTION_TIMESTAMP', N'SOURCE_TIMESTAMP', N'CHANGE_DATA_INDICATOR', N'CHECKSUM')
  AND COALESCE(HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), N'DATABASE', N'UNMASK'), 0) = 0
  AND COALESCE(HAS_PERMS_BY_NAME(N'[lda].[customer]', N'OBJECT', N'UNMASK', QUOTENAME(c.name), N'COLUMN'), 0) = 0;

SELECT TOP (1) N'dlproxy: deleting from ' + N'lda.customer' + N' would delete or change rows of ' + s.name + N'.' + t.name + N' through its foreign key, and nothing would keep them. Make that key ON DELETE NO ACTION. Error code 72008.' AS problem
FROM sys.foreign_keys AS k
JOIN sys.tables AS t ON t.object_id = k.parent_object_id JOIN sys.schemas AS s ON s.schema_id = t.schema_id
WHERE k.referenced_object_id = OBJECT_ID(N'[lda].[customer]') AND k.delete_referential_action <> 0 AND k.is_disabled = 0;

DROP TABLE IF EXISTS [#dlproxy_undone_2];

CREATE TABLE [#dlproxy_undone_2] ([load_id] bigint NULL, [table_name] nvarchar(400) NULL, [object] nvarchar(400) NULL, [procedure] nvarchar(400) NULL, [inscription_timestamp] datetime2(7) NULL, [inscribed_rows] bigint NULL, [newest_inscription] datetime2(7) NULL, [age] bigint NULL);

INSERT INTO [#dlproxy_undone_2] WITH (TABLOCK)
SELECT * FROM (
  SELECT TOP (1)
    loads.[load_id],
    loads.[table_name],
    loads.[object],
    loads.[procedure],
    loads.[inscription_timestamp],
    loads.[inscribed_rows],
    loads.[newest_inscription],
    loads.[age]
  FROM (
    SELECT
      load_log.[load_id],
      load_log.[object],
      load_log.[procedure],
      load_log.[status],
      load_log.[inscription_timestamp],
      load_log.[table_name],
      load_log.[inscribed_rows],
      load_log.[newest_inscription],
      ROW_NUMBER() OVER (ORDER BY load_log.[load_id] DESC) AS [age]
    FROM [dlproxy].[load_log] AS load_log
    WHERE load_log.[table_name] = N'psa.customer'
      AND load_log.[procedure] IN (N'LOAD', N'LOAD_LANDING', N'LOAD_PSA')
      AND load_log.[status] <> N'failed'
  ) AS loads
  WHERE loads.[status] = N'done'
  ORDER BY loads.[age]
) AS staged;

SELECT * FROM (
  SELECT
    N'dlproxy: dlproxy.load_log has no load of psa.customer that is done and not undone, so there is nothing to take back. Error code 72011.' AS [problem]
  FROM (
    SELECT TOP (1) 1 AS one
    FROM (SELECT 1 AS one) AS once
    WHERE NOT EXISTS (
        SELECT 1 AS one
        FROM [#dlproxy_undone_2] AS undone
      )
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    N'dlproxy: the newest load of psa.customer is that of the object '''
      + offending.[object]
      + N'''. Undo that one, or if the object was renamed, give it its new name in dlproxy.load_log. Error code 72011.' AS [problem]
  FROM (
    SELECT TOP (1) undone.[object]
    FROM [#dlproxy_undone_2] AS undone
    WHERE LOWER(undone.[object]) <> LOWER(N'landed')
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    N'dlproxy: another loader has written to psa.customer since its newest load. Remove those rows first, or load a corrected extract instead. Error code 72011.' AS [problem]
  FROM (
    SELECT TOP (1) 1 AS one
    FROM (
      SELECT step.[on_top], step.[own], COUNT(step.[found]) AS [found]
      FROM (
        SELECT
          CASE
            WHEN undone_2.[newest_inscription] IS NULL OR undone_2.[newest_inscription] < psa.[INSCRIPTION_TIMESTAMP] THEN 1
            ELSE 0
          END AS [on_top],
          CASE WHEN undone_2.[procedure] = N'LOAD' THEN undone_2.[inscribed_rows] ELSE 0 END AS [own],
          1 AS [found]
        FROM [psa].[customer] AS psa
        JOIN [#dlproxy_undone_2] AS undone_2 ON 1 = 1
        WHERE NOT EXISTS (
            SELECT 1 AS one
            FROM [dlproxy].[landed_customer_a8521476_8139] AS journal
            WHERE EXISTS (
                SELECT 1 AS one
                FROM [#dlproxy_undone_2] AS undone
                WHERE CASE WHEN journal.[dlproxy_stored_by] = undone.[load_id] THEN 1 ELSE 0 END <> 0
              )
              AND journal.[id] = psa.[id]
              AND journal.[INSCRIPTION_TIMESTAMP] = psa.[INSCRIPTION_TIMESTAMP]
          )
          AND (undone_2.[newest_inscription] IS NULL
            OR undone_2.[newest_inscription] < psa.[INSCRIPTION_TIMESTAMP]
            OR (psa.[INSCRIPTION_TIMESTAMP] = undone_2.[inscription_timestamp] AND 0 < undone_2.[inscribed_rows]))
      ) AS step
      GROUP BY step.[on_top], step.[own]
    ) AS found
    WHERE (found.[on_top] = 1 OR found.[own] < found.[found])
  ) AS offending
) AS dlproxy_rows;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT 2 AS [kind]
  FROM [psa].[customer] AS inscribed
  JOIN [#dlproxy_undone_2] AS undone ON inscribed.[INSCRIPTION_TIMESTAMP] = undone.[inscription_timestamp] AND 0 < undone.[inscribed_rows]
) AS kinds;

DELETE FROM [psa].[customer] WHERE EXISTS (SELECT 1 FROM (
  SELECT inscribed.[INSCRIPTION_TIMESTAMP] AS [dlproxy_key_0]
  FROM [psa].[customer] AS inscribed
  JOIN [#dlproxy_undone_2] AS undone ON inscribed.[INSCRIPTION_TIMESTAMP] = undone.[inscription_timestamp] AND 0 < undone.[inscribed_rows]
  GROUP BY inscribed.[INSCRIPTION_TIMESTAMP]
) AS dlproxy_rows WHERE [customer].[INSCRIPTION_TIMESTAMP] = dlproxy_rows.[dlproxy_key_0]);

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT 2 AS [kind]
  FROM [psa].[customer] AS psa
  WHERE EXISTS (
      SELECT 1 AS one
      FROM [dlproxy].[landed_customer_a8521476_8139] AS journal
      WHERE EXISTS (
          SELECT 1 AS one
          FROM [#dlproxy_undone_2] AS undone
          WHERE CASE WHEN journal.[dlproxy_stored_by] = undone.[load_id] THEN 1 ELSE 0 END <> 0
        )
        AND journal.[id] = psa.[id]
        AND journal.[INSCRIPTION_TIMESTAMP] = psa.[INSCRIPTION_TIMESTAMP]
    )
) AS kinds;

DELETE FROM [psa].[customer] WHERE EXISTS (SELECT 1 FROM (
  SELECT psa.[id] AS [dlproxy_key_0], psa.[INSCRIPTION_TIMESTAMP] AS [dlproxy_key_1]
  FROM [psa].[customer] AS psa
  WHERE EXISTS (
      SELECT 1 AS one
      FROM [dlproxy].[landed_customer_a8521476_8139] AS journal
      WHERE EXISTS (
          SELECT 1 AS one
          FROM [#dlproxy_undone_2] AS undone
          WHERE CASE WHEN journal.[dlproxy_stored_by] = undone.[load_id] THEN 1 ELSE 0 END <> 0
        )
        AND journal.[id] = psa.[id]
        AND journal.[INSCRIPTION_TIMESTAMP] = psa.[INSCRIPTION_TIMESTAMP]
    )
) AS dlproxy_rows WHERE [customer].[id] = dlproxy_rows.[dlproxy_key_0] AND [customer].[INSCRIPTION_TIMESTAMP] = dlproxy_rows.[dlproxy_key_1]);

DELETE FROM [lda].[customer] WHERE EXISTS (SELECT 1 FROM (
  SELECT inscribed.[INSCRIPTION_TIMESTAMP] AS [dlproxy_key_0]
  FROM [lda].[customer] AS inscribed
  JOIN [#dlproxy_undone_2] AS undone ON inscribed.[INSCRIPTION_TIMESTAMP] = undone.[inscription_timestamp] AND 0 < undone.[inscribed_rows]
  GROUP BY inscribed.[INSCRIPTION_TIMESTAMP]
) AS dlproxy_rows WHERE [customer].[INSCRIPTION_TIMESTAMP] = dlproxy_rows.[dlproxy_key_0]);

INSERT INTO [lda].[customer] ([id], [name], [credit [EUR]]], [since], [category_id], [INSCRIPTION_TIMESTAMP], [SOURCE_TIMESTAMP], [CHANGE_DATA_INDICATOR], [CHECKSUM])
SELECT [id], [name], [credit [EUR]]], [since], [category_id], [INSCRIPTION_TIMESTAMP], [SOURCE_TIMESTAMP], [CHANGE_DATA_INDICATOR], [CHECKSUM] FROM (
  SELECT
    journal.[id],
    journal.[name],
    journal.[credit [EUR]]],
    journal.[since],
    journal.[category_id],
    journal.[INSCRIPTION_TIMESTAMP],
    journal.[SOURCE_TIMESTAMP],
    journal.[CHANGE_DATA_INDICATOR],
    journal.[CHECKSUM]
  FROM [dlproxy].[landed_customer_a8521476_8139] AS journal
  WHERE EXISTS (
      SELECT 1 AS one
      FROM [#dlproxy_undone_2] AS undone
      WHERE CASE WHEN journal.[dlproxy_deleted_by] = undone.[load_id] THEN 1 ELSE 0 END <> 0
    )
) AS dlproxy_rows;

UPDATE [dlproxy].[landed_customer_a8521476_8139] SET [dlproxy_stored_by] = dlproxy_rows.[dlproxy_stored_by]
FROM (
  SELECT undone.[load_id] AS [dlproxy_key_0], CAST(NULL AS bigint) AS [dlproxy_stored_by]
  FROM [#dlproxy_undone_2] AS undone
  WHERE EXISTS (
      SELECT 1 AS one
      FROM [dlproxy].[landed_customer_a8521476_8139] AS journal
      WHERE journal.[dlproxy_stored_by] = undone.[load_id]
    )
) AS dlproxy_rows
WHERE [landed_customer_a8521476_8139].[dlproxy_stored_by] = dlproxy_rows.[dlproxy_key_0];

UPDATE [dlproxy].[landed_customer_a8521476_8139] SET [dlproxy_deleted_by] = dlproxy_rows.[dlproxy_deleted_by]
FROM (
  SELECT undone.[load_id] AS [dlproxy_key_0], CAST(NULL AS bigint) AS [dlproxy_deleted_by]
  FROM [#dlproxy_undone_2] AS undone
  WHERE EXISTS (
      SELECT 1 AS one
      FROM [dlproxy].[landed_customer_a8521476_8139] AS journal
      WHERE journal.[dlproxy_deleted_by] = undone.[load_id]
    )
) AS dlproxy_rows
WHERE [landed_customer_a8521476_8139].[dlproxy_deleted_by] = dlproxy_rows.[dlproxy_key_0];

UPDATE [dlproxy].[load_log] SET [status] = dlproxy_rows.[status]
FROM (
  SELECT undone.[table_name] AS [dlproxy_key_0], undone.[load_id] AS [dlproxy_key_1], N'undone' AS [status]
  FROM [#dlproxy_undone_2] AS undone
) AS dlproxy_rows
WHERE [load_log].[table_name] = dlproxy_rows.[dlproxy_key_0] AND [load_log].[load_id] = dlproxy_rows.[dlproxy_key_1];

INSERT INTO [dlproxy].[load_log] ([object], [procedure], [status], [login], [table_name], [load_id], [started_at], [detail], [ended_at], [new_rows], [changed_rows], [deleted_rows])
SELECT [object], [procedure], [status], [login], [table_name], [load_id], [started_at], [detail], SYSUTCDATETIME(), ?, ?, ? FROM (
  SELECT
    N'landed' AS [object],
    N'UNDO_LOAD' AS [procedure],
    N'done' AS [status],
    ORIGINAL_LOGIN() AS [login],
    N'psa.customer' AS [table_name],
    run.[load_id],
    run.[started_at],
    N'undid load ' + CAST(undone.[load_id] AS nvarchar(42)) AS [detail]
  FROM [#dlproxy_run_1] AS run
  JOIN [#dlproxy_undone_2] AS undone ON 1 = 1
) AS dlproxy_rows;

DROP TABLE IF EXISTS [#dlproxy_run_1];

DROP TABLE IF EXISTS [#dlproxy_undone_2];
