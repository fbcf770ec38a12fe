"""Which numeric fields writers give as they stand, and in what units.

In a wide table of small numbers, some column has the value of any figure. So a field counts as
given only if its own record's value is in the text far more often than other records' values are.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from nlg_core.reports.fields.profile import BARE, Profile
from nlg_core.reports.language.expressions import as_number
from nlg_core.reports.language.numbers import NumberFormat
from nlg_core.reports.language.units import unit_beside
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.formulas import place_of
from nlg_core.reports.learn.bind.resolve import Found
from nlg_core.reports.sampling import sample

_SHUFFLES = 8
_SAMPLE = 3000  # paragraphs


def without_chance_figures(found: list[Found]) -> list[Found]:
    """The mentions, less those of each field that matches figures no more than luck would."""
    sampled = sample(found, _SAMPLE)
    names = sorted(
        {m.expression for _, _, own in sampled for m in own if isinstance(m.form, NumberFormat)}
    )
    figures = _Figures(sampled)
    lucky = {name for name in names if "[" not in name and figures.is_luck(name, len(names))}
    return [(hay, f, [m for m in own if m.expression not in lucky]) for hay, f, own in found]


class _Figures:
    """The figures of some paragraphs, as arrays."""

    def __init__(self, found: Sequence[Found]) -> None:
        self._found = found
        own = [(row, hay, f) for row, (hay, _, _) in enumerate(found) for f in hay.figures]
        self._rows = np.array([row for row, _, _ in own], np.intp)
        self._written = np.abs([figure.value for _, _, figure in own])
        self._reach = np.array([figure.tolerance for _, _, figure in own]) + 1e-9
        places = [place_of(hay.text, f.start, f.end, 1) for _, hay, f in own]
        counted = [place.rpartition("_")[2].rstrip(".,s") for place in places]  # "one fatality"
        self._places = [np.unique(own, return_inverse=True)[1] for own in (places, counted)]
        self._hits = Counter(
            m.expression
            for _, _, mentions in found
            for m in mentions
            if not isinstance(m.form, str)
        )

    def is_luck(self, name: str, rivals: int) -> bool:
        """Whether luck gives many of a field's matches, both overall and in every place."""
        values = np.abs(
            np.array([as_number(facts.get(name)) for _, facts, _ in self._found], float)
        )
        rows = np.flatnonzero(~np.isnan(values))
        if len(rows) < 4 * thresholds.FEWEST:
            return False
        others, chance = values.copy(), np.random.default_rng(0)
        luck = np.zeros(len(self._rows))
        for _ in range(_SHUFFLES):
            others[rows] = chance.permutation(values[rows])
            luck += self._matches(others) / _SHUFFLES
        if luck.sum() < thresholds.SLIP * self._hits[name]:
            return False
        known, hits = ~np.isnan(values[self._rows]), self._matches(values)
        counts = [
            np.concatenate([np.bincount(p, own) for p in self._places])
            for own in (known, hits, luck)
        ]
        places = [own for own in zip(*counts, strict=True) if own[1] >= thresholds.FEWEST]
        cost = thresholds.FAR_COST + math.log(rivals)
        return not any(
            # A field that hardly varies can't beat luck, but may fill its place every time.
            (hit >= thresholds.PREDICTED * size and size > 2 * thresholds.FEWEST)
            or thresholds.surprise(size, hit / size, (lucky + 0.5) / (size + 1)) > cost
            for size, hit, lucky in [*places, (max(1, known.sum()), hits.sum(), luck.sum())]
        )

    def _matches(self, values: np.ndarray) -> np.ndarray:
        return np.asarray(np.abs(values[self._rows] - self._written) <= self._reach)


def said_fields(found: Sequence[Found], profile: Profile) -> list[str]:
    """The numeric fields that some figures show, the commonest first."""
    counts = Counter(
        m.expression for _, _, own in found for m in own if not isinstance(m.form, str)
    )
    fields = profile.fields
    return [n for n, _ in counts.most_common() if n in fields and fields[n].type == "number"]


def learn_units(found: Sequence[Found]) -> dict[str, str]:
    """The unit or currency that stands beside most of each field's figures."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for hay, _, mentions in sample(found, _SAMPLE):
        for mention in (m for m in mentions if isinstance(m.form, NumberFormat)):
            seen[mention.expression][unit_beside(hay.text, mention.start, mention.end)] += 1
    return {
        name: unit or BARE
        for name, units in sorted(seen.items())
        for unit, count in units.most_common(1)
        if count >= max(thresholds.FEWEST, thresholds.MOSTLY * units.total())
    }
