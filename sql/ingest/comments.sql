-- No rows: describes the table that ingesting adds to a bank.
COMMENT ON TABLE unmatched_documents IS
    'A document that was left out because it did not find exactly one record.';
COMMENT ON COLUMN unmatched_documents.source IS 'The file that holds the document.';
COMMENT ON COLUMN unmatched_documents.keys IS 'Its keys as they were read: fund=alder, period=2024-03.';
COMMENT ON COLUMN unmatched_documents.reason IS
    'no record, several records, or no keys (its file name does not fit the pattern).';
