-- A row is a link over the whole corpus. The head `<any>/V` sums the links of all verbs, and so on.
CREATE TABLE named_links AS
SELECT
    head,
    relation,
    dependent,
    sum(frequency)::INTEGER AS frequency,
    min(source_id) AS source_id
FROM (
    SELECT unnest([head, '<any>' || head[-2:]]) AS head, relation, dependent, frequency, source_id
    FROM read_parquet($files)
)
GROUP BY ALL;
