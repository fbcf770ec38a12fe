-- A row is a template that a search may use, the shortest first. `symbols` is padded with -1.
-- `ids` are its ids in the models over chunks, in the order that `evolve/fitness.py` reads them.
WITH kept AS MATERIALIZED (
    SELECT *, string_split(text, ' ') AS symbols, string_split(pos_construction, ' ') AS pos
    FROM templates
    WHERE tokens <= $longest
),

wanted AS (
    SELECT
        template_id,
        unnest(range(9)) AS place,
        unnest([
            'chunk_tags', 'blank_constructions', 'pos_constructions', 'head_clusters', 'head_pos',
            'cluster_junctions', 'cluster_junctions', 'pos_junctions', 'pos_junctions'
        ]) AS model,
        unnest([
            chunk_tag, replace(blank_construction, ' ', '_'), replace(pos_construction, ' ', '_'),
            symbols[head + 1], pos[head + 1], symbols[1], symbols[-1], pos[1], pos[-1]
        ]) AS symbol
    FROM kept
),

places AS (
    SELECT template_id, place, id FROM wanted JOIN model_ids USING (model, symbol)
    UNION ALL
    SELECT template_id, place, number
    FROM (SELECT template_id, unnest(range(9, 9 + tokens)) AS place, unnest(symbols) AS symbol FROM kept)
    JOIN symbols USING (symbol)
),

numbered AS (
    SELECT
        template_id,
        [
            max(id) FILTER (place = 0), max(id) FILTER (place = 1), max(id) FILTER (place = 2),
            max(id) FILTER (place = 3), max(id) FILTER (place = 4), max(id) FILTER (place = 5),
            max(id) FILTER (place = 6), max(id) FILTER (place = 7), max(id) FILTER (place = 8)
        ] AS ids,
        [
            max(id) FILTER (place = 9), max(id) FILTER (place = 10), max(id) FILTER (place = 11),
            max(id) FILTER (place = 12), max(id) FILTER (place = 13), max(id) FILTER (place = 14),
            max(id) FILTER (place = 15), max(id) FILTER (place = 16)
        ] AS numbers
    FROM places
    GROUP BY template_id
)

SELECT
    template_id,
    tokens,
    (list_position($tags, chunk_tag) - 1)::INTEGER AS tag,
    head,
    frequency::FLOAT AS frequency,
    ids,
    [coalesce(number, -1) FOR number IN numbers] AS symbols
FROM kept
JOIN numbered USING (template_id)
ORDER BY tokens, tag, template_id;
