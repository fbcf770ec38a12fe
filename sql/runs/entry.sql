-- The one row of a run's file in the log, from the JSON object $entry. No row if that is NULL.
SELECT entry.*
FROM (
    SELECT CAST($entry::JSON AS STRUCT(
        run_id VARCHAR, delivered TIMESTAMP, bank VARCHAR, period VARCHAR, output VARCHAR,
        total BIGINT, ok BIGINT, partial BIGINT, failed BIGINT, with_warnings BIGINT,
        templates STRUCT(template_id VARCHAR, template VARCHAR, uses BIGINT)[],
        unsaid STRUCT(field VARCHAR, records BIGINT)[]
    )) AS entry
)
WHERE entry IS NOT NULL
