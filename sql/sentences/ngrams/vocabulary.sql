-- A row is one of a model's symbols. Ids start at 1, since 0 is KenLM's `<unk>`.
CREATE TABLE vocabulary AS
SELECT symbol, id FROM numbered;
