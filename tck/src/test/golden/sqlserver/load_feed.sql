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

IF OBJECT_ID(N'[dlproxy].[feed_customer_a8521476_2020]') IS NULL CREATE TABLE [dlproxy].[feed_customer_a8521476_2020] (
  [id] int NULL,
  [dlproxy_moment] datetime2(7) NULL,
  [dlproxy_sequence_5191965d] int NULL,
  [dlproxy_deleted] int NULL,
  [dlproxy_anchor] datetime2(7) NULL,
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

SELECT N'dlproxy: row security may hide rows of ' + N'src.changes' + N' from this load, which would take them for absent. Have its security policy admit all rows to this login. Error code 72008.' AS problem
WHERE CASE WHEN NOT EXISTS (SELECT 1 FROM sys.security_predicates AS f JOIN sys.security_policies AS p ON p.object_id = f.object_id
  WHERE f.target_object_id = OBJECT_ID(N'[src].[changes]') AND f.predicate_type = 0 AND p.is_enabled = 1) THEN 0
  WHEN (SELECT COUNT_BIG(*) FROM [src].[changes]) < (SELECT SUM([rows]) FROM sys.partitions WHERE object_id = OBJECT_ID(N'[src].[changes]') AND index_id < 2) THEN 1 ELSE 0 END = 1;

SELECT TOP (1) N'dlproxy: ' + N'src.changes' + N'.' + c.name + N' is masked for this login, so the load would take the masks for its values. Grant it UNMASK. Error code 72008.' AS problem
FROM sys.columns AS c
WHERE c.object_id = OBJECT_ID(N'[src].[changes]') AND c.is_masked = 1 AND c.name IN (N'id', N'name', N'credit [EUR]', N'since', N'category_id', N'changed', N'seq', N'op')
  AND COALESCE(HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), N'DATABASE', N'UNMASK'), 0) = 0
  AND COALESCE(HAS_PERMS_BY_NAME(N'[src].[changes]', N'OBJECT', N'UNMASK', QUOTENAME(c.name), N'COLUMN'), 0) = 0;

SELECT N'dlproxy: row security may hide rows of ' + N'psa.customer' + N' from this load, which would take them for absent. Have its security policy admit all rows to this login. Error code 72008.' AS problem
WHERE CASE WHEN NOT EXISTS (SELECT 1 FROM sys.security_predicates AS f JOIN sys.security_policies AS p ON p.object_id = f.object_id
  WHERE f.target_object_id = OBJECT_ID(N'[psa].[customer]') AND f.predicate_type = 0 AND p.is_enabled = 1) THEN 0
  WHEN (SELECT COUNT_BIG(*) FROM [psa].[customer]) < (SELECT SUM([rows]) FROM sys.partitions WHERE object_id = OBJECT_ID(N'[psa].[customer]') AND index_id < 2) THEN 1 ELSE 0 END = 1;

SELECT TOP (1) N'dlproxy: ' + N'psa.customer' + N'.' + c.name + N' is masked for this login, so the load would take the masks for its values. Grant it UNMASK. Error code 72008.' AS problem
FROM sys.columns AS c
WHERE c.object_id = OBJECT_ID(N'[psa].[customer]') AND c.is_masked = 1 AND c.name IN (N'id', N'name', N'credit [EUR]', N'since', N'category_id', N'INSCRIPTION_TIMESTAMP', N'SOURCE_TIMESTAMP', N'CHANGE_DATA_INDICATOR', N'CHECKSUM')
  AND COALESCE(HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), N'DATABASE', N'UNMASK'), 0) = 0
  AND COALESCE(HAS_PERMS_BY_NAME(N'[psa].[customer]', N'OBJECT', N'UNMASK', QUOTENAME(c.name), N'COLUMN'), 0) = 0;

