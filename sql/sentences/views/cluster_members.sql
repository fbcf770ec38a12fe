-- A row is a word with one of its tags, and the commonest words that share its symbol.
CREATE VIEW cluster_members AS
WITH symbols AS (
    SELECT symbol, count(*) AS size, list(word ORDER BY frequency DESC, word)[:20] AS members
    FROM word_clusters
    GROUP BY symbol
)

SELECT word, tag, cluster_id, symbol, frequency, size, members
FROM word_clusters
JOIN symbols USING (symbol);
