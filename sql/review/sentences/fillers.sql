-- One row for each of a chunk's $words that is not itself among its template's $symbols, in order.
-- `symbols` lists the clusters that have the word, and `own` is the template's among them.
WITH words AS (
    SELECT unnest($words::VARCHAR[]) AS given, generate_subscripts($words::VARCHAR[], 1) AS place
)

SELECT
    given AS word,
    coalesce(list(symbol ORDER BY frequency DESC, symbol) FILTER (symbol IS NOT NULL), []) AS symbols,
    min(symbol) FILTER (list_contains($symbols::VARCHAR[], symbol)) AS own
FROM words
LEFT JOIN word_clusters ON word = lower(given)
WHERE NOT list_contains($symbols::VARCHAR[], lower(given))
GROUP BY place, given
ORDER BY place
