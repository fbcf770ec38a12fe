-- One row for each template and corpus sentence that gave it.
CREATE VIEW template_sources AS
SELECT
    template_id,
    templates.text AS template,
    templates.origin,
    sources.sentence,
    sources.document_id,
    sources.source
FROM templates
JOIN sources USING (template_id)
ORDER BY ALL;
