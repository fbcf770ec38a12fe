"""All of a report but its text, which records that are alike share."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from nlg_core.reports.fields.contract import Verdict
from nlg_core.reports.plan.plans import Plan

_BY_TYPE = "the bank was learned without records, so it can't know what role each value has"
_NOTHING_TRUE = "no template is true of this record; --trace says why, field by field"


class Outline(NamedTuple):
    """`plan` is None where there is no text."""

    status: str
    reason: str | None
    unsaid: Sequence[str]
    warnings: Sequence[str]
    templates: Sequence[str]
    plan: Plan | None


def outline(
    verdict: Verdict,
    fields: Collection[str],
    plan: Plan | None,
    left_out: frozenset[str],
    by_type: bool,
) -> Outline:
    """For a record with some fields. One that fails the contract needs no plan."""
    problem, warnings = verdict
    if problem or not plan:
        return Outline("failed", problem, (), warnings, (), None)
    settled = plan.settled
    unsaid = [name for name in fields if name not in settled and name not in left_out]
    warnings = [*warnings, _BY_TYPE] if by_type else warnings
    if not plan.sections or not (plan.steps or any(settled.intersection(fields) - left_out)):
        return Outline("failed", _NOTHING_TRUE, unsaid, warnings, (), None)
    return Outline("partial" if unsaid else "ok", None, unsaid, warnings, plan.template_ids, plan)
