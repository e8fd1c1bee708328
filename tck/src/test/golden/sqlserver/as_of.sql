SELECT * FROM (
  SELECT
    ranked.[id],
    ranked.[name],
    ranked.[INSCRIPTION_TIMESTAMP],
    ranked.[SOURCE_TIMESTAMP],
    ranked.[CHANGE_DATA_INDICATOR],
    ranked.[CHECKSUM]
  FROM (
    SELECT
      psa.[id],
      psa.[name],
      psa.[INSCRIPTION_TIMESTAMP],
      psa.[SOURCE_TIMESTAMP],
      psa.[CHANGE_DATA_INDICATOR],
      psa.[CHECKSUM],
      ROW_NUMBER() OVER (PARTITION BY psa.[id] ORDER BY psa.[INSCRIPTION_TIMESTAMP] DESC) AS [place]
    FROM [psa].[category] AS psa
    WHERE psa.[INSCRIPTION_TIMESTAMP] <= CAST(N'2024-01-01 00:00:00' AS datetime2(7))
      AND psa.[INSCRIPTION_TIMESTAMP] <= CAST(SWITCHOFFSET(CAST(? AS datetimeoffset(7)), '+00:00') AS datetime2(7))
  ) AS ranked
  WHERE ranked.[place] <= 1
    AND CASE
      WHEN ranked.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR ranked.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
      WHEN ranked.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
      ELSE CAST(N'dlproxy: psa.category has the unknown indicator '
        + ranked.[CHANGE_DATA_INDICATOR]
        + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
    END <> 1
) AS [PSA_AS_OF]
