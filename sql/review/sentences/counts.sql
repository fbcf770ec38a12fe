-- One row: how many templates, clusters and sentences the bank has.
SELECT
    (SELECT count(*) FROM templates) AS usable,
    (SELECT count(DISTINCT cluster_id) FROM word_clusters) AS clusters,
    (SELECT count(*) FROM word_clusters) AS words,
    (SELECT count(*) FROM sources) AS sentences
