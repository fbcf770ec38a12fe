-- A row is a symbol with its id in one model.
SELECT $model AS model, symbol, id::INTEGER AS id FROM vocabulary ORDER BY id;
