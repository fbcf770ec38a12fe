-- A row is a symbol, in the order of the ids.
SELECT symbol FROM vocabulary ORDER BY id;
