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
from nlg_core.reports.language.expressions import Facts, as_number, split
from nlg_core.reports.language.numbers import NumberFormat, number_words
from nlg_core.reports.language.times import zone_name
from nlg_core.reports.language.units import conversions_to
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.figures import Figure
from nlg_core.reports.learn.bind.fitting import (
    Fit,
    Flags,
    Formula,
    Place,
    fewest_hits,
    fit_bands,
    fit_numbers,
)
from nlg_core.reports.learn.bind.readings import (
    ZONES,
    Reading,
    find_readings,
    ways_to_write,
    zone_of,
)
from nlg_core.reports.learn.bind.sources import Sources
from nlg_core.reports.sampling import sample

_SAMPLE = 240  # uses of a place
_FEWEST_FOR_A_LINE = 8  # distinct figures; a factor and an offset can be bent to fit fewer
_FEWEST_FOR_A_UNIT = 4  # the same for a unit's factor, of which there are dozens to try
_MOST_NEAR = 0.5  # figures that a formula misses by one, for each that it hits
_REACHES = (10, 2)  # words before a figure that make its place: the close kin first, then all

Use = TypeVar("Use", Figure, Reading)


class Example(NamedTuple):
    """A paragraph, with the starts of the figures that a field's own value explains."""

    facts: Facts
    text: str
    wording: str  # the same, with zeros in place of names and dates
    figures: list[Figure]
    explained: set[int]


def find_formulas(examples: Sequence[Example], sources: Sources) -> list[Formula]:
    """The formulas that explain the figures, times and compass points of some place."""
    return list(dict.fromkeys([*_of_figures(examples, sources), *_of_readings(examples)]))


def _of_figures(examples: Sequence[Example], sources: Sources) -> Iterator[Formula]:
    tried = sources.plain * len(conversions_to("")) + len(sources.names)
    figures = [[f for f in example.figures if not f.style.clock] for example in examples]
    explained = {(row, start) for row, e in enumerate(examples) for start in e.explained}
    texts = [example.wording for example in examples]
    tied, votes = list[list[Formula]](), Counter[Formula]()
    for uses in (u for reach in _REACHES for u in _places(texts, figures, reach) if tried):
        sampled = sample(uses, _SAMPLE)
        left = np.array([(row, figure.start) not in explained for row, figure in sampled])
        if left.sum() > fewest_hits(len(sampled)):
            rows, own = [row for row, _ in sampled], [figure for _, figure in sampled]
            values = sources.values[rows]
            fits = [*fit_numbers(own, values, sources), *fit_bands(own, values, sources)]
            chosen = list(_choose(fits, [figure.value for figure in own], tried))
            chosen = _best_together(chosen, fits)
            chosen = [_adjusted(fit, own, rows, sources) for fit in chosen]
            for fit in chosen:
                tied.append([fit.formula, *_twins(fit, fits)])
                votes.update(dict.fromkeys(tied[-1], int(fit.hits.sum())))
            if sum(fit.hits.mean() for fit in chosen) >= thresholds.ALWAYS:
                explained |= {(row, figure.start) for row, figure in uses}
    yield from (max(twins, key=votes.__getitem__) for twins in tied)
    rest = [
        (row, f) for row, own in enumerate(figures) for f in own if (row, f.start) not in explained
    ]
    yield from _anywhere(rest, sources, tried)


def _twins(fit: Fit, fits: list[Fit]) -> Iterator[Formula]:
    """The same function with another constant, where a place can't tell them apart.

    With no date in September, a fiscal year may start then or in October. Other places decide.
    """
    function, arguments = split(fit.formula.expression)
    for other in fits if function and as_number(arguments[-1]) is not None else ():
        own, others = split(other.formula.expression)
        kin = (own, others[:-1], other.formula.form) == (function, arguments[:-1], fit.formula.form)
        if kin and (other.hits == fit.hits).all():
            yield other.formula


def _anywhere(uses: list[tuple[int, Figure]], sources: Sources, tried: int) -> Iterator[Formula]:
    """The comparisons with earlier periods that explain figures wherever these stand."""
    uses = uses[: 4 * _SAMPLE] if sources.usual else []
    if len(uses) <= thresholds.FEWEST:
        return
    figures, rows = [figure for _, figure in uses], [row for row, _ in uses]
    place, values = Place(figures), sources.values[rows]
    fits = [
        fit
        for column in sources.usual
        for factor in sorted({factor for figure in figures for factor in figure.factors})
        for fit in place.fits(
            Formula(sources.names[column], NumberFormat(times=factor)),
            np.abs(values[:, column] * float(factor or 1)),
        )
        if fit.luck <= thresholds.SLIP * fit.hits.sum()
    ]
    fewest = fewest_hits(len(set(rows)))
    yield from (fit.formula for fit in _choose(fits, [f.value for f in figures], tried, fewest))


