SELECT * FROM (
  SELECT
    ranked.[id],
    ranked.[name],
    ranked.[credit [EUR]]],
    ranked.[since],
    ranked.[category_id],
    referenced.[name] AS [category_name]
  FROM (
    SELECT
      timed.[id],
      timed.[name],
      timed.[credit [EUR]]],
      timed.[since],
      timed.[category_id],
      timed.[CHANGE_DATA_INDICATOR],
      ROW_NUMBER() OVER (PARTITION BY timed.[id] ORDER BY timed.[INSCRIPTION_TIMESTAMP] DESC) AS [place]
    FROM (
      SELECT
        psa.[id],
        psa.[name],
        psa.[credit [EUR]]],
        psa.[since],
        psa.[category_id],
        psa.[INSCRIPTION_TIMESTAMP],
        psa.[CHANGE_DATA_INDICATOR],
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
    WHERE timed.[starts] <= CAST(SWITCHOFFSET(CAST(? AS datetimeoffset(7)), '+00:00') AS datetime2(7))
  ) AS ranked
  LEFT JOIN (
    SELECT ranked_2.[name], ranked_2.[id]
    FROM (
      SELECT
        psa_2.[id],
        psa_2.[name],
        psa_2.[CHANGE_DATA_INDICATOR],
        ROW_NUMBER() OVER (PARTITION BY psa_2.[id] ORDER BY psa_2.[INSCRIPTION_TIMESTAMP] DESC) AS [place]
      FROM [psa].[category] AS psa_2
      WHERE psa_2.[INSCRIPTION_TIMESTAMP] <= CAST(SWITCHOFFSET(CAST(? AS datetimeoffset(7)), '+00:00') AS datetime2(7))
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
) AS [PSA_JOINED_AS_OF]
