-- One row for each template that only one of two banks has, the commonest first.
-- $old and $new are the banks' templates.parquet.
WITH old AS (
    SELECT template_id, text, frequency FROM read_parquet($old, hive_partitioning = false)
),

new AS (
    SELECT template_id, text, frequency FROM read_parquet($new, hive_partitioning = false)
),

changes AS (
    SELECT 'added' AS change, * FROM new ANTI JOIN old USING (template_id)
    UNION ALL
    SELECT 'removed' AS change, * FROM old ANTI JOIN new USING (template_id)
)

SELECT change, count(*) OVER (PARTITION BY change) AS total, template_id, text, frequency
FROM changes
QUALIFY row_number() OVER (PARTITION BY change ORDER BY frequency DESC, template_id) <= $most
ORDER BY change, frequency DESC, template_id
