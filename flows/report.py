"""The flow that writes reports."""

from pathlib import Path
from typing import Literal

from prefect import flow
from pydantic import AwareDatetime

from nlg_core.reports.write.writer import ReportOptions
from nlg_core.runs.reports import ReportCall, open_report_run
from nlg_core.settings.operations import FailOn
from nlg_core.settings.project import Project
from nlg_flows.parameters import ProjectFolder
from nlg_flows.progress import show_progress
from nlg_tasks.clock import scheduled_time
from nlg_tasks.events import announce_success
from nlg_tasks.logs import send_logs_to_prefect
from nlg_tasks.runs import write_in_shards
from nlg_tasks.secrets import load_secret


@flow(name="phrasemill-report")
def report(
    project: ProjectFolder,
    records: str,
    out: str | None = None,
    period: str | None = None,
    params: dict[str, str] | None = None,
    fail_on: list[FailOn] | None = None,
    min_rows: int | None = None,
    bank: str | None = None,
    pick: Literal["rank", "random"] = "rank",
    variety: float = 0.0,
    seed: int = 0,
    trace: bool = False,
    base: str | None = None,
    scheduled: AwareDatetime | None = None,
) -> dict[str, int]:
    """Write a report for each record, and return the rows' counts. A failed row fails the run.

    Args:
        project: The folder that holds phrasemill.toml.
        records: A file, folder, glob or query.
        out: The output path, which may have {period}, {date} and any of the params.
        period: The period to write. By default it comes from the scheduled time.
        params: Values for the query's $names and the paths' {names}.
        fail_on: Deliver nothing if a row is partial, or has a warning.
        min_rows: Deliver nothing if there are fewer records.
        bank: A version to use in place of the current bank.
        pick: Choose templates by the ranker, or at random.
        variety: How far to stray from the best template.
        seed: Seeds every choice.
        trace: Say where each span came from.
        base: The folder that relative paths start from. By default, the project's.
        scheduled: The time that the run is for. By default, its deployment's scheduled time.
    """
    send_logs_to_prefect()
    loaded, when = Project.load(project), scheduled or scheduled_time()
    call = ReportCall(
        records=records,
        out=out,
        base=Path(base or loaded.root),
        options=ReportOptions(pick=pick, variety=variety, seed=seed, trace=trace),
        version=bank,
        period=period,
        params=params or {},
        fail_on=fail_on or (),
        min_rows=min_rows,
        scheduled=when,
    )
    with open_report_run(loaded, call, load_secret) as run:
        write_in_shards(loaded, run, show_progress())
    run.raise_for_failures()
    announce_success(when)
    return run.tally.counts()
