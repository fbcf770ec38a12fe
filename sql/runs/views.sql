-- The log of runs, over `logged_runs()`, which has the rows of `entry.sql`.
CREATE TEMP VIEW runs AS
SELECT * EXCLUDE (templates, unsaid) FROM logged_runs() ORDER BY delivered, run_id;

CREATE TEMP VIEW run_templates AS
SELECT run_id, unnest(templates, recursive := true) FROM logged_runs();

CREATE TEMP VIEW run_unsaid AS
SELECT run_id, unnest(unsaid, recursive := true) FROM logged_runs();

COMMENT ON VIEW runs IS 'One row for each delivered run of any bank in the store.';
COMMENT ON COLUMN runs.run_id IS 'Also in the run''s manifest.';
COMMENT ON COLUMN runs.delivered IS 'When, in UTC.';
COMMENT ON COLUMN runs.bank IS 'The version that wrote it.';
COMMENT ON COLUMN runs.period IS 'The period that it was for, if it was for one.';
COMMENT ON COLUMN runs.output IS 'The file, the pattern of its documents, or standard output.';
COMMENT ON COLUMN runs.total IS 'Its rows.';
COMMENT ON COLUMN runs.ok IS 'Rows with that status.';
COMMENT ON COLUMN runs.partial IS 'Rows with that status.';
COMMENT ON COLUMN runs.failed IS 'Rows with that status.';
COMMENT ON COLUMN runs.with_warnings IS 'Rows that have a warning.';

COMMENT ON VIEW run_templates IS 'One row for each run and template that it used.';
COMMENT ON COLUMN run_templates.run_id IS 'The run.';
COMMENT ON COLUMN run_templates.template_id IS 'The template, in the run''s bank.';
COMMENT ON COLUMN run_templates.template IS 'A report template''s text, with its slots unfilled.';
COMMENT ON COLUMN run_templates.uses IS 'The rows whose text has it.';

COMMENT ON VIEW run_unsaid IS 'One row for each run and field that it left unsaid.';
COMMENT ON COLUMN run_unsaid.run_id IS 'The run.';
COMMENT ON COLUMN run_unsaid.field IS 'The field.';
COMMENT ON COLUMN run_unsaid.records IS 'The rows that list it in unsaid.';
