-- A row is an n-gram, with its discounted share plus the backoff's share of its suffix's.
CREATE OR REPLACE TABLE shorter AS
SELECT
    ngrams.key,
    (adjusted - coalesce($discounts[least(adjusted, 3)], 0)) / total
    + backoff * suffixes.probability AS probability
FROM ngrams
JOIN contexts ON ngrams.key >> $bits = context
JOIN shorter AS suffixes ON ngrams.key & ((1::BIGINT << ($bits * ($n - 1))) - 1) = suffixes.key
WHERE n = $n;
