SELECT * FROM (
  SELECT
    latest.[id],
    latest.[name],
    latest.[credit [EUR]]],
    latest.[since],
    latest.[category_id],
    referenced.[name] AS [category_name]
  FROM (
    SELECT psa.[id]
    FROM [psa].[customer] AS psa
    GROUP BY psa.[id]
  ) AS keys
  CROSS APPLY (
    SELECT TOP (1)
      psa_2.[id],
      psa_2.[name],
      psa_2.[credit [EUR]]],
      psa_2.[since],
      psa_2.[category_id],
      psa_2.[CHANGE_DATA_INDICATOR]
    FROM [psa].[customer] AS psa_2
    WHERE psa_2.[id] = keys.[id]
      AND CASE
        WHEN CASE
          WHEN psa_2.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR psa_2.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
          WHEN psa_2.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
          ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
            + psa_2.[CHANGE_DATA_INDICATOR]
            + N'. Set `indicators:` in the catalog.' AS int)
        END = 1 THEN COALESCE(psa_2.[SOURCE_TIMESTAMP], psa_2.[INSCRIPTION_TIMESTAMP])
        ELSE COALESCE(CAST(CAST(psa_2.[since] AS datetime2(3)) AS datetime2(7)), CAST(N'0001-01-01 00:00:00' AS datetime2(7)))
      END <= CAST(SWITCHOFFSET(CAST(? AS datetimeoffset(7)), '+00:00') AS datetime2(7))
    ORDER BY psa_2.[INSCRIPTION_TIMESTAMP] DESC
  ) AS latest
  LEFT JOIN (
    SELECT ranked.[id], ranked.[name]
    FROM (
      SELECT
        psa_3.[id],
        psa_3.[name],
        psa_3.[CHANGE_DATA_INDICATOR],
        ROW_NUMBER() OVER (PARTITION BY psa_3.[id] ORDER BY psa_3.[INSCRIPTION_TIMESTAMP] DESC) AS [place]
      FROM [psa].[category] AS psa_3
      WHERE psa_3.[INSCRIPTION_TIMESTAMP] <= CAST(SWITCHOFFSET(CAST(? AS datetimeoffset(7)), '+00:00') AS datetime2(7))
    ) AS ranked
    WHERE ranked.[place] <= 1
      AND CASE
        WHEN ranked.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR ranked.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
        WHEN ranked.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
        ELSE CAST(N'dlproxy: psa.category has the unknown indicator '
          + ranked.[CHANGE_DATA_INDICATOR]
          + N'. Set `indicators:` in the catalog.' AS int)
      END <> 1
  ) AS referenced ON referenced.[id] = latest.[category_id]
  WHERE CASE
      WHEN latest.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR latest.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
      WHEN latest.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
      ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
        + latest.[CHANGE_DATA_INDICATOR]
        + N'. Set `indicators:` in the catalog.' AS int)
    END <> 1
) AS [PSA_JOINED_AS_OF]
