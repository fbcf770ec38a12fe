-- No rows. Past this limit DuckDB spills to disk.
SET memory_limit = $limit;
