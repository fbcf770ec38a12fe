-- One row for each file that a connection has open, with its database's name as an identifier.
SELECT '"' || replace(database_name, '"', '""') || '"' AS quoted_name, path
FROM duckdb_databases()
WHERE path IS NOT NULL
