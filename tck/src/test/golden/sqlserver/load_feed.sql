IF @@LANGUAGE <> N'us_english' SET LANGUAGE us_english;
SET DATEFORMAT mdy; SET DATEFIRST 7;
SET ANSI_WARNINGS, ANSI_PADDING, ANSI_NULLS, CONCAT_NULL_YIELDS_NULL ON; SET NUMERIC_ROUNDABORT OFF;

DECLARE @granted int;
EXEC @granted = sys.sp_getapplock @Resource = N'dlproxy psa.customer', @LockMode = 'Exclusive';
IF @granted < 0 THROW 50000, N'dlproxy: another load holds this table. Try again when it has ended. Error code 72010.', 1;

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
              held.[id],
              held.[name],
              held.[credit [EUR]]],
              held.[since],
              held.[category_id],
              held.[INSCRIPTION_TIMESTAMP],
              held.[SOURCE_TIMESTAMP],
              held.[CHECKSUM],
              CAST(HASHBYTES('MD5', COALESCE(CAST(DATALENGTH(CAST(held.[id] AS nvarchar(42))) AS nvarchar(10))
                  + N':'
                  + CAST(held.[id] AS nvarchar(42)), N'-')
                + COALESCE(CAST(DATALENGTH(held.[name] COLLATE Latin1_General_100_BIN2) AS nvarchar(10))
                  + N':'
                  + (held.[name] COLLATE Latin1_General_100_BIN2), N'-')
                + COALESCE(CAST(DATALENGTH(CAST(CAST(held.[credit [EUR]]] AS decimal(19,4)) AS nvarchar(42))) AS nvarchar(10))
                  + N':'
                  + CAST(CAST(held.[credit [EUR]]] AS decimal(19,4)) AS nvarchar(42)), N'-')
                + COALESCE(CAST(DATALENGTH(CAST(CAST(held.[since] AS datetime2(3)) AS nvarchar(42))) AS nvarchar(10))
                  + N':'
                  + CAST(CAST(held.[since] AS datetime2(3)) AS nvarchar(42)), N'-')
                + COALESCE(CAST(DATALENGTH(CAST(held.[category_id] AS nvarchar(42))) AS nvarchar(10))
                  + N':'
                  + CAST(held.[category_id] AS nvarchar(42)), N'-')) AS binary(16)) AS [CHECKSUM_2]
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
            ) AS held
          ) AS hashed
          WHERE hashed.[CHECKSUM] <> hashed.[CHECKSUM_2]
        ) AS differing
        JOIN (SELECT kept, place, cut FROM (VALUES (1), (2), (3), (4), (5)) AS kept_values (kept), (VALUES (0), (3), (4)) AS place_values (place), (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9), (10), (11), (12), (13), (14), (15), (16), (17)) AS cut_values (cut)
WHERE (place = 0 AND cut = 0) OR (place > 0 AND cut > 0 AND kept >= 2)) AS variants ON 1 = 1
      ) AS step
      GROUP BY step.[id], step.[SOURCE_TIMESTAMP], step.[INSCRIPTION_TIMESTAMP]
    ) AS tried
    WHERE tried.[matches] = 0
  ) AS offending
) AS dlproxy_rows;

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
    FROM [#dlproxy_clock_1] AS clock
    WHERE DATEADD(second, 2, clock.[clock]) < clock.[newest]
  ) AS offending
) AS dlproxy_rows;

