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

SELECT N'dlproxy: row security may hide rows of ' + N'src.keyed' + N' from this load, which would take them for absent. Have its security policy admit all rows to this login. Error code 72008.' AS problem
WHERE CASE WHEN NOT EXISTS (SELECT 1 FROM sys.security_predicates AS f JOIN sys.security_policies AS p ON p.object_id = f.object_id
  WHERE f.target_object_id = OBJECT_ID(N'[src].[keyed]') AND f.predicate_type = 0 AND p.is_enabled = 1) THEN 0
  WHEN (SELECT COUNT_BIG(*) FROM [src].[keyed]) < (SELECT SUM([rows]) FROM sys.partitions WHERE object_id = OBJECT_ID(N'[src].[keyed]') AND index_id < 2) THEN 1 ELSE 0 END = 1;

SELECT TOP (1) N'dlproxy: ' + N'src.keyed' + N'.' + c.name + N' is masked for this login, so the load would take the masks for its values. Grant it UNMASK. Error code 72008.' AS problem
FROM sys.columns AS c
WHERE c.object_id = OBJECT_ID(N'[src].[keyed]') AND c.is_masked = 1 AND c.name IN (N'id', N'name', N'credit [EUR]', N'since', N'category_id')
  AND COALESCE(HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), N'DATABASE', N'UNMASK'), 0) = 0
  AND COALESCE(HAS_PERMS_BY_NAME(N'[src].[keyed]', N'OBJECT', N'UNMASK', QUOTENAME(c.name), N'COLUMN'), 0) = 0;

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

SELECT N'dlproxy: row security may hide rows of ' + N'psa.customer' + N' from this load, which would take them for absent. Have its security policy admit all rows to this login. Error code 72008.' AS problem
WHERE CASE WHEN NOT EXISTS (SELECT 1 FROM sys.security_predicates AS f JOIN sys.security_policies AS p ON p.object_id = f.object_id
  WHERE f.target_object_id = OBJECT_ID(N'[psa].[customer]') AND f.predicate_type = 0 AND p.is_enabled = 1) THEN 0
  WHEN (SELECT COUNT_BIG(*) FROM [psa].[customer]) < (SELECT SUM([rows]) FROM sys.partitions WHERE object_id = OBJECT_ID(N'[psa].[customer]') AND index_id < 2) THEN 1 ELSE 0 END = 1;

SELECT TOP (1) N'dlproxy: ' + N'psa.customer' + N'.' + c.name + N' is masked for this login, so the load would take the masks for its values. Grant it UNMASK. Error code 72008.' AS problem
FROM sys.columns AS c
WHERE c.object_id = OBJECT_ID(N'[psa].[customer]') AND c.is_masked = 1 AND c.name IN (N'id', N'name', N'credit [EUR]', N'since', N'category_id', N'INSCRIPTION_TIMESTAMP', N'SOURCE_TIMESTAMP', N'CHANGE_DATA_INDICATOR', N'CHECKSUM')
  AND COALESCE(HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), N'DATABASE', N'UNMASK'), 0) = 0
  AND COALESCE(HAS_PERMS_BY_NAME(N'[psa].[customer]', N'OBJECT', N'UNMASK', QUOTENAME(c.name), N'COLUMN'), 0) = 0;

