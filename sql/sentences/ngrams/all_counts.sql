-- A row is an n-gram of one of the models, in the order of the files.
SELECT model, n, ngram, frequency FROM read_parquet($files);
