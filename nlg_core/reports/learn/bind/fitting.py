"""Which figures of a place each formula over numbers would write."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.language.numbers import NumberFormat
from nlg_core.reports.language.units import conversions_to
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.figures import Figure
from nlg_core.reports.learn.bind.sources import Sources

Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]

DATE = "date"  # the form of a formula that gives a date, which writers may spell in any way

_STEPS = (0, 5, 10, 25, 50, 100, 500, 1000)  # 0 is as far as the figure's own digits go
_MOST_BANDS = 8


class Formula(NamedTuple):
    """An expression, and how its value is turned into what is written."""

    expression: str
    form: str | NumberFormat  # a number's factor, offset and step, or other steps joined by |
    loose: bool = False  # writers round it to the nearest even after "up to" or "at least"


class Fit(NamedTuple):
    """The figures that a formula writes, and how many it writes of other records' figures."""

    formula: Formula
    hits: Flags
    luck: int
    fitted: bool = False  # its numbers come from these figures, so it must miss hardly any
    near: Flags | None = None  # the figures that it misses by one in their last digit


def fewest_hits(uses: int) -> float:
    """What a formula must exceed. Several sentences may share a place: "mph (_ km/h"."""
    return max(thresholds.FEWEST, 0.15 * uses)


def fit_numbers(figures: Sequence[Figure], values: Floats, sources: Sources) -> Iterator[Fit]:
    """`values` has a row for each figure. Only formulas that write some are given."""
    usable = np.flatnonzero((~np.isnan(values)).sum(axis=0) > thresholds.FEWEST)
    plain, written = usable[usable < sources.plain], np.abs([f.value for f in figures])
    units = {figure.unit for figure in figures} - {""}
    conversions = {c for unit in units or [""] for c in conversions_to(unit)}
    usual = sorted({factor for figure in figures for factor in figure.factors})
    trials = [(usable, factor, "", False) for factor in usual]
    trials += [(plain, *conversion, False) for conversion in sorted(conversions)]
    # Some factor would make millions of any "283 m".
    if not any(figure.style.scaled == "short" and not figure.unit for figure in figures):
        trials += [
            (np.array([n]), *line, True) for n in plain for line in _lines(values[:, n], written)
        ]
    if all(figure.decade for figure in figures):  # rounded down, which no other formula may mimic
        trials = [(plain, "", "-5", False)]
    place = Place(figures)
    for columns, times, plus, fitted in trials:
        converted = np.abs(values[:, columns] * float(times or 1) + float(plus or 0))
        for n in place.hopeful(converted):
            formula = Formula(sources.names[columns[n]], NumberFormat(times=times, plus=plus))
            yield from (fit._replace(fitted=fitted) for fit in place.fits(formula, converted[:, n]))


class Place:
    """The figures of one place, and the ways in which they may have been rounded."""

    def __init__(self, figures: Sequence[Figure]) -> None:
        self._written = written = np.abs([figure.value for figure in figures])
        self._others = np.roll(np.arange(len(figures)), len(figures) // 2)
        self._ordinal = all(figure.style.ordinal for figure in figures)
        exact = np.array([figure.tolerance for figure in figures]) * 1.000001
        steps = [s for s in _STEPS if not s or np.mean(written % s == 0) >= 0.4]
        reaches = (np.where(written % s == 0, s / 2, -1) if s else exact for s in steps)
        self._reaches = {
            step: np.where(written > 0, reach, -1)
            for step, reach in zip(steps, reaches, strict=True)
        }
        hedges = {(figure.hedge, figure.strict) for figure in figures}
        self._hedge, self._strict = hedges.pop() if len(hedges) == 1 else ("", False)
        self._widest = np.max([*self._reaches.values()], axis=0) * (2 if self._hedge else 1)

    def hopeful(self, values: Floats) -> NDArray[np.intp]:
        """The columns that come near enough figures."""
        close = np.abs(values - self._written[:, None]) <= self._widest[:, None]
        return np.flatnonzero(close.sum(axis=0) > fewest_hits(len(self._written)))

    def fits(self, formula: Formula, values: Floats) -> Iterator[Fit]:
        """A formula with each rounding. The one that a hedge asks for comes first."""
        form = formula.form if isinstance(formula.form, NumberFormat) else NumberFormat()
        for step, reach in self._reaches.items():
            form = replace(form, step=str(step or ""), ordinal=self._ordinal)
            if self._hedge:
                middle = self._written + (reach if self._hedge == "over" else -reach)
                hedged = formula._replace(form=replace(form, hedge=self._hedge))
                yield self._fit(hedged, values, middle, reach)
            if not (self._strict and step):
                nearest = Formula(formula.expression, form, loose=bool(self._hedge))
                yield self._fit(nearest, values, self._written, reach)

    def _fit(self, formula: Formula, values: Floats, middle: Floats, reach: Floats) -> Fit:
        gaps, luck = np.abs(values - middle), np.abs(values[self._others] - middle) <= reach
        near = (gaps > reach) & (gaps <= np.where(reach, 3 * reach, 1))
        return Fit(formula, gaps <= reach, int(luck.sum()), near=near)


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
