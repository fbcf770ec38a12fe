-- A row is a content word with one of its tags, and its cluster.
SELECT word, tag, cluster_id, tag || cluster_id AS symbol, frequency
FROM vocabulary
JOIN assigned USING (item)
ORDER BY word, tag;
