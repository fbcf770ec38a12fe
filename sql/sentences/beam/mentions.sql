-- A row is a step that has a lexeme, those of one lexeme together.
SELECT DISTINCT number AS lexeme, step
FROM (SELECT step, unnest(lexemes) AS name FROM steps)
JOIN lexemes USING (name)
ORDER BY lexeme, step;
