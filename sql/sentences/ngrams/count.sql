-- A row is an n-gram that is of the model's order or opens a sequence. Such counts aren't adjusted.
CREATE TABLE ngrams AS
SELECT n, key, count(*) AS frequency, count(*) AS adjusted
FROM events
GROUP BY n, key;
