-- One row for each other learned template that has some text.
SELECT conditions
FROM templates
WHERE text = $text AND template_id != $key AND origin != 'written'
ORDER BY conditions
