-- A row is an n-gram of the order last interpolated, with its weights in log 10.
-- `<s>` is never predicted, and by convention has a probability of 1.
SELECT
    key,
    if(key = 1, 0, log10(probability))::FLOAT AS probability,
    coalesce(log10(backoff), 0)::FLOAT AS backoff
FROM shorter
LEFT JOIN contexts ON key = context
ORDER BY key;
