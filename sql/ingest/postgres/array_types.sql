-- One row for each enum, domain or other single value of the database's own that has an array type.
SELECT typname, CASE typtype WHEN 'd' THEN typbasetype ELSE oid END AS item, typarray
FROM pg_catalog.pg_type
WHERE typtype IN ('b', 'd', 'e') AND typarray <> 0 AND oid >= 16384
