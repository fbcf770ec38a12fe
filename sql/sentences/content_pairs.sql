-- A row is a word/POS pair to be clustered.
SELECT item, word, frequency
FROM vocabulary
WHERE kind = 'content'
ORDER BY item;
