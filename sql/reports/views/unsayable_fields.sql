-- One row for each field that no usable template says.
CREATE VIEW unsayable_fields AS
SELECT
    fields.field,
    fields.records,
    fields.expected,
    count(templates.template_id) AS held_back,
    first(templates.reason ORDER BY templates.frequency DESC, templates.template_id) AS main_reason
FROM fields
LEFT JOIN templates ON list_contains(templates.says, fields.field)
WHERE fields.templates = 0
GROUP BY ALL
ORDER BY fields.expected DESC, fields.records DESC, fields.field;
