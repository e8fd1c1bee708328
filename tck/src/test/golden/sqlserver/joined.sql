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
      versions.[id],
      versions.[name],
      versions.[credit [EUR]]],
      versions.[since],
      versions.[category_id],
      versions.[CHANGE_DATA_INDICATOR],
      referenced.[name] AS [name_2],
      CASE
        WHEN versions.[starts] < referenced.[starts] THEN referenced.[starts]
        ELSE versions.[starts]
      END AS [starts],
      CASE
        WHEN versions.[ends] IS NULL OR referenced.[ends] < versions.[ends] THEN referenced.[ends]
        ELSE versions.[ends]
      END AS [ends],
      CASE
        WHEN versions.[starts] < referenced.[starts] THEN referenced.[INSCRIPTION_TIMESTAMP]
        ELSE versions.[INSCRIPTION_TIMESTAMP]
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
        spans.[id],
        spans.[name],
        spans.[credit [EUR]]],
        spans.[since],
        spans.[category_id],
        spans.[CHANGE_DATA_INDICATOR],
        spans.[starts],
        spans.[ends],
        spans.[INSCRIPTION_TIMESTAMP],
        spans.[SOURCE_TIMESTAMP],
        spans.[CHECKSUM],
        CASE
          WHEN spans.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR spans.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
          WHEN spans.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
          ELSE CAST(N'dlproxy: psa.customer has the unknown indicator '
            + spans.[CHANGE_DATA_INDICATOR]
            + N'. Set `indicators:` in the catalog.' AS int)
        END AS [state]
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
          MIN(timed.[starts]) OVER (PARTITION BY timed.[id] ORDER BY timed.[INSCRIPTION_TIMESTAMP] DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS [ends]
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
                  + N'. Set `indicators:` in the catalog.' AS int)
              END = 1 THEN COALESCE(psa.[SOURCE_TIMESTAMP], psa.[INSCRIPTION_TIMESTAMP])
              ELSE COALESCE(CAST(CAST(psa.[since] AS datetime2(3)) AS datetime2(7)), CAST(N'0001-01-01 00:00:00' AS datetime2(7)))
            END AS [starts]
          FROM [psa].[customer] AS psa
        ) AS timed
      ) AS spans
      WHERE (spans.[ends] IS NULL OR spans.[starts] < spans.[ends])
    ) AS versions
    LEFT JOIN (
      SELECT
        compared.[id],
        compared.[starts],
        compared.[name],
        compared.[INSCRIPTION_TIMESTAMP],
        compared.[SOURCE_TIMESTAMP],
        compared.[CHECKSUM],
        LEAD(compared.[starts]) OVER (PARTITION BY compared.[id] ORDER BY compared.[starts], compared.[state] DESC) AS [ends]
      FROM (
        SELECT
          all_time.[id],
          all_time.[starts],
          all_time.[state],
          all_time.[name],
          all_time.[INSCRIPTION_TIMESTAMP],
          all_time.[SOURCE_TIMESTAMP],
          all_time.[CHECKSUM],
          LAG(all_time.[state]) OVER (PARTITION BY all_time.[id] ORDER BY all_time.[starts], all_time.[state] DESC) AS [previous_state],
          LAG(all_time.[name]) OVER (PARTITION BY all_time.[id] ORDER BY all_time.[starts], all_time.[state] DESC) AS [previous_name]
        FROM (
          SELECT
            versions_2.[id],
            versions_2.[INSCRIPTION_TIMESTAMP] AS [starts],
            versions_2.[state],
            CASE WHEN versions_2.[state] <> 1 THEN versions_2.[name] END AS [name],
            versions_2.[INSCRIPTION_TIMESTAMP],
            versions_2.[SOURCE_TIMESTAMP],
            versions_2.[CHECKSUM]
          FROM (
            SELECT
              spans_2.[id],
              spans_2.[name],
              spans_2.[INSCRIPTION_TIMESTAMP],
              spans_2.[SOURCE_TIMESTAMP],
              spans_2.[CHECKSUM],
              CASE
                WHEN spans_2.[CHANGE_DATA_INDICATOR] IN (N'C', N'I', N'U') OR spans_2.[CHANGE_DATA_INDICATOR] IS NULL THEN 0
                WHEN spans_2.[CHANGE_DATA_INDICATOR] = N'D' THEN 1
                ELSE CAST(N'dlproxy: psa.category has the unknown indicator '
                  + spans_2.[CHANGE_DATA_INDICATOR]
                  + N'. Set `indicators:` in the catalog.' AS int)
              END AS [state]
            FROM (
              SELECT
                psa_2.[id],
                psa_2.[name],
                psa_2.[INSCRIPTION_TIMESTAMP],
                psa_2.[SOURCE_TIMESTAMP],
                psa_2.[CHANGE_DATA_INDICATOR],
                psa_2.[CHECKSUM],
                LEAD(psa_2.[INSCRIPTION_TIMESTAMP]) OVER (PARTITION BY psa_2.[id] ORDER BY psa_2.[INSCRIPTION_TIMESTAMP]) AS [ends]
              FROM [psa].[category] AS psa_2
            ) AS spans_2
            WHERE (spans_2.[ends] IS NULL OR spans_2.[INSCRIPTION_TIMESTAMP] < spans_2.[ends])
          ) AS versions_2
          UNION ALL
          SELECT
            keys.[id],
            CAST(N'0001-01-01 00:00:00' AS datetime2(7)) AS [starts],
            2 AS [state],
            NULL AS [name],
            NULL AS [INSCRIPTION_TIMESTAMP],
            NULL AS [SOURCE_TIMESTAMP],
            NULL AS [CHECKSUM]
          FROM (
            SELECT psa_3.[id]
            FROM [psa].[category] AS psa_3
            GROUP BY psa_3.[id]
          ) AS keys
        ) AS all_time
      ) AS compared
      WHERE (compared.[state] = 2
          OR (compared.[state] = 1 AND compared.[previous_state] = 0)
          OR (compared.[state] = 0
            AND (NOT (compared.[previous_state] = 0)
              OR CASE
                WHEN ((compared.[name] COLLATE Latin1_General_100_BIN2) = compared.[previous_name]
                    AND DATALENGTH(compared.[name]) = DATALENGTH(compared.[previous_name]))
                  OR (compared.[name] IS NULL AND compared.[previous_name] IS NULL) THEN 0
                ELSE 1
              END <> 0)))
    ) AS referenced ON referenced.[id] = CASE WHEN versions.[state] <> 1 THEN versions.[category_id] END
      AND (referenced.[ends] IS NULL OR versions.[starts] < referenced.[ends])
      AND (versions.[ends] IS NULL OR referenced.[starts] < versions.[ends])
  ) AS joined
) AS [PSA_JOINED]
