-- One row for each sentence on a page of those that gave a template.
SELECT *, count(*) OVER () AS total
FROM (SELECT DISTINCT document_id, source, sentence FROM sources WHERE template_id = $key)
ORDER BY document_id, source, sentence
LIMIT $most OFFSET $offset
