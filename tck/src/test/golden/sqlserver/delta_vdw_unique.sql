SELECT * FROM (
  SELECT
    ranked.[id],
    ranked.[name],
    ranked.[credit [EUR]]],
    ranked.[since],
    ranked.[category_id],
    ranked.[CHANGE_DATA_INDICATOR],
    ranked.[CHECKSUM]
  FROM (
    SELECT
      delta.[id],
      delta.[name],
      delta.[credit [EUR]]],
      delta.[since],
      delta.[category_id],
      delta.[CHANGE_DATA_INDICATOR],
      delta.[CHECKSUM],
      ROW_NUMBER() OVER (PARTITION BY delta.[id] ORDER BY delta.[dlproxy_kind]) AS [place]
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
  ) AS ranked
  WHERE ranked.[place] <= 1
) AS [LDA_DELTA]
