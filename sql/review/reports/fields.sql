-- One row for each field.
SELECT field, type, templates, known_values FROM fields ORDER BY field
