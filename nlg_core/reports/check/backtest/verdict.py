"""Say in plain words whether a bank is fit to run unattended, and what to do first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from nlg_core.reports.check.backtest.choices import Replayed
from nlg_core.reports.check.backtest.missing import Gap
from nlg_core.reports.check.backtest.table import FieldReplay
from nlg_core.reports.curation.written import literal_words
from nlg_core.reports.language.template import escape
from nlg_core.reports.learn.bank_warnings import FEWEST_RECORDS
from nlg_core.reports.model import Template
from nlg_core.settings.reports import DeclaredWording

_LEAST_SAID = 0.9  # of the fields that held-out writers stated
_MOST_FAILED = 0.01
_MOST_NAMED = 3
_MOST_LISTED = 30


def verdict(
    found: Replayed,
    rows: Sequence[FieldReplay],
    statuses: Counter[str],
    missing: Sequence[Gap],
    doubts: Sequence[str],
    texts: int,
) -> dict[str, Any]:
    """The manifest's `verdict`. `doubts` are reasons against the bank that replay can't see."""
    theirs, ours = (sum(r.writers_said for r in rows), sum(r.bank_said for r in rows))
    # Writers state these too, though no field was ever matched with them.
    figures = [gap for gap in missing if gap.kind == "figure" and gap.texts > texts / 2]
    theirs += sum(len(found.cases) * gap.texts // texts for gap in figures)
    false = [choice for choice in found.choices if choice.is_false]
    faults, records, summary = list(doubts), statuses.total(), []
    if theirs:
        summary.append(
            f"Of {records:,} held-out record(s), {statuses['ok']:,} got a whole report, "
            f"{statuses['partial']:,} a partial one and {statuses['failed']:,} none. "
            f"The reports said {100 * ours // theirs}% of the fields that the writers stated."
        )
        summary += [
            f'Replay found "{choice.text}" false in {len(choice.missed)} of {len(choice.tried)} '
            "texts. It is held back unless you approved it, or the whole corpus mended its rule."
            for choice in sorted(false, key=lambda choice: -len(choice.missed))[:_MOST_NAMED]
        ] or ["Replay found no wording that the writers contradict."]
        if len(false) > _MOST_NAMED:
            summary.append(f"So are {len(false) - _MOST_NAMED} more, with the reason_id 'replay'.")
        if statuses["failed"] > _MOST_FAILED * records:
            faults.append("Some records get no report.")
        if ours < _LEAST_SAID * theirs:
            faults.append(f"It says less than {_LEAST_SAID:.0%} of what the writers did.")
    faults += [
        f'Nothing explains the figure in "{gap.what}", which {gap.texts:,} of {texts:,} texts '
        "have. Add or derive its field, or list it under `dismissed` in [reports]."
        for gap in figures[:_MOST_NAMED]
    ]
    needed = _needed(rows, _LEAST_SAID * theirs - ours)
    if statuses["failed"] > _MOST_FAILED * records:
        needed.update([gap.what for gap in missing if gap.kind == "field"][:1])
    missing = [
        gap._replace(must=gap in figures or (gap.kind == "field" and gap.what in needed))
        for gap in missing
    ]
    missing.sort(key=lambda gap: not gap.must)
    if missing and (first := missing[0]).must:
        faults.append(f"Start with the {first.kind} '{first.what}' ({first.texts:,} texts).")
    return {
        "fit": not faults,
        "summary": [*summary, *faults],
        "said_pct": round(100 * ours / theirs, 1) if theirs else None,
        "false": [choice.template_id for choice in false],
        "missing": [gap._asdict() for gap in missing[:_MOST_LISTED]],
    }


def _needed(rows: Sequence[FieldReplay], lacking: float) -> set[str]:
    """The fewest fields that would make up so many statements."""
    needed = set[str]()
    for row in sorted(rows, key=lambda row: row.bank_said - row.writers_said):
        needed.update([row.field] * (lacking > 0))
        lacking -= row.writers_said - row.bank_said
    return needed


def doubts_about(records: int, by_type: bool, usable: Sequence[Template]) -> Iterator[str]:
    """Templates that a person has vouched for need no corpus behind them."""
    if not usable:
        yield "It has no usable template. Write outline.txt, or use `phrasemill curate`."
    elif (by_type or records < FEWEST_RECORDS) and not all(t.approved for t in usable):
        cause = "has no records" if by_type else f"has only {records} record(s)"
        yield (
            f"The corpus {cause}, so it can't show that its wording is true of others. "
            "Approve the templates with `phrasemill review`, and use only those."
        )


def about_unused_wording(
    declared: Sequence[DeclaredWording], templates: Sequence[Template]
) -> Iterator[str]:
    """Warn of each declared wording that no report can have."""
    common = sorted(templates, key=lambda template: -template.frequency)
    texts = [f" {' '.join(literal_words(t.text))} " for t in common] if declared else []
    for wording in declared:
        phrase = f" {' '.join(literal_words(escape(wording.words)))} "
        having = [t for t, text in zip(common, texts, strict=True) if phrase in text]
        if all(template.reason for template in having):
            why = "no template has these words outside a slot"
            if having:
                why = f"its commonest template is held back, as {having[0].reason}"
            yield f'The declared wording "{wording.words}" has no effect: {why}.'
