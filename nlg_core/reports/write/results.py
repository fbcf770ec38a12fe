"""All of a report but its text, which records that are alike share; and a batch of reports."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple, Self

import numpy as np

from nlg_core.output.columns import Columns, Json, as_json, is_arrow, to_arrow
from nlg_core.reports.fields.contract import Verdict
from nlg_core.reports.fields.facts import Item
from nlg_core.reports.write.plan.fill import Line
from nlg_core.reports.write.plan.inventory import Signature
from nlg_core.reports.write.plan.plans import BETWEEN_LINES, Plan
from nlg_core.work.coded import Coded, Codes

_BY_TYPE = "the bank was learned without records, so it can't know what role each value has"
_NOTHING_TRUE = "no template is true of this record; --trace says why, field by field"


class Outcome(NamedTuple):
    """`plan` is None where there is no text."""

    status: str
    reason: str | None
    unsaid: Sequence[str]
    warnings: Sequence[str]
    templates: Sequence[str]
    plan: Plan | None

    @property
    def lines(self) -> tuple[Line, ...]:
        """The headings and paragraphs."""
        return self.plan.lines if self.plan else ()


def outcome(
    verdict: Verdict,
    fields: Collection[str],
    plan: Plan | None,
    left_out: frozenset[str],
    by_type: bool,
) -> Outcome:
    """For a record with some fields. One that fails the contract needs no plan."""
    problem, warnings, if_said = verdict
    if problem or not plan:
        return Outcome("failed", problem, (), warnings, (), None)
    if plan.problem:
        return Outcome("failed", plan.problem, (), warnings, (), None)
    settled = plan.settled
    if problem := next((why for name, why in if_said if name in settled), None):
        return Outcome("failed", problem, (), (), (), None)
    unsaid = [name for name in fields if name not in settled and name not in left_out]
    if plan.missed is not None:
        unsaid = [name for name in fields if name in plan.missed]
    warnings = (*warnings, _BY_TYPE) if by_type else warnings
    if not plan.sections or not (plan.steps or any(settled.intersection(fields) - left_out)):
        return Outcome("failed", _NOTHING_TRUE, unsaid, warnings, (), None)
    return Outcome("partial" if unsaid else "ok", None, unsaid, warnings, plan.template_ids, plan)


@dataclass(frozen=True, slots=True, eq=False)
class Case:
    """What some records share. A plan may stand where the outcome has no text."""

    outcome: Outcome
    signature: Signature
    plan: Plan | None
    items: tuple[Item | None, ...]  # of the records' views

    @classmethod
    def of(cls, outcome: Outcome, signature: Signature, plan: Plan | None) -> Self:
        """With the items of the signature."""
        return cls(outcome, signature, plan, tuple([item for item, _ in signature]))


class Written(NamedTuple):
    """The reports of a batch."""

    outcomes: Coded[Outcome]
    texts: Any  # a list, or an Arrow array
    lines: list[list[str]] | None = None  # the same texts, as headings and paragraphs
    traces: Sequence[dict[str, Any] | None] | Json | None = None

    @classmethod
    def of_lines(
        cls,
        outcomes: Coded[Outcome],
        lines: list[list[str]],
        traces: Sequence[dict[str, Any] | None] | None = None,
    ) -> Self:
        """With the texts that the lines make."""
        return cls(outcomes, list(map(BETWEEN_LINES.join, lines)), lines, traces)

    def joined(self, other: Self, order: Codes) -> "Written":
        """These rows and then another's, in an order."""
        first, second = self.outcomes, other.outcomes
        codes = np.concatenate([first.codes, len(first.values) + second.codes])
        outcomes = Coded([*first.values, *second.values], codes[order])
        if is_arrow(other.texts):
            import pyarrow as pa

            texts = pa.concat_arrays([to_arrow(self.texts, other.texts.type), other.texts])
            if other.traces is None:
                return Written(outcomes, texts.take(order))
            traces = [to_arrow(as_json(own.traces), texts.type) for own in (self, other)]
            return Written(
                outcomes, texts.take(order), None, Json(pa.concat_arrays(traces).take(order))
            )
        return Written.of_lines(
            outcomes, list(Coded([*(self.lines or ()), *(other.lines or ())], order))
        )

    def columns(self, sections: bool) -> Columns:
        """The output's fields, less the record's keys and the bank."""
        names = ("status", "reason", "unsaid", "warnings", "templates")
        columns: Columns = {name: self.outcomes.map(attrgetter(name)) for name in names}
        if sections:
            columns["sections"] = list(map(_sections, self.outcomes, self.lines or ()))
        return columns | {"text": self.texts, "trace": self.traces}


def _sections(outcome: Outcome, lines: list[str]) -> list[tuple[str, list[str]]]:
    texts = iter(lines)
    return [
        (next(texts) if heading else "", [next(texts) for _ in paragraphs])
        for heading, paragraphs in (outcome.plan.sections if outcome.plan else ())
    ]
