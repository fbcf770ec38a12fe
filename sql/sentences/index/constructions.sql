-- A row is a way to find a template for a chunk of real words: by its symbols, else the commonest
-- with its parts of speech. `key` hashes the way and the value.
WITH keyed AS (
    SELECT
        template_id,
        frequency,
        unnest([
            'symbols ' || chunk_tag || ' ' || text,
            'pos ' || chunk_tag || ' ' || pos_construction
        ]) AS description
    FROM templates
)

SELECT sha256(description)[:16] AS key, min({'rank': -frequency, 'id': template_id}).id AS template_id
FROM keyed
GROUP BY key
ORDER BY key;