DROP TABLE IF EXISTS [#dlproxy_taken_2];

CREATE TABLE [#dlproxy_taken_2] ([id] int NULL, [name] nvarchar(50) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [credit [EUR]]] money NULL, [since] datetime NULL, [category_id] int NULL, [INSCRIPTION_TIMESTAMP] datetime2(7) NULL, [SOURCE_TIMESTAMP] datetime2(7) NULL, [CHANGE_DATA_INDICATOR] char(1) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [CHECKSUM] binary(16) NULL);

DELETE FROM [lda].[customer]
OUTPUT deleted.[id], deleted.[name], deleted.[credit [EUR]]], deleted.[since], deleted.[category_id], deleted.[INSCRIPTION_TIMESTAMP], deleted.[SOURCE_TIMESTAMP], deleted.[CHANGE_DATA_INDICATOR], deleted.[CHECKSUM] INTO [#dlproxy_taken_2] ([id], [name], [credit [EUR]]], [since], [category_id], [INSCRIPTION_TIMESTAMP], [SOURCE_TIMESTAMP], [CHANGE_DATA_INDICATOR], [CHECKSUM])
WHERE 1 = 1;

DROP TABLE IF EXISTS [#dlproxy_unseen_3];

CREATE TABLE [#dlproxy_unseen_3] ([id] int NULL, [name] nvarchar(50) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [credit [EUR]]] money NULL, [since] datetime NULL, [category_id] int NULL, [INSCRIPTION_TIMESTAMP] datetime2(7) NULL, [SOURCE_TIMESTAMP] datetime2(7) NULL, [CHANGE_DATA_INDICATOR] char(1) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [CHECKSUM] binary(16) NULL);

INSERT INTO [#dlproxy_unseen_3] WITH (TABLOCK)
SELECT * FROM (
  SELECT
    landing.[id],
    landing.[name],
    landing.[credit [EUR]]],
    landing.[since],
    landing.[category_id],
    landing.[INSCRIPTION_TIMESTAMP],
    landing.[SOURCE_TIMESTAMP],
    landing.[CHANGE_DATA_INDICATOR],
    landing.[CHECKSUM]
  FROM [#dlproxy_taken_2] AS landing
  WHERE NOT EXISTS (
      SELECT 1 AS one
      FROM [dlproxy].[landed_customer_a8521476_8139] AS journal
      WHERE CASE WHEN journal.[dlproxy_removed_by] IS NULL THEN 1 ELSE 0 END <> 0
        AND landing.[id] = journal.[id]
        AND landing.[INSCRIPTION_TIMESTAMP] = journal.[INSCRIPTION_TIMESTAMP]
        AND CASE
          WHEN CASE
            WHEN (landing.[id] = journal.[id] OR (landing.[id] IS NULL AND journal.[id] IS NULL))
              AND (((landing.[name] COLLATE Latin1_General_100_BIN2) = (journal.[name] COLLATE Latin1_General_100_BIN2)
                  AND DATALENGTH(landing.[name]) = DATALENGTH(journal.[name]))
                OR (landing.[name] IS NULL AND journal.[name] IS NULL))
              AND (landing.[credit [EUR]]] = journal.[credit [EUR]]]
                OR (landing.[credit [EUR]]] IS NULL AND journal.[credit [EUR]]] IS NULL))
              AND (landing.[since] = journal.[since] OR (landing.[since] IS NULL AND journal.[since] IS NULL))
              AND (landing.[category_id] = journal.[category_id]
                OR (landing.[category_id] IS NULL AND journal.[category_id] IS NULL))
              AND (landing.[INSCRIPTION_TIMESTAMP] = journal.[INSCRIPTION_TIMESTAMP]
                OR (landing.[INSCRIPTION_TIMESTAMP] IS NULL AND journal.[INSCRIPTION_TIMESTAMP] IS NULL))
              AND (landing.[SOURCE_TIMESTAMP] = journal.[SOURCE_TIMESTAMP]
                OR (landing.[SOURCE_TIMESTAMP] IS NULL AND journal.[SOURCE_TIMESTAMP] IS NULL))
              AND ((CAST(landing.[CHANGE_DATA_INDICATOR] AS nvarchar(1)) COLLATE Latin1_General_100_BIN2) = (CAST(journal.[CHANGE_DATA_INDICATOR] AS nvarchar(1)) COLLATE Latin1_General_100_BIN2)
                OR (landing.[CHANGE_DATA_INDICATOR] IS NULL AND journal.[CHANGE_DATA_INDICATOR] IS NULL))
              AND (landing.[CHECKSUM] = journal.[CHECKSUM]
                OR (landing.[CHECKSUM] IS NULL AND journal.[CHECKSUM] IS NULL)) THEN 0
            ELSE 1
          END <> 0 THEN 1
          ELSE 0
        END = 0
    )
) AS staged;

DROP TABLE IF EXISTS [#dlproxy_candidates_4];

CREATE TABLE [#dlproxy_candidates_4] ([id] int NULL, [name] nvarchar(50) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [credit [EUR]]] money NULL, [since] datetime NULL, [category_id] int NULL, [INSCRIPTION_TIMESTAMP] datetime2(7) NULL, [SOURCE_TIMESTAMP] datetime2(7) NULL, [CHANGE_DATA_INDICATOR] char(1) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [CHECKSUM] binary(16) NULL);

INSERT INTO [#dlproxy_candidates_4] WITH (TABLOCK)
SELECT * FROM (
  SELECT
    step.[id],
    step.[name],
    step.[credit [EUR]]],
    step.[since],
    step.[category_id],
    step.[INSCRIPTION_TIMESTAMP],
    step.[SOURCE_TIMESTAMP],
    step.[CHANGE_DATA_INDICATOR],
    step.[CHECKSUM]
  FROM (
    SELECT
      unseen.[id],
      unseen.[name],
      unseen.[credit [EUR]]],
      unseen.[since],
      unseen.[category_id],
      unseen.[INSCRIPTION_TIMESTAMP],
      unseen.[SOURCE_TIMESTAMP],
      unseen.[CHANGE_DATA_INDICATOR],
      unseen.[CHECKSUM]
    FROM [#dlproxy_unseen_3] AS unseen
    UNION ALL
    SELECT
      landing.[id],
      landing.[name],
      landing.[credit [EUR]]],
      landing.[since],
      landing.[category_id],
      landing.[INSCRIPTION_TIMESTAMP],
      landing.[SOURCE_TIMESTAMP],
      landing.[CHANGE_DATA_INDICATOR],
      landing.[CHECKSUM]
    FROM [#dlproxy_taken_2] AS landing
    WHERE EXISTS (
        SELECT 1 AS one
        FROM [dlproxy].[landed_customer_a8521476_8139] AS journal
        WHERE CASE WHEN journal.[dlproxy_removed_by] IS NULL THEN 1 ELSE 0 END <> 0
          AND CASE WHEN journal.[dlproxy_stored_by] IS NULL THEN 1 ELSE 0 END <> 0
          AND landing.[id] = journal.[id]
          AND landing.[INSCRIPTION_TIMESTAMP] = journal.[INSCRIPTION_TIMESTAMP]
          AND CASE
            WHEN CASE
              WHEN (landing.[id] = journal.[id] OR (landing.[id] IS NULL AND journal.[id] IS NULL))
                AND (((landing.[name] COLLATE Latin1_General_100_BIN2) = (journal.[name] COLLATE Latin1_General_100_BIN2)
                    AND DATALENGTH(landing.[name]) = DATALENGTH(journal.[name]))
                  OR (landing.[name] IS NULL AND journal.[name] IS NULL))
                AND (landing.[credit [EUR]]] = journal.[credit [EUR]]]
                  OR (landing.[credit [EUR]]] IS NULL AND journal.[credit [EUR]]] IS NULL))
                AND (landing.[since] = journal.[since] OR (landing.[since] IS NULL AND journal.[since] IS NULL))
                AND (landing.[category_id] = journal.[category_id]
                  OR (landing.[category_id] IS NULL AND journal.[category_id] IS NULL))
                AND (landing.[INSCRIPTION_TIMESTAMP] = journal.[INSCRIPTION_TIMESTAMP]
                  OR (landing.[INSCRIPTION_TIMESTAMP] IS NULL AND journal.[INSCRIPTION_TIMESTAMP] IS NULL))
                AND (landing.[SOURCE_TIMESTAMP] = journal.[SOURCE_TIMESTAMP]
                  OR (landing.[SOURCE_TIMESTAMP] IS NULL AND journal.[SOURCE_TIMESTAMP] IS NULL))
                AND ((CAST(landing.[CHANGE_DATA_INDICATOR] AS nvarchar(1)) COLLATE Latin1_General_100_BIN2) = (CAST(journal.[CHANGE_DATA_INDICATOR] AS nvarchar(1)) COLLATE Latin1_General_100_BIN2)
                  OR (landing.[CHANGE_DATA_INDICATOR] IS NULL AND journal.[CHANGE_DATA_INDICATOR] IS NULL))
                AND (landing.[CHECKSUM] = journal.[CHECKSUM]
                  OR (landing.[CHECKSUM] IS NULL AND journal.[CHECKSUM] IS NULL)) THEN 0
              ELSE 1
            END <> 0 THEN 1
            ELSE 0
          END = 0
      )
      AND EXISTS (
        SELECT 1 AS one
        FROM [#dlproxy_unseen_3] AS unseen_2
        WHERE unseen_2.[id] = landing.[id] AND unseen_2.[INSCRIPTION_TIMESTAMP] <= landing.[INSCRIPTION_TIMESTAMP]
      )
  ) AS step
) AS staged;

