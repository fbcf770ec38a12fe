-- A row is a template with a corpus sentence that has it.
CREATE VIEW template_sources AS
SELECT
    template_id,
    chunk_tag,
    templates.text AS template,
    frequency,
    sources.text AS sentence,
    document_id,
    source
FROM templates
JOIN sources USING (source_id);