def _adjusted(fit: Fit, figures: list[Figure], rows: list[int], sources: Sources) -> Fit:
    """A comparison with one side scaled by a third field, if that mends most of its misses.

    Such a field is mostly 1, as the ratio of a stock split is, so the plain comparison fits well.
    """
    form, best, misses = fit.formula.form, fit, int((~fit.hits).sum())
    if not isinstance(form, NumberFormat) or misses < 2:
        return fit
    place = Place(figures)
    for expression, column in sources.adjustments(fit.formula.expression):
        shown = np.abs(column[rows] * float(form.times or 1) + float(form.plus or 0))
        for other in place.fits(fit.formula._replace(expression=expression), shown):
            if other.formula.form == form and other.hits.sum() > best.hits.sum():
                best = other
    return best if best.hits.sum() - fit.hits.sum() >= max(2, misses / 2) else fit


def _of_readings(examples: Sequence[Example]) -> Iterator[Formula]:
    found = [find_readings(example.text) for example in examples]
    tried = 4 * len({name for example in examples for name in example.facts}) + 1
    texts, zoned = [example.text for example in examples], set[tuple[int, int]]()
    for uses in _places(texts, found, _REACHES[-1], after=False):
        if named := list(_in_a_named_zone(sample(uses, _SAMPLE), examples, tried)):
            zoned |= {(row, reading.start) for row, reading in uses}
            yield from named
    found = [[r for r in own if (row, r.start) not in zoned] for row, own in enumerate(found)]
    for uses in _places(texts, found, _REACHES[-1]):
        rows, readings = zip(*sample(uses, _SAMPLE), strict=True)
        fits = list(_fit_readings(readings, [examples[row].facts for row in rows]))
        chosen = _choose(fits, [reading.value for reading in readings], tried)
        yield from (fit.formula for fit in chosen if fit.hits.mean() >= thresholds.MOSTLY)


def _in_a_named_zone(
    uses: list[tuple[int, Reading]], examples: Sequence[Example], tried: int
) -> Iterator[Formula]:
    """The zone whose summer time a place follows, and its name where that stands after the time."""
    readings, facts = [reading for _, reading in uses], [examples[row].facts for row, _ in uses]
    if not readings[0].step.startswith("time:"):
        return
    after = [examples[row].text[reading.end : reading.end + 8] for row, reading in uses]

    def named(fit: Fit) -> int:
        name, zone = fit.formula.expression, zone_of(str(fit.formula.form))
        names = (zone[:1].isalpha() and zone_name(str(own.get(name)), zone) for own in facts)
        return sum(
            bool(n) and n in re.findall(r"\w+", t) for n, t in zip(names, after, strict=True)
        )

    fits = [fit for fit in _fit_readings(readings, facts, ZONES) if fit.hits.mean() > 0.5]
    # Of those that fit alike, the first is chosen: the one that writers name, or a fixed offset.
    fits.sort(key=lambda fit: (-named(fit), "/" in zone_of(str(fit.formula.form))))
    best = next(_choose(fits, [reading.value for reading in readings], tried * len(ZONES)), None)
    zone = zone_of(str(best.formula.form)) if best else ""
    if best and "/" in zone and best.hits.mean() >= thresholds.PREDICTED:
        yield best.formula
        if named(best):
            yield Formula(best.formula.expression, f"zone_name:{zone}")


def _places(
    texts: Sequence[str], found: list[list[Use]], reach: int, *, after: bool = True
) -> list[list[tuple[int, Use]]]:
    """The uses that have the same words before them, and, if asked, the same word `after`."""
    places: dict[str, dict[tuple[int, int], Use]] = defaultdict(dict)
    for row, (text, uses) in enumerate(zip(texts, found, strict=True)):
        for use in uses:
            place = place_of(text, use.start, use.end, reach, after=after)
            places[place].setdefault((row, use.start), use)
    fewest = max(thresholds.FEWEST + 1, 2 * reach)
    return [[(key[0], use) for key, use in p.items()] for p in places.values() if len(p) >= fewest]


def place_of(text: str, start: int, end: int, reach: int, *, after: bool = True) -> str:
    """So many words of its sentence before a span, and the one after it."""
    before = text[max(0, start - 120) : start].rpartition(". ")[2].split()[-reach:]
    return " ".join(map(_masked, [*before, "_", *text[end : end + 20].split()[:after]]))


