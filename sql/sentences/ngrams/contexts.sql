-- A row is the context of some n-grams, with the share that discounting leaves for backing off.
-- Only integers are summed, so the result doesn't depend on the order of the rows.
CREATE OR REPLACE TABLE contexts AS
SELECT
    key >> $bits AS context,
    sum(adjusted)::DOUBLE AS total,
    (
        $discounts[1] * count_if(adjusted = 1)
        + $discounts[2] * count_if(adjusted = 2)
        + $discounts[3] * count_if(adjusted > 2)
    ) / total AS backoff
FROM ngrams
WHERE n = $n
GROUP BY context;
