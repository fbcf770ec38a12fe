-- A row is one of the corpus sentences asked for.
SELECT source_id, text, document_id, source
FROM sources
WHERE source_id IN (SELECT unnest($ids::VARCHAR[]));
