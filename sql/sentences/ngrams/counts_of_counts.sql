-- The one row says how many n-grams of an order have an adjusted count of 1, 2, 3 and 4.
SELECT
    count(*) FILTER (adjusted = 1),
    count(*) FILTER (adjusted = 2),
    count(*) FILTER (adjusted = 3),
    count(*) FILTER (adjusted = 4)
FROM ngrams
WHERE n = $n;
