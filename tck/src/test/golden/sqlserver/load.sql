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

SELECT N'dlproxy: row security may hide rows of ' + N'src.keyed' + N' from this load, which would take them for absent. Have its security policy admit all rows to this login. Error code 72008.' AS problem
WHERE CASE WHEN NOT EXISTS (SELECT 1 FROM sys.security_predicates AS f JOIN sys.security_policies AS p ON p.object_id = f.object_id
  WHERE f.target_object_id = OBJECT_ID(N'[src].[keyed]') AND f.predicate_type = 0 AND p.is_enabled = 1) THEN 0
  WHEN (SELECT COUNT_BIG(*) FROM [src].[keyed]) < (SELECT SUM([rows]) FROM sys.partitions WHERE object_id = OBJECT_ID(N'[src].[keyed]') AND index_id < 2) THEN 1 ELSE 0 END = 1;

SELECT TOP (1) N'dlproxy: ' + N'src.keyed' + N'.' + c.name + N' is masked for this login, so the load would take the masks for its values. Grant it UNMASK. Error code 72008.' AS problem
FROM sys.columns AS c
WHERE c.object_id = OBJECT_ID(N'[src].[keyed]') AND c.is_masked = 1 AND c.name IN (N'id', N'name', N'credit [EUR]', N'since', N'category_id')
  AND COALESCE(HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), N'DATABASE', N'UNMASK'), 0) = 0
  AND COALESCE(HAS_PERMS_BY_NAME(N'[src].[keyed]', N'OBJECT', N'UNMASK', QUOTENAME(c.name), N'COLUMN'), 0) = 0;

SELECT N'dlproxy: row security may hide rows of ' + N'psa.customer' + N' from this load, which would take them for absent. Have its security policy admit all rows to this login. Error code 72008.' AS problem
WHERE CASE WHEN NOT EXISTS (SELECT 1 FROM sys.security_predicates AS f JOIN sys.security_policies AS p ON p.object_id = f.object_id
  WHERE f.target_object_id = OBJECT_ID(N'[psa].[customer]') AND f.predicate_type = 0 AND p.is_enabled = 1) THEN 0
  WHEN (SELECT COUNT_BIG(*) FROM [psa].[customer]) < (SELECT SUM([rows]) FROM sys.partitions WHERE object_id = OBJECT_ID(N'[psa].[customer]') AND index_id < 2) THEN 1 ELSE 0 END = 1;

SELECT TOP (1) N'dlproxy: ' + N'psa.customer' + N'.' + c.name + N' is masked for this login, so the load would take the masks for its values. Grant it UNMASK. Error code 72008.' AS problem
FROM sys.columns AS c
WHERE c.object_id = OBJECT_ID(N'[psa].[customer]') AND c.is_masked = 1 AND c.name IN (N'id', N'name', N'credit [EUR]', N'since', N'category_id', N'INSCRIPTION_TIMESTAMP', N'SOURCE_TIMESTAMP', N'CHANGE_DATA_INDICATOR', N'CHECKSUM')
  AND COALESCE(HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), N'DATABASE', N'UNMASK'), 0) = 0
  AND COALESCE(HAS_PERMS_BY_NAME(N'[psa].[customer]', N'OBJECT', N'UNMASK', QUOTENAME(c.name), N'COLUMN'), 0) = 0;

