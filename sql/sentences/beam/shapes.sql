-- A row is a noun phrase's shape, with how often nothing followed it.
SELECT
    number AS lexeme,
    determiner,
    plural,
    preposition,
    sum(shapes.frequency)::INTEGER AS frequency,
    sum(if(complete, shapes.frequency, 0))::INTEGER AS complete
FROM read_parquet($files) AS shapes
JOIN lexemes ON name = shapes.lexeme
GROUP BY ALL
ORDER BY ALL;
