-- One row for each chunk tag of the table `matching`, by its number of templates.
SELECT chunk_tag, count(*) AS templates
FROM matching
GROUP BY chunk_tag
ORDER BY templates DESC, chunk_tag