@lru_cache(maxsize=100_000)
def _masked(word: str) -> str:
    """Another figure's value is no part of a place, whether it is in digits or in words."""
    spelt = word.lower().partition("-")[0] in number_words()
    return "0" if spelt else re.sub(r"\d+", "0", word.lower())


def _fit_readings(
    readings: Sequence[Reading], facts: list[Facts], zones: Sequence[str] = ()
) -> Iterator[Fit]:
    half = len(facts) // 2
    own, swapped = (
        [set(ways_to_write(*pair, zones)) for pair in zip(readings, records, strict=True)]
        for records in (facts, facts[half:] + facts[:half])
    )
    luck = Counter(way for ways in swapped for way in ways)
    for way in sorted(set().union(*own)):
        yield Fit(Formula(*way), np.array([way in ways for ways in own]), luck[way])


def _choose(
    fits: list[Fit], written: Sequence[object], tried: int, fewest: float = 0
) -> Iterator[Fit]:
    """The formula that explains most of a place, then the one for most of the rest, and so on."""
    size, left = len(written), np.ones(len(written), dtype=bool)
    table = np.array([fit.hits for fit in fits], bool).reshape(len(fits), size)
    simplicity, counts = np.array(list(map(_simplicity, fits))), table.sum(axis=1)
    names, in_play = np.array([fit.formula.expression for fit in fits]), np.arange(len(fits))
    while len(in_play):
        chosen = in_play[np.argmax((counts * simplicity)[in_play])]
        best, hits = fits[chosen], int(counts[chosen])
        if hits <= (fewest or fewest_hits(size)):
            return
        evidence = thresholds.surprise(size, hits / size, (best.luck + 0.5) / (size + 1))
        enough = not best.fitted or hits >= thresholds.PREDICTED * size
        line = best.fitted and isinstance(best.formula.form, NumberFormat)
        values = {written[n] for n in np.flatnonzero(best.hits).tolist()}
        form = best.formula.form
        converted = isinstance(form, NumberFormat) and bool(form.times.strip("10"))
        # Rounded to tens, one field less any small one is the same two or three figures.
        rounded = isinstance(form, NumberFormat) and form.step and split(best.formula.expression)[0]
        least = _FEWEST_FOR_A_LINE if line else _FEWEST_FOR_A_UNIT if converted or rounded else 2
        varied = len(values) >= least
        enough = enough and _is_sharp(best, left)
        if enough and varied and evidence >= thresholds.NEAR_COST + math.log(tried):
            yield best
            left &= ~best.hits
            counts = table[:, left].sum(axis=1)
            in_play = in_play[names[in_play] != best.formula.expression]
        else:
            in_play = in_play[(table[in_play] & ~best.hits).any(axis=1)]


def _best_together(chosen: list[Fit], fits: list[Fit]) -> list[Fit]:
    """Where a place has two meanings, the first formula may have won by a part of each."""
    if len(chosen) < 2:
        return chosen
    left = ~np.logical_or.reduce([fit.hits for fit in chosen[1:]])
    exact = (fit for fit in fits if not fit.fitted)
    best = max([chosen[0], *exact], key=lambda fit: (fit.hits & left).sum() * _simplicity(fit))
    return [best, *chosen[1:]]


def _is_sharp(fit: Fit, left: Flags) -> bool:
    """Whether a formula is seldom one off.

    Where writers stray from a field, all that goes with it hits a few figures and just misses as
    many. A field as it stands may be misquoted, but a formula that often is, is the wrong one.
    """
    form = fit.formula.form
    if fit.near is None or not isinstance(form, NumberFormat):
        return True
    as_it_stands = not (split(fit.formula.expression)[0] or form.times or form.plus)
    hits, near = ((flags & left).sum() for flags in (fit.hits, fit.near))
    return as_it_stands or bool(near <= _MOST_NEAR * hits)


def _simplicity(fit: Fit) -> float:
    """Of formulas that explain about as much, the one that a writer would think of wins."""
    (function, arguments), form = split(fit.formula.expression), fit.formula.form
    backwards = function in ("change", "ratio") and not in_reading_order(*arguments)
    number = form if isinstance(form, NumberFormat) else NumberFormat()
    converted = number.times not in ("", "100") or bool(number.plus)
    costs = (bool(function), 12 * backwards, converted, bool(number.step), 4 * fit.fitted)
    return float(0.98 ** sum(costs))
