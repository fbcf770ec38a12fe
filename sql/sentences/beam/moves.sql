-- A row is a slot that the corpus's sentences take from a state, with the state that it leads to.
WITH counted AS (
    SELECT state, slot, after, sum(uses)::INTEGER AS uses
    FROM read_parquet($files)
    GROUP BY ALL
)

SELECT *
FROM counted
QUALIFY uses >= greatest($least, $share * sum(uses) OVER (PARTITION BY state))
ORDER BY state, slot, after;
