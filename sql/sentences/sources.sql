-- A row is a distinct sentence of the corpus, in the first document that has it.
WITH firsts AS (
    SELECT source_id, min({'document_id': document_id, 'source': source, 'text': text}) AS first
    FROM read_parquet($files)
    GROUP BY source_id
)

SELECT source_id, first.document_id, first.source, first.text
FROM firsts
ORDER BY source_id;
