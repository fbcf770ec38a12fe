-- A row is a word with one of its tags, and the symbol that stands for it in templates.
SELECT word, tag, pos, kind, cluster_id, coalesce(tag || cluster_id, pos) AS symbol, frequency
FROM vocabulary
LEFT JOIN assigned USING (item)
ORDER BY word, tag, pos, kind;
