-- One row for each concept with a template in the tab $show that has all of $words, commonest first.
SELECT
    concept_id,
    min(concept) AS name,
    bool_or(concept_decided) AS decided,
    sum(frequency) AS frequency,
    count(*) AS templates,
    arg_max(text, (frequency, template_id)) AS example
FROM standing
WHERE
    concept_id IS NOT NULL
    AND list_contains(shown, $show)
    AND len(list_filter($words::VARCHAR[], lambda word: NOT contains(
        lower(concat_ws(' ', text, conditions, template_id, concept, concept_id, reason)), word
    ))) = 0
GROUP BY concept_id
ORDER BY sum(frequency) DESC, concept_id
