-- One row for each distinct text of a concept, the usable and common ones first.
SELECT text
FROM templates
WHERE concept_id = $key
GROUP BY text
ORDER BY bool_or(reason IS NULL) DESC, sum(frequency) DESC, text
LIMIT $most
