-- A row is a link, those of one head together.
SELECT head, relation, dependent, frequency, source_id
FROM links
ORDER BY head, relation, dependent;
