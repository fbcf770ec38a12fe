-- One row for each chunk template on a page of those in the table `matching`, commonest first.
-- A symbol's example is one of $words if its cluster has one, and else its commonest word.
WITH page AS (
    SELECT template_id, chunk_tag, text, head, frequency, source_id, count(*) OVER () AS total
    FROM templates
    SEMI JOIN matching USING (template_id)
    WHERE $tag = '' OR chunk_tag = $tag
    ORDER BY frequency DESC, template_id
    LIMIT $most OFFSET $offset
),

symbols AS (
    SELECT template_id, unnest(string_split(text, ' ')) AS symbol FROM page
),

commonest AS (
    SELECT symbol, arg_max(word, (list_contains($words::VARCHAR[], word), frequency, word)) AS word
    FROM word_clusters
    SEMI JOIN symbols USING (symbol)
    GROUP BY symbol
),

examples AS (
    SELECT template_id, list(DISTINCT [symbol, word]) AS examples
    FROM symbols
    JOIN commonest USING (symbol)
    GROUP BY template_id
)

SELECT page.* EXCLUDE (source_id), examples, sources.text AS sentence, document_id
FROM page
LEFT JOIN examples USING (template_id)
LEFT JOIN sources USING (source_id)
ORDER BY frequency DESC, template_id
