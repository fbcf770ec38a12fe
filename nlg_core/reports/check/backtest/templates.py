"""Backtest templates, each as a line of an outline, and say what a result means."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from nlg_core.errors import InputError
from nlg_core.reports.check.backtest.comparison import LineResult
from nlg_core.reports.check.backtest.history import read_history
from nlg_core.reports.check.backtest.lines import backtest
from nlg_core.reports.language.conditions import parse_condition, write_conditions
from nlg_core.reports.language.outline.nodes import Branch, If, Source
from nlg_core.reports.language.outline.parse import parse_outline
from nlg_core.reports.language.outline.show import show_line
from nlg_core.reports.language.template import parse_parts
from nlg_core.reports.model import Template
from nlg_core.reports.write.outline.fields import fit_fields
from nlg_core.reports.write.plan.inventory import Inventory
from nlg_core.reports.write.writer import ReportWriter
from nlg_core.settings.reports import ReportSettings

_MOST_TEXTS = 3000


def backtest_templates(
    bank: Path, settings: ReportSettings, templates: Sequence[Template]
) -> dict[str, LineResult]:
    """By their ids. One that can't stand as a line of its own has no result."""
    if not templates or not (texts := read_history(bank, _MOST_TEXTS)):
        return {}
    profile, lines = Inventory.load(bank / "models" / "reports").profile, {}
    for template in templates:
        with suppress(InputError):
            fit_fields(parse_outline(Source(line := as_line(template))), profile, settings)
            lines[template.template_id] = line
    if not lines:
        return {}
    writer = ReportWriter(bank, settings, outline=Source("\n".join(lines.values())))
    keys = list(lines)
    return {keys[found.line - 1]: found for found in backtest(writer, texts).lines}


def as_line(template: Template) -> str:
    """With its conditions, as it would stand in an outline."""
    parts, conditions = parse_parts(template.text), template.parsed_conditions()
    return show_line((If((Branch(conditions, parts),)),) if conditions else parts)


def contradictions(name: str, found: LineResult) -> Iterator[str]:
    """What the history has against a line or a template, if that makes it false."""
    if found.is_false:
        mend = f" Say it only where {found.mend}." * (found.mend not in found.why)
        yield (
            f"The history contradicts {name} in {found.contradicted:,} of {found.said:,} texts. "
            f"{found.why}{mend}"
        )


def mending(template: Template, found: LineResult) -> str:
    """The command that gives a false template the condition that it lacks, or rejects it."""
    if not found.mend:
        return f"phrasemill curate reject {template.template_id}" * found.is_false
    needed = parse_condition(found.mend)
    sides = {needed.left, needed.right}
    kept = [test for test in template.parsed_conditions() if {test.left, test.right} != sides]
    when = write_conditions((*kept, needed))
    return f"phrasemill curate edit {template.template_id} --when {shlex.quote(when)}"