SELECT * FROM (
  SELECT
    N'dlproxy: the checksums in psa.customer are not those of the recipe exact. State the recipe that made them in `checksumRecipe:`, or `checksumRecipe: exact` to go on with that one. Error code 72007.' AS [problem]
  FROM (
    SELECT TOP (1) 1 AS one
    FROM (
      SELECT MAX(step.[matches]) AS [matches]
      FROM (
        SELECT
          differing.[id],
          differing.[SOURCE_TIMESTAMP],
          differing.[INSCRIPTION_TIMESTAMP],
          CASE
            WHEN differing.[CHECKSUM] = CAST(HASHBYTES('MD5', (CASE
                WHEN 0 < variants.[kept] THEN COALESCE(CAST(DATALENGTH(CAST(differing.[id] AS nvarchar(42))) AS nvarchar(10))
                  + N':'
                  + CAST(differing.[id] AS nvarchar(42)), N'-')
                ELSE N''
              END
              + CASE
                WHEN 1 < variants.[kept] THEN COALESCE(CAST(DATALENGTH(differing.[name] COLLATE Latin1_General_100_BIN2) AS nvarchar(10))
                  + N':'
                  + (differing.[name] COLLATE Latin1_General_100_BIN2), N'-')
                ELSE N''
              END
              + CASE
                WHEN 2 < variants.[kept] THEN COALESCE(CAST(DATALENGTH(CASE
                    WHEN variants.[place] = 3
                      AND variants.[cut] < LEN(CAST(CAST(differing.[credit [EUR]]] AS decimal(19,4)) AS nvarchar(42))) THEN LEFT(CAST(CAST(differing.[credit [EUR]]] AS decimal(19,4)) AS nvarchar(42)), LEN(CAST(CAST(differing.[credit [EUR]]] AS decimal(19,4)) AS nvarchar(42))) - variants.[cut])
                    ELSE CAST(CAST(differing.[credit [EUR]]] AS decimal(19,4)) AS nvarchar(42))
                  END) AS nvarchar(10))
                  + N':'
                  + CASE
                    WHEN variants.[place] = 3
                      AND variants.[cut] < LEN(CAST(CAST(differing.[credit [EUR]]] AS decimal(19,4)) AS nvarchar(42))) THEN LEFT(CAST(CAST(differing.[credit [EUR]]] AS decimal(19,4)) AS nvarchar(42)), LEN(CAST(CAST(differing.[credit [EUR]]] AS decimal(19,4)) AS nvarchar(42))) - variants.[cut])
                    ELSE CAST(CAST(differing.[credit [EUR]]] AS decimal(19,4)) AS nvarchar(42))
                  END, N'-')
                ELSE N''
              END
              + CASE
                WHEN 3 < variants.[kept] THEN COALESCE(CAST(DATALENGTH(CASE
                    WHEN variants.[place] = 4
                      AND variants.[cut] < LEN(CAST(CAST(differing.[since] AS datetime2(3)) AS nvarchar(42))) THEN LEFT(CAST(CAST(differing.[since] AS datetime2(3)) AS nvarchar(42)), LEN(CAST(CAST(differing.[since] AS datetime2(3)) AS nvarchar(42))) - variants.[cut])
                    ELSE CAST(CAST(differing.[since] AS datetime2(3)) AS nvarchar(42))
                  END) AS nvarchar(10))
                  + N':'
                  + CASE
                    WHEN variants.[place] = 4
                      AND variants.[cut] < LEN(CAST(CAST(differing.[since] AS datetime2(3)) AS nvarchar(42))) THEN LEFT(CAST(CAST(differing.[since] AS datetime2(3)) AS nvarchar(42)), LEN(CAST(CAST(differing.[since] AS datetime2(3)) AS nvarchar(42))) - variants.[cut])
                    ELSE CAST(CAST(differing.[since] AS datetime2(3)) AS nvarchar(42))
                  END, N'-')
                ELSE N''
              END
              + CASE
                WHEN 4 < variants.[kept] THEN COALESCE(CAST(DATALENGTH(CAST(differing.[category_id] AS nvarchar(42))) AS nvarchar(10))
                  + N':'
                  + CAST(differing.[category_id] AS nvarchar(42)), N'-')
                ELSE N''
              END)) AS binary(16)) THEN 1
            ELSE 0
          END AS [matches]
        FROM (
          SELECT TOP (1152921504606846976)
            hashed.[id],
            hashed.[name],
            hashed.[credit [EUR]]],
            hashed.[since],
            hashed.[category_id],
            hashed.[INSCRIPTION_TIMESTAMP],
            hashed.[SOURCE_TIMESTAMP],
            hashed.[CHECKSUM]
          FROM (
            SELECT
              converted.[id],
              converted.[name],
              converted.[credit [EUR]]],
              converted.[since],
              converted.[category_id],
              converted.[INSCRIPTION_TIMESTAMP],
              converted.[SOURCE_TIMESTAMP],
              converted.[CHECKSUM],
              CAST(HASHBYTES('MD5', COALESCE(CAST(DATALENGTH(CAST(converted.[id] AS nvarchar(42))) AS nvarchar(10))
                  + N':'
                  + CAST(converted.[id] AS nvarchar(42)), N'-')
                + COALESCE(CAST(DATALENGTH(converted.[name] COLLATE Latin1_General_100_BIN2) AS nvarchar(10))
                  + N':'
                  + (converted.[name] COLLATE Latin1_General_100_BIN2), N'-')
                + COALESCE(CAST(DATALENGTH(CAST(CAST(converted.[credit [EUR]]] AS decimal(19,4)) AS nvarchar(42))) AS nvarchar(10))
                  + N':'
                  + CAST(CAST(converted.[credit [EUR]]] AS decimal(19,4)) AS nvarchar(42)), N'-')
                + COALESCE(CAST(DATALENGTH(CAST(CAST(converted.[since] AS datetime2(3)) AS nvarchar(42))) AS nvarchar(10))
                  + N':'
                  + CAST(CAST(converted.[since] AS datetime2(3)) AS nvarchar(42)), N'-')
                + COALESCE(CAST(DATALENGTH(CAST(converted.[category_id] AS nvarchar(42))) AS nvarchar(10))
                  + N':'
                  + CAST(converted.[category_id] AS nvarchar(42)), N'-')) AS binary(16)) AS [CHECKSUM_2]
            FROM (
              SELECT TOP (1)
                psa.[id],
                psa.[name],
                psa.[credit [EUR]]],
                psa.[since],
                psa.[category_id],
                psa.[INSCRIPTION_TIMESTAMP],
                psa.[SOURCE_TIMESTAMP],
                psa.[CHECKSUM]
              FROM [psa].[customer] AS psa
              WHERE psa.[CHECKSUM] IS NOT NULL
                AND CASE
                  WHEN psa.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR psa.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
                  WHEN psa.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
                  ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
                    + psa.[CHANGE_DATA_INDICATOR]
                    + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
                END <> 1
            ) AS converted
          ) AS hashed
          WHERE hashed.[CHECKSUM] <> hashed.[CHECKSUM_2]
        ) AS differing
        JOIN (SELECT kept, place, cut, omitted FROM (VALUES (1), (2), (3), (4), (5)) AS kept_values (kept), (VALUES (0), (3), (4)) AS place_values (place), (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9), (10), (11), (12), (13), (14), (15), (16), (17)) AS cut_values (cut), (VALUES (0)) AS omitted_values (omitted)
WHERE (place = 0 AND cut = 0) OR (place > 0 AND cut > 0 AND omitted = 0 AND kept >= 2)) AS variants ON 1 = 1
      ) AS step
      GROUP BY step.[id], step.[SOURCE_TIMESTAMP], step.[INSCRIPTION_TIMESTAMP]
    ) AS tried
    WHERE tried.[matches] = 0
  ) AS offending
) AS dlproxy_rows;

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

