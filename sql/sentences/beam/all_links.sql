-- A row is a link over the whole corpus. The head `<any>/V` sums the links of all verbs, and so on.
-- Its `support` is its number of passages where it joins two words, else its frequency.
CREATE TABLE named_links AS
SELECT
    head,
    relation,
    dependent,
    sum(frequency)::INTEGER AS frequency,
    sum(if(relation IN (SELECT unnest($choices)), frequency, passages))::INTEGER AS support,
    min(source_id) AS source_id
FROM (
    SELECT * REPLACE (unnest([head, '<any>' || head[-2:]]) AS head)
    FROM read_parquet($files)
)
GROUP BY ALL;
