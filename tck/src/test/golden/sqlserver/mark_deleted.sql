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
EXEC @granted = sys.sp_getapplock @Resource = N'dlproxy ods.customer', @LockMode = 'Exclusive';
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

SELECT N'dlproxy: this login cannot see whether policies, masks or foreign keys affect the load. Grant it VIEW DEFINITION on the database ' + N'150_Staging' + N'. Error code 72008.' AS problem WHERE COALESCE(HAS_PERMS_BY_NAME(QUOTENAME(N'150_Staging'), N'DATABASE', N'VIEW DEFINITION'), 0) = 0;

SELECT N'dlproxy: row security may hide rows of ' + N'ods.customer' + N' from this load, which would take them for absent. Have its security policy admit all rows to this login. Error code 72008.' AS problem
WHERE CASE WHEN NOT EXISTS (SELECT 1 FROM sys.security_predicates AS f JOIN sys.security_policies AS p ON p.object_id = f.object_id
  WHERE f.target_object_id = OBJECT_ID(N'[ods].[customer]') AND f.predicate_type = 0 AND p.is_enabled = 1) THEN 0
  WHEN (SELECT COUNT_BIG(*) FROM [ods].[customer]) < (SELECT SUM([rows]) FROM sys.partitions WHERE object_id = OBJECT_ID(N'[ods].[customer]') AND index_id < 2) THEN 1 ELSE 0 END = 1;

SELECT TOP (1) N'dlproxy: ' + N'ods.customer' + N'.' + c.name + N' is masked for this login, so the load would take the masks for its values. Grant it UNMASK. Error code 72008.' AS problem
FROM sys.columns AS c
WHERE c.object_id = OBJECT_ID(N'[ods].[customer]') AND c.is_masked = 1 AND c.name IN (N'id')
  AND COALESCE(HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), N'DATABASE', N'UNMASK'), 0) = 0
  AND COALESCE(HAS_PERMS_BY_NAME(N'[ods].[customer]', N'OBJECT', N'UNMASK', QUOTENAME(c.name), N'COLUMN'), 0) = 0;

SELECT N'dlproxy: row security may hide rows of ' + N'150_Staging.src.customer' + N' from this load, which would take them for absent. Have its security policy admit all rows to this login. Error code 72008.' AS problem
WHERE CASE WHEN NOT EXISTS (SELECT 1 FROM [150_Staging].sys.security_predicates AS f JOIN [150_Staging].sys.security_policies AS p ON p.object_id = f.object_id
  WHERE f.target_object_id = OBJECT_ID(N'[150_Staging].[src].[customer]') AND f.predicate_type = 0 AND p.is_enabled = 1) THEN 0
  WHEN (SELECT COUNT_BIG(*) FROM [150_Staging].[src].[customer]) < (SELECT SUM([rows]) FROM [150_Staging].sys.partitions WHERE object_id = OBJECT_ID(N'[150_Staging].[src].[customer]') AND index_id < 2) THEN 1 ELSE 0 END = 1;

SELECT TOP (1) N'dlproxy: ' + N'150_Staging.src.customer' + N'.' + c.name + N' is masked for this login, so the load would take the masks for its values. Grant it UNMASK. Error code 72008.' AS problem
FROM [150_Staging].sys.columns AS c
WHERE c.object_id = OBJECT_ID(N'[150_Staging].[src].[customer]') AND c.is_masked = 1 AND c.name IN (N'id')
  AND COALESCE(HAS_PERMS_BY_NAME(QUOTENAME(N'150_Staging'), N'DATABASE', N'UNMASK'), 0) = 0
  AND COALESCE(HAS_PERMS_BY_NAME(N'[150_Staging].[src].[customer]', N'OBJECT', N'UNMASK', QUOTENAME(c.name), N'COLUMN'), 0) = 0;

