-- A table with one row for each chunk template that has all of $words, and a symbol of any $cluster.
-- A template has its id, its symbols, and each word and the number of their clusters.
CREATE OR REPLACE TEMPORARY TABLE matching AS
WITH asked AS (
    SELECT DISTINCT unnest($words::VARCHAR[]) AS word
),

forms AS (
    SELECT word AS term, word AS form FROM asked
    UNION
    SELECT word, lower(symbol) FROM word_clusters SEMI JOIN asked USING (word)
    UNION
    SELECT asked.word, lower(symbol) FROM word_clusters JOIN asked ON asked.word = cluster_id::VARCHAR
    UNION
    SELECT 'the cluster', lower(symbol) FROM word_clusters WHERE cluster_id = $cluster::INTEGER
),

terms AS (
    SELECT (SELECT count(*) FROM asked) + ($cluster::INTEGER IS NOT NULL)::INTEGER AS wanted
),

tokens AS (
    SELECT template_id, unnest(string_split(lower(text || ' ' || template_id), ' ')) AS form
    FROM templates
    WHERE (FROM terms) > 0
),

found AS (
    SELECT template_id
    FROM tokens
    JOIN forms USING (form)
    GROUP BY template_id
    HAVING count(DISTINCT term) = (FROM terms)
)

SELECT template_id, chunk_tag
FROM templates
WHERE (FROM terms) = 0 OR template_id IN (FROM found)
