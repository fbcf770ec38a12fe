-- One row for each template and text that gave it, with its sentence's place there, from 0 to 1.
-- The table has its rows in the order of the corpus.
WITH sentences AS (
    SELECT document_id, sentence, min(rowid) AS first_row FROM sources GROUP BY ALL
),

placed AS (
    SELECT
        *,
        (row_number() OVER (PARTITION BY document_id ORDER BY first_row) - 0.5)
        / count(*) OVER (PARTITION BY document_id) AS place
    FROM sentences
)

SELECT template_id, document_id, min(place) AS position
FROM sources
JOIN placed USING (document_id, sentence)
GROUP BY ALL
ORDER BY ALL
