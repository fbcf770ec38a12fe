"""Which figures of a place each formula over numbers would write."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.language.numbers import NumberFormat
from nlg_core.reports.language.units import CONVERSIONS
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.figures import Figure
from nlg_core.reports.learn.bind.sources import Sources

Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]

_STEPS = (0, 5, 10, 25, 50, 100, 500, 1000)  # 0 is as far as the figure's own digits go
_MOST_BANDS = 8


class Formula(NamedTuple):
    """An expression, and how its value is turned into what is written."""

    expression: str
    form: str | NumberFormat  # a number's factor, offset and step, or other steps joined by |


class Fit(NamedTuple):
    """The figures that a formula writes, and how many it writes of other records' figures."""

    formula: Formula
    hits: Flags
    luck: int
    fitted: bool = False  # its numbers come from these figures, so it must miss hardly any


def fewest_hits(uses: int) -> float:
    """What a formula must exceed. Several sentences may share a place: "mph (_ km/h"."""
    return max(thresholds.FEWEST, 0.15 * uses)


def fit_numbers(figures: Sequence[Figure], values: Floats, sources: Sources) -> Iterator[Fit]:
    """`values` has a row for each figure. Only formulas that write some are given."""
    written = np.abs([figure.value for figure in figures])
    exact = np.array([figure.tolerance for figure in figures]) * 1.000001
    others = np.roll(np.arange(len(figures)), len(figures) // 2)
    usable = np.flatnonzero((~np.isnan(values)).sum(axis=0) > thresholds.FEWEST)
    plain = usable[usable < sources.plain]
    steps = [s for s in _STEPS if not s or np.mean(written % s == 0) >= 0.4]
    usual = sorted({factor for figure in figures for factor in figure.factors})
    trials = [(usable, factor, "", False) for factor in usual]
    trials += [(plain, *conversion, False) for conversion in CONVERSIONS]
    trials += [
        (np.array([n]), *line, True) for n in plain for line in _lines(values[:, n], written)
    ]
    reaches = [np.where(written % s == 0, s / 2, -1) if s else exact for s in steps]
    reaches = [np.where(written > 0, reach, -1) for reach in reaches]
    widest = np.max(reaches, axis=0)[:, None]
    for columns, times, plus, fitted in trials:
        converted = np.abs(values[:, columns] * float(times or 1) + float(plus or 0))
        gaps = np.abs(converted - written[:, None])
        for n in np.flatnonzero((gaps <= widest).sum(axis=0) > fewest_hits(len(figures))):
            for step, reach in zip(steps, reaches, strict=True):
                luck = np.sum(np.abs(converted[others, n] - written) <= reach)
                form = NumberFormat(times=times, plus=plus, step=str(step or ""))
                formula = Formula(sources.names[columns[n]], form)
                yield Fit(formula, gaps[:, n] <= reach, int(luck), fitted)


def _lines(source: Floats, written: Floats) -> Iterator[tuple[str, str]]:
    """A factor, an offset, or both, by medians, which a few slips don't move."""
    known = ~np.isnan(source) & (source != 0)
    order = np.argsort(source[known], kind="stable")
    x, y, half = source[known][order], written[known][order], int(known.sum()) // 2
    if len(np.unique(y)) <= thresholds.FEWEST or not (apart := x[-half:] > x[:half]).any():
        return
    slope = np.median((y[-half:] - y[:half])[apart] / (x[-half:] - x[:half])[apart])
    lines = [
        (np.median(y / np.abs(x)), 0),
        (1, np.median(y - x)),
        (slope, np.median(y - slope * x)),
    ]
    for times, plus in lines:
        if times > 0 and (times, plus) != (1, 0):
            yield _decimal(times) if times != 1 else "", _decimal(plus) if plus else ""


def _decimal(number: float) -> str:
    return np.format_float_positional(number, precision=5, fractional=False, trim="-")


def fit_bands(figures: Sequence[Figure], values: Floats, sources: Sources) -> Iterator[Fit]:
    """A few figures that each stand for a range of one field, in order: a grade on a scale."""
    labels = [f"{figure.value:g}" for figure in figures]
    counts = Counter(labels)
    for column in range(sources.plain) if 1 < len(counts) <= _MOST_BANDS else ():
        seen: dict[float, Counter[str]] = defaultdict(Counter)
        for value, label in zip(values[:, column].tolist(), labels, strict=True):
            if value == value and counts[label] >= thresholds.FEWEST:
                seen[value][label] += 1
        usual = {value: found.most_common(1)[0][0] for value, found in seen.items()}
        runs = groupby(sorted(usual), usual.__getitem__)
        bands = [(label, list(run)) for label, run in runs]
        grades = np.diff([float(label) for label, _ in bands])
        if len(seen) >= 2 * len(bands) > 2 and (all(grades > 0) or all(grades < 0)):
            given = {value: label for label, run in bands for value in run}
            hits = np.array([given.get(v) for v in values[:, column].tolist()]) == np.array(labels)
            form = "bands:" + ",".join(f"{r[0]:.12g}..{r[-1]:.12g}={label}" for label, r in bands)
            yield Fit(Formula(sources.names[column], form), hits, max(counts.values()), True)
