-- One row for each of the commonest templates that only one of two banks has.
-- $previous is the other bank's templates.parquet.
WITH old AS (
    SELECT template_id, text, frequency FROM read_parquet($previous, hive_partitioning = false)
),

new AS (
    SELECT template_id, text, frequency FROM templates
),

changes AS (
    SELECT 'added' AS change, * FROM new ANTI JOIN old USING (template_id)
    UNION ALL
    SELECT 'removed' AS change, * FROM old ANTI JOIN new USING (template_id)
)

SELECT *, count(*) OVER (PARTITION BY change) AS total
FROM changes
QUALIFY row_number() OVER (PARTITION BY change ORDER BY frequency DESC, template_id) <= $most
ORDER BY change, frequency DESC, template_id
