"""Learn how large a difference a word was used for: "surged", "edged", "flat"."""

from collections.abc import Iterator, Mapping

import numpy as np

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.templates.evidence import Evidence, Rows, surprise, usual_range
from nlg_core.reports.templates.measures import UNKNOWN, Measure

_FEW_USES = 6


def best_bound(
    evidence: Evidence, rows: Rows, signs: Mapping[Measure, int], least: float
) -> tuple[Measure, Condition] | None:
    """The bound that some uses keep to most surprisingly, if by more than `least`.

    A sign of `UNKNOWN` stands for a word like "flat", which goes either way but only so far.
    """
    best = None
    for measure, sign in signs.items():
        level = sign == UNKNOWN
        alike = measure.signs != 1 if measure.of_twins else measure.signs == sign
        peers = evidence.peers(rows) & (alike | level)
        for size in measure.sizes if sign != 1 else ():
            values = evidence.numbers(size)
            own, all_ = (v[~np.isnan(v)] for v in (values[rows[peers[rows]]], values[peers]))
            if len(own) < 3:
                continue
            low, high, slips = usual_range(own)
            for operator, bound in (("<=", high), (">=", low))[: 2 - level]:
                inside = np.mean(all_ <= bound if operator == "<=" else all_ >= bound)
                found = surprise(len(own) - 1, 1 - slips / len(own), float(inside))
                if found > least and inside < 0.8:
                    best = measure, Condition(size, operator, f"{bound:.12g}")
                    least = found
    return best


def seen_ranges(
    evidence: Evidence, rows: Rows, signs: Mapping[Measure, int]
) -> Iterator[Condition]:
    """A few uses can't show whether "hammered" needs a wide margin, so it keeps to theirs."""
    for measure in signs if len(rows) < _FEW_USES else ():
        for size in measure.sizes[:1] if measure.of_twins else ():
            values = evidence.numbers(size)[rows]
            if not np.isnan(values).all():
                yield Condition(size, ">=", f"{np.nanmin(values):.12g}")
                yield Condition(size, "<=", f"{np.nanmax(values):.12g}")
