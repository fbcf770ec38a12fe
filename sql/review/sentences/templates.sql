-- One row for each chunk template on a page of those that have all of $words, commonest first.
WITH page AS (
    SELECT template_id, chunk_tag, text, head, frequency, source_id, count(*) OVER () AS total
    FROM templates
    WHERE
        ($tag = '' OR chunk_tag = $tag)
        AND len(list_filter(
            $words::VARCHAR[], lambda word: NOT contains(lower(text || ' ' || template_id), word)
        )) = 0
    ORDER BY frequency DESC, template_id
    LIMIT $most OFFSET $offset
),

symbols AS (
    SELECT template_id, unnest(string_split(text, ' ')) AS symbol FROM page
),

commonest AS (
    SELECT symbol, arg_max(word, (frequency, word)) AS word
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
