SELECT * FROM (
  SELECT
    joined.[id],
    joined.[name],
    joined.[credit [EUR]]],
    joined.[since],
    joined.[category_id],
    joined.[INSCRIPTION_TIMESTAMP],
    joined.[SOURCE_TIMESTAMP],
    joined.[CHANGE_DATA_INDICATOR],
    joined.[CHECKSUM],
    joined.[starts] AS [TIMELINE_FROM],
    COALESCE(joined.[ends], CAST(N'9999-12-31 00:00:00' AS datetime2(7))) AS [TIMELINE_TO],
    joined.[name_2] AS [category_name]
  FROM (
    SELECT
      spans.[id],
      spans.[name],
      spans.[credit [EUR]]],
      spans.[since],
      spans.[category_id],
      spans.[CHANGE_DATA_INDICATOR],
      referenced.[name] AS [name_2],
      CASE WHEN spans.[starts] < referenced.[starts] THEN referenced.[starts] ELSE spans.[starts] END AS [starts],
      CASE
        WHEN spans.[ends] IS NULL OR referenced.[ends] < spans.[ends] THEN referenced.[ends]
        ELSE spans.[ends]
      END AS [ends],
      CASE
        WHEN spans.[starts] < referenced.[starts] THEN referenced.[INSCRIPTION_TIMESTAMP]
        ELSE spans.[INSCRIPTION_TIMESTAMP]
      END AS [INSCRIPTION_TIMESTAMP],
      CASE
        WHEN spans.[starts] < referenced.[starts] THEN referenced.[SOURCE_TIMESTAMP]
        ELSE spans.[SOURCE_TIMESTAMP]
      END AS [SOURCE_TIMESTAMP],
      CASE WHEN spans.[starts] < referenced.[starts] THEN referenced.[CHECKSUM] ELSE spans.[CHECKSUM] END AS [CHECKSUM]
    FROM (
      SELECT
        timed.[id],
        timed.[name],
        timed.[credit [EUR]]],
        timed.[since],
        timed.[category_id],
        timed.[INSCRIPTION_TIMESTAMP],
        timed.[SOURCE_TIMESTAMP],
        timed.[CHANGE_DATA_INDICATOR],
        timed.[CHECKSUM],
        timed.[starts],
        MIN(timed.[starts]) OVER (PARTITION BY timed.[id] ORDER BY timed.[INSCRIPTION_TIMESTAMP] DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS [ends],
        CASE
          WHEN timed.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR timed.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
          WHEN timed.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
          ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
            + timed.[CHANGE_DATA_INDICATOR]
            + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
        END AS [state]
      FROM (
        SELECT
          psa.[id],
          psa.[name],
          psa.[credit [EUR]]],
          psa.[since],
          psa.[category_id],
          psa.[INSCRIPTION_TIMESTAMP],
          psa.[SOURCE_TIMESTAMP],
          psa.[CHANGE_DATA_INDICATOR],
          psa.[CHECKSUM],
          CASE
            WHEN CASE
              WHEN psa.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR psa.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
              WHEN psa.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
              ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
                + psa.[CHANGE_DATA_INDICATOR]
                + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
            END = 1 THEN COALESCE(psa.[SOURCE_TIMESTAMP], psa.[INSCRIPTION_TIMESTAMP])
            ELSE COALESCE(CAST(CAST(psa.[since] AS datetime2(3)) AS datetime2(7)), CASE
              WHEN LEAD(1) OVER (PARTITION BY psa.[id] ORDER BY psa.[INSCRIPTION_TIMESTAMP] DESC) IS NULL THEN CAST(N'0001-01-01 00:00:00' AS datetime2(7))
              ELSE COALESCE(psa.[SOURCE_TIMESTAMP], psa.[INSCRIPTION_TIMESTAMP])
            END)
          END AS [starts]
        FROM [psa].[customer] AS psa
      ) AS timed
    ) AS spans
    LEFT JOIN (
      SELECT numbered.[id], numbered.[position], numbered.[starts], numbered.[block_ends] AS [ends]
      FROM (
        SELECT
          spans_3.[id],
          spans_3.[starts],
          ROW_NUMBER() OVER (PARTITION BY spans_3.[id] ORDER BY spans_3.[starts]) - 1 AS [position],
          LEAD(spans_3.[starts], 4096) OVER (PARTITION BY spans_3.[id] ORDER BY spans_3.[starts]) AS [block_ends]
        FROM (
          SELECT
            compared.[id],
            CASE
              WHEN twice.[is_row] = 1 THEN compared.[starts]
              ELSE CAST(N'0001-01-01 00:00:00' AS datetime2(7))
            END AS [starts]
          FROM (
            SELECT
              selected.[id],
              selected.[starts],
              selected.[state],
              selected.[name],
              LAG(selected.[state]) OVER (PARTITION BY selected.[id] ORDER BY selected.[starts]) AS [previous_state],
              LAG(selected.[name]) OVER (PARTITION BY selected.[id] ORDER BY selected.[starts]) AS [previous_name]
            FROM (
              SELECT
                spans_2.[id],
                spans_2.[starts],
                spans_2.[state],
                CASE WHEN spans_2.[state] <> 1 THEN spans_2.[name] END AS [name]
              FROM (
                SELECT
                  psa_2.[id],
                  psa_2.[name],
                  psa_2.[INSCRIPTION_TIMESTAMP] AS [starts],
                  LEAD(psa_2.[INSCRIPTION_TIMESTAMP]) OVER (PARTITION BY psa_2.[id] ORDER BY psa_2.[INSCRIPTION_TIMESTAMP]) AS [ends],
                  CASE
                    WHEN psa_2.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR psa_2.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
                    WHEN psa_2.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
                    ELSE CAST(N'dlproxy: psa.category has the unknown indicator '
                      + psa_2.[CHANGE_DATA_INDICATOR]
                      + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
                  END AS [state]
                FROM [psa].[category] AS psa_2
                JOIN (
                  SELECT counted.[id]
                  FROM (
                    SELECT step.[id], COUNT(step.[versions]) AS [versions]
                    FROM (
                      SELECT psa_3.[id], 1 AS [versions]
                      FROM [psa].[category] AS psa_3
                    ) AS step
                    GROUP BY step.[id]
                  ) AS counted
                  WHERE 4096 <= counted.[versions]
                ) AS many ON psa_2.[id] = many.[id]
              ) AS spans_2
              WHERE (spans_2.[ends] IS NULL OR spans_2.[starts] < spans_2.[ends])
            ) AS selected
          ) AS compared
          JOIN (SELECT 0 AS is_row UNION ALL SELECT 1 AS is_row) AS twice ON 1 = 1
          WHERE 0 < CASE
              WHEN twice.[is_row] = 0 THEN CASE WHEN compared.[previous_state] IS NULL THEN 1 ELSE 0 END
              WHEN compared.[state] = 1 THEN CASE WHEN COALESCE(compared.[previous_state], 1) = 0 THEN 1 ELSE 0 END
              ELSE CASE
                WHEN NOT (COALESCE(compared.[previous_state], 1) = 0)
                  OR CASE
                    WHEN ((compared.[name] COLLATE Latin1_General_100_BIN2) = (compared.[previous_name] COLLATE Latin1_General_100_BIN2)
                        AND DATALENGTH(compared.[name]) = DATALENGTH(compared.[previous_name]))
                      OR (compared.[name] IS NULL AND compared.[previous_name] IS NULL) THEN 0
                    ELSE 1
                  END <> 0 THEN 1
                ELSE 0
              END
            END
        ) AS spans_3
      ) AS numbered
      WHERE (numbered.[position] % 4096) = 0 AND (0 < numbered.[position] OR numbered.[block_ends] IS NOT NULL)
    ) AS blocks ON blocks.[id] = spans.[category_id]
      AND (blocks.[ends] IS NULL OR spans.[starts] < blocks.[ends])
      AND (spans.[ends] IS NULL OR blocks.[starts] < spans.[ends])
      AND spans.[state] <> 1
    LEFT JOIN (
      SELECT numbered_2.[id], numbered_2.[position], numbered_2.[starts], numbered_2.[block_ends] AS [ends]
      FROM (
        SELECT
          spans_5.[id],
          spans_5.[starts],
          ROW_NUMBER() OVER (PARTITION BY spans_5.[id] ORDER BY spans_5.[starts]) - 1 AS [position],
          LEAD(spans_5.[starts], 64) OVER (PARTITION BY spans_5.[id] ORDER BY spans_5.[starts]) AS [block_ends]
        FROM (
          SELECT
            compared_2.[id],
            CASE
              WHEN twice_2.[is_row] = 1 THEN compared_2.[starts]
              ELSE CAST(N'0001-01-01 00:00:00' AS datetime2(7))
            END AS [starts]
          FROM (
            SELECT
              selected_2.[id],
              selected_2.[starts],
              selected_2.[state],
              selected_2.[name],
              LAG(selected_2.[state]) OVER (PARTITION BY selected_2.[id] ORDER BY selected_2.[starts]) AS [previous_state],
              LAG(selected_2.[name]) OVER (PARTITION BY selected_2.[id] ORDER BY selected_2.[starts]) AS [previous_name]
            FROM (
              SELECT
                spans_4.[id],
                spans_4.[starts],
                spans_4.[state],
                CASE WHEN spans_4.[state] <> 1 THEN spans_4.[name] END AS [name]
              FROM (
                SELECT
                  psa_4.[id],
                  psa_4.[name],
                  psa_4.[INSCRIPTION_TIMESTAMP] AS [starts],
                  LEAD(psa_4.[INSCRIPTION_TIMESTAMP]) OVER (PARTITION BY psa_4.[id] ORDER BY psa_4.[INSCRIPTION_TIMESTAMP]) AS [ends],
                  CASE
                    WHEN psa_4.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR psa_4.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
                    WHEN psa_4.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
                    ELSE CAST(N'dlproxy: psa.category has the unknown indicator '
                      + psa_4.[CHANGE_DATA_INDICATOR]
                      + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
                  END AS [state]
                FROM [psa].[category] AS psa_4
                JOIN (
                  SELECT counted_2.[id]
                  FROM (
                    SELECT step_2.[id], COUNT(step_2.[versions]) AS [versions]
                    FROM (
                      SELECT psa_5.[id], 1 AS [versions]
                      FROM [psa].[category] AS psa_5
                    ) AS step_2
                    GROUP BY step_2.[id]
                  ) AS counted_2
                  WHERE 64 <= counted_2.[versions]
                ) AS many_2 ON psa_4.[id] = many_2.[id]
              ) AS spans_4
              WHERE (spans_4.[ends] IS NULL OR spans_4.[starts] < spans_4.[ends])
            ) AS selected_2
          ) AS compared_2
          JOIN (SELECT 0 AS is_row UNION ALL SELECT 1 AS is_row) AS twice_2 ON 1 = 1
          WHERE 0 < CASE
              WHEN twice_2.[is_row] = 0 THEN CASE WHEN compared_2.[previous_state] IS NULL THEN 1 ELSE 0 END
              WHEN compared_2.[state] = 1 THEN CASE WHEN COALESCE(compared_2.[previous_state], 1) = 0 THEN 1 ELSE 0 END
              ELSE CASE
                WHEN NOT (COALESCE(compared_2.[previous_state], 1) = 0)
                  OR CASE
                    WHEN ((compared_2.[name] COLLATE Latin1_General_100_BIN2) = (compared_2.[previous_name] COLLATE Latin1_General_100_BIN2)
                        AND DATALENGTH(compared_2.[name]) = DATALENGTH(compared_2.[previous_name]))
                      OR (compared_2.[name] IS NULL AND compared_2.[previous_name] IS NULL) THEN 0
                    ELSE 1
                  END <> 0 THEN 1
                ELSE 0
              END
            END
        ) AS spans_5
      ) AS numbered_2
      WHERE (numbered_2.[position] % 64) = 0
        AND (0 < numbered_2.[position] OR numbered_2.[block_ends] IS NOT NULL)
    ) AS blocks_2 ON (blocks_2.[position] - (blocks_2.[position] % 4096)) = COALESCE(blocks.[position], 0)
      AND blocks_2.[id] = spans.[category_id]
      AND (blocks_2.[ends] IS NULL OR spans.[starts] < blocks_2.[ends])
      AND (spans.[ends] IS NULL OR blocks_2.[starts] < spans.[ends])
      AND spans.[state] <> 1
    LEFT JOIN (
      SELECT
        spans_7.[id],
        spans_7.[name],
        spans_7.[INSCRIPTION_TIMESTAMP],
        spans_7.[SOURCE_TIMESTAMP],
        spans_7.[CHECKSUM],
        spans_7.[starts],
        spans_7.[ends],
        ROW_NUMBER() OVER (PARTITION BY spans_7.[id] ORDER BY spans_7.[starts]) - 1 AS [position]
      FROM (
        SELECT
          compared_3.[id],
          CASE WHEN twice_3.[is_row] = 1 THEN compared_3.[name] END AS [name],
          CASE WHEN twice_3.[is_row] = 1 THEN compared_3.[starts] END AS [INSCRIPTION_TIMESTAMP],
          CASE WHEN twice_3.[is_row] = 1 THEN compared_3.[SOURCE_TIMESTAMP] END AS [SOURCE_TIMESTAMP],
          CASE WHEN twice_3.[is_row] = 1 THEN compared_3.[CHECKSUM] END AS [CHECKSUM],
          CASE
            WHEN twice_3.[is_row] = 1 THEN compared_3.[starts]
            ELSE CAST(N'0001-01-01 00:00:00' AS datetime2(7))
          END AS [starts],
          LEAD(CASE
            WHEN twice_3.[is_row] = 1 THEN compared_3.[starts]
            ELSE CAST(N'0001-01-01 00:00:00' AS datetime2(7))
          END) OVER (PARTITION BY compared_3.[id] ORDER BY compared_3.[starts], twice_3.[is_row]) AS [ends]
        FROM (
          SELECT
            selected_3.[id],
            selected_3.[INSCRIPTION_TIMESTAMP] AS [starts],
            selected_3.[state],
            selected_3.[name],
            selected_3.[SOURCE_TIMESTAMP],
            selected_3.[CHECKSUM],
            LAG(selected_3.[state]) OVER (PARTITION BY selected_3.[id] ORDER BY selected_3.[INSCRIPTION_TIMESTAMP]) AS [previous_state],
            LAG(selected_3.[name]) OVER (PARTITION BY selected_3.[id] ORDER BY selected_3.[INSCRIPTION_TIMESTAMP]) AS [previous_name]
          FROM (
            SELECT
              spans_6.[id],
              spans_6.[INSCRIPTION_TIMESTAMP],
              spans_6.[SOURCE_TIMESTAMP],
              spans_6.[CHECKSUM],
              spans_6.[state],
              CASE WHEN spans_6.[state] <> 1 THEN spans_6.[name] END AS [name]
            FROM (
              SELECT
                psa_6.[id],
                psa_6.[name],
                psa_6.[INSCRIPTION_TIMESTAMP],
                psa_6.[SOURCE_TIMESTAMP],
                psa_6.[CHECKSUM],
                LEAD(psa_6.[INSCRIPTION_TIMESTAMP]) OVER (PARTITION BY psa_6.[id] ORDER BY psa_6.[INSCRIPTION_TIMESTAMP]) AS [ends],
                CASE
                  WHEN psa_6.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR psa_6.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
                  WHEN psa_6.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
                  ELSE CAST(N'dlproxy: psa.category has the unknown indicator '
                    + psa_6.[CHANGE_DATA_INDICATOR]
                    + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
                END AS [state]
              FROM [psa].[category] AS psa_6
            ) AS spans_6
            WHERE (spans_6.[ends] IS NULL OR spans_6.[INSCRIPTION_TIMESTAMP] < spans_6.[ends])
          ) AS selected_3
        ) AS compared_3
        JOIN (SELECT 0 AS is_row UNION ALL SELECT 1 AS is_row) AS twice_3 ON 1 = 1
        WHERE 0 < CASE
            WHEN twice_3.[is_row] = 0 THEN CASE WHEN compared_3.[previous_state] IS NULL THEN 1 ELSE 0 END
            WHEN compared_3.[state] = 1 THEN CASE WHEN COALESCE(compared_3.[previous_state], 1) = 0 THEN 1 ELSE 0 END
            ELSE CASE
              WHEN NOT (COALESCE(compared_3.[previous_state], 1) = 0)
                OR CASE
                  WHEN ((compared_3.[name] COLLATE Latin1_General_100_BIN2) = (compared_3.[previous_name] COLLATE Latin1_General_100_BIN2)
                      AND DATALENGTH(compared_3.[name]) = DATALENGTH(compared_3.[previous_name]))
                    OR (compared_3.[name] IS NULL AND compared_3.[previous_name] IS NULL) THEN 0
                  ELSE 1
                END <> 0 THEN 1
              ELSE 0
            END
          END
      ) AS spans_7
    ) AS referenced ON (referenced.[position] - (referenced.[position] % 64)) = COALESCE(blocks_2.[position], 0)
      AND referenced.[id] = spans.[category_id]
      AND (referenced.[ends] IS NULL OR spans.[starts] < referenced.[ends])
      AND (spans.[ends] IS NULL OR referenced.[starts] < spans.[ends])
      AND spans.[state] <> 1
    WHERE (spans.[ends] IS NULL OR spans.[starts] < spans.[ends])
  ) AS joined
) AS [PSA_JOINED]
