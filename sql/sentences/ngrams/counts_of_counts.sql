-- The one row says how many n-grams of an order have an adjusted count of 1, 2, 3 and 4.
-- As in `lmplz`, the n-gram that sorts last is tallied by its raw count. That is lost among real
-- counts, but in a model of a dozen symbols it can decide whether the discounts are in range.
WITH counts AS (
    SELECT if(key = $last, frequency, adjusted) AS count FROM ngrams WHERE n = $n
)

SELECT
    count(*) FILTER (count = 1),
    count(*) FILTER (count = 2),
    count(*) FILTER (count = 3),
    count(*) FILTER (count = 4)
FROM counts;