DROP TABLE IF EXISTS [#dlproxy_batch_5];

CREATE TABLE [#dlproxy_batch_5] ([id] int NULL, [name] nvarchar(50) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [credit [EUR]]] money NULL, [since] datetime NULL, [category_id] int NULL, [INSCRIPTION_TIMESTAMP] datetime2(7) NULL, [SOURCE_TIMESTAMP] datetime2(7) NULL, [CHANGE_DATA_INDICATOR] char(1) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [CHECKSUM] binary(16) NULL, [dlproxy_kind] int NULL);

INSERT INTO [#dlproxy_batch_5] WITH (TABLOCK)
SELECT * FROM (
  SELECT
    compared.[id],
    compared.[name],
    compared.[credit [EUR]]],
    compared.[since],
    compared.[category_id],
    compared.[INSCRIPTION_TIMESTAMP],
    compared.[SOURCE_TIMESTAMP],
    compared.[CHANGE_DATA_INDICATOR],
    compared.[CHECKSUM],
    CASE
      WHEN compared.[state] = 1 THEN 2
      WHEN COALESCE(compared.[previous_state], 1) <> 0 THEN 0
      ELSE 1
    END AS [dlproxy_kind]
  FROM (
    SELECT
      all_rows.[id],
      all_rows.[name],
      all_rows.[credit [EUR]]],
      all_rows.[since],
      all_rows.[category_id],
      all_rows.[INSCRIPTION_TIMESTAMP],
      all_rows.[state],
      all_rows.[incoming],
      all_rows.[SOURCE_TIMESTAMP],
      all_rows.[CHANGE_DATA_INDICATOR],
      all_rows.[CHECKSUM],
      LAG(all_rows.[state]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[INSCRIPTION_TIMESTAMP], all_rows.[incoming]) AS [previous_state],
      LAG(all_rows.[name]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[INSCRIPTION_TIMESTAMP], all_rows.[incoming]) AS [previous_name],
      LAG(all_rows.[credit [EUR]]]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[INSCRIPTION_TIMESTAMP], all_rows.[incoming]) AS [previous_credit [EUR]]],
      LAG(all_rows.[since]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[INSCRIPTION_TIMESTAMP], all_rows.[incoming]) AS [previous_since],
      LAG(all_rows.[category_id]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[INSCRIPTION_TIMESTAMP], all_rows.[incoming]) AS [previous_category_id]
    FROM (
      SELECT
        copies.[id],
        copies.[name],
        copies.[credit [EUR]]],
        copies.[since],
        copies.[category_id],
        copies.[INSCRIPTION_TIMESTAMP],
        copies.[state],
        1 AS [incoming],
        copies.[SOURCE_TIMESTAMP],
        copies.[CHANGE_DATA_INDICATOR],
        copies.[CHECKSUM]
      FROM (
        SELECT
          landed.[id],
          landed.[name],
          landed.[credit [EUR]]],
          landed.[since],
          landed.[category_id],
          landed.[INSCRIPTION_TIMESTAMP],
          landed.[SOURCE_TIMESTAMP],
          landed.[CHANGE_DATA_INDICATOR],
          landed.[CHECKSUM],
          landed.[state],
          ROW_NUMBER() OVER (PARTITION BY landed.[id], landed.[INSCRIPTION_TIMESTAMP] ORDER BY landed.[id]) AS [copy],
          LAG(landed.[id]) OVER (PARTITION BY landed.[id], landed.[INSCRIPTION_TIMESTAMP] ORDER BY landed.[id]) AS [previous_id],
          LAG(landed.[name]) OVER (PARTITION BY landed.[id], landed.[INSCRIPTION_TIMESTAMP] ORDER BY landed.[id]) AS [previous_name],
          LAG(landed.[credit [EUR]]]) OVER (PARTITION BY landed.[id], landed.[INSCRIPTION_TIMESTAMP] ORDER BY landed.[id]) AS [previous_credit [EUR]]],
          LAG(landed.[since]) OVER (PARTITION BY landed.[id], landed.[INSCRIPTION_TIMESTAMP] ORDER BY landed.[id]) AS [previous_since],
          LAG(landed.[category_id]) OVER (PARTITION BY landed.[id], landed.[INSCRIPTION_TIMESTAMP] ORDER BY landed.[id]) AS [previous_category_id],
          LAG(landed.[state]) OVER (PARTITION BY landed.[id], landed.[INSCRIPTION_TIMESTAMP] ORDER BY landed.[id]) AS [previous_state]
        FROM (
          SELECT
            landing.[id],
            landing.[name],
            landing.[credit [EUR]]],
            landing.[since],
            landing.[category_id],
            landing.[INSCRIPTION_TIMESTAMP],
            landing.[SOURCE_TIMESTAMP],
            landing.[CHANGE_DATA_INDICATOR],
            landing.[CHECKSUM],
            CASE
              WHEN landing.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR landing.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
              WHEN landing.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
              ELSE CAST(N'dlproxy: lda.customer has the unknown indicator '
                + landing.[CHANGE_DATA_INDICATOR]
                + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
            END AS [state]
          FROM [#dlproxy_candidates_4] AS landing
        ) AS landed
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
              OR NOT (copies.[state] = copies.[previous_state])) THEN CAST(N'dlproxy: lda.customer has different rows for the key (id='
            + COALESCE(CAST(copies.[id] AS nvarchar(42)), N'NULL')
            + N') that nothing puts in order. Give them different record ids, or remove all but one. Error code 72002.' AS nvarchar(1000))
          ELSE N'0'
        END AS int)) <= 1
      UNION ALL
      SELECT
        neighbours.[id],
        neighbours.[name],
        neighbours.[credit [EUR]]],
        neighbours.[since],
        neighbours.[category_id],
        neighbours.[INSCRIPTION_TIMESTAMP],
        CASE
          WHEN neighbours.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U')
            OR neighbours.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
          WHEN neighbours.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
          ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
            + neighbours.[CHANGE_DATA_INDICATOR]
            + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
        END AS [state],
        0 AS [incoming],
        NULL AS [SOURCE_TIMESTAMP],
        NULL AS [CHANGE_DATA_INDICATOR],
        NULL AS [CHECKSUM]
      FROM (
        SELECT src.[id], MIN(src.[INSCRIPTION_TIMESTAMP]) AS [first_moment]
        FROM [#dlproxy_candidates_4] AS src
        GROUP BY src.[id]
      ) AS firsts
      CROSS APPLY (
        SELECT
          last_before.[id],
          last_before.[name],
          last_before.[credit [EUR]]],
          last_before.[since],
          last_before.[category_id],
          last_before.[INSCRIPTION_TIMESTAMP],
          last_before.[CHANGE_DATA_INDICATOR]
        FROM (
          SELECT TOP (1)
            psa.[id],
            psa.[name],
            psa.[credit [EUR]]],
            psa.[since],
            psa.[category_id],
            psa.[INSCRIPTION_TIMESTAMP],
            psa.[CHANGE_DATA_INDICATOR]
          FROM [psa].[customer] AS psa
          WHERE psa.[id] = firsts.[id] AND psa.[INSCRIPTION_TIMESTAMP] < firsts.[first_moment]
          ORDER BY psa.[INSCRIPTION_TIMESTAMP] DESC
        ) AS last_before
        UNION ALL
        SELECT
          psa_2.[id],
          psa_2.[name],
          psa_2.[credit [EUR]]],
          psa_2.[since],
          psa_2.[category_id],
          psa_2.[INSCRIPTION_TIMESTAMP],
          psa_2.[CHANGE_DATA_INDICATOR]
        FROM [psa].[customer] AS psa_2
        WHERE psa_2.[id] = firsts.[id] AND firsts.[first_moment] <= psa_2.[INSCRIPTION_TIMESTAMP]
      ) AS neighbours
    ) AS all_rows
  ) AS compared
  WHERE compared.[incoming] <> 0
    AND (compared.[state] <> COALESCE(compared.[previous_state], 1)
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
        END <> 0))
) AS staged;

