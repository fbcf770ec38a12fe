-- A row is a chunk template. Where its uses differ on the head, the commonest wins.
WITH variants AS (
    SELECT
        template_id, chunk_tag, text, pos, blanks, head,
        sum(frequency) AS frequency,
        min(source_id) AS source_id
    FROM read_parquet($files)
    GROUP BY ALL
)

SELECT
    template_id,
    chunk_tag,
    text,
    pos AS pos_construction,
    blanks AS blank_construction,
    len(string_split(text, ' '))::INTEGER AS tokens,
    head,
    sum(frequency) OVER (PARTITION BY template_id)::BIGINT AS frequency,
    source_id
FROM variants
QUALIFY row_number() OVER (
    PARTITION BY template_id ORDER BY variants.frequency DESC, head, pos, blanks
) = 1
ORDER BY frequency DESC, template_id;
