-- One row for each whole sentence that the learner held back, commonest first.
SELECT template_id, text, conditions, reason, reason_id, frequency
FROM (FROM templates UNION ALL BY NAME (SELECT NULL::VARCHAR AS reason_id LIMIT 0))
WHERE reason IS NOT NULL AND reason_id IS NOT NULL AND origin = 'sentence' AND frequency > 0
ORDER BY frequency DESC, template_id
