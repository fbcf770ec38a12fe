-- One row for each template on a page of those that have all of $words, or that $keep names.
-- New additions come first, then the commonest. An edit takes the place of its original.
WITH kept AS (
    SELECT unnest($keep::VARCHAR[]) AS template_id
),

searched AS (
    SELECT
        *,
        list_contains(shown, $show)
        AND ($concept = '' OR concept_id = $concept)
        AND len(list_filter($words::VARCHAR[], lambda word: NOT contains(
            lower(concat_ws(' ', text, conditions, template_id, concept, concept_id, reason)), word
        ))) = 0 AS matches
    FROM standing
)

SELECT *, count(*) OVER () AS total
FROM searched
WHERE
    matches
    OR replaces IN (FROM kept)
    OR (template_id IN (FROM kept) AND coalesce(decision, '') NOT IN ('edited', 'removed'))
ORDER BY pending AND frequency = 0 DESC, frequency DESC, coalesce(replaces, template_id), template_id
LIMIT $most OFFSET $offset
