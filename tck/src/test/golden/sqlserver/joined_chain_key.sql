SELECT * FROM (
  SELECT
    joined_2.[id],
    joined_2.[customer_id],
    joined_2.[INSCRIPTION_TIMESTAMP],
    joined_2.[SOURCE_TIMESTAMP],
    joined_2.[CHANGE_DATA_INDICATOR],
    joined_2.[CHECKSUM],
    joined_2.[starts] AS [TIMELINE_FROM],
    COALESCE(joined_2.[ends], CAST(N'9999-12-31 00:00:00' AS datetime2(7))) AS [TIMELINE_TO],
    joined_2.[name] AS [customer_name],
    joined_2.[credit [EUR]]] AS [customer_credit [EUR]]],
    joined_2.[category_id] AS [customer_category_id],
    joined_2.[name_2] AS [category_name]
  FROM (
    SELECT
      joined.[id],
      joined.[customer_id],
      joined.[CHANGE_DATA_INDICATOR],
      joined.[name],
      joined.[credit [EUR]]],
      joined.[category_id],
      referenced_2.[name] AS [name_2],
      CASE
        WHEN joined.[starts] < referenced_2.[starts] THEN referenced_2.[starts]
        ELSE joined.[starts]
      END AS [starts],
      CASE
        WHEN joined.[ends] IS NULL OR referenced_2.[ends] < joined.[ends] THEN referenced_2.[ends]
        ELSE joined.[ends]
      END AS [ends],
      CASE
        WHEN joined.[starts] < referenced_2.[starts]
          OR (joined.[starts] = referenced_2.[starts] AND 2 < joined.[depth]) THEN referenced_2.[INSCRIPTION_TIMESTAMP]
        ELSE joined.[INSCRIPTION_TIMESTAMP]
      END AS [INSCRIPTION_TIMESTAMP],
      CASE
        WHEN joined.[starts] < referenced_2.[starts]
          OR (joined.[starts] = referenced_2.[starts] AND 2 < joined.[depth]) THEN referenced_2.[SOURCE_TIMESTAMP]
        ELSE joined.[SOURCE_TIMESTAMP]
      END AS [SOURCE_TIMESTAMP],
      CASE
        WHEN joined.[starts] < referenced_2.[starts]
          OR (joined.[starts] = referenced_2.[starts] AND 2 < joined.[depth]) THEN referenced_2.[CHECKSUM]
        ELSE joined.[CHECKSUM]
      END AS [CHECKSUM]
    FROM (
      SELECT
        versions.[id],
        versions.[customer_id],
        versions.[CHANGE_DATA_INDICATOR],
        referenced.[name],
        referenced.[credit [EUR]]],
        referenced.[category_id],
        CASE
          WHEN versions.[starts] < referenced.[starts] THEN referenced.[starts]
          ELSE versions.[starts]
        END AS [starts],
        CASE
          WHEN versions.[ends] IS NULL OR referenced.[ends] < versions.[ends] THEN referenced.[ends]
          ELSE versions.[ends]
        END AS [ends],
        CASE WHEN versions.[starts] < referenced.[starts] THEN 1 ELSE 0 END AS [depth],
        CASE
          WHEN versions.[starts] < referenced.[starts] THEN referenced.[INSCRIPTION_TIMESTAMP]
          ELSE versions.[starts]
        END AS [INSCRIPTION_TIMESTAMP],
        CASE
          WHEN versions.[starts] < referenced.[starts] THEN referenced.[SOURCE_TIMESTAMP]
          ELSE versions.[SOURCE_TIMESTAMP]
        END AS [SOURCE_TIMESTAMP],
        CASE
          WHEN versions.[starts] < referenced.[starts] THEN referenced.[CHECKSUM]
          ELSE versions.[CHECKSUM]
        END AS [CHECKSUM]
      FROM (
        SELECT
          psa.[id],
          psa.[customer_id],
          psa.[CHANGE_DATA_INDICATOR],
          psa.[INSCRIPTION_TIMESTAMP] AS [starts],
          LEAD(psa.[INSCRIPTION_TIMESTAMP]) OVER (PARTITION BY psa.[id] ORDER BY psa.[INSCRIPTION_TIMESTAMP]) AS [ends],
          CASE
            WHEN psa.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR psa.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
            WHEN psa.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
            ELSE CAST(N'dlproxy: psa.sale has the unknown indicator '
              + psa.[CHANGE_DATA_INDICATOR]
              + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
          END AS [state],
          psa.[SOURCE_TIMESTAMP],
          psa.[CHECKSUM]
        FROM [psa].[sale] AS psa
        WHERE psa.[id] = ?
      ) AS versions
      LEFT JOIN (
        SELECT numbered.[id], numbered.[position], numbered.[starts], numbered.[block_ends] AS [ends]
        FROM (
          SELECT
            spans_2.[id],
            spans_2.[starts],
            ROW_NUMBER() OVER (PARTITION BY spans_2.[id] ORDER BY spans_2.[starts]) - 1 AS [position],
            LEAD(spans_2.[starts], 4096) OVER (PARTITION BY spans_2.[id] ORDER BY spans_2.[starts]) AS [block_ends]
          FROM (
            SELECT
              compared.[id],
              CASE
                WHEN twice.[is_row] = 1 THEN compared.[starts]
                ELSE CAST(N'0001-01-01 00:00:00' AS datetime2(7))
              END AS [starts]
            FROM (
              SELECT
                spans.[id],
                spans.[starts],
                spans.[state],
                LAG(spans.[state]) OVER (PARTITION BY spans.[id] ORDER BY spans.[starts]) AS [previous_state]
              FROM (
                SELECT
                  timed.[id],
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
                    psa_2.[id],
                    psa_2.[INSCRIPTION_TIMESTAMP],
                    psa_2.[CHANGE_DATA_INDICATOR],
                    CASE
                      WHEN CASE
                        WHEN psa_2.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR psa_2.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
                        WHEN psa_2.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
                        ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
                          + psa_2.[CHANGE_DATA_INDICATOR]
                          + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
                      END = 1 THEN COALESCE(psa_2.[SOURCE_TIMESTAMP], psa_2.[INSCRIPTION_TIMESTAMP])
                      ELSE COALESCE(CAST(CAST(psa_2.[since] AS datetime2(3)) AS datetime2(7)), CASE
                        WHEN LEAD(1) OVER (PARTITION BY psa_2.[id] ORDER BY psa_2.[INSCRIPTION_TIMESTAMP] DESC) IS NULL THEN CAST(N'0001-01-01 00:00:00' AS datetime2(7))
                        ELSE COALESCE(psa_2.[SOURCE_TIMESTAMP], psa_2.[INSCRIPTION_TIMESTAMP])
                      END)
                    END AS [starts]
                  FROM [psa].[customer] AS psa_2
                  JOIN (
                    SELECT counted.[id]
                    FROM (
                      SELECT step.[id], COUNT(step.[versions]) AS [versions]
                      FROM (
                        SELECT psa_3.[id], 1 AS [versions]
                        FROM [psa].[customer] AS psa_3
                        JOIN (
                          SELECT psa_4.[customer_id] AS [key]
                          FROM [psa].[sale] AS psa_4
                          WHERE psa_4.[id] = ?
                          GROUP BY psa_4.[customer_id]
                        ) AS referred ON psa_3.[id] = referred.[key]
                      ) AS step
                      GROUP BY step.[id]
                    ) AS counted
                    WHERE 4096 <= counted.[versions]
                  ) AS many ON psa_2.[id] = many.[id]
                ) AS timed
              ) AS spans
              WHERE (spans.[ends] IS NULL OR spans.[starts] < spans.[ends])
            ) AS compared
            JOIN (SELECT 0 AS is_row UNION ALL SELECT 1 AS is_row) AS twice ON 1 = 1
            WHERE 0 < CASE
                WHEN twice.[is_row] = 0 THEN CASE WHEN compared.[previous_state] IS NULL THEN 1 ELSE 0 END
                WHEN compared.[state] = 1 THEN CASE WHEN COALESCE(compared.[previous_state], 1) = 0 THEN 1 ELSE 0 END
                ELSE 1
              END
          ) AS spans_2
        ) AS numbered
        WHERE (numbered.[position] % 4096) = 0 AND (0 < numbered.[position] OR numbered.[block_ends] IS NOT NULL)
      ) AS blocks ON blocks.[id] = versions.[customer_id]
        AND (blocks.[ends] IS NULL OR versions.[starts] < blocks.[ends])
        AND (versions.[ends] IS NULL OR blocks.[starts] < versions.[ends])
        AND versions.[state] <> 1
      LEFT JOIN (
        SELECT numbered_2.[id], numbered_2.[position], numbered_2.[starts], numbered_2.[block_ends] AS [ends]
        FROM (
          SELECT
            spans_4.[id],
            spans_4.[starts],
            ROW_NUMBER() OVER (PARTITION BY spans_4.[id] ORDER BY spans_4.[starts]) - 1 AS [position],
            LEAD(spans_4.[starts], 64) OVER (PARTITION BY spans_4.[id] ORDER BY spans_4.[starts]) AS [block_ends]
          FROM (
            SELECT
              compared_2.[id],
              CASE
                WHEN twice_2.[is_row] = 1 THEN compared_2.[starts]
                ELSE CAST(N'0001-01-01 00:00:00' AS datetime2(7))
              END AS [starts]
            FROM (
              SELECT
                spans_3.[id],
                spans_3.[starts],
                spans_3.[state],
                LAG(spans_3.[state]) OVER (PARTITION BY spans_3.[id] ORDER BY spans_3.[starts]) AS [previous_state]
              FROM (
                SELECT
                  timed_2.[id],
                  timed_2.[starts],
                  MIN(timed_2.[starts]) OVER (PARTITION BY timed_2.[id] ORDER BY timed_2.[INSCRIPTION_TIMESTAMP] DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS [ends],
                  CASE
                    WHEN timed_2.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR timed_2.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
                    WHEN timed_2.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
                    ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
                      + timed_2.[CHANGE_DATA_INDICATOR]
                      + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
                  END AS [state]
                FROM (
                  SELECT
                    psa_5.[id],
                    psa_5.[INSCRIPTION_TIMESTAMP],
                    psa_5.[CHANGE_DATA_INDICATOR],
                    CASE
                      WHEN CASE
                        WHEN psa_5.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR psa_5.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
                        WHEN psa_5.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
                        ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
                          + psa_5.[CHANGE_DATA_INDICATOR]
                          + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
                      END = 1 THEN COALESCE(psa_5.[SOURCE_TIMESTAMP], psa_5.[INSCRIPTION_TIMESTAMP])
                      ELSE COALESCE(CAST(CAST(psa_5.[since] AS datetime2(3)) AS datetime2(7)), CASE
                        WHEN LEAD(1) OVER (PARTITION BY psa_5.[id] ORDER BY psa_5.[INSCRIPTION_TIMESTAMP] DESC) IS NULL THEN CAST(N'0001-01-01 00:00:00' AS datetime2(7))
                        ELSE COALESCE(psa_5.[SOURCE_TIMESTAMP], psa_5.[INSCRIPTION_TIMESTAMP])
                      END)
                    END AS [starts]
                  FROM [psa].[customer] AS psa_5
                  JOIN (
                    SELECT counted_2.[id]
                    FROM (
                      SELECT step_2.[id], COUNT(step_2.[versions]) AS [versions]
                      FROM (
                        SELECT psa_6.[id], 1 AS [versions]
                        FROM [psa].[customer] AS psa_6
                        JOIN (
                          SELECT psa_7.[customer_id] AS [key]
                          FROM [psa].[sale] AS psa_7
                          WHERE psa_7.[id] = ?
                          GROUP BY psa_7.[customer_id]
                        ) AS referred_2 ON psa_6.[id] = referred_2.[key]
                      ) AS step_2
                      GROUP BY step_2.[id]
                    ) AS counted_2
                    WHERE 64 <= counted_2.[versions]
                  ) AS many_2 ON psa_5.[id] = many_2.[id]
                ) AS timed_2
              ) AS spans_3
              WHERE (spans_3.[ends] IS NULL OR spans_3.[starts] < spans_3.[ends])
            ) AS compared_2
            JOIN (SELECT 0 AS is_row UNION ALL SELECT 1 AS is_row) AS twice_2 ON 1 = 1
            WHERE 0 < CASE
                WHEN twice_2.[is_row] = 0 THEN CASE WHEN compared_2.[previous_state] IS NULL THEN 1 ELSE 0 END
                WHEN compared_2.[state] = 1 THEN CASE WHEN COALESCE(compared_2.[previous_state], 1) = 0 THEN 1 ELSE 0 END
                ELSE 1
              END
          ) AS spans_4
        ) AS numbered_2
        WHERE (numbered_2.[position] % 64) = 0
          AND (0 < numbered_2.[position] OR numbered_2.[block_ends] IS NOT NULL)
      ) AS blocks_2 ON (blocks_2.[position] - (blocks_2.[position] % 4096)) = COALESCE(blocks.[position], 0)
        AND blocks_2.[id] = versions.[customer_id]
        AND (blocks_2.[ends] IS NULL OR versions.[starts] < blocks_2.[ends])
        AND (versions.[ends] IS NULL OR blocks_2.[starts] < versions.[ends])
        AND versions.[state] <> 1
      LEFT JOIN (
        SELECT
          spans_6.[id],
          spans_6.[name],
          spans_6.[credit [EUR]]],
          spans_6.[category_id],
          spans_6.[INSCRIPTION_TIMESTAMP],
          spans_6.[SOURCE_TIMESTAMP],
          spans_6.[CHECKSUM],
          spans_6.[starts],
          spans_6.[ends],
          ROW_NUMBER() OVER (PARTITION BY spans_6.[id] ORDER BY spans_6.[starts]) - 1 AS [position]
        FROM (
          SELECT
            compared_3.[id],
            CASE WHEN twice_3.[is_row] = 1 THEN compared_3.[name] END AS [name],
            CASE WHEN twice_3.[is_row] = 1 THEN compared_3.[credit [EUR]]] END AS [credit [EUR]]],
            CASE WHEN twice_3.[is_row] = 1 THEN compared_3.[category_id] END AS [category_id],
            CASE WHEN twice_3.[is_row] = 1 THEN compared_3.[INSCRIPTION_TIMESTAMP] END AS [INSCRIPTION_TIMESTAMP],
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
              spans_5.[id],
              spans_5.[starts],
              spans_5.[state],
              CASE WHEN spans_5.[state] <> 1 THEN spans_5.[name] END AS [name],
              CASE WHEN spans_5.[state] <> 1 THEN spans_5.[credit [EUR]]] END AS [credit [EUR]]],
              CASE WHEN spans_5.[state] <> 1 THEN spans_5.[category_id] END AS [category_id],
              spans_5.[INSCRIPTION_TIMESTAMP],
              spans_5.[SOURCE_TIMESTAMP],
              spans_5.[CHECKSUM],
              LAG(spans_5.[state]) OVER (PARTITION BY spans_5.[id] ORDER BY spans_5.[starts]) AS [previous_state]
            FROM (
              SELECT
                timed_3.[id],
                timed_3.[name],
                timed_3.[credit [EUR]]],
                timed_3.[category_id],
                timed_3.[INSCRIPTION_TIMESTAMP],
                timed_3.[SOURCE_TIMESTAMP],
                timed_3.[CHECKSUM],
                timed_3.[starts],
                MIN(timed_3.[starts]) OVER (PARTITION BY timed_3.[id] ORDER BY timed_3.[INSCRIPTION_TIMESTAMP] DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS [ends],
                CASE
                  WHEN timed_3.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR timed_3.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
                  WHEN timed_3.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
                  ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
                    + timed_3.[CHANGE_DATA_INDICATOR]
                    + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
                END AS [state]
              FROM (
                SELECT
                  psa_8.[id],
                  psa_8.[name],
                  psa_8.[credit [EUR]]],
                  psa_8.[category_id],
                  psa_8.[INSCRIPTION_TIMESTAMP],
                  psa_8.[SOURCE_TIMESTAMP],
                  psa_8.[CHANGE_DATA_INDICATOR],
                  psa_8.[CHECKSUM],
                  CASE
                    WHEN CASE
                      WHEN psa_8.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR psa_8.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
                      WHEN psa_8.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
                      ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
                        + psa_8.[CHANGE_DATA_INDICATOR]
                        + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
                    END = 1 THEN COALESCE(psa_8.[SOURCE_TIMESTAMP], psa_8.[INSCRIPTION_TIMESTAMP])
                    ELSE COALESCE(CAST(CAST(psa_8.[since] AS datetime2(3)) AS datetime2(7)), CASE
                      WHEN LEAD(1) OVER (PARTITION BY psa_8.[id] ORDER BY psa_8.[INSCRIPTION_TIMESTAMP] DESC) IS NULL THEN CAST(N'0001-01-01 00:00:00' AS datetime2(7))
                      ELSE COALESCE(psa_8.[SOURCE_TIMESTAMP], psa_8.[INSCRIPTION_TIMESTAMP])
                    END)
                  END AS [starts]
                FROM [psa].[customer] AS psa_8
                JOIN (
                  SELECT psa_9.[customer_id] AS [key]
                  FROM [psa].[sale] AS psa_9
                  WHERE psa_9.[id] = ?
                  GROUP BY psa_9.[customer_id]
                ) AS referred_3 ON psa_8.[id] = referred_3.[key]
              ) AS timed_3
            ) AS spans_5
            WHERE (spans_5.[ends] IS NULL OR spans_5.[starts] < spans_5.[ends])
          ) AS compared_3
          JOIN (SELECT 0 AS is_row UNION ALL SELECT 1 AS is_row) AS twice_3 ON 1 = 1
          WHERE 0 < CASE
              WHEN twice_3.[is_row] = 0 THEN CASE WHEN compared_3.[previous_state] IS NULL THEN 1 ELSE 0 END
              WHEN compared_3.[state] = 1 THEN CASE WHEN COALESCE(compared_3.[previous_state], 1) = 0 THEN 1 ELSE 0 END
              ELSE 1
            END
        ) AS spans_6
      ) AS referenced ON (referenced.[position] - (referenced.[position] % 64)) = COALESCE(blocks_2.[position], 0)
        AND referenced.[id] = versions.[customer_id]
        AND (referenced.[ends] IS NULL OR versions.[starts] < referenced.[ends])
        AND (versions.[ends] IS NULL OR referenced.[starts] < versions.[ends])
        AND versions.[state] <> 1
    ) AS joined
    LEFT JOIN (
      SELECT numbered_3.[id], numbered_3.[position], numbered_3.[starts], numbered_3.[block_ends] AS [ends]
      FROM (
        SELECT
          spans_8.[id],
          spans_8.[starts],
          ROW_NUMBER() OVER (PARTITION BY spans_8.[id] ORDER BY spans_8.[starts]) - 1 AS [position],
          LEAD(spans_8.[starts], 4096) OVER (PARTITION BY spans_8.[id] ORDER BY spans_8.[starts]) AS [block_ends]
        FROM (
          SELECT
            compared_4.[id],
            CASE
              WHEN twice_4.[is_row] = 1 THEN compared_4.[starts]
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
                spans_7.[id],
                spans_7.[starts],
                spans_7.[state],
                CASE WHEN spans_7.[state] <> 1 THEN spans_7.[name] END AS [name]
              FROM (
                SELECT
                  psa_10.[id],
                  psa_10.[name],
                  psa_10.[INSCRIPTION_TIMESTAMP] AS [starts],
                  LEAD(psa_10.[INSCRIPTION_TIMESTAMP]) OVER (PARTITION BY psa_10.[id] ORDER BY psa_10.[INSCRIPTION_TIMESTAMP]) AS [ends],
                  CASE
                    WHEN psa_10.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR psa_10.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
                    WHEN psa_10.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
                    ELSE CAST(N'dlproxy: psa.category has the unknown indicator '
                      + psa_10.[CHANGE_DATA_INDICATOR]
                      + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
                  END AS [state]
                FROM [psa].[category] AS psa_10
                JOIN (
                  SELECT counted_3.[id]
                  FROM (
                    SELECT step_3.[id], COUNT(step_3.[versions]) AS [versions]
                    FROM (
                      SELECT psa_11.[id], 1 AS [versions]
                      FROM [psa].[category] AS psa_11
                      JOIN (
                        SELECT psa_12.[category_id] AS [key]
                        FROM [psa].[customer] AS psa_12
                        JOIN (
                          SELECT psa_13.[customer_id] AS [key]
                          FROM [psa].[sale] AS psa_13
                          WHERE psa_13.[id] = ?
                          GROUP BY psa_13.[customer_id]
                        ) AS referred_4 ON psa_12.[id] = referred_4.[key]
                        GROUP BY psa_12.[category_id]
                      ) AS referred_5 ON psa_11.[id] = referred_5.[key]
                    ) AS step_3
                    GROUP BY step_3.[id]
                  ) AS counted_3
                  WHERE 4096 <= counted_3.[versions]
                ) AS many_3 ON psa_10.[id] = many_3.[id]
              ) AS spans_7
              WHERE (spans_7.[ends] IS NULL OR spans_7.[starts] < spans_7.[ends])
            ) AS selected
          ) AS compared_4
          JOIN (SELECT 0 AS is_row UNION ALL SELECT 1 AS is_row) AS twice_4 ON 1 = 1
          WHERE 0 < CASE
              WHEN twice_4.[is_row] = 0 THEN CASE WHEN compared_4.[previous_state] IS NULL THEN 1 ELSE 0 END
              WHEN compared_4.[state] = 1 THEN CASE WHEN COALESCE(compared_4.[previous_state], 1) = 0 THEN 1 ELSE 0 END
              ELSE CASE
                WHEN NOT (COALESCE(compared_4.[previous_state], 1) = 0)
                  OR CASE
                    WHEN ((compared_4.[name] COLLATE Latin1_General_100_BIN2) = (compared_4.[previous_name] COLLATE Latin1_General_100_BIN2)
                        AND DATALENGTH(compared_4.[name]) = DATALENGTH(compared_4.[previous_name]))
                      OR (compared_4.[name] IS NULL AND compared_4.[previous_name] IS NULL) THEN 0
                    ELSE 1
                  END <> 0 THEN 1
                ELSE 0
              END
            END
        ) AS spans_8
      ) AS numbered_3
      WHERE (numbered_3.[position] % 4096) = 0
        AND (0 < numbered_3.[position] OR numbered_3.[block_ends] IS NOT NULL)
    ) AS blocks_3 ON blocks_3.[id] = joined.[category_id]
      AND (blocks_3.[ends] IS NULL OR joined.[starts] < blocks_3.[ends])
      AND (joined.[ends] IS NULL OR blocks_3.[starts] < joined.[ends])
    LEFT JOIN (
      SELECT numbered_4.[id], numbered_4.[position], numbered_4.[starts], numbered_4.[block_ends] AS [ends]
      FROM (
        SELECT
          spans_10.[id],
          spans_10.[starts],
          ROW_NUMBER() OVER (PARTITION BY spans_10.[id] ORDER BY spans_10.[starts]) - 1 AS [position],
          LEAD(spans_10.[starts], 64) OVER (PARTITION BY spans_10.[id] ORDER BY spans_10.[starts]) AS [block_ends]
        FROM (
          SELECT
            compared_5.[id],
            CASE
              WHEN twice_5.[is_row] = 1 THEN compared_5.[starts]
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
                spans_9.[id],
                spans_9.[starts],
                spans_9.[state],
                CASE WHEN spans_9.[state] <> 1 THEN spans_9.[name] END AS [name]
              FROM (
                SELECT
                  psa_14.[id],
                  psa_14.[name],
                  psa_14.[INSCRIPTION_TIMESTAMP] AS [starts],
                  LEAD(psa_14.[INSCRIPTION_TIMESTAMP]) OVER (PARTITION BY psa_14.[id] ORDER BY psa_14.[INSCRIPTION_TIMESTAMP]) AS [ends],
                  CASE
                    WHEN psa_14.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR psa_14.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
                    WHEN psa_14.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
                    ELSE CAST(N'dlproxy: psa.category has the unknown indicator '
                      + psa_14.[CHANGE_DATA_INDICATOR]
                      + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
                  END AS [state]
                FROM [psa].[category] AS psa_14
                JOIN (
                  SELECT counted_4.[id]
                  FROM (
                    SELECT step_4.[id], COUNT(step_4.[versions]) AS [versions]
                    FROM (
                      SELECT psa_15.[id], 1 AS [versions]
                      FROM [psa].[category] AS psa_15
                      JOIN (
                        SELECT psa_16.[category_id] AS [key]
                        FROM [psa].[customer] AS psa_16
                        JOIN (
                          SELECT psa_17.[customer_id] AS [key]
                          FROM [psa].[sale] AS psa_17
                          WHERE psa_17.[id] = ?
                          GROUP BY psa_17.[customer_id]
                        ) AS referred_6 ON psa_16.[id] = referred_6.[key]
                        GROUP BY psa_16.[category_id]
                      ) AS referred_7 ON psa_15.[id] = referred_7.[key]
                    ) AS step_4
                    GROUP BY step_4.[id]
                  ) AS counted_4
                  WHERE 64 <= counted_4.[versions]
                ) AS many_4 ON psa_14.[id] = many_4.[id]
              ) AS spans_9
              WHERE (spans_9.[ends] IS NULL OR spans_9.[starts] < spans_9.[ends])
            ) AS selected_2
          ) AS compared_5
          JOIN (SELECT 0 AS is_row UNION ALL SELECT 1 AS is_row) AS twice_5 ON 1 = 1
          WHERE 0 < CASE
              WHEN twice_5.[is_row] = 0 THEN CASE WHEN compared_5.[previous_state] IS NULL THEN 1 ELSE 0 END
              WHEN compared_5.[state] = 1 THEN CASE WHEN COALESCE(compared_5.[previous_state], 1) = 0 THEN 1 ELSE 0 END
              ELSE CASE
                WHEN NOT (COALESCE(compared_5.[previous_state], 1) = 0)
                  OR CASE
                    WHEN ((compared_5.[name] COLLATE Latin1_General_100_BIN2) = (compared_5.[previous_name] COLLATE Latin1_General_100_BIN2)
                        AND DATALENGTH(compared_5.[name]) = DATALENGTH(compared_5.[previous_name]))
                      OR (compared_5.[name] IS NULL AND compared_5.[previous_name] IS NULL) THEN 0
                    ELSE 1
                  END <> 0 THEN 1
                ELSE 0
              END
            END
        ) AS spans_10
      ) AS numbered_4
      WHERE (numbered_4.[position] % 64) = 0
        AND (0 < numbered_4.[position] OR numbered_4.[block_ends] IS NOT NULL)
    ) AS blocks_4 ON (blocks_4.[position] - (blocks_4.[position] % 4096)) = COALESCE(blocks_3.[position], 0)
      AND blocks_4.[id] = joined.[category_id]
      AND (blocks_4.[ends] IS NULL OR joined.[starts] < blocks_4.[ends])
      AND (joined.[ends] IS NULL OR blocks_4.[starts] < joined.[ends])
    LEFT JOIN (
      SELECT
        spans_12.[id],
        spans_12.[name],
        spans_12.[INSCRIPTION_TIMESTAMP],
        spans_12.[SOURCE_TIMESTAMP],
        spans_12.[CHECKSUM],
        spans_12.[starts],
        spans_12.[ends],
        ROW_NUMBER() OVER (PARTITION BY spans_12.[id] ORDER BY spans_12.[starts]) - 1 AS [position]
      FROM (
        SELECT
          compared_6.[id],
          CASE WHEN twice_6.[is_row] = 1 THEN compared_6.[name] END AS [name],
          CASE WHEN twice_6.[is_row] = 1 THEN compared_6.[starts] END AS [INSCRIPTION_TIMESTAMP],
          CASE WHEN twice_6.[is_row] = 1 THEN compared_6.[SOURCE_TIMESTAMP] END AS [SOURCE_TIMESTAMP],
          CASE WHEN twice_6.[is_row] = 1 THEN compared_6.[CHECKSUM] END AS [CHECKSUM],
          CASE
            WHEN twice_6.[is_row] = 1 THEN compared_6.[starts]
            ELSE CAST(N'0001-01-01 00:00:00' AS datetime2(7))
          END AS [starts],
          LEAD(CASE
            WHEN twice_6.[is_row] = 1 THEN compared_6.[starts]
            ELSE CAST(N'0001-01-01 00:00:00' AS datetime2(7))
          END) OVER (PARTITION BY compared_6.[id] ORDER BY compared_6.[starts], twice_6.[is_row]) AS [ends]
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
              spans_11.[id],
              spans_11.[INSCRIPTION_TIMESTAMP],
              spans_11.[SOURCE_TIMESTAMP],
              spans_11.[CHECKSUM],
              spans_11.[state],
              CASE WHEN spans_11.[state] <> 1 THEN spans_11.[name] END AS [name]
            FROM (
              SELECT
                psa_18.[id],
                psa_18.[name],
                psa_18.[INSCRIPTION_TIMESTAMP],
                psa_18.[SOURCE_TIMESTAMP],
                psa_18.[CHECKSUM],
                LEAD(psa_18.[INSCRIPTION_TIMESTAMP]) OVER (PARTITION BY psa_18.[id] ORDER BY psa_18.[INSCRIPTION_TIMESTAMP]) AS [ends],
                CASE
                  WHEN psa_18.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR psa_18.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
                  WHEN psa_18.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
                  ELSE CAST(N'dlproxy: psa.category has the unknown indicator '
                    + psa_18.[CHANGE_DATA_INDICATOR]
                    + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
                END AS [state]
              FROM [psa].[category] AS psa_18
              JOIN (
                SELECT psa_19.[category_id] AS [key]
                FROM [psa].[customer] AS psa_19
                JOIN (
                  SELECT psa_20.[customer_id] AS [key]
                  FROM [psa].[sale] AS psa_20
                  WHERE psa_20.[id] = ?
                  GROUP BY psa_20.[customer_id]
                ) AS referred_8 ON psa_19.[id] = referred_8.[key]
                GROUP BY psa_19.[category_id]
              ) AS referred_9 ON psa_18.[id] = referred_9.[key]
            ) AS spans_11
            WHERE (spans_11.[ends] IS NULL OR spans_11.[INSCRIPTION_TIMESTAMP] < spans_11.[ends])
          ) AS selected_3
        ) AS compared_6
        JOIN (SELECT 0 AS is_row UNION ALL SELECT 1 AS is_row) AS twice_6 ON 1 = 1
        WHERE 0 < CASE
            WHEN twice_6.[is_row] = 0 THEN CASE WHEN compared_6.[previous_state] IS NULL THEN 1 ELSE 0 END
            WHEN compared_6.[state] = 1 THEN CASE WHEN COALESCE(compared_6.[previous_state], 1) = 0 THEN 1 ELSE 0 END
            ELSE CASE
              WHEN NOT (COALESCE(compared_6.[previous_state], 1) = 0)
                OR CASE
                  WHEN ((compared_6.[name] COLLATE Latin1_General_100_BIN2) = (compared_6.[previous_name] COLLATE Latin1_General_100_BIN2)
                      AND DATALENGTH(compared_6.[name]) = DATALENGTH(compared_6.[previous_name]))
                    OR (compared_6.[name] IS NULL AND compared_6.[previous_name] IS NULL) THEN 0
                  ELSE 1
                END <> 0 THEN 1
              ELSE 0
            END
          END
      ) AS spans_12
    ) AS referenced_2 ON (referenced_2.[position] - (referenced_2.[position] % 64)) = COALESCE(blocks_4.[position], 0)
      AND referenced_2.[id] = joined.[category_id]
      AND (referenced_2.[ends] IS NULL OR joined.[starts] < referenced_2.[ends])
      AND (joined.[ends] IS NULL OR referenced_2.[starts] < joined.[ends])
  ) AS joined_2
) AS [PSA_JOINED]  WHERE id = ?
