DECLARE @granted int;
EXEC @granted = sys.sp_getapplock @Resource = N'dlproxy psa.customer', @LockMode = 'Exclusive';
IF @granted < 0 THROW 50000, N'dlproxy: another load holds this table. Try again when it has ended.', 1;

DROP TABLE IF EXISTS [#dlproxy_clock_1];

CREATE TABLE [#dlproxy_clock_1] ([inscribed] datetime2(7) NULL, [newest] datetime2(7) NULL, [clock] datetime2(7) NULL);

INSERT INTO [#dlproxy_clock_1] WITH (TABLOCK)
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
      WHERE CAST(CAST(DATEADD(microsecond, -2000000, SYSUTCDATETIME()) AS datetime2(7)) AS datetime2(7)) <= psa.[INSCRIPTION_TIMESTAMP]
    ) AS newest
  ) AS clock
) AS staged;

SELECT * FROM (
  SELECT
    N'dlproxy: psa.customer has rows inscribed at '
      + CAST(offending.[newest] AS nvarchar(42))
      + N', ahead of the database''s clock at '
      + CAST(offending.[clock] AS nvarchar(42))
      + N'. If they are in local time, set `clock: local`; else correct the clock or those rows.' AS [problem]
  FROM (
    SELECT TOP (1) clock.[newest], clock.[clock]
    FROM [#dlproxy_clock_1] AS clock
    WHERE DATEADD(microsecond, 2000000, clock.[clock]) < clock.[newest]
  ) AS offending
) AS dlproxy_rows;

DROP TABLE IF EXISTS [#dlproxy_batch_2];

CREATE TABLE [#dlproxy_batch_2] ([id] int NULL, [name] nvarchar(100) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [credit [EUR]]] money NULL, [since] datetime NULL, [category_id] int NULL, [CHANGE_DATA_INDICATOR] char(1) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [CHECKSUM] binary(16) NULL, [dlproxy_kind] int NULL);

INSERT INTO [#dlproxy_batch_2] WITH (TABLOCK)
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
                  + N'. Set `indicators:` in the catalog.' AS int)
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
                  + N'. Set `indicators:` in the catalog.' AS int)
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
          + N'. Set `indicators:` in the catalog.' AS int)
      END <> 1
  ) AS delta
) AS staged;

SELECT * FROM (
  SELECT
    N'dlproxy: psa.customer already has rows inscribed at '
      + CAST(offending.[newest] AS nvarchar(42))
      + N'. Load at a later moment, or give the column more precision.' AS [problem]
  FROM (
    SELECT TOP (1) clock.[newest]
    FROM [#dlproxy_clock_1] AS clock
    WHERE clock.[inscribed] <= clock.[newest]
      AND EXISTS (
        SELECT 1 AS one
        FROM [#dlproxy_batch_2] AS batch
      )
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    N'dlproxy: src.keyed changed while it was read. Try again, or turn on READ_COMMITTED_SNAPSHOT in its database.' AS [problem]
  FROM (
    SELECT TOP (1) 1 AS one
    FROM [#dlproxy_batch_2] AS batch
    WHERE batch.[dlproxy_kind] = 2
      AND EXISTS (
        SELECT 1 AS one
        FROM [#dlproxy_batch_2] AS batch_2
        WHERE batch_2.[dlproxy_kind] = 1 AND batch_2.[id] = batch.[id]
      )
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    CASE
      WHEN offending.[id] IS NULL THEN N'dlproxy: a row has no value for psa.customer.id, which is NOT NULL. Allow NULL there, or correct the row.'
      WHEN CASE
        WHEN ((offending.[name] COLLATE Latin1_General_100_BIN2) = (CAST(offending.[name] AS nvarchar(50)) COLLATE Latin1_General_100_BIN2)
            AND DATALENGTH(offending.[name]) = DATALENGTH(CAST(offending.[name] AS nvarchar(50))))
          OR (offending.[name] IS NULL AND CAST(offending.[name] AS nvarchar(50)) IS NULL) THEN 0
        ELSE 1
      END <> 0 THEN N'dlproxy: the value '
        + LEFT(offending.[name] COLLATE Latin1_General_100_BIN2, 100)
        + N' does not fit psa.customer.name nvarchar(50). Widen the column, or correct the value.'
    END AS [problem]
  FROM (
    SELECT TOP (1) batch.[id], batch.[name]
    FROM [#dlproxy_batch_2] AS batch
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
      + N' live keys in psa.customer, which looks like a partial extract. If it is right, call again with force => true, or raise `maxDeleteShare:`.' AS [problem]
  FROM (
    SELECT TOP (1) counts.[deleted], counts.[live]
    FROM (SELECT (SELECT COUNT(*) FROM (
  SELECT 1 AS one
  FROM [#dlproxy_batch_2] AS batch
  WHERE batch.[dlproxy_kind] = 2
) AS deleted) AS deleted, COUNT(*) AS live FROM (SELECT TOP (CAST((SELECT COUNT(*) FROM (
  SELECT 1 AS one
  FROM [#dlproxy_batch_2] AS batch
  WHERE batch.[dlproxy_kind] = 2
) AS deleted) / 0.5 AS bigint) + 1) 1 AS one FROM (
  SELECT 1 AS one
  FROM (
    SELECT 1 AS one
    FROM [src].[keyed] AS src
    LEFT JOIN (
      SELECT batch.[id]
      FROM [#dlproxy_batch_2] AS batch
      WHERE batch.[dlproxy_kind] = 0
    ) AS added ON added.[id] = src.[id]
    WHERE added.[id] IS NULL
    UNION ALL
    SELECT 1 AS one
    FROM [#dlproxy_batch_2] AS batch_2
    WHERE batch_2.[dlproxy_kind] = 2
  ) AS step
) AS live) AS counted) AS counts
    WHERE (counts.[live] * 0.5) < counts.[deleted]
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
  FROM [#dlproxy_batch_2] AS batch
  JOIN [#dlproxy_clock_1] AS clock ON 1 = 1
) AS dlproxy_rows;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 END), 0) AS deleted_rows FROM (
  SELECT batch.[dlproxy_kind] AS [kind]
  FROM [#dlproxy_batch_2] AS batch
) AS kinds;

DROP TABLE IF EXISTS [#dlproxy_clock_1];

DROP TABLE IF EXISTS [#dlproxy_batch_2];
