-- A row is a common frame of a slot, such as `in the NN` for an adjunct, as a step that has it.
WITH counted AS (
    SELECT slot, blanks, frame, count(*) AS uses, min(step) AS step
    FROM steps
    WHERE blanks <= 2
    GROUP BY ALL
)

SELECT step
FROM counted
QUALIFY uses >= greatest($least, $share * sum(uses) OVER (PARTITION BY slot, blanks))
ORDER BY slot, uses DESC, frame;