DROP TABLE IF EXISTS [#dlproxy_stamped_3];

CREATE TABLE [#dlproxy_stamped_3] ([dlproxy_added_by] bigint NULL, [dlproxy_batch] int NULL, [dlproxy_number] bigint NULL);

INSERT INTO [#dlproxy_stamped_3] WITH (TABLOCK)
SELECT * FROM (
  SELECT journal.[dlproxy_added_by], journal.[dlproxy_batch], journal.[dlproxy_number]
  FROM [dlproxy].[feed_customer_a8521476_2020] AS journal
  WHERE CASE WHEN journal.[dlproxy_removed_by] IS NULL THEN 1 ELSE 0 END <> 0
    AND EXISTS (
      SELECT 1 AS one
      FROM (
        SELECT TOP (1) 1 AS one
        FROM [dlproxy].[feed_customer_a8521476_2020] AS journal_2
        WHERE CASE WHEN journal_2.[dlproxy_removed_by] IS NULL THEN 1 ELSE 0 END <> 0
          AND journal_2.[dlproxy_anchor] IS NOT NULL
      ) AS anchored
      WHERE NOT EXISTS (
          SELECT 1 AS one
          FROM [psa].[customer] AS psa
        )
    )
) AS staged;

UPDATE [dlproxy].[feed_customer_a8521476_2020] SET [dlproxy_removed_by] = dlproxy_rows.[dlproxy_removed_by]
FROM (
  SELECT
    stamped.[dlproxy_added_by] AS [dlproxy_key_0],
    stamped.[dlproxy_batch] AS [dlproxy_key_1],
    stamped.[dlproxy_number] AS [dlproxy_key_2],
    run_id.[load_id] AS [dlproxy_removed_by]
  FROM [#dlproxy_stamped_3] AS stamped
  JOIN (
    SELECT MAX(run.[load_id]) AS [load_id]
    FROM [#dlproxy_run_1] AS run
  ) AS run_id ON 1 = 1
) AS dlproxy_rows
WHERE [feed_customer_a8521476_2020].[dlproxy_added_by] = dlproxy_rows.[dlproxy_key_0] AND [feed_customer_a8521476_2020].[dlproxy_batch] = dlproxy_rows.[dlproxy_key_1] AND [feed_customer_a8521476_2020].[dlproxy_number] = dlproxy_rows.[dlproxy_key_2];

DROP TABLE IF EXISTS [#dlproxy_seen_4];

CREATE TABLE [#dlproxy_seen_4] ([id] int NULL, [name] nvarchar(100) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [credit [EUR]]] money NULL, [since] datetime NULL, [category_id] int NULL, [SOURCE_TIMESTAMP] datetime2(7) NULL, [CHANGE_DATA_INDICATOR] char(1) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [CHECKSUM] binary(16) NULL, [dlproxy_kind] int NULL, [dlproxy_last] int NULL, [dlproxy_sequence_5191965d] int NULL, [dlproxy_deleted] int NULL);

INSERT INTO [#dlproxy_seen_4] WITH (TABLOCK)
SELECT * FROM (
  SELECT
    judged.[id],
    judged.[name],
    judged.[credit [EUR]]],
    judged.[since],
    judged.[category_id],
    judged.[SOURCE_TIMESTAMP],
    CASE WHEN judged.[state] = 1 THEN CAST(N'D' AS char(1)) ELSE CAST(N'C' AS char(1)) END AS [CHANGE_DATA_INDICATOR],
    CASE
      WHEN NOT (judged.[counts] = 0) THEN CAST(HASHBYTES('MD5', COALESCE(CAST(DATALENGTH(CAST(judged.[id] AS nvarchar(42))) AS nvarchar(10))
          + N':'
          + CAST(judged.[id] AS nvarchar(42)), N'-')
        + COALESCE(CAST(DATALENGTH(judged.[name] COLLATE Latin1_General_100_BIN2) AS nvarchar(10))
          + N':'
          + (judged.[name] COLLATE Latin1_General_100_BIN2), N'-')
        + COALESCE(CAST(DATALENGTH(CAST(CAST(judged.[credit [EUR]]] AS decimal(19,4)) AS nvarchar(42))) AS nvarchar(10))
          + N':'
          + CAST(CAST(judged.[credit [EUR]]] AS decimal(19,4)) AS nvarchar(42)), N'-')
        + COALESCE(CAST(DATALENGTH(CAST(CAST(judged.[since] AS datetime2(3)) AS nvarchar(42))) AS nvarchar(10))
          + N':'
          + CAST(CAST(judged.[since] AS datetime2(3)) AS nvarchar(42)), N'-')
        + COALESCE(CAST(DATALENGTH(CAST(judged.[category_id] AS nvarchar(42))) AS nvarchar(10))
          + N':'
          + CAST(judged.[category_id] AS nvarchar(42)), N'-')) AS binary(16))
    END AS [CHECKSUM],
    CASE
      WHEN judged.[counts] = 0 THEN 3
      ELSE CASE WHEN judged.[state] = 1 THEN 2 WHEN COALESCE(judged.[previous_state], 1) <> 0 THEN 0 ELSE 1 END
    END AS [dlproxy_kind],
    judged.[is_last] AS [dlproxy_last],
    judged.[seq] AS [dlproxy_sequence_5191965d],
    judged.[state] AS [dlproxy_deleted]
  FROM (
    SELECT
      compared.[id],
      compared.[name],
      compared.[credit [EUR]]],
      compared.[since],
      compared.[category_id],
      compared.[SOURCE_TIMESTAMP],
      compared.[state],
      compared.[is_last],
      compared.[seq],
      compared.[previous_state],
      CASE
        WHEN compared.[state] <> COALESCE(compared.[previous_state], 1)
          OR (compared.[state] <> 1
            AND CASE
              WHEN (((compared.[name] COLLATE Latin1_General_100_BIN2) = (compared.[previous_name] COLLATE Latin1_General_100_BIN2)
                    AND DATALENGTH(compared.[name]) = DATALENGTH(compared.[previous_name]))
                  OR (compared.[name] IS NULL AND compared.[previous_name] IS NULL))
                AND (compared.[credit [EUR]]] = compared.[previous_credit [EUR]]]
                  OR (compared.[credit [EUR]]] IS NULL AND compared.[previous_credit [EUR]]] IS NULL))
                AND (compared.[since] = compared.[previous_since]
                  OR (compared.[since] IS NULL AND compared.[previous_since] IS NULL))
                AND (compared.[category_id] = compared.[previous_category_id]
                  OR (compared.[category_id] IS NULL AND compared.[previous_category_id] IS NULL)) THEN 0
              ELSE 1
            END <> 0) THEN 1
        ELSE 0
      END AS [counts]
    FROM (
      SELECT
        all_rows.[id],
        all_rows.[name],
        all_rows.[credit [EUR]]],
        all_rows.[since],
        all_rows.[category_id],
        all_rows.[SOURCE_TIMESTAMP],
        all_rows.[state],
        all_rows.[incoming],
        all_rows.[is_last],
        all_rows.[seq],
        LAG(all_rows.[state]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[SOURCE_TIMESTAMP], all_rows.[incoming], all_rows.[INSCRIPTION_TIMESTAMP]) AS [previous_state],
        LAG(all_rows.[name]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[SOURCE_TIMESTAMP], all_rows.[incoming], all_rows.[INSCRIPTION_TIMESTAMP]) AS [previous_name],
        LAG(all_rows.[credit [EUR]]]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[SOURCE_TIMESTAMP], all_rows.[incoming], all_rows.[INSCRIPTION_TIMESTAMP]) AS [previous_credit [EUR]]],
        LAG(all_rows.[since]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[SOURCE_TIMESTAMP], all_rows.[incoming], all_rows.[INSCRIPTION_TIMESTAMP]) AS [previous_since],
        LAG(all_rows.[category_id]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[SOURCE_TIMESTAMP], all_rows.[incoming], all_rows.[INSCRIPTION_TIMESTAMP]) AS [previous_category_id]
      FROM (
        SELECT
          merged.[id],
          merged.[name],
          merged.[credit [EUR]]],
          merged.[since],
          merged.[category_id],
          merged.[SOURCE_TIMESTAMP],
          merged.[state],
          1 AS [incoming],
          NULL AS [INSCRIPTION_TIMESTAMP],
          merged.[is_last],
          merged.[seq]
        FROM (
          SELECT
            with_marks.[id],
            with_marks.[name],
            with_marks.[credit [EUR]]],
            with_marks.[since],
            with_marks.[category_id],
            with_marks.[SOURCE_TIMESTAMP],
            with_marks.[state],
            with_marks.[precedence],
            with_marks.[seq],
            CASE
              WHEN LEAD(1) OVER (PARTITION BY with_marks.[id] ORDER BY with_marks.[SOURCE_TIMESTAMP], with_marks.[seq], with_marks.[precedence]) IS NULL THEN 1
              ELSE 0
            END AS [is_last],
            CASE
              WHEN LEAD(with_marks.[SOURCE_TIMESTAMP]) OVER (PARTITION BY with_marks.[id] ORDER BY with_marks.[SOURCE_TIMESTAMP], with_marks.[seq], with_marks.[precedence]) = with_marks.[SOURCE_TIMESTAMP] THEN 1
              ELSE 0
            END AS [superseded],
            CASE
              WHEN LEAD(1, 2) OVER (PARTITION BY with_marks.[id] ORDER BY with_marks.[SOURCE_TIMESTAMP], with_marks.[seq], with_marks.[precedence]) IS NULL THEN 1
              ELSE 0
            END AS [before_last],
            CASE
              WHEN LAG(with_marks.[SOURCE_TIMESTAMP]) OVER (PARTITION BY with_marks.[id] ORDER BY with_marks.[SOURCE_TIMESTAMP], with_marks.[seq], with_marks.[precedence]) = with_marks.[SOURCE_TIMESTAMP] THEN 1
              ELSE 0
            END AS [tied]
          FROM (
            SELECT
              step.[id],
              step.[name],
              step.[credit [EUR]]],
              step.[since],
              step.[category_id],
              step.[SOURCE_TIMESTAMP],
              step.[state],
              step.[precedence],
              step.[seq]
            FROM (
              SELECT
                copies.[id],
                copies.[name],
                copies.[credit [EUR]]],
                copies.[since],
                copies.[category_id],
                copies.[SOURCE_TIMESTAMP],
                copies.[state],
                1 AS [precedence],
                copies.[seq]
              FROM (
                SELECT
                  ranked.[seq],
                  ranked.[id],
                  ranked.[name],
                  ranked.[credit [EUR]]],
                  ranked.[since],
                  ranked.[category_id],
                  ranked.[SOURCE_TIMESTAMP],
                  ranked.[state],
                  ROW_NUMBER() OVER (PARTITION BY ranked.[id], ranked.[SOURCE_TIMESTAMP] ORDER BY ranked.[id]) AS [copy],
                  LAG(ranked.[id]) OVER (PARTITION BY ranked.[id], ranked.[SOURCE_TIMESTAMP] ORDER BY ranked.[id]) AS [previous_id],
                  LAG(ranked.[name]) OVER (PARTITION BY ranked.[id], ranked.[SOURCE_TIMESTAMP] ORDER BY ranked.[id]) AS [previous_name],
                  LAG(ranked.[credit [EUR]]]) OVER (PARTITION BY ranked.[id], ranked.[SOURCE_TIMESTAMP] ORDER BY ranked.[id]) AS [previous_credit [EUR]]],
                  LAG(ranked.[since]) OVER (PARTITION BY ranked.[id], ranked.[SOURCE_TIMESTAMP] ORDER BY ranked.[id]) AS [previous_since],
                  LAG(ranked.[category_id]) OVER (PARTITION BY ranked.[id], ranked.[SOURCE_TIMESTAMP] ORDER BY ranked.[id]) AS [previous_category_id],
                  LAG(ranked.[state]) OVER (PARTITION BY ranked.[id], ranked.[SOURCE_TIMESTAMP] ORDER BY ranked.[id]) AS [previous_state]
                FROM (
                  SELECT
                    changes.[seq],
                    changes.[id],
                    changes.[name],
                    changes.[credit [EUR]]],
                    changes.[since],
                    changes.[category_id],
                    changes.[SOURCE_TIMESTAMP],
                    changes.[state],
                    RANK() OVER (PARTITION BY changes.[id], changes.[SOURCE_TIMESTAMP] ORDER BY changes.[seq] DESC) AS [place]
                  FROM (
                    SELECT
                      feed.[seq],
                      feed.[id],
                      CAST(feed.[name] AS nvarchar(100)) AS [name],
                      feed.[credit [EUR]]],
                      feed.[since],
                      feed.[category_id],
                      CAST(feed.[changed] AS datetime2(7)) AS [SOURCE_TIMESTAMP],
                      CASE
                        WHEN UPPER(RTRIM(CAST(feed.[op] AS nvarchar(1)) COLLATE Latin1_General_100_BIN2)) IN (N'D') THEN 1
                        ELSE CAST(CASE
                          WHEN feed.[op] IS NULL
                            OR NOT (UPPER(RTRIM(CAST(feed.[op] AS nvarchar(1)) COLLATE Latin1_General_100_BIN2)) IN (N'C', N'I', N'U', N'R', N'INSERT', N'UPDATE', N'CHANGE', N'CREATE', N'UPSERT', N'2', N'4')) THEN CAST(N'dlproxy: src.changes has the unknown indicator '
                            + COALESCE(UPPER(RTRIM(CAST(feed.[op] AS nvarchar(1)) COLLATE Latin1_General_100_BIN2)), N'NULL')
                            + N'. List it under `upsert:`, `delete:` or `skip:` in the catalog. Error code 72003.' AS nvarchar(1000))
                          ELSE N'0'
                        END AS int)
                      END AS [state]
                    FROM [src].[changes] AS feed
                  ) AS changes
                  WHERE changes.[state] <> 2
                    AND CAST(CASE
                      WHEN changes.[state] <> 2 AND changes.[SOURCE_TIMESTAMP] IS NULL THEN CAST(N'dlproxy: src.changes has a row without changed for the key (id='
                        + COALESCE(CAST(changes.[id] AS nvarchar(42)), N'NULL')
                        + N'). Give it a timestamp, or read the table through a view that leaves it out. Error code 72003.' AS nvarchar(1000))
                      ELSE N'0'
                    END AS int) <> 1
                ) AS ranked
                WHERE ranked.[place] <= 1
              ) AS copies
              WHERE (copies.[copy] + CAST(CASE
                  WHEN 1 < copies.[copy]
                    AND (CASE
                        WHEN (copies.[id] = copies.[previous_id] OR (copies.[id] IS NULL AND copies.[previous_id] IS NULL))
                          AND (((copies.[name] COLLATE Latin1_General_100_BIN2) = (copies.[previous_name] COLLATE Latin1_General_100_BIN2)
                              AND DATALENGTH(copies.[name]) = DATALENGTH(copies.[previous_name]))
                            OR (copies.[name] IS NULL AND copies.[previous_name] IS NULL))
                          AND (copies.[credit [EUR]]] = copies.[previous_credit [EUR]]]
                            OR (copies.[credit [EUR]]] IS NULL AND copies.[previous_credit [EUR]]] IS NULL))
                          AND (copies.[since] = copies.[previous_since]
                            OR (copies.[since] IS NULL AND copies.[previous_since] IS NULL))
                          AND (copies.[category_id] = copies.[previous_category_id]
                            OR (copies.[category_id] IS NULL AND copies.[previous_category_id] IS NULL)) THEN 0
                        ELSE 1
                      END <> 0
                      OR NOT (copies.[state] = copies.[previous_state])) THEN CAST(N'dlproxy: src.changes has different rows for the key (id='
                    + COALESCE(CAST(copies.[id] AS nvarchar(42)), N'NULL')
                    + N') at '
                    + CAST(copies.[SOURCE_TIMESTAMP] AS nvarchar(42))
                    + N'. List the columns that put them in order in `sequence:`. Error code 72002.' AS nvarchar(1000))
                  ELSE N'0'
                END AS int)) <= 1
              UNION ALL
              SELECT
                ranked_2.[id],
                ranked_2.[name],
                ranked_2.[credit [EUR]]],
                ranked_2.[since],
                ranked_2.[category_id],
                ranked_2.[dlproxy_moment] AS [SOURCE_TIMESTAMP],
                ranked_2.[dlproxy_deleted] AS [state],
                0 AS [precedence],
                ranked_2.[dlproxy_sequence_5191965d] AS [seq]
              FROM (
                SELECT
                  psa.[id],
                  psa.[name],
                  psa.[credit [EUR]]],
                  psa.[since],
                  psa.[category_id],
                  psa.[CHANGE_DATA_INDICATOR],
                  marks.[dlproxy_moment],
                  marks.[dlproxy_sequence_5191965d],
                  marks.[dlproxy_deleted],
                  ROW_NUMBER() OVER (PARTITION BY psa.[id] ORDER BY psa.[SOURCE_TIMESTAMP] DESC, psa.[INSCRIPTION_TIMESTAMP] DESC) AS [place]
                FROM [psa].[customer] AS psa
                JOIN (
                  SELECT
                    journal.[id],
                    journal.[dlproxy_moment],
                    journal.[dlproxy_sequence_5191965d],
                    journal.[dlproxy_deleted],
                    journal.[dlproxy_anchor]
                  FROM [dlproxy].[feed_customer_a8521476_2020] AS journal
                  WHERE CASE WHEN journal.[dlproxy_removed_by] IS NULL THEN 1 ELSE 0 END <> 0
                    AND EXISTS (
                      SELECT 1 AS one
                      FROM (
                        SELECT feed_2.[id], CAST(feed_2.[changed] AS datetime2(7)) AS [SOURCE_TIMESTAMP]
                        FROM [src].[changes] AS feed_2
                      ) AS feed_3
                      WHERE feed_3.[id] = journal.[id] AND feed_3.[SOURCE_TIMESTAMP] <= journal.[dlproxy_moment]
                    )
                    AND NOT (journal.[dlproxy_anchor] IS NULL AND journal.[dlproxy_deleted] = 1)
                ) AS marks ON psa.[id] = marks.[id]
                  AND (psa.[SOURCE_TIMESTAMP] = marks.[dlproxy_anchor]
                    OR (psa.[SOURCE_TIMESTAMP] IS NULL AND marks.[dlproxy_anchor] IS NULL))
              ) AS ranked_2
              WHERE ranked_2.[place] <= 1
                AND CASE
                  WHEN ranked_2.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR ranked_2.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
                  WHEN ranked_2.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
                  ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
                    + ranked_2.[CHANGE_DATA_INDICATOR]
                    + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
                END = ranked_2.[dlproxy_deleted]
            ) AS step
            UNION ALL
            SELECT
              ranked_3.[id],
              ranked_3.[name],
              ranked_3.[credit [EUR]]],
              ranked_3.[since],
              ranked_3.[category_id],
              ranked_3.[dlproxy_moment] AS [SOURCE_TIMESTAMP],
              ranked_3.[dlproxy_deleted] AS [state],
              0 AS [precedence],
              ranked_3.[dlproxy_sequence_5191965d] AS [seq]
            FROM (
              SELECT
                changes_2.[id],
                changes_2.[name],
                changes_2.[credit [EUR]]],
                changes_2.[since],
                changes_2.[category_id],
                marks_2.[dlproxy_moment],
                marks_2.[dlproxy_sequence_5191965d],
                marks_2.[dlproxy_deleted],
                ROW_NUMBER() OVER (PARTITION BY changes_2.[id] ORDER BY changes_2.[state], changes_2.[SOURCE_TIMESTAMP] DESC, changes_2.[seq] DESC) AS [place]
              FROM (
                SELECT
                  feed_4.[seq],
                  feed_4.[id],
                  CAST(feed_4.[name] AS nvarchar(100)) AS [name],
                  feed_4.[credit [EUR]]],
                  feed_4.[since],
                  feed_4.[category_id],
                  CAST(feed_4.[changed] AS datetime2(7)) AS [SOURCE_TIMESTAMP],
                  CASE
                    WHEN UPPER(RTRIM(CAST(feed_4.[op] AS nvarchar(1)) COLLATE Latin1_General_100_BIN2)) IN (N'D') THEN 1
                    ELSE CAST(CASE
                      WHEN feed_4.[op] IS NULL
                        OR NOT (UPPER(RTRIM(CAST(feed_4.[op] AS nvarchar(1)) COLLATE Latin1_General_100_BIN2)) IN (N'C', N'I', N'U', N'R', N'INSERT', N'UPDATE', N'CHANGE', N'CREATE', N'UPSERT', N'2', N'4')) THEN CAST(N'dlproxy: src.changes has the unknown indicator '
                        + COALESCE(UPPER(RTRIM(CAST(feed_4.[op] AS nvarchar(1)) COLLATE Latin1_General_100_BIN2)), N'NULL')
                        + N'. List it under `upsert:`, `delete:` or `skip:` in the catalog. Error code 72003.' AS nvarchar(1000))
                      ELSE N'0'
                    END AS int)
                  END AS [state]
                FROM [src].[changes] AS feed_4
              ) AS changes_2
              JOIN (
                SELECT
                  journal_2.[id],
                  journal_2.[dlproxy_moment],
                  journal_2.[dlproxy_sequence_5191965d],
                  journal_2.[dlproxy_deleted]
                FROM [dlproxy].[feed_customer_a8521476_2020] AS journal_2
                WHERE CASE WHEN journal_2.[dlproxy_removed_by] IS NULL THEN 1 ELSE 0 END <> 0
                  AND 0 < CASE WHEN journal_2.[dlproxy_anchor] IS NULL AND journal_2.[dlproxy_deleted] = 1 THEN 1 ELSE 0 END
              ) AS marks_2 ON changes_2.[id] = marks_2.[id] AND changes_2.[SOURCE_TIMESTAMP] <= marks_2.[dlproxy_moment]
              WHERE changes_2.[state] <> 2
            ) AS ranked_3
            WHERE ranked_3.[place] <= 1
          ) AS with_marks
        ) AS merged
        WHERE (merged.[is_last] = 1
            OR (merged.[precedence] = 1 AND (merged.[superseded] = 0 OR merged.[before_last] = 0))
            OR (merged.[superseded] = 0 AND merged.[tied] = 0))
        UNION ALL
        SELECT
          neighbours.[id],
          neighbours.[name],
          neighbours.[credit [EUR]]],
          neighbours.[since],
          neighbours.[category_id],
          neighbours.[SOURCE_TIMESTAMP],
          CASE
            WHEN neighbours.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U')
              OR neighbours.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
            WHEN neighbours.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
            ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
              + neighbours.[CHANGE_DATA_INDICATOR]
              + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
          END AS [state],
          0 AS [incoming],
          neighbours.[INSCRIPTION_TIMESTAMP],
          NULL AS [is_last],
          NULL AS [seq]
        FROM (
          SELECT step_2.[id], MIN(step_2.[first_moment]) AS [first_moment]
          FROM (
            SELECT src.[id], CAST(src.[changed] AS datetime2(7)) AS [first_moment]
            FROM [src].[changes] AS src
          ) AS step_2
          GROUP BY step_2.[id]
        ) AS firsts
        CROSS APPLY (
          SELECT
            last_before.[id],
            last_before.[name],
            last_before.[credit [EUR]]],
            last_before.[since],
            last_before.[category_id],
            last_before.[INSCRIPTION_TIMESTAMP],
            last_before.[SOURCE_TIMESTAMP],
            last_before.[CHANGE_DATA_INDICATOR]
          FROM (
            SELECT TOP (1)
              psa_2.[id],
              psa_2.[name],
              psa_2.[credit [EUR]]],
              psa_2.[since],
              psa_2.[category_id],
              psa_2.[INSCRIPTION_TIMESTAMP],
              psa_2.[SOURCE_TIMESTAMP],
              psa_2.[CHANGE_DATA_INDICATOR]
            FROM [psa].[customer] AS psa_2
            WHERE psa_2.[id] = firsts.[id]
              AND (psa_2.[SOURCE_TIMESTAMP] < firsts.[first_moment] OR psa_2.[SOURCE_TIMESTAMP] IS NULL)
            ORDER BY psa_2.[SOURCE_TIMESTAMP] DESC, psa_2.[INSCRIPTION_TIMESTAMP] DESC
          ) AS last_before
          UNION ALL
          SELECT
            psa_3.[id],
            psa_3.[name],
            psa_3.[credit [EUR]]],
            psa_3.[since],
            psa_3.[category_id],
            psa_3.[INSCRIPTION_TIMESTAMP],
            psa_3.[SOURCE_TIMESTAMP],
            psa_3.[CHANGE_DATA_INDICATOR]
          FROM [psa].[customer] AS psa_3
          WHERE psa_3.[id] = firsts.[id] AND firsts.[first_moment] <= psa_3.[SOURCE_TIMESTAMP]
        ) AS neighbours
      ) AS all_rows
    ) AS compared
    WHERE compared.[incoming] <> 0
  ) AS judged
  WHERE (judged.[counts] = 1 OR judged.[is_last] = 1)
) AS staged;

