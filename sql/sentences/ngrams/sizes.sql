-- A row is an order and its number of n-grams.
SELECT n, count(*) FROM ngrams GROUP BY n;