DROP TABLE IF EXISTS [#dlproxy_clock_2];

CREATE TABLE [#dlproxy_clock_2] ([inscribed] datetime2(7) NULL, [newest] datetime2(7) NULL, [clock] datetime2(7) NULL);

INSERT INTO [#dlproxy_clock_2] WITH (TABLOCK)
SELECT * FROM (
  SELECT
    CASE
      WHEN CAST(clock.[clock] AS datetime2(7)) <= clock.[newest] THEN CAST(DATEADD(microsecond, 1, clock.[newest]) AS datetime2(7))
      ELSE CAST(clock.[clock] AS datetime2(7))
    END AS [inscribed],
    clock.[newest],
    clock.[clock]
  FROM (
    SELECT newest.[newest], SYSUTCDATETIME() AS [clock]
    FROM (
      SELECT MAX(psa.[INSCRIPTION_TIMESTAMP]) AS [newest]
      FROM [psa].[customer] AS psa
      WHERE CAST(CAST(DATEADD(second, -2, SYSUTCDATETIME()) AS datetime2(7)) AS datetime2(7)) <= psa.[INSCRIPTION_TIMESTAMP]
    ) AS newest
  ) AS clock
) AS staged;

SELECT * FROM (
  SELECT
    N'dlproxy: psa.customer has rows inscribed at '
      + CAST(offending.[newest] AS nvarchar(42))
      + N', ahead of the database''s clock at '
      + CAST(offending.[clock] AS nvarchar(42))
      + N'. If they are in local time, set `clock: local` or name their zone there; else correct the clock or those rows. Error code 72005.' AS [problem]
  FROM (
    SELECT TOP (1) clock.[newest], clock.[clock]
    FROM [#dlproxy_clock_2] AS clock
    WHERE DATEADD(second, 2, clock.[clock]) < clock.[newest]
  ) AS offending
) AS dlproxy_rows;

DROP TABLE IF EXISTS [#dlproxy_batch_3];

CREATE TABLE [#dlproxy_batch_3] ([id] int NULL, [name] nvarchar(100) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [credit [EUR]]] money NULL, [since] datetime NULL, [category_id] int NULL, [CHANGE_DATA_INDICATOR] char(1) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [CHECKSUM] binary(16) NULL, [dlproxy_kind] int NULL);

INSERT INTO [#dlproxy_batch_3] WITH (TABLOCK)
SELECT * FROM (
  SELECT
    delta.[id],
    delta.[name],
    delta.[credit [EUR]]],
    delta.[since],
    delta.[category_id],
    delta.[CHANGE_DATA_INDICATOR],
    delta.[CHECKSUM],
    delta.[dlproxy_kind]
  FROM (
    SELECT
      upserts.[id],
      upserts.[name_2] AS [name],
      upserts.[credit [EUR]]],
      upserts.[since],
      upserts.[category_id],
      CAST(N'C' AS char(1)) AS [CHANGE_DATA_INDICATOR],
      CAST(HASHBYTES('MD5', COALESCE(RTRIM(CONVERT(nvarchar(100), upserts.[id]) COLLATE Latin1_General_100_BIN2), N'N/A')
        + N'#~!'
        + COALESCE(RTRIM(CONVERT(nvarchar(100), upserts.[name]) COLLATE Latin1_General_100_BIN2), N'N/A')
        + N'#~!'
        + COALESCE(RTRIM(CONVERT(nvarchar(100), upserts.[credit [EUR]]]) COLLATE Latin1_General_100_BIN2), N'N/A')
        + N'#~!'
        + COALESCE(RTRIM(CONVERT(nvarchar(100), upserts.[since]) COLLATE Latin1_General_100_BIN2), N'N/A')
        + N'#~!'
        + COALESCE(RTRIM(CONVERT(nvarchar(100), upserts.[category_id]) COLLATE Latin1_General_100_BIN2), N'N/A')
        + N'#~!') AS binary(16)) AS [CHECKSUM],
      CASE WHEN upserts.[is_new] = 1 THEN 0 ELSE 1 END AS [dlproxy_kind]
    FROM (
      SELECT
        step.[id],
        step.[name],
        step.[credit [EUR]]],
        step.[since],
        step.[category_id],
        step.[is_new],
        CAST(step.[name] AS nvarchar(100)) AS [name_2]
      FROM (
        SELECT
          src.[id],
          src.[name],
          src.[credit [EUR]]],
          src.[since],
          src.[category_id],
          CASE
            WHEN latest.[id] IS NULL
              OR CASE
                WHEN latest.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR latest.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
                WHEN latest.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
                ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
                  + latest.[CHANGE_DATA_INDICATOR]
                  + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
              END = 1 THEN 1
            ELSE 0
          END AS [is_new]
        FROM [src].[keyed] AS src
        OUTER APPLY (
          SELECT TOP (1)
            psa.[id],
            psa.[name],
            psa.[credit [EUR]]],
            psa.[since],
            psa.[category_id],
            psa.[CHANGE_DATA_INDICATOR]
          FROM [psa].[customer] AS psa
          WHERE psa.[id] = src.[id]
          ORDER BY psa.[INSCRIPTION_TIMESTAMP] DESC
        ) AS latest
        WHERE 0 < CASE
            WHEN latest.[id] IS NULL
              OR CASE
                WHEN latest.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR latest.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
                WHEN latest.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
                ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
                  + latest.[CHANGE_DATA_INDICATOR]
                  + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
              END = 1
              OR CASE
                WHEN (((CAST(src.[name] AS nvarchar(100)) COLLATE Latin1_General_100_BIN2) = (latest.[name] COLLATE Latin1_General_100_BIN2)
                      AND DATALENGTH(CAST(src.[name] AS nvarchar(100))) = DATALENGTH(latest.[name]))
                    OR (CAST(src.[name] AS nvarchar(100)) IS NULL AND latest.[name] IS NULL))
                  AND (src.[credit [EUR]]] = latest.[credit [EUR]]]
                    OR (src.[credit [EUR]]] IS NULL AND latest.[credit [EUR]]] IS NULL))
                  AND (src.[since] = latest.[since] OR (src.[since] IS NULL AND latest.[since] IS NULL))
                  AND (src.[category_id] = latest.[category_id]
                    OR (src.[category_id] IS NULL AND latest.[category_id] IS NULL)) THEN 0
                ELSE 1
              END <> 0 THEN 1
            ELSE 0
          END
      ) AS step
    ) AS upserts
    UNION ALL
    SELECT
      latest_2.[id],
      latest_2.[name],
      latest_2.[credit [EUR]]],
      latest_2.[since],
      latest_2.[category_id],
      CAST(N'D' AS char(1)) AS [CHANGE_DATA_INDICATOR],
      latest_2.[CHECKSUM],
      2 AS [dlproxy_kind]
    FROM (
      SELECT psa_2.[id]
      FROM [psa].[customer] AS psa_2
      GROUP BY psa_2.[id]
    ) AS keys
    CROSS APPLY (
      SELECT TOP (1)
        psa_3.[id],
        psa_3.[name],
        psa_3.[credit [EUR]]],
        psa_3.[since],
        psa_3.[category_id],
        psa_3.[CHANGE_DATA_INDICATOR],
        psa_3.[CHECKSUM]
      FROM [psa].[customer] AS psa_3
      WHERE psa_3.[id] = keys.[id]
      ORDER BY psa_3.[INSCRIPTION_TIMESTAMP] DESC
    ) AS latest_2
    WHERE NOT EXISTS (
        SELECT 1 AS one
        FROM [src].[keyed] AS src_2
        WHERE src_2.[id] = keys.[id]
      )
      AND CASE
        WHEN latest_2.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR latest_2.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
        WHEN latest_2.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
        ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
          + latest_2.[CHANGE_DATA_INDICATOR]
          + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
      END <> 1
  ) AS delta
) AS staged;

