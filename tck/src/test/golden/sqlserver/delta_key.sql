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
          copies.[is_new],
          copies.[id_2] AS [id],
          CAST(copies.[name] AS nvarchar(100)) AS [name],
          copies.[credit [EUR]]],
          copies.[since],
          copies.[category_id]
        FROM (
          SELECT
            candidates.[id],
            candidates.[is_new],
            candidates.[id_2],
            candidates.[name],
            candidates.[credit [EUR]]],
            candidates.[since],
            candidates.[category_id],
            candidates.[name_2],
            ROW_NUMBER() OVER (PARTITION BY candidates.[id] ORDER BY candidates.[id]) AS [copy],
            LAG(candidates.[name_2]) OVER (PARTITION BY candidates.[id] ORDER BY candidates.[id]) AS [previous_name],
            LAG(candidates.[credit [EUR]]]) OVER (PARTITION BY candidates.[id] ORDER BY candidates.[id]) AS [previous_credit [EUR]]],
            LAG(candidates.[since]) OVER (PARTITION BY candidates.[id] ORDER BY candidates.[id]) AS [previous_since],
            LAG(candidates.[category_id]) OVER (PARTITION BY candidates.[id] ORDER BY candidates.[id]) AS [previous_category_id]
          FROM (
            SELECT
              changed_keys.[id],
              changed_keys.[is_new],
              step.[id] AS [id_2],
              step.[name],
              step.[credit [EUR]]],
              step.[since],
              step.[category_id],
              CAST(step.[name] AS nvarchar(100)) AS [name_2]
            FROM (
              SELECT changed.[id], MAX(changed.[is_new]) AS [is_new]
              FROM (
                SELECT
                  src.[id],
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
                FROM [150_Staging].[src].[customer] AS src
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
                WHERE src.[id] = ?
                  AND 0 < CASE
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
              ) AS changed
              GROUP BY changed.[id]
            ) AS changed_keys
            LEFT JOIN (
              SELECT src_2.[id], src_2.[name], src_2.[credit [EUR]]], src_2.[since], src_2.[category_id]
              FROM [150_Staging].[src].[customer] AS src_2
              WHERE src_2.[id] = ?
            ) AS step ON step.[id] = changed_keys.[id]
          ) AS candidates
        ) AS copies
        WHERE (copies.[copy] + CAST(CASE
            WHEN 1 < copies.[copy]
              AND CASE
                WHEN (((copies.[name_2] COLLATE Latin1_General_100_BIN2) = (copies.[previous_name] COLLATE Latin1_General_100_BIN2)
                      AND DATALENGTH(copies.[name_2]) = DATALENGTH(copies.[previous_name]))
                    OR (copies.[name_2] IS NULL AND copies.[previous_name] IS NULL))
                  AND (copies.[credit [EUR]]] = copies.[previous_credit [EUR]]]
                    OR (copies.[credit [EUR]]] IS NULL AND copies.[previous_credit [EUR]]] IS NULL))
                  AND (copies.[since] = copies.[previous_since]
                    OR (copies.[since] IS NULL AND copies.[previous_since] IS NULL))
                  AND (copies.[category_id] = copies.[previous_category_id]
                    OR (copies.[category_id] IS NULL AND copies.[previous_category_id] IS NULL)) THEN 0
                ELSE 1
              END <> 0 THEN CAST(N'dlproxy: 150_Staging.src.customer has different rows for the key (id='
              + COALESCE(CAST(copies.[id] AS nvarchar(42)), N'NULL')
              + N'). Remove all but one, or list the columns that tell them apart in `key:`. Error code 72002.' AS nvarchar(1000))
            ELSE N'0'
          END AS int)) <= 1
          AND CAST(CASE
            WHEN copies.[id_2] IS NULL AND copies.[id] IS NOT NULL THEN CAST(N'dlproxy: 150_Staging.src.customer changed while it was read. Try again, or turn on READ_COMMITTED_SNAPSHOT in its database. Error code 72010.' AS nvarchar(1000))
            ELSE N'0'
          END AS int) <> 1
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
        WHERE psa_2.[id] = ?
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
          FROM [150_Staging].[src].[customer] AS src_3
          WHERE src_3.[id] = ? AND src_3.[id] = keys.[id]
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
) AS [LDA_DELTA]  WHERE id = ?
