-- A row is one of a model's symbols. `<s>` has id 1, and 0 is left for KenLM's `<unk>`.
CREATE TABLE vocabulary AS
SELECT symbol, row_number() OVER (ORDER BY symbol <> '<s>', symbol) AS id
FROM (SELECT DISTINCT unnest(symbols) AS symbol FROM read_parquet($files));
