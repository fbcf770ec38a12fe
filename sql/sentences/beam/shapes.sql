-- A row is a noun phrase's shape, with how often nothing followed it. Modifiers are counted by
-- passages, and those of only one stand as `*`, like all that can't be said again.
WITH counted AS (
    SELECT
        lexeme, determiner, modifiers, plural, preposition, complete,
        sum(if(modifiers IN ('', '*'), frequency, passages)) AS uses,
        min(source_id) AS source_id
    FROM read_parquet($files)
    GROUP BY ALL
),

judged AS (
    SELECT *, max(uses) OVER (PARTITION BY lexeme, modifiers) > 1 AS repeated
    FROM counted
)

SELECT
    number AS lexeme,
    determiner,
    if(repeated OR modifiers = '', modifiers, '*') AS modifiers,
    plural,
    preposition,
    sum(uses)::INTEGER AS frequency,
    sum(if(complete, uses, 0))::INTEGER AS complete,
    min(source_id) AS source_id
FROM judged
JOIN lexemes ON name = judged.lexeme
GROUP BY ALL
ORDER BY 1, 6 DESC, 2, 3, 4, 5;
