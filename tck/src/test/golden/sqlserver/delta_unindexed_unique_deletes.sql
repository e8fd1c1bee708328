SELECT * FROM (
  SELECT
    ranked.[id],
    ranked.[name],
    ranked.[credit [EUR]]],
    ranked.[since],
    ranked.[category_id],
    CAST(N'D' AS char(1)) AS [CHANGE_DATA_INDICATOR],
    ranked.[CHECKSUM]
  FROM (
    SELECT
      psa.[id],
      psa.[name],
      psa.[credit [EUR]]],
      psa.[since],
      psa.[category_id],
      psa.[CHANGE_DATA_INDICATOR],
      psa.[CHECKSUM],
      ROW_NUMBER() OVER (PARTITION BY psa.[id] ORDER BY psa.[INSCRIPTION_TIMESTAMP] DESC) AS [place]
    FROM [psa].[heap] AS psa
    WHERE NOT EXISTS (
        SELECT 1 AS one
        FROM [src].[keyed] AS src
        WHERE src.[id] = psa.[id]
      )
  ) AS ranked
  WHERE ranked.[place] <= 1
    AND CASE
      WHEN ranked.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR ranked.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
      WHEN ranked.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
      ELSE CAST(N'dlproxy: psa.heap has the unknown indicator '
        + ranked.[CHANGE_DATA_INDICATOR]
        + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
    END <> 1
) AS [LDA_DELTA]  WHERE CHANGE_DATA_INDICATOR = 'D'
