-- A row is one use of a phrase, numbered in corpus order.
CREATE TABLE steps AS
SELECT
    (row_number() OVER (ORDER BY file_index, file_row_number) - 1)::INTEGER AS step,
    encode(templates || chr(10)) || phrase AS packed,
    * EXCLUDE (phrase, templates, chunk, chunks)
FROM read_parquet($files);
