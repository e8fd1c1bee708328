SELECT name FROM (
  SELECT latest.[name]
  FROM (
    SELECT psa.[id]
    FROM [psa].[customer] AS psa
    GROUP BY psa.[id]
  ) AS keys
  CROSS APPLY (
    SELECT TOP (1) psa_2.[name], psa_2.[CHANGE_DATA_INDICATOR]
    FROM [psa].[customer] AS psa_2
    WHERE psa_2.[id] = keys.[id]
    ORDER BY psa_2.[INSCRIPTION_TIMESTAMP] DESC
  ) AS latest
  WHERE CASE
      WHEN latest.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR latest.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
      WHEN latest.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
      ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
        + latest.[CHANGE_DATA_INDICATOR]
        + N'. Set `indicators:` in the catalog. Error code 72003.' AS int)
    END <> 1
) AS [PSA_CURRENT]
