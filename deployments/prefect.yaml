# Phrasemill's flows as deployments on a process work pool. See docs/scheduling.md.
#
#   export PHRASEMILL_REPORTS=/srv/reports PHRASEMILL_SENTENCES=/srv/sentences
#   prefect work-pool create phrasemill --type process
#   prefect deploy --all --prefect-file deployments/prefect.yaml
#   prefect worker start --pool phrasemill
#
# The two variables name project folders. Relative paths below start from those.

name: phrasemill

# Phrasemill is installed where the worker runs, so there is no code to build, push or pull.
build: []
push: []
pull: []

definitions:
  work_pool: &work_pool
    name: phrasemill

deployments:
  - name: rebuild
    description: Rebuild the report bank, one run at a time. With nothing changed, it publishes nothing.
    entrypoint: nlg_flows.build.build
    work_pool: *work_pool
    concurrency_limit: 1
    schedules:
      - cron: "0 2 * * 1"
        timezone: UTC
    parameters:
      project: "{{ $PHRASEMILL_REPORTS }}"

  - name: scheduled-reports
    description: Write the reports of the scheduled day or period.
    entrypoint: nlg_flows.report.report
    work_pool: *work_pool
    schedules:
      - cron: "0 6 * * *"
        timezone: UTC
    parameters:
      project: "{{ $PHRASEMILL_REPORTS }}"
      records: records.csv
      out: reports/{date}.jsonl

  - name: reports-after-rebuild
    description: Write reports whenever a rebuild has passed its gate.
    entrypoint: nlg_flows.report.report
    work_pool: *work_pool
    triggers:
      - type: event
        expect: [prefect.flow-run.Completed]
        match_related:
          prefect.resource.role: deployment
          prefect.resource.name: rebuild
    parameters:
      project: "{{ $PHRASEMILL_REPORTS }}"
      records: records.csv
      out: reports/latest.jsonl

  - name: sentence-batch
    description: Write a sentence for each request in a file, when asked to.
    entrypoint: nlg_flows.sentence.sentence
    work_pool: *work_pool
    parameters:
      # With no "$", a variable that is unset leaves the parameter out, and each run must give it.
      project: "{{ PHRASEMILL_SENTENCES }}"
      batch: requests.jsonl
      out: sentences/{date}.jsonl
