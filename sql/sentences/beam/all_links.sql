-- A row is a link over the whole corpus. The head `<any>/V` sums the links of all verbs, and so on.
-- Its `support` is its number of passages where it joins two words, else its frequency, and
-- `held_out` is the part of that in the held-out passages.
CREATE TABLE named_links AS
SELECT
    head,
    relation,
    dependent,
    sum(frequency)::INTEGER AS frequency,
    sum(if(relation IN (SELECT unnest($choices)), frequency, passages))::INTEGER AS support,
    sum(if(held_out, if(relation IN (SELECT unnest($choices)), frequency, passages), 0))::INTEGER
        AS held_out,
    min(source_id) AS source_id
FROM (
    SELECT * REPLACE (unnest([head, '<any>' || head[-2:]]) AS head)
    FROM read_parquet($files)
)
GROUP BY ALL;
