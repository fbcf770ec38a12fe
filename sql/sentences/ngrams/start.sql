-- The one row is the empty n-gram, with the uniform probability that unigrams fall back on.
CREATE TABLE shorter AS
SELECT 0::BIGINT AS key, $uniform::DOUBLE AS probability;
