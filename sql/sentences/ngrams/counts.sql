-- A row is a unigram, or a longer n-gram that the corpus has twice or more.
WITH kept AS (
    SELECT n, key, frequency, (1::BIGINT << $bits) - 1 AS mask
    FROM ngrams
    WHERE frequency > if(n = 1, 0, 1)
)

SELECT
    $model AS model,
    n::INTEGER AS n,
    concat_ws(' ', v5.symbol, v4.symbol, v3.symbol, v2.symbol, v1.symbol) AS ngram,
    frequency
FROM kept
LEFT JOIN vocabulary AS v1 ON v1.id = key & mask
LEFT JOIN vocabulary AS v2 ON v2.id = (key >> $bits) & mask
LEFT JOIN vocabulary AS v3 ON v3.id = (key >> (2 * $bits)) & mask
LEFT JOIN vocabulary AS v4 ON v4.id = (key >> (3 * $bits)) & mask
LEFT JOIN vocabulary AS v5 ON v5.id = (key >> (4 * $bits)) & mask
ORDER BY key;
