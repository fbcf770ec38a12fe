-- A row is a symbol that only ever comes first, such as `<s>`.
INSERT INTO ngrams
SELECT 1, id, 0, 0
FROM vocabulary
WHERE id NOT IN (SELECT key FROM ngrams WHERE n = 1);
