-- The one row of a template, if the bank has it.
SELECT
    template_id, text, conditions, says, follows, needs, sections, origin, concept_id, reason
FROM templates
WHERE template_id = $key