SELECT * FROM (
  SELECT
    N'dlproxy: psa.customer already has rows inscribed at '
      + CAST(offending.[newest] AS nvarchar(42))
      + N'. Load at a later moment, or give the column more precision. Error code 72005.' AS [problem]
  FROM (
    SELECT TOP (1) clock.[newest]
    FROM [#dlproxy_clock_2] AS clock
    WHERE clock.[inscribed] <= clock.[newest]
      AND EXISTS (
        SELECT 1 AS one
        FROM [#dlproxy_batch_3] AS batch
      )
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    N'dlproxy: src.keyed changed while it was read. Try again, or turn on READ_COMMITTED_SNAPSHOT in its database. Error code 72010.' AS [problem]
  FROM (
    SELECT TOP (1) 1 AS one
    FROM (
      SELECT MAX(batch.[dlproxy_kind]) AS [greatest_kind], MIN(batch.[dlproxy_kind]) AS [least_kind]
      FROM [#dlproxy_batch_3] AS batch
      GROUP BY batch.[id]
    ) AS kinds
    WHERE kinds.[least_kind] < kinds.[greatest_kind]
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    CASE
      WHEN offending.[id] IS NULL THEN N'dlproxy: a row has no value for psa.customer.id, which is NOT NULL, for the key (id='
        + COALESCE(CAST(offending.[id] AS nvarchar(42)), N'NULL')
        + N'). Allow NULL there, or correct the row. Error code 72003.'
      WHEN CASE
        WHEN ((offending.[name] COLLATE Latin1_General_100_BIN2) = (CAST(offending.[name] AS nvarchar(50)) COLLATE Latin1_General_100_BIN2)
            AND DATALENGTH(offending.[name]) = DATALENGTH(CAST(offending.[name] AS nvarchar(50))))
          OR (offending.[name] IS NULL AND CAST(offending.[name] AS nvarchar(50)) IS NULL) THEN 0
        ELSE 1
      END <> 0 THEN N'dlproxy: the value '
        + LEFT(offending.[name] COLLATE Latin1_General_100_BIN2, 100)
        + N' does not fit psa.customer.name nvarchar(50), for the key (id='
        + COALESCE(CAST(offending.[id] AS nvarchar(42)), N'NULL')
        + N'). Widen the column (`dlproxy ddl --apply` does, if its source''s is wider), or correct the value. Error code 72003.'
    END AS [problem]
  FROM (
    SELECT TOP (1) batch.[id], batch.[name]
    FROM [#dlproxy_batch_3] AS batch
    WHERE (batch.[id] IS NULL
        OR CASE
          WHEN ((batch.[name] COLLATE Latin1_General_100_BIN2) = (CAST(batch.[name] AS nvarchar(50)) COLLATE Latin1_General_100_BIN2)
              AND DATALENGTH(batch.[name]) = DATALENGTH(CAST(batch.[name] AS nvarchar(50))))
            OR (batch.[name] IS NULL AND CAST(batch.[name] AS nvarchar(50)) IS NULL) THEN 0
          ELSE 1
        END <> 0)
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    N'dlproxy: this would delete '
      + CAST(offending.[deleted] AS nvarchar(42))
      + N' of the '
      + CAST(offending.[live] AS nvarchar(42))
      + N' live keys in psa.customer, which looks like a partial extract. If it is right, call again with force => true, or raise `maxDeleteShare:`. Error code 72004.' AS [problem]
  FROM (
    SELECT TOP (1) deleted_count.[deleted], live_count.[live]
    FROM (
      SELECT COUNT(step.[deleted]) AS [deleted]
      FROM (
        SELECT 1 AS [deleted]
        FROM [#dlproxy_batch_3] AS batch
        WHERE batch.[dlproxy_kind] = 2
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
                FROM [#dlproxy_batch_3] AS batch_2
                WHERE batch_2.[dlproxy_kind] = 2
              ) AS step_2
            ) AS deleted_count_2
          )) 1 AS one
          FROM (
            SELECT psa.[id]
            FROM [psa].[customer] AS psa
            GROUP BY psa.[id]
          ) AS keys
          CROSS APPLY (
            SELECT TOP (1) psa_2.[CHANGE_DATA_INDICATOR]
            FROM [psa].[customer] AS psa_2
            WHERE psa_2.[id] = keys.[id]
            ORDER BY psa_2.[INSCRIPTION_TIMESTAMP] DESC
          ) AS latest
          WHERE CASE
              WHEN latest.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR latest.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
              WHEN latest.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
              ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
                + latest.[CHANGE_DATA_INDICATOR]
                + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
            END <> 1
        ) AS live
      ) AS step_3
    ) AS live_count ON 1 = 1
    WHERE (live_count.[live] * 0.5) < deleted_count.[deleted]
  ) AS offending
) AS dlproxy_rows;

INSERT INTO [psa].[customer] ([id], [name], [credit [EUR]]], [since], [category_id], [CHANGE_DATA_INDICATOR], [CHECKSUM], [INSCRIPTION_TIMESTAMP], [SOURCE_TIMESTAMP])
SELECT [id], [name], [credit [EUR]]], [since], [category_id], [CHANGE_DATA_INDICATOR], [CHECKSUM], [INSCRIPTION_TIMESTAMP], [SOURCE_TIMESTAMP] FROM (
  SELECT
    batch.[id],
    batch.[name],
    batch.[credit [EUR]]],
    batch.[since],
    batch.[category_id],
    batch.[CHANGE_DATA_INDICATOR],
    batch.[CHECKSUM],
    CAST(clock.[inscribed] AS datetime2(7)) AS [INSCRIPTION_TIMESTAMP],
    CAST(clock.[inscribed] AS datetime2(7)) AS [SOURCE_TIMESTAMP]
  FROM [#dlproxy_batch_3] AS batch
  JOIN [#dlproxy_clock_2] AS clock ON 1 = 1
) AS dlproxy_rows;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT batch.[dlproxy_kind] AS [kind]
  FROM [#dlproxy_batch_3] AS batch
) AS kinds;

INSERT INTO [dlproxy].[load_log] ([object], [procedure], [status], [login], [table_name], [load_id], [started_at], [inscription_timestamp], [newest_inscription], [inscribed_rows], [ended_at], [new_rows], [changed_rows], [deleted_rows])
SELECT [object], [procedure], [status], [login], [table_name], [load_id], [started_at], [inscription_timestamp], [newest_inscription], [inscribed_rows], SYSUTCDATETIME(), ?, ?, ? FROM (
  SELECT
    N'legacy' AS [object],
    N'LOAD' AS [procedure],
    N'done' AS [status],
    ORIGINAL_LOGIN() AS [login],
    N'psa.customer' AS [table_name],
    run.[load_id],
    run.[started_at],
    clock.[inscribed] AS [inscription_timestamp],
    clock.[inscribed] AS [newest_inscription],
    inscribed_count.[inscribed] AS [inscribed_rows]
  FROM [#dlproxy_run_1] AS run
  JOIN [#dlproxy_clock_2] AS clock ON 1 = 1
  JOIN (
    SELECT COUNT(step.[inscribed]) AS [inscribed]
    FROM (
      SELECT 1 AS [inscribed]
      FROM [#dlproxy_batch_3] AS batch
    ) AS step
  ) AS inscribed_count ON 1 = 1
) AS dlproxy_rows;

DROP TABLE IF EXISTS [#dlproxy_run_1];

DROP TABLE IF EXISTS [#dlproxy_clock_2];

DROP TABLE IF EXISTS [#dlproxy_batch_3];
