-- A row is an n-gram that ends a longer one. Its adjusted count is how many symbols precede it.
INSERT INTO ngrams
SELECT $n, key & ((1::BIGINT << ($bits * $n)) - 1) AS suffix, sum(frequency), count(*)
FROM ngrams
WHERE n = $n + 1
GROUP BY suffix;
