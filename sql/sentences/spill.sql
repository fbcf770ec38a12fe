-- No rows. Where DuckDB spills to.
SET temp_directory = $folder;
