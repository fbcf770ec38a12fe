-- A row is a common frame of a slot, such as `in the NN` for an adjunct, as the first phrase in the
-- corpus that has it. `packed` is that phrase's template ids, a line end, and its JSON.
WITH counted AS (
    SELECT
        slot,
        blanks,
        frame,
        sum(uses) AS uses,
        arg_min(templates || chr(10) || phrase, shard) AS packed,
        arg_min(source_id, shard) AS source_id
    FROM (SELECT *, file_index AS shard FROM read_parquet($files))
    GROUP BY ALL
)

SELECT packed, source_id
FROM counted
QUALIFY uses >= greatest($least, $share * sum(uses) OVER (PARTITION BY slot, blanks))
ORDER BY slot, uses DESC, frame;
