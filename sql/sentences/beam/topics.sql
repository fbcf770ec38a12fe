-- A row is a lexeme and how many sentences it shares with one of the commonest lexemes.
WITH uses AS MATERIALIZED (
    SELECT sentence, number AS item
    FROM (SELECT hash(source_id) AS sentence, unnest(lexemes) AS name FROM read_parquet($files))
    JOIN lexemes USING (name)
),

contexts AS (
    SELECT number AS item, (row_number() OVER (ORDER BY frequency DESC, number) - 1)::INTEGER AS context
    FROM lexemes
    QUALIFY context < $most
)

SELECT uses.item, context, count(*)::INTEGER AS frequency
FROM uses
JOIN (SELECT sentence, context FROM uses JOIN contexts USING (item)) USING (sentence)
GROUP BY ALL
ORDER BY uses.item, context;
