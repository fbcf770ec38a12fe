-- One row for each template at each position after each other: how often the pair occurs.
WITH pairs AS (
    SELECT
        section,
        position,
        lag(template_id) OVER in_order AS previous_template_id,
        lag(concept_id) OVER in_order AS previous_concept_id,
        template_id,
        concept_id
    FROM sequence
    WINDOW in_order AS (PARTITION BY text, section ORDER BY position)
)

SELECT *, count(*)::INTEGER AS frequency
FROM pairs
WHERE previous_template_id IS NOT NULL
GROUP BY ALL
ORDER BY ALL;
