-- A row is the id of a corpus sentence.
SELECT source_id FROM sources ORDER BY source_id;
