-- A row is a lexeme and how often it has one of the commonest contexts: a relation with the lexeme
-- at its other end, or a relation that it depends by.
WITH ends AS MATERIALIZED (
    SELECT dependent AS item, relation, head AS other, frequency FROM links WHERE between_words
    UNION ALL
    SELECT head, -1 - relation, dependent, frequency FROM links WHERE between_words
    UNION ALL
    SELECT dependent, relation, -1, sum(frequency) FROM links WHERE between_words GROUP BY ALL
),

contexts AS (
    SELECT
        relation,
        other,
        (row_number() OVER (ORDER BY count(*) DESC, relation, other) - 1)::INTEGER AS context
    FROM ends
    GROUP BY relation, other
    QUALIFY context < $most
)

SELECT item, context, frequency::INTEGER AS frequency
FROM ends
JOIN contexts USING (relation, other)
ORDER BY item, context;