DROP TABLE IF EXISTS [#dlproxy_batch_2];

CREATE TABLE [#dlproxy_batch_2] ([id] int NULL, [name] nvarchar(100) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [credit [EUR]]] money NULL, [since] datetime NULL, [category_id] int NULL, [SOURCE_TIMESTAMP] datetime2(7) NULL, [CHANGE_DATA_INDICATOR] char(1) COLLATE SQL_Latin1_General_CP1_CI_AS NULL, [CHECKSUM] binary(16) NULL, [dlproxy_kind] int NULL);

INSERT INTO [#dlproxy_batch_2] WITH (TABLOCK)
SELECT * FROM (
  SELECT
    compared.[id],
    compared.[name],
    compared.[credit [EUR]]],
    compared.[since],
    compared.[category_id],
    compared.[SOURCE_TIMESTAMP],
    CASE WHEN compared.[state] = 1 THEN CAST(N'D' AS char(1)) ELSE CAST(N'C' AS char(1)) END AS [CHANGE_DATA_INDICATOR],
    CAST(HASHBYTES('MD5', COALESCE(CAST(DATALENGTH(CAST(compared.[id] AS nvarchar(42))) AS nvarchar(10))
        + N':'
        + CAST(compared.[id] AS nvarchar(42)), N'-')
      + COALESCE(CAST(DATALENGTH(compared.[name] COLLATE Latin1_General_100_BIN2) AS nvarchar(10))
        + N':'
        + (compared.[name] COLLATE Latin1_General_100_BIN2), N'-')
      + COALESCE(CAST(DATALENGTH(CAST(CAST(compared.[credit [EUR]]] AS decimal(19,4)) AS nvarchar(42))) AS nvarchar(10))
        + N':'
        + CAST(CAST(compared.[credit [EUR]]] AS decimal(19,4)) AS nvarchar(42)), N'-')
      + COALESCE(CAST(DATALENGTH(CAST(CAST(compared.[since] AS datetime2(3)) AS nvarchar(42))) AS nvarchar(10))
        + N':'
        + CAST(CAST(compared.[since] AS datetime2(3)) AS nvarchar(42)), N'-')
      + COALESCE(CAST(DATALENGTH(CAST(compared.[category_id] AS nvarchar(42))) AS nvarchar(10))
        + N':'
        + CAST(compared.[category_id] AS nvarchar(42)), N'-')) AS binary(16)) AS [CHECKSUM],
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
      all_rows.[SOURCE_TIMESTAMP],
      all_rows.[state],
      all_rows.[incoming],
      LAG(all_rows.[state]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[SOURCE_TIMESTAMP], all_rows.[incoming], all_rows.[INSCRIPTION_TIMESTAMP]) AS [previous_state],
      LAG(all_rows.[name]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[SOURCE_TIMESTAMP], all_rows.[incoming], all_rows.[INSCRIPTION_TIMESTAMP]) AS [previous_name],
      LAG(all_rows.[credit [EUR]]]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[SOURCE_TIMESTAMP], all_rows.[incoming], all_rows.[INSCRIPTION_TIMESTAMP]) AS [previous_credit [EUR]]],
      LAG(all_rows.[since]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[SOURCE_TIMESTAMP], all_rows.[incoming], all_rows.[INSCRIPTION_TIMESTAMP]) AS [previous_since],
      LAG(all_rows.[category_id]) OVER (PARTITION BY all_rows.[id] ORDER BY all_rows.[SOURCE_TIMESTAMP], all_rows.[incoming], all_rows.[INSCRIPTION_TIMESTAMP]) AS [previous_category_id]
    FROM (
      SELECT
        copies.[id],
        copies.[name],
        copies.[credit [EUR]]],
        copies.[since],
        copies.[category_id],
        copies.[SOURCE_TIMESTAMP],
        copies.[state],
        1 AS [incoming],
        NULL AS [INSCRIPTION_TIMESTAMP]
      FROM (
        SELECT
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
        neighbours.[INSCRIPTION_TIMESTAMP]
      FROM (
        SELECT step.[id], MIN(step.[first_moment]) AS [first_moment]
        FROM (
          SELECT src.[id], CAST(src.[changed] AS datetime2(7)) AS [first_moment]
          FROM [src].[changes] AS src
        ) AS step
        GROUP BY step.[id]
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
            psa.[id],
            psa.[name],
            psa.[credit [EUR]]],
            psa.[since],
            psa.[category_id],
            psa.[INSCRIPTION_TIMESTAMP],
            psa.[SOURCE_TIMESTAMP],
            psa.[CHANGE_DATA_INDICATOR]
          FROM [psa].[customer] AS psa
          WHERE psa.[id] = firsts.[id]
            AND (psa.[SOURCE_TIMESTAMP] < firsts.[first_moment] OR psa.[SOURCE_TIMESTAMP] IS NULL)
          ORDER BY psa.[SOURCE_TIMESTAMP] DESC, psa.[INSCRIPTION_TIMESTAMP] DESC
        ) AS last_before
        UNION ALL
        SELECT
          psa_2.[id],
          psa_2.[name],
          psa_2.[credit [EUR]]],
          psa_2.[since],
          psa_2.[category_id],
          psa_2.[INSCRIPTION_TIMESTAMP],
          psa_2.[SOURCE_TIMESTAMP],
          psa_2.[CHANGE_DATA_INDICATOR]
        FROM [psa].[customer] AS psa_2
        WHERE psa_2.[id] = firsts.[id] AND firsts.[first_moment] <= psa_2.[SOURCE_TIMESTAMP]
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
    N'dlproxy: psa.customer already has rows inscribed at '
      + CAST(offending.[newest] AS nvarchar(42))
      + N'. Load at a later moment, or give the column more precision. Error code 72005.' AS [problem]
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
  FROM [#dlproxy_batch_2] AS batch
  JOIN [#dlproxy_clock_1] AS clock ON 1 = 1
) AS dlproxy_rows;

SELECT COALESCE(SUM(CASE WHEN kind = 0 THEN 1 ELSE 0 END), 0) AS new_rows, COALESCE(SUM(CASE WHEN kind = 1 THEN 1 ELSE 0 END), 0) AS changed_rows, COALESCE(SUM(CASE WHEN kind = 2 THEN 1 ELSE 0 END), 0) AS deleted_rows FROM (
  SELECT batch.[dlproxy_kind] AS [kind]
  FROM [#dlproxy_batch_2] AS batch
) AS kinds;

DROP TABLE IF EXISTS [#dlproxy_clock_1];

DROP TABLE IF EXISTS [#dlproxy_batch_2];
