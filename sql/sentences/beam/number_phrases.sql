-- A row is a distinct phrase with its templates, numbered in the order of first use.
CREATE TABLE phrases AS
SELECT (row_number() OVER (ORDER BY min(step)) - 1)::INTEGER AS phrase, packed
FROM steps
GROUP BY packed;
