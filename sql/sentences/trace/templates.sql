-- A row is one of the templates asked for.
SELECT template_id, text, frequency, source_id
FROM templates
WHERE template_id IN (SELECT unnest($ids::VARCHAR[]));
