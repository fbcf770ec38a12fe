"""Discover how writers work a figure out: a conversion, a rounding, a sum, a clock, a band.

The search is made once for each place, which is a figure's surroundings. Among thousands of
formulas some match by luck, so each must match far more often than it does other records.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np

from nlg_core.reports.fields.pairs import in_reading_order
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import Facts, split
from nlg_core.reports.language.numbers import NumberFormat, number_words
from nlg_core.reports.language.units import CONVERSIONS
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.figures import Figure
from nlg_core.reports.learn.bind.fitting import Fit, Formula, fewest_hits, fit_bands, fit_numbers
from nlg_core.reports.learn.bind.readings import Reading, find_readings, ways_to_write
from nlg_core.reports.learn.bind.sources import Sources

_SAMPLE = 240  # uses of a place
_FEWEST_FOR_A_LINE = 8  # distinct figures; a factor and an offset can be bent to fit fewer
_REACHES = (10, 2)  # words before a figure that make its place: the close kin first, then all

Use = TypeVar("Use", Figure, Reading)


class Example(NamedTuple):
    """A paragraph, with the starts of the figures that a field's own value explains."""

    facts: Facts
    text: str
    figures: list[Figure]
    explained: set[int]


def find_formulas(examples: Sequence[Example], profile: Profile) -> list[Formula]:
    """The formulas that explain the figures, times and compass points of some place."""
    sources = Sources([example.facts for example in examples], profile)
    tried = sources.plain * len(CONVERSIONS) + len(sources.names)
    found: list[Formula] = []
    figures = [[f for f in example.figures if not f.style.clock] for example in examples]
    explained = {(row, start) for row, e in enumerate(examples) for start in e.explained}
    for uses in (u for reach in _REACHES for u in _places(examples, figures, reach) if tried):
        sample = uses[:: len(uses) // _SAMPLE + 1]
        left = np.array([(row, figure.start) not in explained for row, figure in sample])
        if left.sum() > fewest_hits(len(sample)):
            values, own = sources.values[[row for row, _ in sample]], [f for _, f in sample]
            fits = [*fit_numbers(own, values, sources), *fit_bands(own, values, sources)]
            chosen = list(_choose(fits, [figure.value for figure in own], tried))
            found += [fit.formula for fit in chosen]
            if sum(fit.hits.mean() for fit in chosen) >= thresholds.ALWAYS:
                explained |= {(row, figure.start) for row, figure in uses}
    for read in _places(examples, [find_readings(e.text) for e in examples], _REACHES[-1]):
        rows, readings = zip(*read[:: len(read) // _SAMPLE + 1], strict=True)
        fits = list(_fit_readings(readings, [examples[row].facts for row in rows]))
        chosen = list(_choose(fits, [r.value for r in readings], 4 * len(profile.fields) + 1))
        found += [fit.formula for fit in chosen if fit.hits.mean() >= thresholds.MOSTLY]
    return list(dict.fromkeys(found))


def _places(
    examples: Sequence[Example], found: list[list[Use]], reach: int
) -> list[list[tuple[int, Use]]]:
    """The uses that have the same words before them, and the same word after."""
    places: dict[str, dict[tuple[int, int], Use]] = defaultdict(dict)
    for row, (example, uses) in enumerate(zip(examples, found, strict=True)):
        for use in uses:
            before: str = example.text[max(0, use.start - 120) : use.start].rpartition(". ")[2]
            after: list[str] = example.text[use.end : use.end + 20].split()[:1]
            place = " ".join(map(_masked, [*before.split()[-reach:], "_", *after]))
            places[place].setdefault((row, use.start), use)
    fewest = max(thresholds.FEWEST + 1, 2 * reach)
    return [[(key[0], use) for key, use in p.items()] for p in places.values() if len(p) >= fewest]


@lru_cache(maxsize=100_000)
def _masked(word: str) -> str:
    """Another figure's value is no part of a place, whether it is in digits or in words."""
    spelt = word.lower().partition("-")[0] in number_words()
    return "0" if spelt else re.sub(r"\d+", "0", word.lower())


def _fit_readings(readings: Sequence[Reading], facts: list[Facts]) -> Iterator[Fit]:
    half = len(facts) // 2
    own, swapped = (
        [set(ways_to_write(*pair)) for pair in zip(readings, records, strict=True)]
        for records in (facts, facts[half:] + facts[:half])
    )
    luck = Counter(way for ways in swapped for way in ways)
    for way in sorted(set().union(*own)):
        yield Fit(Formula(*way), np.array([way in ways for ways in own]), luck[way])


def _choose(fits: list[Fit], written: Sequence[object], tried: int) -> Iterator[Fit]:
    """The formula that explains most of a place, then the one for most of the rest, and so on."""
    size, left = len(written), np.ones(len(written), dtype=bool)
    while fits:
        best = max(fits, key=lambda fit: (fit.hits & left).sum() * _simplicity(fit))
        hits = int((best.hits & left).sum())
        if hits <= fewest_hits(size):
            return
        evidence = thresholds.surprise(size, hits / size, (best.luck + 0.5) / (size + 1))
        enough = not best.fitted or hits >= thresholds.PREDICTED * size
        line = best.fitted and isinstance(best.formula.form, NumberFormat)
        values = {written[n] for n in np.flatnonzero(best.hits).tolist()}
        varied = len(values) >= (_FEWEST_FOR_A_LINE if line else 2)
        if enough and varied and evidence >= thresholds.NEAR_COST + math.log(tried):
            yield best
            left &= ~best.hits
            fits = [fit for fit in fits if fit.formula.expression != best.formula.expression]
        else:
            fits = [fit for fit in fits if (fit.hits & ~best.hits).any()]


def _simplicity(fit: Fit) -> float:
    """Of formulas that explain about as much, the one that a writer would think of wins."""
    (function, arguments), form = split(fit.formula.expression), fit.formula.form
    backwards = function in ("change", "ratio") and not in_reading_order(*arguments)
    number = form if isinstance(form, NumberFormat) else NumberFormat()
    converted = number.times not in ("", "100") or bool(number.plus)
    costs = (bool(function), 12 * backwards, converted, bool(number.step), 2 * fit.fitted)
    return float(0.98 ** sum(costs))
