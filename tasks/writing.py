"""A whole run as one task, for a flow of your own. Our flows spread a run over shards instead."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from nlg_core.runs.run import Run
from nlg_core.settings.operations import FailOn
from nlg_core.settings.project import Project
from nlg_core.work.progress import Silent
from nlg_core.work.workers import in_turn
from nlg_tasks.assets import deliver
from nlg_tasks.clock import scheduled_time
from nlg_tasks.graph import uncached
from nlg_tasks.logs import send_logs_to_prefect
from nlg_tasks.secrets import load_secret


@uncached
def deliver_reports(
    project: Path | str,
    records: Path | str,
    out: Path | str,
    *,
    bank: str | None = None,
    period: str | None = None,
    params: Mapping[str, str] | None = None,
    fail_on: Sequence[FailOn] = (),
    min_rows: int | None = None,
    **options: Any,
) -> Path:
    """Write a report for each record, and return the file, or the folder of documents.

    The arguments are those of the report flow. `options` are `pick`, `variety`, `seed` and `trace`.
    """
    from nlg_core.reports.write.writer import ReportOptions
    from nlg_core.runs.reports import ReportCall, open_report_run

    send_logs_to_prefect()
    loaded = Project.load(project)
    call = ReportCall(
        records=str(records),
        out=str(out),
        base=loaded.root,
        options=ReportOptions(**options),
        version=bank,
        period=period,
        params=params or {},
        fail_on=fail_on,
        min_rows=min_rows,
        scheduled=scheduled_time(),
    )
    with open_report_run(loaded, call, load_secret) as run:
        return _write(loaded, run)


@uncached
def deliver_sentences(
    project: Path | str,
    batch: Path | str,
    out: Path | str,
    *,
    bank: str | None = None,
    **options: Any,
) -> Path:
    """Write sentences for each request, and return the file.

    The arguments are those of the sentence flow. `options` are `search`, `top`, `seed` and `trace`.
    """
    from nlg_core.runs.sentences import open_sentence_run
    from nlg_core.sentences.writer import SentenceOptions

    send_logs_to_prefect()
    loaded, chosen = Project.load(project), SentenceOptions(**options)
    with open_sentence_run(
        loaded, str(batch), str(out), chosen, base=loaded.root, version=bank, when=scheduled_time()
    ) as run:
        return _write(loaded, run)


def _write(project: Project, run: Run) -> Path:
    deliver(project, run, partial(in_turn, run.write_directly, Silent()), [])
    run.raise_for_failures()
    return Path(getattr(run.destination, "path", None) or str(run.destination.folder))
