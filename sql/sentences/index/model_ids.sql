-- A row is a symbol with its id in one model.
CREATE TABLE model_ids AS
SELECT model, symbol, id FROM read_parquet($files);
