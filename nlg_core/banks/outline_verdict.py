"""Judge a project's outline by its backtest."""

from collections.abc import Iterator, Mapping
from typing import Any

from nlg_core.banks.outline_file import is_edited
from nlg_core.reports.check.backtest.history import has_history, read_history
from nlg_core.reports.check.backtest.lines import Backtest, backtest
from nlg_core.reports.check.backtest.templates import contradictions
from nlg_core.reports.language.expressions import field_of
from nlg_core.reports.write.outline.plans import OutlinePlans
from nlg_core.reports.write.writer import ReportWriter
from nlg_core.store.bank import Bank

_MOST_FAILED = 0.01
_ALWAYS = 0.9  # of the texts, from which writers are taken to have a sentence in every one
_MOST_MISSED = 0.1


def outline_verdict(bank: Bank, writer: ReportWriter, most: int | None = None) -> dict[str, Any]:
    """In the form of a bank's own verdict. `most` samples the history's texts."""
    plans, own = writer.plans, bank.manifest.get("verdict") or {}
    if not isinstance(plans, OutlinePlans):
        raise ValueError("the writer has no outline")
    source = plans.outline.source
    found = backtest(writer, read_history(bank.path, most))
    faults, summary = list(_faults(found)), [_summary(found)]
    if not has_history(bank.path) and not plans.inventory.profile.written:
        summary, faults = [], ["This bank doesn't keep its history. Run `phrasemill build`."]
    elif not own.get("fit", True) and not is_edited(source.text):
        faults.append("Nobody has edited it, so it has the faults of its bank:")
        faults += own["summary"]
    elif found.texts and not faults:
        summary.append("The history contradicts no line.")
    said = set(map(field_of, plans.facts_read))
    lines = "\n".join(
        line for line in source.text.casefold().split("\n") if not line.startswith("//")
    )
    missing = [
        gap | {"must": False} for gap in own.get("missing", ()) if _is_left(gap, said, lines)
    ]
    return {
        "fit": not faults,
        "outline": source.name,
        "summary": [*summary, *faults, *plans.doubts],
        "said_pct": own.get("said_pct"),
        "false": own.get("false", []),
        "missing": missing,
        "backtest": [line.model_dump() for line in found.lines] if found.texts else [],
    }


def _summary(found: Backtest) -> str:
    if not found.texts:
        return "Its syntax is sound. There is no history to test its lines against."
    ok, partial, failed = (found.statuses.get(name, 0) for name in ("ok", "partial", "failed"))
    return (
        f"Of the history's {ok + partial + failed:,} record(s), {ok:,} got a whole report, "
        f"{partial:,} a partial one and {failed:,} none."
    )


def _faults(found: Backtest) -> Iterator[str]:
    if found.statuses.get("failed", 0) > _MOST_FAILED * sum(found.statuses.values()):
        yield f"Some records get no report: {found.failure}."
    for line in found.lines:
        yield from contradictions(f"line {line.line}", line)
        always = line.agree + line.missed >= _ALWAYS * found.texts
        if always and line.missed > _MOST_MISSED * found.texts:
            yield f"Nearly every text has line {line.line}, and {line.missed:,} reports lack it."


def _is_left(gap: Mapping[str, Any], fields: set[str], lines: str) -> bool:
    return (
        gap["what"] not in fields if gap["kind"] == "field" else gap["what"].casefold() not in lines
    )
