-- One row for each template that is never used, with the reason.
CREATE VIEW held_back AS
SELECT template_id, text, reason, frequency, says
FROM templates
WHERE reason IS NOT NULL
ORDER BY frequency DESC, template_id;
