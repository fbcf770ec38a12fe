-- One row for each chunk tag, by its number of templates.
SELECT chunk_tag, count(*) AS templates
FROM templates
GROUP BY chunk_tag
ORDER BY templates DESC, chunk_tag
