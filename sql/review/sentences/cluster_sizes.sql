-- One row for each band of cluster sizes, from `least` words to twice as many, less one.
WITH sizes AS (
    SELECT count(*) AS size FROM word_clusters GROUP BY cluster_id
)

SELECT pow(2, floor(log2(size)))::INTEGER AS least, count(*) AS clusters
FROM sizes
GROUP BY ALL
ORDER BY ALL
