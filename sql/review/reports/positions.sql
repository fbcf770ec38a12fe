-- One row for each of the 14 commonest concepts and place in a section, the 8th standing for the rest.
WITH common AS (
    SELECT concept_id, sum(frequency) AS total, sum(position * frequency) / total AS mean_position
    FROM concept_positions
    GROUP BY concept_id
    ORDER BY total DESC, concept_id
    LIMIT 14
),

examples AS (
    SELECT concept_id, arg_max(text, (frequency, template_id)) AS example
    FROM templates
    WHERE reason IS NULL
    GROUP BY concept_id
)

SELECT
    concept_id, name, example, least(position, 7) AS place,
    sum(concept_positions.frequency) AS sentences
FROM concept_positions
JOIN common USING (concept_id)
JOIN concepts USING (concept_id)
JOIN examples USING (concept_id)
GROUP BY concept_id, name, example, place, mean_position
ORDER BY mean_position, concept_id, place
