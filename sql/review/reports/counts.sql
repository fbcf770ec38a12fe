-- One row: how many templates and concepts the bank has.
SELECT
    count(*) FILTER (reason IS NULL) AS usable,
    count(*) FILTER (reason IS NOT NULL) AS held,
    count(*) FILTER (approved AND reason IS NULL) AS approved,
    (SELECT count(*) FROM concepts) AS concepts,
    (SELECT list(heading ORDER BY position) FROM sections WHERE len(fixed) = 0) AS sections
FROM templates
