-- One row for each usable template: its rank by frequency within its concept.
CREATE VIEW top_templates AS
SELECT
    concepts.concept_id,
    concepts.name AS concept,
    row_number() OVER (
        PARTITION BY concepts.concept_id ORDER BY templates.frequency DESC, templates.template_id
    ) AS rank,
    templates.template_id,
    templates.text,
    templates.conditions,
    templates.frequency
FROM templates
JOIN concepts USING (concept_id)
WHERE templates.reason IS NULL
ORDER BY concepts.frequency DESC, concepts.concept_id, rank;
