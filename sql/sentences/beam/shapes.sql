-- A row is a noun phrase's shape, with how often nothing followed it. Modifiers seen only once
-- with their noun stand as `*`, like all that can't be said again.
WITH shapes AS (
    SELECT
        *,
        if(sum(frequency) OVER (PARTITION BY lexeme, modifiers) > 1 OR modifiers = '', modifiers, '*')
            AS repeated
    FROM read_parquet($files)
)

SELECT
    number AS lexeme,
    determiner,
    repeated AS modifiers,
    plural,
    preposition,
    sum(shapes.frequency)::INTEGER AS frequency,
    sum(if(complete, shapes.frequency, 0))::INTEGER AS complete,
    min(source_id) AS source_id
FROM shapes
JOIN lexemes ON name = lexeme
GROUP BY ALL
ORDER BY number, frequency DESC, determiner, repeated, plural, preposition;
