"""What a flow run leaves on its page in Prefect: counts, and with `send_samples`, examples."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

import pyarrow.parquet as pq
from prefect.artifacts import create_markdown_artifact

from nlg_core.banks.build import BuildResult
from nlg_core.banks.diff import describe_changes
from nlg_core.banks.figures import figures
from nlg_core.banks.samples import sample_texts
from nlg_core.errors import InputError
from nlg_core.output.documents import escape_markdown
from nlg_core.runs.run import Run
from nlg_core.runs.tally import EXAMPLES
from nlg_core.settings.project import Project
from nlg_core.store.bank import Bank
from nlg_core.store.runner import LocalRunner
from nlg_tasks.names import project_name

if TYPE_CHECKING:
    from nlg_core.runs.verify import Verification

_REPLAY_ROWS = 200
_CHANGED_TEMPLATES = 10


def record_build(project: Project, runner: LocalRunner, bank: Bank, result: BuildResult) -> None:
    """The outcome and the work done and, for a new bank, its figures, changes and sample texts."""
    stages = [(name, count.ran, count.cached) for name, count in runner.counts.items()]
    parts = [f"# Bank {bank.version}: {result.status}", *map(escape_markdown, result.objections)]
    parts += _table("Stages", ("Stage", "Ran", "Cached"), stages)
    if result.status != "unchanged":
        parts += _table("Warnings", ("Warning",), [(w,) for w in bank.manifest["warnings"]])
        for title, sections in _FIGURES.items():
            parts += _table(title, ("Figure", "Value"), figures(bank.manifest, sections).items())
        parts += _changes(project, result.previous, bank)
        if project.settings.run.send_samples:
            parts += _table("Sample texts", ("For", "Text"), sample_texts(project, bank))
    _create(project, "build", parts)


_FIGURES = {
    "Counts": ("corpus", "tables"),
    "Dropped, by reason": ("dropped",),
    "Evaluation": ("evaluation",),
}


def record_verdict(project: Project, bank: Bank) -> None:
    """What a bank says of itself, if it does: the summary, and its replay field by field."""
    if not (verdict := bank.manifest.get("verdict")):
        return
    parts = [f"# Bank {bank.version}: {'fit' if verdict['fit'] else 'not fit'}"]
    parts += map(escape_markdown, verdict["summary"])
    if "replay" in bank.manifest["tables"]:
        replay = pq.read_table(bank.path / "tables" / "replay.parquet")
        rows = replay.slice(0, _REPLAY_ROWS).to_pylist()
        parts += _table("Replay", replay.column_names, (map(_cell, row.values()) for row in rows))
        if more := len(replay) - len(rows):
            parts.append(f"The bank's table `replay` has {more:,} more rows.")
    _create(project, "verdict", parts)


def _cell(value: object) -> object:
    return "" if value is None else round(value, 3) if isinstance(value, float) else value


def record_run(project: Project, run: Run) -> None:
    """The counts, the unsaid fields, and the first few failures, warnings and texts."""
    tally = run.tally
    parts = [f"# {run.author.noun.title()}s from bank {run.manifest['bank']}"]
    parts += [f"For {escape_markdown(str(run.destination))}", *map(escape_markdown, run.warnings)]
    parts += _table("Counts", ("Rows", "Count"), tally.counts().items())
    parts += _table("Unsaid fields", ("Field", "Rows"), tally.unsaid.most_common())
    if project.settings.run.send_samples:
        parts += _table("Failures", ("Id", "Reason"), tally.failures)
        parts += _table("Warnings", ("Id", "Warning"), tally.warnings)
        parts += _table("Sample texts", ("Id", "Text"), tally.texts)
    _create(project, f"{run.author.noun}s", parts)


def record_verification(project: Project, verification: "Verification") -> None:
    """The texts by status, and the findings by kind and field."""
    found = [(row.id, finding) for row in verification.results for finding in row.findings]
    counts = Counter((finding.kind, finding.field or "") for _, finding in found)
    parts = [f"# Texts checked with bank {verification.manifest['bank']}"]
    parts += _table("Counts", ("Texts", "Count"), verification.counts().items())
    rows = ((*key, count) for key, count in counts.most_common())
    parts += _table("Findings", ("Kind", "Field", "Count"), rows)
    if project.settings.run.send_samples:
        wrong = [(key, f.text, f.expected) for key, f in found if f.kind == "contradicted"]
        parts += _table("Contradicted", ("Id", "Text", "Expected"), wrong[:EXAMPLES])
    _create(project, "verify", parts)


def _changes(project: Project, previous: str | None, bank: Bank) -> list[str]:
    most = _CHANGED_TEMPLATES if project.settings.run.send_samples else 0
    if previous is not None:
        with suppress(InputError), project.store.open(previous) as old:
            lines = "\n".join(f"    {line}" for line in describe_changes(old, bank, most))
            return ["## Difference from the last bank", lines]
    return []


def _table(title: str, header: Sequence[str], rows: Iterable[Iterable[object]]) -> list[str]:
    body = [[escape_markdown(str(cell)) for cell in row] for row in rows]
    lines = (f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *body))
    return [f"## {title}", "\n".join(lines)] if body else []


def _create(project: Project, name: str, parts: list[str]) -> None:
    key = re.sub(r"[^a-z0-9]+", "-", f"{project_name(project)}-{name}".lower()).strip("-")
    create_markdown_artifact("\n\n".join(parts), key=key)
