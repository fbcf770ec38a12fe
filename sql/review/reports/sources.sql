-- One row for each of the first sentences that gave a template.
SELECT DISTINCT document_id, source, sentence
FROM sources
WHERE template_id = $key
ORDER BY ALL
LIMIT 8
