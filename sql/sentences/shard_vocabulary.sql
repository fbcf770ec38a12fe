-- A row is a word of one shard with one of its tags, in the whole corpus.
WITH used AS (
    SELECT unnest(string_split(lower(word), ' ') || [word]) AS word
    FROM (SELECT DISTINCT unnest(words) AS word FROM read_parquet($sentences))
)

SELECT word, tag, cluster_id, frequency
FROM read_parquet($vocabulary)
SEMI JOIN used USING (word);
