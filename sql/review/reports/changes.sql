-- One row for each of the commonest templates that is usable in only one of two banks.
-- $previous is the other bank's templates.parquet.
WITH old AS (
    SELECT template_id, text, conditions, frequency
    FROM read_parquet($previous, hive_partitioning = false)
    WHERE reason IS NULL
),

new AS (
    SELECT template_id, text, conditions, frequency FROM templates WHERE reason IS NULL
),

changes AS (
    SELECT 'added' AS change, * FROM new ANTI JOIN old USING (template_id)
    UNION ALL
    SELECT 'removed' AS change, * FROM old ANTI JOIN new USING (template_id)
)

SELECT changes.*, templates.reason, count(*) OVER (PARTITION BY change) AS total
FROM changes
LEFT JOIN templates USING (template_id)
QUALIFY row_number() OVER (PARTITION BY change ORDER BY changes.frequency DESC, template_id) <= $most
ORDER BY change, changes.frequency DESC, template_id