DROP TABLE IF EXISTS [#dlproxy_batch_5];

CREATE TABLE [#dlproxy_batch_5] ([id] int NULL, [name] nvarchar(100) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [credit [EUR]]] money NULL, [since] datetime NULL, [category_id] int NULL, [SOURCE_TIMESTAMP] datetime2(7) NULL, [CHANGE_DATA_INDICATOR] char(1) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [CHECKSUM] binary(16) NULL, [dlproxy_kind] int NULL);

INSERT INTO [#dlproxy_batch_5] WITH (TABLOCK)
SELECT * FROM (
  SELECT
    seen.[id],
    seen.[name],
    seen.[credit [EUR]]],
    seen.[since],
    seen.[category_id],
    seen.[SOURCE_TIMESTAMP],
    seen.[CHANGE_DATA_INDICATOR],
    seen.[CHECKSUM],
    seen.[dlproxy_kind]
  FROM [#dlproxy_seen_4] AS seen
  WHERE NOT (seen.[dlproxy_kind] = 3)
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
        FROM [#dlproxy_batch_5] AS batch
      )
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
    FROM [#dlproxy_batch_5] AS batch
    WHERE (batch.[id] IS NULL
        OR CASE
          WHEN ((batch.[name] COLLATE Latin1_General_100_BIN2) = (CAST(batch.[name] AS nvarchar(50)) COLLATE Latin1_General_100_BIN2)
              AND DATALENGTH(batch.[name]) = DATALENGTH(CAST(batch.[name] AS nvarchar(50))))
            OR (batch.[name] IS NULL AND CAST(batch.[name] AS nvarchar(50)) IS NULL) THEN 0
          ELSE 1
        END <> 0)
  ) AS offending
) AS dlproxy_rows;

DROP TABLE IF EXISTS [#dlproxy_marks_6];

CREATE TABLE [#dlproxy_marks_6] ([id] int NULL, [dlproxy_moment] datetime2(7) NULL, [dlproxy_sequence_5191965d] int NULL, [dlproxy_deleted] int NULL, [dlproxy_anchor] datetime2(7) NULL);

INSERT INTO [#dlproxy_marks_6] WITH (TABLOCK)
SELECT * FROM (
  SELECT
    next_marks.[id],
    next_marks.[SOURCE_TIMESTAMP] AS [dlproxy_moment],
    next_marks.[dlproxy_sequence_5191965d],
    next_marks.[dlproxy_deleted],
    next_marks.[anchor] AS [dlproxy_anchor]
  FROM (
    SELECT
      seen.[id],
      seen.[SOURCE_TIMESTAMP],
      seen.[dlproxy_sequence_5191965d],
      seen.[dlproxy_deleted],
      seen.[SOURCE_TIMESTAMP] AS [anchor]
    FROM [#dlproxy_seen_4] AS seen
    WHERE seen.[dlproxy_last] = 1 AND NOT (seen.[dlproxy_kind] = 3)
    UNION ALL
    SELECT
      seen_2.[id],
      seen_2.[SOURCE_TIMESTAMP],
      seen_2.[dlproxy_sequence_5191965d],
      seen_2.[dlproxy_deleted],
      anchors.[anchor]
    FROM [#dlproxy_seen_4] AS seen_2
    LEFT JOIN (
      SELECT seen_3.[id], MAX(earlier.[SOURCE_TIMESTAMP]) AS [anchor]
      FROM [#dlproxy_seen_4] AS seen_3
      JOIN (
        SELECT psa.[id], psa.[SOURCE_TIMESTAMP]
        FROM [psa].[customer] AS psa
        UNION ALL
        SELECT seen_4.[id], seen_4.[SOURCE_TIMESTAMP]
        FROM [#dlproxy_seen_4] AS seen_4
        WHERE NOT (seen_4.[dlproxy_kind] = 3)
      ) AS earlier ON earlier.[id] = seen_3.[id] AND earlier.[SOURCE_TIMESTAMP] <= seen_3.[SOURCE_TIMESTAMP]
      WHERE seen_3.[dlproxy_last] = 1 AND seen_3.[dlproxy_kind] = 3
      GROUP BY seen_3.[id]
    ) AS anchors ON anchors.[id] = seen_2.[id]
    WHERE seen_2.[dlproxy_last] = 1 AND seen_2.[dlproxy_kind] = 3
  ) AS next_marks
  WHERE NOT EXISTS (
      SELECT 1 AS one
      FROM [dlproxy].[feed_customer_a8521476_2020] AS journal
      WHERE CASE WHEN journal.[dlproxy_removed_by] IS NULL THEN 1 ELSE 0 END <> 0
        AND journal.[id] = next_marks.[id]
        AND CASE
          WHEN CASE
            WHEN (next_marks.[SOURCE_TIMESTAMP] = journal.[dlproxy_moment]
                OR (next_marks.[SOURCE_TIMESTAMP] IS NULL AND journal.[dlproxy_moment] IS NULL))
              AND (next_marks.[dlproxy_sequence_5191965d] = journal.[dlproxy_sequence_5191965d]
                OR (next_marks.[dlproxy_sequence_5191965d] IS NULL AND journal.[dlproxy_sequence_5191965d] IS NULL))
              AND (next_marks.[dlproxy_deleted] = journal.[dlproxy_deleted]
                OR (next_marks.[dlproxy_deleted] IS NULL AND journal.[dlproxy_deleted] IS NULL))
              AND (next_marks.[anchor] = journal.[dlproxy_anchor]
                OR (next_marks.[anchor] IS NULL AND journal.[dlproxy_anchor] IS NULL)) THEN 0
            ELSE 1
          END <> 0 THEN 1
          ELSE 0
        END = 0
    )
) AS staged;

DROP TABLE IF EXISTS [#dlproxy_stamped_7];

CREATE TABLE [#dlproxy_stamped_7] ([dlproxy_added_by] bigint NULL, [dlproxy_batch] int NULL, [dlproxy_number] bigint NULL);

INSERT INTO [#dlproxy_stamped_7] WITH (TABLOCK)
SELECT * FROM (
  SELECT journal.[dlproxy_added_by], journal.[dlproxy_batch], journal.[dlproxy_number]
  FROM [dlproxy].[feed_customer_a8521476_2020] AS journal
  WHERE CASE WHEN journal.[dlproxy_removed_by] IS NULL THEN 1 ELSE 0 END <> 0
    AND EXISTS (
      SELECT 1 AS one
      FROM [#dlproxy_marks_6] AS marks
      WHERE marks.[id] = journal.[id]
    )
) AS staged;

UPDATE [dlproxy].[feed_customer_a8521476_2020] SET [dlproxy_removed_by] = dlproxy_rows.[dlproxy_removed_by]
FROM (
  SELECT
    stamped.[dlproxy_added_by] AS [dlproxy_key_0],
    stamped.[dlproxy_batch] AS [dlproxy_key_1],
    stamped.[dlproxy_number] AS [dlproxy_key_2],
    run_id.[load_id] AS [dlproxy_removed_by]
  FROM [#dlproxy_stamped_7] AS stamped
  JOIN (
    SELECT MAX(run.[load_id]) AS [load_id]
    FROM [#dlproxy_run_1] AS run
  ) AS run_id ON 1 = 1
) AS dlproxy_rows
WHERE [feed_customer_a8521476_2020].[dlproxy_added_by] = dlproxy_rows.[dlproxy_key_0] AND [feed_customer_a8521476_2020].[dlproxy_batch] = dlproxy_rows.[dlproxy_key_1] AND [feed_customer_a8521476_2020].[dlproxy_number] = dlproxy_rows.[dlproxy_key_2];

INSERT INTO [dlproxy].[feed_customer_a8521476_2020] ([id], [dlproxy_moment], [dlproxy_sequence_5191965d], [dlproxy_deleted], [dlproxy_anchor], [dlproxy_added_by], [dlproxy_batch], [dlproxy_number])
SELECT [id], [dlproxy_moment], [dlproxy_sequence_5191965d], [dlproxy_deleted], [dlproxy_anchor], [dlproxy_added_by], [dlproxy_batch], [dlproxy_number] FROM (
  SELECT
    marks.[id],
    marks.[dlproxy_moment],
    marks.[dlproxy_sequence_5191965d],
    marks.[dlproxy_deleted],
    marks.[dlproxy_anchor],
    run_id.[load_id] AS [dlproxy_added_by],
    1 AS [dlproxy_batch],
    ROW_NUMBER() OVER (ORDER BY run_id.[load_id]) AS [dlproxy_number]
  FROM [#dlproxy_marks_6] AS marks
  JOIN (
    SELECT MAX(run.[load_id]) AS [load_id]
    FROM [#dlproxy_run_1] AS run
  ) AS run_id ON 1 = 1
) AS dlproxy_rows;

DELETE FROM [dlproxy].[feed_customer_a8521476_2020] WHERE EXISTS (SELECT 1 FROM (
  SELECT journal.[dlproxy_removed_by] AS [dlproxy_key_0]
  FROM [dlproxy].[feed_customer_a8521476_2020] AS journal
  WHERE EXISTS (
      SELECT 1 AS one
      FROM (
        SELECT load_log.[load_id], ROW_NUMBER() OVER (ORDER BY load_log.[load_id] DESC) AS [age]
        FROM [dlproxy].[load_log] AS load_log
        WHERE load_log.[table_name] = N'psa.customer'
          AND load_log.[procedure] IN (N'LOAD', N'LOAD_LANDING', N'LOAD_PSA')
          AND load_log.[status] <> N'failed'
      ) AS loads
      WHERE loads.[age] = 9 AND journal.[dlproxy_removed_by] < loads.[load_id]
    )
  GROUP BY journal.[dlproxy_removed_by]
) AS dlproxy_rows WHERE [feed_customer_a8521476_2020].[dlproxy_removed_by] = dlproxy_rows.[dlproxy_key_0]);

INSERT INTO [psa].[customer] ([id], [name], [credit [EUR]]], [since], [category_id], [SOURCE_TIMESTAMP], [CHANGE_DATA_INDICATOR], [CHECKSUM], [INSCRIPTION_TIMESTAMP])
SELECT [id], [name], [credit [EUR]]], [since], [category_id], [SOURCE_TIMESTAMP], [CHANGE_DATA_INDICATOR], [CHECKSUM], [INSCRIPTION_TIMESTAMP] FROM (
  SELECT
    batch.[id],
    batch.[name],
    batch.[credit [EUR]]],
    batch.[since],
    batch.[category_id],
    batch.[SOURCE_TIMESTAMP],
    batch.[CHANGE_DATA_INDICATOR],
    batch.[CHECKSUM],
    CAST(clock.[inscribed] AS datetime2(7)) AS [INSCRIPTION_TIMESTAMP]
  FROM [#dlproxy_batch_5] AS batch
  JOIN [#dlproxy_clock_2] AS clock ON 1 = 1
) AS dlproxy_rows;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT batch.[dlproxy_kind] AS [kind]
  FROM [#dlproxy_batch_5] AS batch
) AS kinds;

INSERT INTO [dlproxy].[load_log] ([object], [procedure], [status], [login], [table_name], [load_id], [started_at], [inscription_timestamp], [newest_inscription], [inscribed_rows], [ended_at], [new_rows], [changed_rows], [deleted_rows])
SELECT [object], [procedure], [status], [login], [table_name], [load_id], [started_at], [inscription_timestamp], [newest_inscription], [inscribed_rows], SYSUTCDATETIME(), ?, ?, ? FROM (
  SELECT
    N'feed' AS [object],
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
      FROM [#dlproxy_batch_5] AS batch
    ) AS step
  ) AS inscribed_count ON 1 = 1
) AS dlproxy_rows;

DROP TABLE IF EXISTS [#dlproxy_run_1];

DROP TABLE IF EXISTS [#dlproxy_clock_2];

DROP TABLE IF EXISTS [#dlproxy_stamped_3];

DROP TABLE IF EXISTS [#dlproxy_seen_4];

DROP TABLE IF EXISTS [#dlproxy_batch_5];

DROP TABLE IF EXISTS [#dlproxy_marks_6];

DROP TABLE IF EXISTS [#dlproxy_stamped_7];
