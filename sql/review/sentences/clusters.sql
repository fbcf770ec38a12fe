-- One row for each word cluster on a page of those that have $word as a word, a symbol or their number.
SELECT
    cluster_id,
    count(*) AS size,
    sum(frequency) AS uses,
    list({'word': word, 'tag': tag} ORDER BY word = $word DESC, frequency DESC, word, tag)[:24] AS members,
    count(*) OVER () AS total
FROM word_clusters
GROUP BY cluster_id
HAVING bool_or($word IN ('', word, lower(symbol), cluster_id::VARCHAR, 'cluster ' || cluster_id))
ORDER BY uses DESC, cluster_id
LIMIT $most OFFSET $offset
