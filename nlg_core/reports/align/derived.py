"""Discover the figures that writers work out themselves, such as a percentage change."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import permutations

import numpy as np

from nlg_core.reports.align.figures import Figure
from nlg_core.reports.fields.pairs import in_reading_order
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import Facts, as_number, getter

_SAMPLE = 600
_MOST_FIELDS = 30
_UNIT_CHANGES = ("1000", "0.001")

_LEAST_SHARE = 0.15  # of the figures that stand between the same words

Hypothesis = tuple[str, str]  # an expression and the factor that it is multiplied by
Example = tuple[Facts, str, list[Figure]]  # a text, with the figures that no field explains


def discover_derived(examples: Sequence[Example], profile: Profile) -> dict[str, tuple[str, ...]]:
    """Expressions, with their factors, that explain the figures which no field does.

    Among hundreds of expressions some match by luck. So each must match its own text far more
    often than it matches what other texts have in the same place, and not just the odd one there.
    """
    examples = [example for example in examples if example[2]]
    examples = examples[:: len(examples) // _SAMPLE + 1]
    places: dict[str, list[tuple[int, Figure]]] = defaultdict(list)
    for index, (_, text, figures) in enumerate(examples):
        for figure in figures:
            places[_place(text, figure)].append((index, figure))
    swapped: dict[int, list[Figure]] = defaultdict(list)
    for group in places.values():
        for (index, _), (other, figure) in zip(group, group[7:] + group[:7], strict=True):
            swapped[index] += [figure] * (other != index)
    matched: dict[tuple[Hypothesis, str], set[tuple[int, int]]] = defaultdict(set)
    luck: Counter[Hypothesis] = Counter()
    anywhere: Counter[Hypothesis] = Counter()
    for index, (facts, text, figures) in enumerate(examples):
        values = _values(facts, profile)
        for hypothesis, figure in _matches(values, figures):
            matched[hypothesis, _place(text, figure)].add((index, figure.start))
        luck.update(hypothesis for hypothesis, _ in _matches(values, swapped[index]))
        others = examples[(index + 7) % len(examples)][2]
        anywhere.update(hypothesis for hypothesis, _ in _matches(values, others))
    luck |= anywhere
    hits: dict[Hypothesis, set[tuple[int, int]]] = defaultdict(set)
    for (hypothesis, place), spans in matched.items():
        if len(spans) >= _LEAST_SHARE * len(places[place]):
            hits[hypothesis] |= spans
    found: dict[str, tuple[str, ...]] = {}
    while hits:
        best = max(hits, key=lambda h: (len(hits[h]) * (1.3 if _is_natural(h[0]) else 1), h))
        explained = hits.pop(best)
        if len(explained) >= max(4, 0.01 * len(examples)) + 2.5 * luck[best]:
            found[best[0]] = (*found.get(best[0], ()), best[1])
            hits = {h: rest for h, spans in hits.items() if (rest := spans - explained)}
    return found


def _place(text: str, figure: Figure) -> str:
    """The two words before a figure and the one after, with any digits as 0."""
    before = text[max(0, figure.start - 40) : figure.start].split()[-2:]
    return re.sub(r"\d+", "0", " ".join(before + text[figure.end : figure.end + 20].split()[:1]))


def _is_natural(expression: str) -> bool:
    """Whether it is as a writer would put it: `change(sales, target)`, not the reverse."""
    first, comma, second = expression.partition("(")[2][:-1].partition(", ")
    return not comma or in_reading_order(first, second)


def _values(facts: Facts, profile: Profile) -> dict[str, float]:
    names = [n for n in facts if as_number(facts[n]) is not None and not profile.item_of(n)]
    own = [name for name in names if not name.startswith("previous(")][:_MOST_FIELDS]
    pairs = [*permutations(own, 2), *((n, f"previous({n})") for n in own)]
    expressions = [f"{f}({a}, {b})" for a, b in pairs for f in ("difference", "change", "ratio")]
    expressions += [f"sum({a}, {b})" for a, b in pairs if in_reading_order(a, b)]
    values = {text: as_number(getter(text)(facts)) for text in (*names, *expressions)}
    return {text: value for text, value in values.items() if value}


def _matches(values: dict[str, float], figures: list[Figure]) -> list[tuple[Hypothesis, Figure]]:
    expressions, sizes = list(values), np.abs(list(values.values()))
    return [
        ((expressions[index], factor), figure)
        for figure in figures
        for factor in figure.factors + _UNIT_CHANGES
        for index in np.flatnonzero(
            np.abs(sizes * float(factor or 1) - abs(figure.value)) <= figure.tolerance * 1.000001
        )
        if figure.value and (factor in figure.factors or ", " not in expressions[index])
    ]
