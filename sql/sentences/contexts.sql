-- A row is a word/POS pair and how often one of the commonest contexts stands by it. A context is
-- a word at a distance of up to two, the side and the distance counting, or the pair's own tag.
WITH sentences AS (
    SELECT
        words,
        tags,
        kinds,
        [hash(if(kinds[i] = 'abstract', pos[i], words[i])) FOR i IN range(1, len(words) + 1)] AS seen
    FROM read_parquet($files)
),

units AS (
    SELECT
        unnest(words) AS word,
        unnest(tags) AS tag,
        unnest(kinds) AS kind,
        unnest(([0, 0]::UBIGINT[] || seen)[:-3]) AS second_before,
        unnest(([0]::UBIGINT[] || seen)[:-2]) AS first_before,
        unnest(seen[2:]) AS first_after,
        unnest(seen[3:]) AS second_after
    FROM sentences
),

neighbours AS (
    SELECT
        item,
        unnest([
            hash(tag), hash(-2, second_before), hash(-1, first_before),
            hash(1, first_after), hash(2, second_after)
        ]) AS neighbour
    FROM units
    JOIN vocabulary USING (word, tag, kind)
    WHERE kind = 'content'
),

counted AS MATERIALIZED (
    SELECT item, neighbour, count(*)::INTEGER AS frequency
    FROM neighbours
    GROUP BY ALL
),

contexts AS (
    SELECT neighbour, (row_number() OVER (ORDER BY count(*) DESC, neighbour) - 1)::INTEGER AS context
    FROM counted
    GROUP BY neighbour
    QUALIFY context < $most
)

SELECT item, context, frequency
FROM counted
JOIN contexts USING (neighbour)
ORDER BY item, context;
