SELECT * FROM (
  SELECT
    latest.[id],
    latest.[customer_id],
    referenced_2.[name] AS [customer_name],
    referenced_2.[credit [EUR]]] AS [customer_credit [EUR]]],
    referenced_2.[category_id] AS [customer_category_id],
    referenced_2.[name_2] AS [category_name]
  FROM (
    SELECT psa.[id]
    FROM [psa].[sale] AS psa
    WHERE psa.[id] = ?
    GROUP BY psa.[id]
  ) AS keys
  CROSS APPLY (
    SELECT TOP (1) psa_2.[id], psa_2.[customer_id], psa_2.[CHANGE_DATA_INDICATOR]
    FROM [psa].[sale] AS psa_2
    WHERE psa_2.[id] = keys.[id]
      AND psa_2.[INSCRIPTION_TIMESTAMP] <= CAST(SWITCHOFFSET(CAST(? AS datetimeoffset(7)), '+00:00') AS datetime2(7))
    ORDER BY psa_2.[INSCRIPTION_TIMESTAMP] DESC
  ) AS latest
  LEFT JOIN (
    SELECT
      ranked.[name],
      ranked.[credit [EUR]]],
      ranked.[category_id],
      ranked.[id],
      referenced.[name] AS [name_2]
    FROM (
      SELECT
        timed.[id],
        timed.[name],
        timed.[credit [EUR]]],
        timed.[category_id],
        timed.[CHANGE_DATA_INDICATOR],
        ROW_NUMBER() OVER (PARTITION BY timed.[id] ORDER BY timed.[INSCRIPTION_TIMESTAMP] DESC) AS [place]
      FROM (
        SELECT
          psa_3.[id],
          psa_3.[name],
          psa_3.[credit [EUR]]],
          psa_3.[category_id],
          psa_3.[INSCRIPTION_TIMESTAMP],
          psa_3.[CHANGE_DATA_INDICATOR],
          CASE
            WHEN CASE
              WHEN psa_3.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR psa_3.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
              WHEN psa_3.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
              ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
                + psa_3.[CHANGE_DATA_INDICATOR]
                + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
            END = 1 THEN COALESCE(psa_3.[SOURCE_TIMESTAMP], psa_3.[INSCRIPTION_TIMESTAMP])
            ELSE COALESCE(CAST(CAST(psa_3.[since] AS datetime2(3)) AS datetime2(7)), CASE
              WHEN LEAD(1) OVER (PARTITION BY psa_3.[id] ORDER BY psa_3.[INSCRIPTION_TIMESTAMP] DESC) IS NULL THEN CAST(N'0001-01-01 00:00:00' AS datetime2(7))
              ELSE COALESCE(psa_3.[SOURCE_TIMESTAMP], psa_3.[INSCRIPTION_TIMESTAMP])
            END)
          END AS [starts]
        FROM [psa].[customer] AS psa_3
        JOIN (
          SELECT psa_4.[customer_id] AS [key]
          FROM [psa].[sale] AS psa_4
          WHERE psa_4.[id] = ?
          GROUP BY psa_4.[customer_id]
        ) AS referred ON psa_3.[id] = referred.[key]
      ) AS timed
      WHERE timed.[starts] <= CAST(SWITCHOFFSET(CAST(? AS datetimeoffset(7)), '+00:00') AS datetime2(7))
    ) AS ranked
    LEFT JOIN (
      SELECT ranked_2.[name], ranked_2.[id]
      FROM (
        SELECT
          psa_5.[id],
          psa_5.[name],
          psa_5.[CHANGE_DATA_INDICATOR],
          ROW_NUMBER() OVER (PARTITION BY psa_5.[id] ORDER BY psa_5.[INSCRIPTION_TIMESTAMP] DESC) AS [place]
        FROM [psa].[category] AS psa_5
        JOIN (
          SELECT psa_6.[category_id] AS [key]
          FROM [psa].[customer] AS psa_6
          JOIN (
            SELECT psa_7.[customer_id] AS [key]
            FROM [psa].[sale] AS psa_7
            WHERE psa_7.[id] = ?
            GROUP BY psa_7.[customer_id]
          ) AS referred_2 ON psa_6.[id] = referred_2.[key]
          GROUP BY psa_6.[category_id]
        ) AS referred_3 ON psa_5.[id] = referred_3.[key]
        WHERE psa_5.[INSCRIPTION_TIMESTAMP] <= CAST(SWITCHOFFSET(CAST(? AS datetimeoffset(7)), '+00:00') AS datetime2(7))
      ) AS ranked_2
      WHERE ranked_2.[place] <= 1
        AND CASE
          WHEN ranked_2.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR ranked_2.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
          WHEN ranked_2.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
          ELSE CAST(N'dlproxy: psa.category has the unknown indicator '
            + ranked_2.[CHANGE_DATA_INDICATOR]
            + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
        END <> 1
    ) AS referenced ON referenced.[id] = ranked.[category_id]
    WHERE ranked.[place] <= 1
      AND CASE
        WHEN ranked.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR ranked.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
        WHEN ranked.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
        ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
          + ranked.[CHANGE_DATA_INDICATOR]
          + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
      END <> 1
  ) AS referenced_2 ON referenced_2.[id] = latest.[customer_id]
  WHERE CASE
      WHEN latest.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR latest.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
      WHEN latest.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
      ELSE CAST(N'dlproxy: psa.sale has the unknown indicator '
        + latest.[CHANGE_DATA_INDICATOR]
        + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
    END <> 1
) AS [PSA_JOINED_AS_OF]  WHERE id = ?
