-- One row for each concept with a usable template that has all of $words, commonest first.
WITH searched AS (
    SELECT
        concept_id,
        concepts.name,
        concepts.frequency,
        templates.frequency AS uses,
        template_id,
        text,
        lower(concat_ws(' ', text, conditions, template_id, concepts.name)) AS haystack
    FROM templates
    JOIN concepts USING (concept_id)
    WHERE reason IS NULL
)

SELECT concept_id, name, frequency, count(*) AS templates, arg_max(text, (uses, template_id)) AS example
FROM searched
WHERE len(list_filter($words::VARCHAR[], lambda word: NOT contains(haystack, word))) = 0
GROUP BY ALL
ORDER BY frequency DESC, concept_id
