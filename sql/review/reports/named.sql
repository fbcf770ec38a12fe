-- One row for each template of $keys, and for each edit of one.
SELECT *
FROM standing
WHERE template_id IN (SELECT unnest($keys::VARCHAR[])) OR replaces IN (SELECT unnest($keys::VARCHAR[]))
ORDER BY template_id
