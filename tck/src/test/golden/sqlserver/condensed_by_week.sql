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
        + CAST(compared.[category_id] AS nvarchar(42)), N'-')) AS binary(16)) AS [CHECKSUM]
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
          ROW_NUMBER() OVER (PARTITION BY ranked.[id], ranked.[period] ORDER BY ranked.[id]) AS [copy],
          LAG(ranked.[id]) OVER (PARTITION BY ranked.[id], ranked.[period] ORDER BY ranked.[id]) AS [previous_id],
          LAG(ranked.[name]) OVER (PARTITION BY ranked.[id], ranked.[period] ORDER BY ranked.[id]) AS [previous_name],
          LAG(ranked.[credit [EUR]]]) OVER (PARTITION BY ranked.[id], ranked.[period] ORDER BY ranked.[id]) AS [previous_credit [EUR]]],
          LAG(ranked.[since]) OVER (PARTITION BY ranked.[id], ranked.[period] ORDER BY ranked.[id]) AS [previous_since],
          LAG(ranked.[category_id]) OVER (PARTITION BY ranked.[id], ranked.[period] ORDER BY ranked.[id]) AS [previous_category_id],
          LAG(ranked.[state]) OVER (PARTITION BY ranked.[id], ranked.[period] ORDER BY ranked.[id]) AS [previous_state]
        FROM (
          SELECT
            periods.[id],
            periods.[name],
            periods.[credit [EUR]]],
            periods.[since],
            periods.[category_id],
            periods.[SOURCE_TIMESTAMP],
            periods.[state],
            periods.[period],
            RANK() OVER (PARTITION BY periods.[id], periods.[period] ORDER BY periods.[SOURCE_TIMESTAMP] DESC, periods.[seq] DESC) AS [place]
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
              DATEADD(day, -(DATEDIFF(day, CAST('0001-01-01' AS date), CAST(CAST(CAST(changes.[changed] AS datetime2(3)) AS datetime2(7)) AS date)) % 7), CAST(CAST(CAST(CAST(changes.[changed] AS datetime2(3)) AS datetime2(7)) AS date) AS datetime2(7))) AS [period]
            FROM (
              SELECT
                feed.[changed],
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
          ) AS periods
          WHERE (periods.[period] IS NULL
              OR periods.[period] < DATEADD(day, -(DATEDIFF(day, CAST('0001-01-01' AS date), CAST(SYSUTCDATETIME() AS date)) % 7), CAST(CAST(SYSUTCDATETIME() AS date) AS datetime2(7))))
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
) AS [LDA_CONDENSED]
