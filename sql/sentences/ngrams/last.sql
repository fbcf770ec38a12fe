-- The one row is the n-gram with this suffix whose first symbol has the highest id, or null.
SELECT max(key)
FROM ngrams
WHERE n = $n AND key & ((1::BIGINT << ($bits * ($n - 1))) - 1) = $suffix;
