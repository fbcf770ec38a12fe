-- One row for each template on a page of those that have all of $words, commonest first.
WITH searched AS (
    SELECT
        template_id, text, conditions, concept_id, origin, reason, approved, records,
        templates.frequency,
        concepts.name AS concept,
        lower(concat_ws(' ', text, conditions, template_id, concepts.name, reason)) AS haystack
    FROM templates
    LEFT JOIN concepts USING (concept_id)
    WHERE
        (reason IS NOT NULL) = ($show = 'held')
        AND (approved OR $show != 'approved')
        AND ($concept = '' OR concept_id = $concept)
)

SELECT * EXCLUDE (haystack), count(*) OVER () AS total
FROM searched
WHERE len(list_filter($words::VARCHAR[], lambda word: NOT contains(haystack, word))) = 0
ORDER BY frequency DESC, template_id
LIMIT $most OFFSET $offset
