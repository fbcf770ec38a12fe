-- A row is a word with one of its tags. `item` numbers the content words from 0.
CREATE TABLE vocabulary AS
WITH units AS (
    SELECT unnest(words) AS word, unnest(tags) AS tag, unnest(pos) AS pos, unnest(kinds) AS kind
    FROM read_parquet($files)
),

counted AS (
    SELECT word, tag, pos, kind, count(*)::INTEGER AS frequency
    FROM units
    GROUP BY ALL
)

SELECT
    *,
    CASE WHEN kind = 'content'
        THEN (row_number() OVER (PARTITION BY kind ORDER BY word, tag) - 1)::INTEGER
    END AS item
FROM counted;
