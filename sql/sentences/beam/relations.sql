-- A row is a relation.
SELECT name FROM relations ORDER BY number;
