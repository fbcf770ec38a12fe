"""Find the rule over a record that says where something is used."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.rules.evidence import Flags, Rows
from nlg_core.reports.learn.rules.features import Feature
from nlg_core.reports.learn.rules.splits import Split, find_split
from nlg_core.reports.sampling import sample_indices

Costs = NDArray[np.float64]  # the evidence that each feature must give; infinite to leave it out

_BANDS = 8  # of a number, for a first look
_SAMPLE = 1500
_HOPEFULS = 4


class Leaf(NamedTuple):
    """The records that pass some tests, and how many of them have a use."""

    tests: dict[Feature, Flags]  # the levels admitted
    uses: int
    size: int

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """The tests in the written syntax."""
        return tuple(
            c for feature, levels in self.tests.items() for c in feature.conditions(levels)
        )


class Population:
    """The rows in which something could have been used."""

    def __init__(self, flags: Flags, finder: "RuleFinder") -> None:
        self.flags, self.rows = flags, np.flatnonzero(flags)
        self._finder = finder
        # The phrases of one stock sentence have the same uses, and so the same tests.
        self.needs: dict[tuple[bytes, bytes], list[Split]] = {}

    @cached_property
    def counts(self) -> NDArray[np.float64]:
        """About how many of its rows have each coarse level."""
        return self._finder.count(self.rows, 10 * _SAMPLE)


class RuleFinder:
    """Searches the features of one corpus."""

    def __init__(self, features: Sequence[Feature]) -> None:
        self.features = features
        coarse = [_coarse(feature) for feature in features]
        self._starts = np.cumsum([0, *(int(codes.max()) + 1 for codes in coarse)])
        self._cells = np.array(coarse, np.int16).T + self._starts[:-1].astype(np.int16)
        self._owners = np.repeat(np.arange(len(features)), np.diff(self._starts))
        valued = np.array([feature.kind == "value" for feature in features], dtype=bool)
        self._unknown = self._starts[:-1][~valued]
        self.far = thresholds.FAR_COST + math.log(len(features) + 1)
        self._costs: dict[frozenset[str], Costs] = {}

    def costs(self, near: frozenset[str]) -> Costs:
        """A test of the facts that a sentence gives needs less evidence than one of the rest."""
        if near not in self._costs:
            self._costs[near] = np.array([self._cost(feature, near) for feature in self.features])
        return self._costs[near]

    def _cost(self, feature: Feature, near: frozenset[str]) -> float:
        if feature.reads.isdisjoint(near) or feature.kind == "presence":
            return self.far * (1 + feature.loose) + 0.1 * (feature.kind == "size")
        if feature.loose:
            return thresholds.FAR_COST if feature.reads <= near else 2 * self.far
        shown = feature.kind == "sign"
        return (
            thresholds.NEAR_COST - 0.1 * len(feature.reads & near) if shown else thresholds.FAR_COST
        )

    def count(self, rows: Rows, most: int) -> NDArray[np.float64]:
        """About how many of some rows have each coarse level."""
        if not self.features:
            return np.zeros(0)
        sample = rows if len(rows) < most else rows[sample_indices(len(rows), most)]
        counts = np.bincount(self._cells[sample].ravel(), minlength=self._starts[-1])
        counts[self._unknown] = 0
        return np.asarray(counts * (len(rows) / max(1, len(sample))), np.float64)

    def best_split(
        self, uses: Rows, population: Population, costs: Costs, *, needed: bool
    ) -> Split | None:
        """The test whose evidence most exceeds its cost, if any does."""
        if not self.features or not 0 < len(uses) < len(population.rows):
            return None
        promise = self._promise(uses, population, needed) - costs
        best, most = None, 0.0
        for index in np.argsort(-promise, kind="stable")[:_HOPEFULS].tolist():
            if promise[index] < most / 3:
                break
            split = find_split(self.features[index], uses, population.rows, needed=needed)
            if split and split.evidence - costs[index] > most:
                best, most = split, split.evidence - costs[index]
        return best

    def _promise(self, uses: Rows, population: Population, needed: bool) -> Costs:
        """Each feature's evidence at a glance: a likelihood ratio over its coarse levels."""
        starts, seen = self._starts[:-1], population.counts
        used = np.minimum(self.count(uses, _SAMPLE), seen)
        total, chances = np.add.reduceat(used, starts), np.add.reduceat(seen, starts)
        rate = (total / np.maximum(chances, 1))[self._owners]
        ratio = sum(
            own * np.log(np.maximum(own, 1e-9) / np.maximum(seen * share, 1e-9))
            for own, share in ((used, rate), (seen - used, 1 - rate))
        )
        promise = np.add.reduceat(ratio - 0.5 * (seen > 0), starts) + 0.5
        hopeless = total < 0.4 * len(uses)
        if needed:
            hopeless |= np.add.reduceat(used < 0.6 * rate * seen, starts) == 0
        return np.asarray(np.where(hopeless & needed, -np.inf, promise))

    def needs(self, uses: Rows, population: Population, costs: Costs) -> list[Split]:
        """The tests without which there is hardly a use, the most telling first."""
        key = uses.tobytes(), costs.tobytes()
        if key not in population.needs:
            population.needs[key] = self._needs(uses, population, costs)
        return population.needs[key]

    def _needs(self, uses: Rows, population: Population, costs: Costs) -> list[Split]:
        splits: list[Split] = []
        everyone = population.flags
        while len(splits) < thresholds.MOST_TESTS + 2:
            split = self.best_split(uses, population, costs, needed=True)
            if not split:
                break
            passing = split.passing
            splits.append(split)
            uses, population = uses[passing[uses]], Population(population.flags & passing, self)
        # An early test may have stood in for the later ones: a score for its parts.
        for split in splits[:-1]:
            others = np.logical_and.reduce([s.passing for s in splits if s is not split])
            spared = np.count_nonzero(everyone & others) / len(population.rows) - 1
            if spared * len(uses) < thresholds.NEAR_COST:
                splits = [s for s in splits if s is not split]
        return splits[: thresholds.MOST_TESTS]

    def leaves(
        self, uses: Rows, population: Population, costs: Costs, depth: int = thresholds.MOST_TESTS
    ) -> Iterator[Leaf]:
        """Part the population by how often it has a use. Some leaves together make an `or`."""
        split = self.best_split(uses, population, costs, needed=False) if depth else None
        if split is None:
            yield Leaf({}, len(uses), len(population.rows))
            return
        for admitted in (split.admitted, ~split.admitted):
            passing = admitted[split.feature.codes]
            part = Population(population.flags & passing, self)
            for leaf in self.leaves(uses[passing[uses]], part, costs, depth - 1):
                levels = admitted & leaf.tests.get(split.feature, admitted)
                yield leaf._replace(tests=leaf.tests | {split.feature: levels})

    def either(self, uses: Rows, population: Population, costs: Costs) -> list[Leaf]:
        """The `and`s under which nearly every row has a use, each as short as it can be."""
        used = np.bincount(uses, minlength=len(population.flags)) > 0
        leaves = self.leaves(uses, population, costs, thresholds.MOST_TESTS + 1)
        found, left = [], used.copy()
        for leaf in sorted(leaves, key=lambda leaf: -leaf.uses):
            if leaf.uses < thresholds.ALWAYS * leaf.size or not leaf.size:
                continue
            tests, flags = leaf.tests, _passing(leaf.tests, population)
            for feature in leaf.tests:
                shorter = {other: levels for other, levels in tests.items() if other is not feature}
                wider = _passing(shorter, population)
                if not (added := used[wider & ~flags]).size or added.mean() >= thresholds.ALWAYS:
                    tests, flags = shorter, wider
            if left[flags].sum() >= thresholds.FEWEST and len(tests) <= thresholds.MOST_TESTS:
                found.append(Leaf(tests, int(left[flags].sum()), int(flags.sum())))
                left &= ~flags
        return found


def _passing(tests: dict[Feature, Flags], population: Population) -> Flags:
    passing = (levels[feature.codes] for feature, levels in tests.items())
    return np.asarray(np.logical_and.reduce([population.flags, *passing]))


def _coarse(feature: Feature) -> NDArray[np.int64]:
    if feature.size <= _BANDS + 1 or not feature.is_ordered:
        return feature.codes.astype(np.int64)
    counts = np.bincount(feature.codes, minlength=feature.size)[1:]
    bands = (np.cumsum(counts) - counts / 2) * _BANDS // counts.sum() + 1
    return np.asarray(np.concatenate([[0], bands]).astype(np.int64)[feature.codes])
