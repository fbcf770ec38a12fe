-- One row for each template, the usable and common ones first.
SELECT
    template_id, text, conditions, says, follows, needs, sections, predicates, origin, concept_id,
    frequency, records, reason, approved
FROM templates
ORDER BY reason IS NULL DESC, frequency DESC, text, template_id
