-- A row is a word in lower case with one of its symbols, the commonest first.
SELECT lower(word) AS key, word, vocabulary.tag, number AS symbol, frequency
FROM vocabulary
JOIN symbols USING (symbol)
WHERE length(word) <= 40
ORDER BY key, frequency DESC, word, vocabulary.tag, number;
