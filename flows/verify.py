"""The flow that checks texts against their records."""

from pathlib import Path

from prefect import flow
from pydantic import AwareDatetime

from nlg_core.runs.reports import ReportCall
from nlg_core.settings.project import Project
from nlg_flows.parameters import ProjectFolder
from nlg_tasks.clock import scheduled_time
from nlg_tasks.events import announce_success
from nlg_tasks.logs import send_logs_to_prefect
from nlg_tasks.verifying import check_texts


@flow(name="phrasemill-verify")
def verify(
    project: ProjectFolder,
    texts: str,
    out: str | None = None,
    records: str | None = None,
    strict: bool = False,
    period: str | None = None,
    params: dict[str, str] | None = None,
    bank: str | None = None,
    base: str | None = None,
    scheduled: AwareDatetime | None = None,
) -> dict[str, int]:
    """Check each text against its record, and return the counts. A wrong text fails the run.

    Args:
        project: The folder that holds phrasemill.toml.
        texts: A file, folder, glob or query, with the corpus's columns.
        out: The table of findings. Its path may have {period}, {date} and any of the params.
        records: The table of records, for texts that come without them.
        strict: A doubtful text fails the run too.
        period: The period to check. By default it comes from the scheduled time.
        params: Values for the query's $names and the paths' {names}.
        bank: A version to use in place of the current bank.
        base: The folder that relative paths start from. By default, the project's.
        scheduled: The time that the run is for. By default, its deployment's scheduled time.
    """
    send_logs_to_prefect()
    loaded, when = Project.load(project), scheduled or scheduled_time()
    call = ReportCall(
        records=texts,
        out=out,
        base=Path(base or loaded.root),
        version=bank,
        period=period,
        params=params or {},
        scheduled=when,
    )
    verification = check_texts(loaded, call, records)
    verification.raise_unless_passed(strict=strict)
    announce_success(when)
    return verification.counts()