SELECT * FROM (
  SELECT
    CASE
      WHEN offending.[id] IS NULL THEN N'dlproxy: a row has no value for psa.customer.id, which is NOT NULL, for the key (id='
        + COALESCE(CAST(offending.[id] AS nvarchar(42)), N'NULL')
        + N'). Allow NULL there, or correct the row. Error code 72003.'
      WHEN offending.[INSCRIPTION_TIMESTAMP] IS NULL THEN N'dlproxy: a row has no value for psa.customer.INSCRIPTION_TIMESTAMP, which is NOT NULL, for the key (id='
        + COALESCE(CAST(offending.[id] AS nvarchar(42)), N'NULL')
        + N'). Allow NULL there, or correct the row. Error code 72003.'
    END AS [problem]
  FROM (
    SELECT TOP (1) batch.[id], batch.[INSCRIPTION_TIMESTAMP]
    FROM [#dlproxy_batch_5] AS batch
    WHERE (batch.[id] IS NULL OR batch.[INSCRIPTION_TIMESTAMP] IS NULL)
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    N'dlproxy: lda.customer has a row for the key (id='
      + COALESCE(CAST(offending.[id] AS nvarchar(42)), N'NULL')
      + N') that differs from the one stored at the same timestamp. Give it a later one. Error code 72002.' AS [problem]
  FROM (
    SELECT TOP (1) batch.[id]
    FROM [#dlproxy_batch_5] AS batch
    WHERE EXISTS (
        SELECT 1 AS one
        FROM [psa].[customer] AS psa
        WHERE psa.[id] = batch.[id] AND psa.[INSCRIPTION_TIMESTAMP] = batch.[INSCRIPTION_TIMESTAMP]
      )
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
        FROM [#dlproxy_batch_5] AS batch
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
                FROM [#dlproxy_batch_5] AS batch_2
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

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT batch.[dlproxy_kind] AS [kind]
  FROM [#dlproxy_batch_5] AS batch
) AS kinds;

INSERT INTO [psa].[customer] ([id], [name], [credit [EUR]]], [since], [category_id], [INSCRIPTION_TIMESTAMP], [SOURCE_TIMESTAMP], [CHANGE_DATA_INDICATOR], [CHECKSUM])
SELECT [id], [name], [credit [EUR]]], [since], [category_id], [INSCRIPTION_TIMESTAMP], [SOURCE_TIMESTAMP], [CHANGE_DATA_INDICATOR], [CHECKSUM] FROM (
  SELECT
    batch.[id],
    batch.[name],
    batch.[credit [EUR]]],
    batch.[since],
    batch.[category_id],
    batch.[INSCRIPTION_TIMESTAMP],
    batch.[SOURCE_TIMESTAMP],
    batch.[CHANGE_DATA_INDICATOR],
    batch.[CHECKSUM]
  FROM [#dlproxy_batch_5] AS batch
) AS dlproxy_rows;

DROP TABLE IF EXISTS [#dlproxy_stamped_6];

CREATE TABLE [#dlproxy_stamped_6] ([dlproxy_added_by] bigint NULL, [dlproxy_batch] int NULL, [dlproxy_number] bigint NULL);

INSERT INTO [#dlproxy_stamped_6] WITH (TABLOCK)
SELECT * FROM (
  SELECT journal.[dlproxy_added_by], journal.[dlproxy_batch], journal.[dlproxy_number]
  FROM [dlproxy].[landed_customer_a8521476_8139] AS journal
  WHERE CASE WHEN journal.[dlproxy_removed_by] IS NULL THEN 1 ELSE 0 END <> 0
    AND NOT EXISTS (
      SELECT 1 AS one
      FROM [#dlproxy_taken_2] AS landing
      WHERE landing.[id] = journal.[id]
        AND landing.[INSCRIPTION_TIMESTAMP] = journal.[INSCRIPTION_TIMESTAMP]
        AND CASE
          WHEN CASE
            WHEN (landing.[id] = journal.[id] OR (landing.[id] IS NULL AND journal.[id] IS NULL))
              AND (((landing.[name] COLLATE Latin1_General_100_BIN2) = (journal.[name] COLLATE Latin1_General_100_BIN2)
                  AND DATALENGTH(landing.[name]) = DATALENGTH(journal.[name]))
                OR (landing.[name] IS NULL AND journal.[name] IS NULL))
              AND (landing.[credit [EUR]]] = journal.[credit [EUR]]]
                OR (landing.[credit [EUR]]] IS NULL AND journal.[credit [EUR]]] IS NULL))
              AND (landing.[since] = journal.[since] OR (landing.[since] IS NULL AND journal.[since] IS NULL))
              AND (landing.[category_id] = journal.[category_id]
                OR (landing.[category_id] IS NULL AND journal.[category_id] IS NULL))
              AND (landing.[INSCRIPTION_TIMESTAMP] = journal.[INSCRIPTION_TIMESTAMP]
                OR (landing.[INSCRIPTION_TIMESTAMP] IS NULL AND journal.[INSCRIPTION_TIMESTAMP] IS NULL))
              AND (landing.[SOURCE_TIMESTAMP] = journal.[SOURCE_TIMESTAMP]
                OR (landing.[SOURCE_TIMESTAMP] IS NULL AND journal.[SOURCE_TIMESTAMP] IS NULL))
              AND ((CAST(landing.[CHANGE_DATA_INDICATOR] AS nvarchar(1)) COLLATE Latin1_General_100_BIN2) = (CAST(journal.[CHANGE_DATA_INDICATOR] AS nvarchar(1)) COLLATE Latin1_General_100_BIN2)
                OR (landing.[CHANGE_DATA_INDICATOR] IS NULL AND journal.[CHANGE_DATA_INDICATOR] IS NULL))
              AND (landing.[CHECKSUM] = journal.[CHECKSUM]
                OR (landing.[CHECKSUM] IS NULL AND journal.[CHECKSUM] IS NULL)) THEN 0
            ELSE 1
          END <> 0 THEN 1
          ELSE 0
        END = 0
    )
) AS staged;

UPDATE [dlproxy].[landed_customer_a8521476_8139] SET [dlproxy_removed_by] = dlproxy_rows.[dlproxy_removed_by]
FROM (
  SELECT
    stamped.[dlproxy_added_by] AS [dlproxy_key_0],
    stamped.[dlproxy_batch] AS [dlproxy_key_1],
    stamped.[dlproxy_number] AS [dlproxy_key_2],
    run_id.[load_id] AS [dlproxy_removed_by]
  FROM [#dlproxy_stamped_6] AS stamped
  JOIN (
    SELECT MAX(run.[load_id]) AS [load_id]
    FROM [#dlproxy_run_1] AS run
  ) AS run_id ON 1 = 1
) AS dlproxy_rows
WHERE [landed_customer_a8521476_8139].[dlproxy_added_by] = dlproxy_rows.[dlproxy_key_0] AND [landed_customer_a8521476_8139].[dlproxy_batch] = dlproxy_rows.[dlproxy_key_1] AND [landed_customer_a8521476_8139].[dlproxy_number] = dlproxy_rows.[dlproxy_key_2];

DROP TABLE IF EXISTS [#dlproxy_stamped_7];

CREATE TABLE [#dlproxy_stamped_7] ([dlproxy_added_by] bigint NULL, [dlproxy_batch] int NULL, [dlproxy_number] bigint NULL);

INSERT INTO [#dlproxy_stamped_7] WITH (TABLOCK)
SELECT * FROM (
  SELECT journal.[dlproxy_added_by], journal.[dlproxy_batch], journal.[dlproxy_number]
  FROM [dlproxy].[landed_customer_a8521476_8139] AS journal
  WHERE CASE WHEN journal.[dlproxy_removed_by] IS NULL THEN 1 ELSE 0 END <> 0
    AND CASE WHEN journal.[dlproxy_stored_by] IS NULL THEN 1 ELSE 0 END <> 0
    AND EXISTS (
      SELECT 1 AS one
      FROM [#dlproxy_batch_5] AS batch
      WHERE journal.[id] = batch.[id] AND journal.[INSCRIPTION_TIMESTAMP] = batch.[INSCRIPTION_TIMESTAMP]
    )
) AS staged;

UPDATE [dlproxy].[landed_customer_a8521476_8139] SET [dlproxy_stored_by] = dlproxy_rows.[dlproxy_stored_by]
FROM (
  SELECT
    stamped.[dlproxy_added_by] AS [dlproxy_key_0],
    stamped.[dlproxy_batch] AS [dlproxy_key_1],
    stamped.[dlproxy_number] AS [dlproxy_key_2],
    run_id.[load_id] AS [dlproxy_stored_by]
  FROM [#dlproxy_stamped_7] AS stamped
  JOIN (
    SELECT MAX(run.[load_id]) AS [load_id]
    FROM [#dlproxy_run_1] AS run
  ) AS run_id ON 1 = 1
) AS dlproxy_rows
WHERE [landed_customer_a8521476_8139].[dlproxy_added_by] = dlproxy_rows.[dlproxy_key_0] AND [landed_customer_a8521476_8139].[dlproxy_batch] = dlproxy_rows.[dlproxy_key_1] AND [landed_customer_a8521476_8139].[dlproxy_number] = dlproxy_rows.[dlproxy_key_2];

INSERT INTO [dlproxy].[landed_customer_a8521476_8139] ([id], [name], [credit [EUR]]], [since], [category_id], [INSCRIPTION_TIMESTAMP], [SOURCE_TIMESTAMP], [CHANGE_DATA_INDICATOR], [CHECKSUM], [dlproxy_stored_by], [dlproxy_added_by], [dlproxy_batch], [dlproxy_number])
SELECT [id], [name], [credit [EUR]]], [since], [category_id], [INSCRIPTION_TIMESTAMP], [SOURCE_TIMESTAMP], [CHANGE_DATA_INDICATOR], [CHECKSUM], [dlproxy_stored_by], [dlproxy_added_by], [dlproxy_batch], [dlproxy_number] FROM (
  SELECT
    unseen.[id],
    unseen.[name],
    unseen.[credit [EUR]]],
    unseen.[since],
    unseen.[category_id],
    unseen.[INSCRIPTION_TIMESTAMP],
    unseen.[SOURCE_TIMESTAMP],
    unseen.[CHANGE_DATA_INDICATOR],
    unseen.[CHECKSUM],
    CASE WHEN batch.[dlproxy_kind] IS NOT NULL THEN run_id.[load_id] END AS [dlproxy_stored_by],
    run_id.[load_id] AS [dlproxy_added_by],
    1 AS [dlproxy_batch],
    ROW_NUMBER() OVER (ORDER BY run_id.[load_id]) AS [dlproxy_number]
  FROM [#dlproxy_unseen_3] AS unseen
  LEFT JOIN [#dlproxy_batch_5] AS batch ON unseen.[id] = batch.[id] AND unseen.[INSCRIPTION_TIMESTAMP] = batch.[INSCRIPTION_TIMESTAMP]
  JOIN (
    SELECT MAX(run.[load_id]) AS [load_id]
    FROM [#dlproxy_run_1] AS run
  ) AS run_id ON 1 = 1
) AS dlproxy_rows;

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
            hashed.[CHECKSUM]
          FROM (
            SELECT
              converted.[id],
              converted.[name],
              converted.[credit [EUR]]],
              converted.[since],
              converted.[category_id],
              converted.[INSCRIPTION_TIMESTAMP],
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
      GROUP BY step.[id], step.[INSCRIPTION_TIMESTAMP]
    ) AS tried
    WHERE tried.[matches] = 0
  ) AS offending
) AS dlproxy_rows;

DROP TABLE IF EXISTS [#dlproxy_clock_8];

CREATE TABLE [#dlproxy_clock_8] ([inscribed] datetime2(7) NULL, [newest] datetime2(7) NULL, [clock] datetime2(7) NULL);

INSERT INTO [#dlproxy_clock_8] WITH (TABLOCK)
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
    FROM [#dlproxy_clock_8] AS clock
    WHERE DATEADD(second, 2, clock.[clock]) < clock.[newest]
  ) AS offending
) AS dlproxy_rows;

DROP TABLE IF EXISTS [#dlproxy_batch_9];

CREATE TABLE [#dlproxy_batch_9] ([id] int NULL, [name] nvarchar(100) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [credit [EUR]]] money NULL, [since] datetime NULL, [category_id] int NULL, [CHANGE_DATA_INDICATOR] char(1) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [CHECKSUM] binary(16) NULL, [dlproxy_kind] int NULL);

INSERT INTO [#dlproxy_batch_9] WITH (TABLOCK)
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
      upserts.[name],
      upserts.[credit [EUR]]],
      upserts.[since],
      upserts.[category_id],
      CAST(N'C' AS char(1)) AS [CHANGE_DATA_INDICATOR],
      CAST(HASHBYTES('MD5', COALESCE(CAST(DATALENGTH(CAST(upserts.[id] AS nvarchar(42))) AS nvarchar(10))
          + N':'
          + CAST(upserts.[id] AS nvarchar(42)), N'-')
        + COALESCE(CAST(DATALENGTH(upserts.[name] COLLATE Latin1_General_100_BIN2) AS nvarchar(10))
          + N':'
          + (upserts.[name] COLLATE Latin1_General_100_BIN2), N'-')
        + COALESCE(CAST(DATALENGTH(CAST(CAST(upserts.[credit [EUR]]] AS decimal(19,4)) AS nvarchar(42))) AS nvarchar(10))
          + N':'
          + CAST(CAST(upserts.[credit [EUR]]] AS decimal(19,4)) AS nvarchar(42)), N'-')
        + COALESCE(CAST(DATALENGTH(CAST(CAST(upserts.[since] AS datetime2(3)) AS nvarchar(42))) AS nvarchar(10))
          + N':'
          + CAST(CAST(upserts.[since] AS datetime2(3)) AS nvarchar(42)), N'-')
        + COALESCE(CAST(DATALENGTH(CAST(upserts.[category_id] AS nvarchar(42))) AS nvarchar(10))
          + N':'
          + CAST(upserts.[category_id] AS nvarchar(42)), N'-')) AS binary(16)) AS [CHECKSUM],
      CASE WHEN upserts.[is_new] = 1 THEN 0 ELSE 1 END AS [dlproxy_kind]
    FROM (
      SELECT
        step.[is_new],
        step.[id],
        CAST(step.[name] AS nvarchar(100)) AS [name],
        step.[credit [EUR]]],
        step.[since],
        step.[category_id]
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
    FROM [#dlproxy_clock_8] AS clock
    WHERE clock.[inscribed] <= clock.[newest]
      AND EXISTS (
        SELECT 1 AS one
        FROM [#dlproxy_batch_9] AS batch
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
      FROM [#dlproxy_batch_9] AS batch
      GROUP BY batch.[id]
    ) AS kinds
    WHERE kinds.[least_kind] < kinds.[greatest_kind]
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    CASE
      WHEN offending.[id] IS NULL THEN N'dlproxy: a row has no value for lda.customer.id, which is NOT NULL, for the key (id='
        + COALESCE(CAST(offending.[id] AS nvarchar(42)), N'NULL')
        + N'). Allow NULL there, or correct the row. Error code 72003.'
      WHEN CASE
        WHEN ((offending.[name] COLLATE Latin1_General_100_BIN2) = (CAST(offending.[name] AS nvarchar(50)) COLLATE Latin1_General_100_BIN2)
            AND DATALENGTH(offending.[name]) = DATALENGTH(CAST(offending.[name] AS nvarchar(50))))
          OR (offending.[name] IS NULL AND CAST(offending.[name] AS nvarchar(50)) IS NULL) THEN 0
        ELSE 1
      END <> 0 THEN N'dlproxy: the value '
        + LEFT(offending.[name] COLLATE Latin1_General_100_BIN2, 100)
        + N' does not fit lda.customer.name nvarchar(50), for the key (id='
        + COALESCE(CAST(offending.[id] AS nvarchar(42)), N'NULL')
        + N'). Widen the column (`dlproxy ddl --apply` does, if its source''s is wider), or correct the value. Error code 72003.'
    END AS [problem]
  FROM (
    SELECT TOP (1) batch.[id], batch.[name]
    FROM [#dlproxy_batch_9] AS batch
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
    FROM [#dlproxy_batch_9] AS batch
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
        FROM [#dlproxy_batch_9] AS batch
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
                FROM [#dlproxy_batch_9] AS batch_2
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

DROP TABLE IF EXISTS [#dlproxy_stamped_10];

CREATE TABLE [#dlproxy_stamped_10] ([dlproxy_added_by] bigint NULL, [dlproxy_batch] int NULL, [dlproxy_number] bigint NULL);

INSERT INTO [#dlproxy_stamped_10] WITH (TABLOCK)
SELECT * FROM (
  SELECT journal.[dlproxy_added_by], journal.[dlproxy_batch], journal.[dlproxy_number]
  FROM [dlproxy].[landed_customer_a8521476_8139] AS journal
  WHERE CASE WHEN journal.[dlproxy_removed_by] IS NULL THEN 1 ELSE 0 END <> 0
) AS staged;

UPDATE [dlproxy].[landed_customer_a8521476_8139] SET [dlproxy_removed_by] = dlproxy_rows.[dlproxy_removed_by], [dlproxy_deleted_by] = dlproxy_rows.[dlproxy_deleted_by]
FROM (
  SELECT
    stamped.[dlproxy_added_by] AS [dlproxy_key_0],
    stamped.[dlproxy_batch] AS [dlproxy_key_1],
    stamped.[dlproxy_number] AS [dlproxy_key_2],
    run_id.[load_id] AS [dlproxy_removed_by],
    run_id.[load_id] AS [dlproxy_deleted_by]
  FROM [#dlproxy_stamped_10] AS stamped
  JOIN (
    SELECT MAX(run.[load_id]) AS [load_id]
    FROM [#dlproxy_run_1] AS run
  ) AS run_id ON 1 = 1
) AS dlproxy_rows
WHERE [landed_customer_a8521476_8139].[dlproxy_added_by] = dlproxy_rows.[dlproxy_key_0] AND [landed_customer_a8521476_8139].[dlproxy_batch] = dlproxy_rows.[dlproxy_key_1] AND [landed_customer_a8521476_8139].[dlproxy_number] = dlproxy_rows.[dlproxy_key_2];

INSERT INTO [lda].[customer] ([id], [name], [credit [EUR]]], [since], [category_id], [CHANGE_DATA_INDICATOR], [CHECKSUM], [INSCRIPTION_TIMESTAMP], [SOURCE_TIMESTAMP])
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
  FROM [#dlproxy_batch_9] AS batch
  JOIN [#dlproxy_clock_8] AS clock ON 1 = 1
) AS dlproxy_rows;

DROP TABLE IF EXISTS [#dlproxy_landed_11];

CREATE TABLE [#dlproxy_landed_11] ([id] int NULL, [name] nvarchar(50) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [credit [EUR]]] money NULL, [since] datetime NULL, [category_id] int NULL, [INSCRIPTION_TIMESTAMP] datetime2(7) NULL, [SOURCE_TIMESTAMP] datetime2(7) NULL, [CHANGE_DATA_INDICATOR] char(1) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [CHECKSUM] binary(16) NULL);

INSERT INTO [#dlproxy_landed_11] WITH (TABLOCK)
SELECT * FROM (
  SELECT
    landing.[id],
    landing.[name],
    landing.[credit [EUR]]],
    landing.[since],
    landing.[category_id],
    landing.[INSCRIPTION_TIMESTAMP],
    landing.[SOURCE_TIMESTAMP],
    landing.[CHANGE_DATA_INDICATOR],
    landing.[CHECKSUM]
  FROM [lda].[customer] AS landing
) AS staged;

DROP TABLE IF EXISTS [#dlproxy_batch_12];

CREATE TABLE [#dlproxy_batch_12] ([id] int NULL, [name] nvarchar(50) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [credit [EUR]]] money NULL, [since] datetime NULL, [category_id] int NULL, [INSCRIPTION_TIMESTAMP] datetime2(7) NULL, [SOURCE_TIMESTAMP] datetime2(7) NULL, [CHANGE_DATA_INDICATOR] char(1) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [CHECKSUM] binary(16) NULL, [dlproxy_kind] int NULL);

INSERT INTO [#dlproxy_batch_12] WITH (TABLOCK)
SELECT * FROM (
  SELECT
    compared.[id],
    compared.[name],
    compared.[credit [EUR]]],
    compared.[since],
    compared.[category_id],
    compared.[INSCRIPTION_TIMESTAMP],
    compared.[SOURCE_TIMESTAMP],
    compared.[CHANGE_DATA_INDICATOR],
    compared.[CHECKSUM],
    CASE
      WHEN compared.[state] = 1 THEN 2
      WHEN COALESCE(compared.[previous_state], 1) <> 0 THEN 0
      ELSE 1
    END AS [dlproxy_kind]
  FROM (
    SELECT
      all_rows.[id],
      all_rows.[name],
      all_rows.[credit [EUR]]],
      all_rows.[since],
      all_rows.[category_id],
      all_rows.[INSCRIPTION_TIMESTAMP],
      all_rows.[state],
      all_rows.[incoming],
      all_rows.[SOURCE_TIMESTAMP],
      all_rows.[CHANGE_DATA_INDICATOR],
      all_rows.[CHECKSUM],
      LAG(all_rows.[state]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[INSCRIPTION_TIMESTAMP], all_rows.[incoming]) AS [previous_state],
      LAG(all_rows.[name]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[INSCRIPTION_TIMESTAMP], all_rows.[incoming]) AS [previous_name],
      LAG(all_rows.[credit [EUR]]]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[INSCRIPTION_TIMESTAMP], all_rows.[incoming]) AS [previous_credit [EUR]]],
      LAG(all_rows.[since]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[INSCRIPTION_TIMESTAMP], all_rows.[incoming]) AS [previous_since],
      LAG(all_rows.[category_id]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[INSCRIPTION_TIMESTAMP], all_rows.[incoming]) AS [previous_category_id]
    FROM (
      SELECT
        copies.[id],
        copies.[name],
        copies.[credit [EUR]]],
        copies.[since],
        copies.[category_id],
        copies.[INSCRIPTION_TIMESTAMP],
        copies.[state],
        1 AS [incoming],
        copies.[SOURCE_TIMESTAMP],
        copies.[CHANGE_DATA_INDICATOR],
        copies.[CHECKSUM]
      FROM (
        SELECT
          landed.[id],
          landed.[name],
          landed.[credit [EUR]]],
          landed.[since],
          landed.[category_id],
          landed.[INSCRIPTION_TIMESTAMP],
          landed.[SOURCE_TIMESTAMP],
          landed.[CHANGE_DATA_INDICATOR],
          landed.[CHECKSUM],
          landed.[state],
          ROW_NUMBER() OVER (PARTITION BY landed.[id], landed.[INSCRIPTION_TIMESTAMP] ORDER BY landed.[id]) AS [copy],
          LAG(landed.[id]) OVER (PARTITION BY landed.[id], landed.[INSCRIPTION_TIMESTAMP] ORDER BY landed.[id]) AS [previous_id],
          LAG(landed.[name]) OVER (PARTITION BY landed.[id], landed.[INSCRIPTION_TIMESTAMP] ORDER BY landed.[id]) AS [previous_name],
          LAG(landed.[credit [EUR]]]) OVER (PARTITION BY landed.[id], landed.[INSCRIPTION_TIMESTAMP] ORDER BY landed.[id]) AS [previous_credit [EUR]]],
          LAG(landed.[since]) OVER (PARTITION BY landed.[id], landed.[INSCRIPTION_TIMESTAMP] ORDER BY landed.[id]) AS [previous_since],
          LAG(landed.[category_id]) OVER (PARTITION BY landed.[id], landed.[INSCRIPTION_TIMESTAMP] ORDER BY landed.[id]) AS [previous_category_id],
          LAG(landed.[state]) OVER (PARTITION BY landed.[id], landed.[INSCRIPTION_TIMESTAMP] ORDER BY landed.[id]) AS [previous_state]
        FROM (
          SELECT
            landing.[id],
            landing.[name],
            landing.[credit [EUR]]],
            landing.[since],
            landing.[category_id],
            landing.[INSCRIPTION_TIMESTAMP],
            landing.[SOURCE_TIMESTAMP],
            landing.[CHANGE_DATA_INDICATOR],
            landing.[CHECKSUM],
            CASE
              WHEN landing.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR landing.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
              WHEN landing.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
              ELSE CAST(N'dlproxy: lda.customer has the unknown indicator '
                + landing.[CHANGE_DATA_INDICATOR]
                + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
            END AS [state]
          FROM [#dlproxy_landed_11] AS landing
        ) AS landed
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
              OR NOT (copies.[state] = copies.[previous_state])) THEN CAST(N'dlproxy: lda.customer has different rows for the key (id='
            + COALESCE(CAST(copies.[id] AS nvarchar(42)), N'NULL')
            + N') that nothing puts in order. Give them different record ids, or remove all but one. Error code 72002.' AS nvarchar(1000))
          ELSE N'0'
        END AS int)) <= 1
      UNION ALL
      SELECT
        neighbours.[id],
        neighbours.[name],
        neighbours.[credit [EUR]]],
        neighbours.[since],
        neighbours.[category_id],
        neighbours.[INSCRIPTION_TIMESTAMP],
        CASE
          WHEN neighbours.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U')
            OR neighbours.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
          WHEN neighbours.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
          ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
            + neighbours.[CHANGE_DATA_INDICATOR]
            + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
        END AS [state],
        0 AS [incoming],
        NULL AS [SOURCE_TIMESTAMP],
        NULL AS [CHANGE_DATA_INDICATOR],
        NULL AS [CHECKSUM]
      FROM (
        SELECT src.[id], MIN(src.[INSCRIPTION_TIMESTAMP]) AS [first_moment]
        FROM [#dlproxy_landed_11] AS src
        GROUP BY src.[id]
      ) AS firsts
      CROSS APPLY (
        SELECT
          last_before.[id],
          last_before.[name],
          last_before.[credit [EUR]]],
          last_before.[since],
          last_before.[category_id],
          last_before.[INSCRIPTION_TIMESTAMP],
          last_before.[CHANGE_DATA_INDICATOR]
        FROM (
          SELECT TOP (1)
            psa.[id],
            psa.[name],
            psa.[credit [EUR]]],
            psa.[since],
            psa.[category_id],
            psa.[INSCRIPTION_TIMESTAMP],
            psa.[CHANGE_DATA_INDICATOR]
          FROM [psa].[customer] AS psa
          WHERE psa.[id] = firsts.[id] AND psa.[INSCRIPTION_TIMESTAMP] < firsts.[first_moment]
          ORDER BY psa.[INSCRIPTION_TIMESTAMP] DESC
        ) AS last_before
        UNION ALL
        SELECT
          psa_2.[id],
          psa_2.[name],
          psa_2.[credit [EUR]]],
          psa_2.[since],
          psa_2.[category_id],
          psa_2.[INSCRIPTION_TIMESTAMP],
          psa_2.[CHANGE_DATA_INDICATOR]
        FROM [psa].[customer] AS psa_2
        WHERE psa_2.[id] = firsts.[id] AND firsts.[first_moment] <= psa_2.[INSCRIPTION_TIMESTAMP]
      ) AS neighbours
    ) AS all_rows
  ) AS compared
  WHERE compared.[incoming] <> 0
    AND (compared.[state] <> COALESCE(compared.[previous_state], 1)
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
        END <> 0))
) AS staged;

SELECT * FROM (
  SELECT
    CASE
      WHEN offending.[id] IS NULL THEN N'dlproxy: a row has no value for psa.customer.id, which is NOT NULL, for the key (id='
        + COALESCE(CAST(offending.[id] AS nvarchar(42)), N'NULL')
        + N'). Allow NULL there, or correct the row. Error code 72003.'
      WHEN offending.[INSCRIPTION_TIMESTAMP] IS NULL THEN N'dlproxy: a row has no value for psa.customer.INSCRIPTION_TIMESTAMP, which is NOT NULL, for the key (id='
        + COALESCE(CAST(offending.[id] AS nvarchar(42)), N'NULL')
        + N'). Allow NULL there, or correct the row. Error code 72003.'
    END AS [problem]
  FROM (
    SELECT TOP (1) batch.[id], batch.[INSCRIPTION_TIMESTAMP]
    FROM [#dlproxy_batch_12] AS batch
    WHERE (batch.[id] IS NULL OR batch.[INSCRIPTION_TIMESTAMP] IS NULL)
  ) AS offending
) AS dlproxy_rows;

SELECT * FROM (
  SELECT
    N'dlproxy: lda.customer has a row for the key (id='
      + COALESCE(CAST(offending.[id] AS nvarchar(42)), N'NULL')
      + N') that differs from the one stored at the same timestamp. Give it a later one. Error code 72002.' AS [problem]
  FROM (
    SELECT TOP (1) batch.[id]
    FROM [#dlproxy_batch_12] AS batch
    WHERE EXISTS (
        SELECT 1 AS one
        FROM [psa].[customer] AS psa
        WHERE psa.[id] = batch.[id] AND psa.[INSCRIPTION_TIMESTAMP] = batch.[INSCRIPTION_TIMESTAMP]
      )
  ) AS offending
) AS dlproxy_rows;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT batch.[dlproxy_kind] AS [kind]
  FROM [#dlproxy_batch_12] AS batch
) AS kinds;

INSERT INTO [psa].[customer] ([id], [name], [credit [EUR]]], [since], [category_id], [INSCRIPTION_TIMESTAMP], [SOURCE_TIMESTAMP], [CHANGE_DATA_INDICATOR], [CHECKSUM])
SELECT [id], [name], [credit [EUR]]], [since], [category_id], [INSCRIPTION_TIMESTAMP], [SOURCE_TIMESTAMP], [CHANGE_DATA_INDICATOR], [CHECKSUM] FROM (
  SELECT
    batch.[id],
    batch.[name],
    batch.[credit [EUR]]],
    batch.[since],
    batch.[category_id],
    batch.[INSCRIPTION_TIMESTAMP],
    batch.[SOURCE_TIMESTAMP],
    batch.[CHANGE_DATA_INDICATOR],
    batch.[CHECKSUM]
  FROM [#dlproxy_batch_12] AS batch
) AS dlproxy_rows;

INSERT INTO [dlproxy].[landed_customer_a8521476_8139] ([id], [name], [credit [EUR]]], [since], [category_id], [INSCRIPTION_TIMESTAMP], [SOURCE_TIMESTAMP], [CHANGE_DATA_INDICATOR], [CHECKSUM], [dlproxy_stored_by], [dlproxy_added_by], [dlproxy_batch], [dlproxy_number])
SELECT [id], [name], [credit [EUR]]], [since], [category_id], [INSCRIPTION_TIMESTAMP], [SOURCE_TIMESTAMP], [CHANGE_DATA_INDICATOR], [CHECKSUM], [dlproxy_stored_by], [dlproxy_added_by], [dlproxy_batch], [dlproxy_number] FROM (
  SELECT
    unseen.[id],
    unseen.[name],
    unseen.[credit [EUR]]],
    unseen.[since],
    unseen.[category_id],
    unseen.[INSCRIPTION_TIMESTAMP],
    unseen.[SOURCE_TIMESTAMP],
    unseen.[CHANGE_DATA_INDICATOR],
    unseen.[CHECKSUM],
    CASE WHEN batch.[dlproxy_kind] IS NOT NULL THEN run_id.[load_id] END AS [dlproxy_stored_by],
    run_id.[load_id] AS [dlproxy_added_by],
    2 AS [dlproxy_batch],
    ROW_NUMBER() OVER (ORDER BY run_id.[load_id]) AS [dlproxy_number]
  FROM [#dlproxy_landed_11] AS unseen
  LEFT JOIN [#dlproxy_batch_12] AS batch ON unseen.[id] = batch.[id] AND unseen.[INSCRIPTION_TIMESTAMP] = batch.[INSCRIPTION_TIMESTAMP]
  JOIN (
    SELECT MAX(run.[load_id]) AS [load_id]
    FROM [#dlproxy_run_1] AS run
  ) AS run_id ON 1 = 1
) AS dlproxy_rows;

DELETE FROM [dlproxy].[landed_customer_a8521476_8139] WHERE EXISTS (SELECT 1 FROM (
  SELECT journal.[dlproxy_removed_by] AS [dlproxy_key_0]
  FROM [dlproxy].[landed_customer_a8521476_8139] AS journal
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
) AS dlproxy_rows WHERE [landed_customer_a8521476_8139].[dlproxy_removed_by] = dlproxy_rows.[dlproxy_key_0]);

INSERT INTO [dlproxy].[load_log] ([object], [procedure], [status], [login], [table_name], [load_id], [started_at], [inscription_timestamp], [newest_inscription], [inscribed_rows], [ended_at], [new_rows], [changed_rows], [deleted_rows])
SELECT [object], [procedure], [status], [login], [table_name], [load_id], [started_at], [inscription_timestamp], [newest_inscription], [inscribed_rows], SYSUTCDATETIME(), ?, ?, ? FROM (
  SELECT
    N'landed' AS [object],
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
  JOIN [#dlproxy_clock_8] AS clock ON 1 = 1
  JOIN (
    SELECT COUNT(step.[inscribed]) AS [inscribed]
    FROM (
      SELECT 1 AS [inscribed]
      FROM [#dlproxy_batch_9] AS batch
    ) AS step
  ) AS inscribed_count ON 1 = 1
) AS dlproxy_rows;

DROP TABLE IF EXISTS [#dlproxy_run_1];

DROP TABLE IF EXISTS [#dlproxy_taken_2];

DROP TABLE IF EXISTS [#dlproxy_unseen_3];

DROP TABLE IF EXISTS [#dlproxy_candidates_4];

DROP TABLE IF EXISTS [#dlproxy_batch_5];

DROP TABLE IF EXISTS [#dlproxy_stamped_6];

DROP TABLE IF EXISTS [#dlproxy_stamped_7];

DROP TABLE IF EXISTS [#dlproxy_clock_8];

DROP TABLE IF EXISTS [#dlproxy_batch_9];

DROP TABLE IF EXISTS [#dlproxy_stamped_10];

DROP TABLE IF EXISTS [#dlproxy_landed_11];

DROP TABLE IF EXISTS [#dlproxy_batch_12];