DROP TABLE IF EXISTS [#dlproxy_flagged_2];

CREATE TABLE [#dlproxy_flagged_2] ([id] int NULL);

INSERT INTO [#dlproxy_flagged_2] WITH (TABLOCK)
SELECT * FROM (
  SELECT warehouse.[id]
  FROM [ods].[customer] AS warehouse
  WHERE NOT (warehouse.[id] = CAST(N'-1' AS int))
    AND warehouse.[is_deleted] IS NOT NULL
    AND warehouse.[is_deleted] = CAST(N'1' AS bit)
  GROUP BY warehouse.[id]
) AS staged;

DROP TABLE IF EXISTS [#dlproxy_gone_3];

CREATE TABLE [#dlproxy_gone_3] ([id] int NULL);

INSERT INTO [#dlproxy_gone_3] WITH (TABLOCK)
SELECT * FROM (
  SELECT warehouse.[id]
  FROM [ods].[customer] AS warehouse
  WHERE NOT (warehouse.[id] = CAST(N'-1' AS int))
    AND NOT EXISTS (
      SELECT 1 AS one
      FROM [150_Staging].[src].[customer] AS src
      WHERE src.[id] = warehouse.[id]
    )
  GROUP BY warehouse.[id]
) AS staged;

SELECT * FROM (
  SELECT
    N'dlproxy: this would delete '
      + CAST(offending.[deleted] AS nvarchar(42))
      + N' of the '
      + CAST(offending.[live] AS nvarchar(42))
      + N' live keys in ods.customer, which looks like a partial extract. If it is right, call again with force => true, or raise `maxDeleteShare:`. Error code 72004.' AS [problem]
  FROM (
    SELECT TOP (1) deleted_count.[deleted], live_count.[live]
    FROM (
      SELECT COUNT(step.[deleted]) AS [deleted]
      FROM (
        SELECT 1 AS [deleted]
        FROM (
          SELECT 1 AS one
          FROM [ods].[customer] AS warehouse
          WHERE EXISTS (
              SELECT 1 AS one
              FROM [#dlproxy_gone_3] AS gone
              WHERE gone.[id] = warehouse.[id]
            )
            AND NOT (warehouse.[is_deleted] IS NOT NULL AND warehouse.[is_deleted] = CAST(N'1' AS bit))
          GROUP BY warehouse.[id]
        ) AS keys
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
                FROM (
                  SELECT 1 AS one
                  FROM [ods].[customer] AS warehouse_3
                  WHERE EXISTS (
                      SELECT 1 AS one
                      FROM [#dlproxy_gone_3] AS gone_2
                      WHERE gone_2.[id] = warehouse_3.[id]
                    )
                    AND NOT (warehouse_3.[is_deleted] IS NOT NULL AND warehouse_3.[is_deleted] = CAST(N'1' AS bit))
                  GROUP BY warehouse_3.[id]
                ) AS keys_3
              ) AS step_2
            ) AS deleted_count_2
          )) 1 AS one
          FROM (
            SELECT 1 AS one
            FROM [ods].[customer] AS warehouse_2
            WHERE NOT (warehouse_2.[id] = CAST(N'-1' AS int))
              AND NOT (warehouse_2.[is_deleted] IS NOT NULL AND warehouse_2.[is_deleted] = CAST(N'1' AS bit))
            GROUP BY warehouse_2.[id]
          ) AS keys_2
        ) AS live
      ) AS step_3
    ) AS live_count ON 1 = 1
    WHERE (live_count.[live] * 0.5) < deleted_count.[deleted]
  ) AS offending
) AS dlproxy_rows;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT 2 AS [kind]
  FROM [ods].[customer] AS warehouse
  WHERE EXISTS (
      SELECT 1 AS one
      FROM [#dlproxy_gone_3] AS gone
      WHERE gone.[id] = warehouse.[id]
    )
    AND NOT (warehouse.[is_deleted] IS NOT NULL AND warehouse.[is_deleted] = CAST(N'1' AS bit))
) AS kinds;

UPDATE [ods].[customer] SET [is_deleted] = dlproxy_rows.[is_deleted]
FROM (
  SELECT keys.[id] AS [dlproxy_key_0], CAST(N'1' AS bit) AS [is_deleted]
  FROM (
    SELECT warehouse.[id]
    FROM [ods].[customer] AS warehouse
    WHERE EXISTS (
        SELECT 1 AS one
        FROM [#dlproxy_gone_3] AS gone
        WHERE gone.[id] = warehouse.[id]
      )
      AND NOT (warehouse.[is_deleted] IS NOT NULL AND warehouse.[is_deleted] = CAST(N'1' AS bit))
    GROUP BY warehouse.[id]
  ) AS keys
) AS dlproxy_rows
WHERE [customer].[id] = dlproxy_rows.[dlproxy_key_0];

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT 1 AS [kind]
  FROM [ods].[customer] AS warehouse
  WHERE EXISTS (
      SELECT 1 AS one
      FROM [#dlproxy_flagged_2] AS flagged
      WHERE NOT EXISTS (
          SELECT 1 AS one
          FROM [#dlproxy_gone_3] AS gone
          WHERE gone.[id] = flagged.[id]
        )
        AND flagged.[id] = warehouse.[id]
    )
    AND warehouse.[is_deleted] IS NOT NULL
    AND warehouse.[is_deleted] = CAST(N'1' AS bit)
) AS kinds;

UPDATE [ods].[customer] SET [is_deleted] = dlproxy_rows.[is_deleted]
FROM (
  SELECT keys.[id] AS [dlproxy_key_0], CAST(N'0' AS bit) AS [is_deleted]
  FROM (
    SELECT warehouse.[id]
    FROM [ods].[customer] AS warehouse
    WHERE EXISTS (
        SELECT 1 AS one
        FROM [#dlproxy_flagged_2] AS flagged
        WHERE NOT EXISTS (
            SELECT 1 AS one
            FROM [#dlproxy_gone_3] AS gone
            WHERE gone.[id] = flagged.[id]
          )
          AND flagged.[id] = warehouse.[id]
      )
      AND warehouse.[is_deleted] IS NOT NULL
      AND warehouse.[is_deleted] = CAST(N'1' AS bit)
    GROUP BY warehouse.[id]
  ) AS keys
) AS dlproxy_rows
WHERE [customer].[id] = dlproxy_rows.[dlproxy_key_0];

INSERT INTO [dlproxy].[load_log] ([object], [procedure], [status], [login], [table_name], [load_id], [started_at], [ended_at], [new_rows], [changed_rows], [deleted_rows])
SELECT [object], [procedure], [status], [login], [table_name], [load_id], [started_at], SYSUTCDATETIME(), ?, ?, ? FROM (
  SELECT
    N'customer' AS [object],
    N'MARK_DELETED' AS [procedure],
    N'done' AS [status],
    ORIGINAL_LOGIN() AS [login],
    N'ods.customer' AS [table_name],
    run.[load_id],
    run.[started_at]
  FROM [#dlproxy_run_1] AS run
) AS dlproxy_rows;

DROP TABLE IF EXISTS [#dlproxy_run_1];

DROP TABLE IF EXISTS [#dlproxy_flagged_2];

DROP TABLE IF EXISTS [#dlproxy_gone_3];
