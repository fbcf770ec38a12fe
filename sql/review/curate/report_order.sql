-- One row for each approved template, by where its sources stood. Written ones end their section.
WITH places AS (
    SELECT template_id, avg(position) AS position FROM sources GROUP BY template_id
)

SELECT template_id
FROM templates
LEFT JOIN places USING (template_id)
LEFT JOIN sections ON sections.heading = templates.sections[1]
WHERE approved
ORDER BY sections.position, places.position NULLS LAST, template_id
