-- `logged_runs()`: a row for each file that the variable `run_files` matches.
CREATE TEMP MACRO logged_runs() AS TABLE
FROM read_parquet(getvariable('run_files'), hive_partitioning = false);
