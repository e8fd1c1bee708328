DECLARE @granted int;
EXEC @granted = sys.sp_getapplock @Resource = N'dlproxy ods.customer', @LockMode = 'Exclusive';
IF @granted < 0 THROW 50000, N'dlproxy: another load holds this table. Try again when it has ended.', 1;

DROP TABLE IF EXISTS [#dlproxy_gone_1];

CREATE TABLE [#dlproxy_gone_1] ([id] int NULL);

INSERT INTO [#dlproxy_gone_1] WITH (TABLOCK)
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
      + N' live keys in ods.customer, which looks like a partial extract. If it is right, call again with force => true, or raise `maxDeleteShare:`.' AS [problem]
  FROM (
    SELECT TOP (1) counts.[deleted], counts.[live]
    FROM (SELECT (SELECT COUNT(*) FROM (
  SELECT 1 AS one
  FROM [ods].[customer] AS warehouse
  WHERE EXISTS (
      SELECT 1 AS one
      FROM [#dlproxy_gone_1] AS gone
      WHERE gone.[id] = warehouse.[id]
    )
    AND NOT (warehouse.[is_deleted] IS NOT NULL AND warehouse.[is_deleted] = CAST(N'1' AS bit))
  GROUP BY warehouse.[id]
) AS deleted) AS deleted, COUNT(*) AS live FROM (SELECT TOP (CAST((SELECT COUNT(*) FROM (
  SELECT 1 AS one
  FROM [ods].[customer] AS warehouse
  WHERE EXISTS (
      SELECT 1 AS one
      FROM [#dlproxy_gone_1] AS gone
      WHERE gone.[id] = warehouse.[id]
    )
    AND NOT (warehouse.[is_deleted] IS NOT NULL AND warehouse.[is_deleted] = CAST(N'1' AS bit))
  GROUP BY warehouse.[id]
) AS deleted) / 0.5 AS bigint) + 1) 1 AS one FROM (
  SELECT 1 AS one
  FROM [ods].[customer] AS warehouse
  WHERE NOT (warehouse.[id] = CAST(N'-1' AS int))
    AND NOT (warehouse.[is_deleted] IS NOT NULL AND warehouse.[is_deleted] = CAST(N'1' AS bit))
  GROUP BY warehouse.[id]
) AS live) AS counted) AS counts
    WHERE (counts.[live] * 0.5) < counts.[deleted]
  ) AS offending
) AS dlproxy_rows;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 END), 0) AS deleted_rows FROM (
  SELECT 2 AS [kind]
  FROM [ods].[customer] AS warehouse
  WHERE EXISTS (
      SELECT 1 AS one
      FROM [#dlproxy_gone_1] AS gone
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
        FROM [#dlproxy_gone_1] AS gone
        WHERE gone.[id] = warehouse.[id]
      )
      AND NOT (warehouse.[is_deleted] IS NOT NULL AND warehouse.[is_deleted] = CAST(N'1' AS bit))
    GROUP BY warehouse.[id]
  ) AS keys
) AS dlproxy_rows
WHERE [customer].[id] = dlproxy_rows.[dlproxy_key_0];

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 END), 0) AS deleted_rows FROM (
  SELECT 1 AS [kind]
  FROM [ods].[customer] AS warehouse
  WHERE NOT (warehouse.[id] = CAST(N'-1' AS int))
    AND warehouse.[is_deleted] IS NOT NULL
    AND warehouse.[is_deleted] = CAST(N'1' AS bit)
    AND NOT EXISTS (
      SELECT 1 AS one
      FROM [#dlproxy_gone_1] AS gone
      WHERE gone.[id] = warehouse.[id]
    )
) AS kinds;

UPDATE [ods].[customer] SET [is_deleted] = dlproxy_rows.[is_deleted]
FROM (
  SELECT keys.[id] AS [dlproxy_key_0], CAST(N'0' AS bit) AS [is_deleted]
  FROM (
    SELECT warehouse.[id]
    FROM [ods].[customer] AS warehouse
    WHERE NOT (warehouse.[id] = CAST(N'-1' AS int))
      AND warehouse.[is_deleted] IS NOT NULL
      AND warehouse.[is_deleted] = CAST(N'1' AS bit)
      AND NOT EXISTS (
        SELECT 1 AS one
        FROM [#dlproxy_gone_1] AS gone
        WHERE gone.[id] = warehouse.[id]
      )
    GROUP BY warehouse.[id]
  ) AS keys
) AS dlproxy_rows
WHERE [customer].[id] = dlproxy_rows.[dlproxy_key_0];

DROP TABLE IF EXISTS [#dlproxy_gone_1];
