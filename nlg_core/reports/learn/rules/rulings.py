"""Learn the rule of each phrase, shortest first, so that a long one adds only what is its own."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from nlg_core.reports.language.conditions import Condition, any_of
from nlg_core.reports.language.template import slots_of
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.rules.evidence import Evidence, Flags, Rows
from nlg_core.reports.learn.rules.features import Feature
from nlg_core.reports.learn.rules.rules import Costs, Population, RuleFinder
from nlg_core.reports.learn.rules.splits import Split
from nlg_core.reports.learn.sentences.index import Index, reads
from nlg_core.reports.learn.sentences.phrases import GAP, Phrase, is_slot, is_whole, parts_of

_FEWEST_FOR_OR = 12  # records
_LEAST_EXCLUDED = 0.15  # any word is missing from some fringe of the records
_BEYOND_DOUBT = 5 * thresholds.FAR_COST


@dataclass(frozen=True, eq=False)
class Ruling:
    """What the record has to do with a phrase."""

    phrase: Phrase
    rows: Rows  # that have it
    chances: Rows  # that could have had it, and meet its conditions
    given: frozenset[Condition] = frozenset()  # the conditions of its parts
    own: tuple[Condition, ...] = ()
    features: tuple[Feature, ...] = ()  # that its own conditions test, the most telling first
    near: frozenset[str] = frozenset()  # the facts that its sentences mostly give
    predicted: bool = False  # nearly all its chances have it
    either: bool = False  # its rule is an `or`

    @property
    def conditions(self) -> frozenset[Condition]:
        """Its own, with those of its parts."""
        return self.given.union(self.own)


class Rulings:
    """The phrases of a corpus that have a rule, or are in every text."""

    def __init__(self, index: Index, evidence: Evidence, finder: RuleFinder) -> None:
        self._index, self._evidence, self._finder = index, evidence, finder
        self._stating = {
            k: evidence.flags(evidence.rows(index.units(index.phrases[k,])))
            for k in index.slot_keys
        }
        self._sizes = {slot: int(flags.sum()) for slot, flags in self._stating.items()}
        self._population = lru_cache(maxsize=100)(self._find_population)
        self._beside = cache(self._costs_beside)
        self.found: dict[Phrase, Ruling] = {}
        narrow = np.min_scalar_type(len(evidence.facts))  # thousands of rulings list most rows
        for phrase in sorted(index.phrases, key=lambda p: len(p) - (GAP in p)):
            units = index.units(index.phrases[phrase])
            if len(units) > thresholds.FEWEST and (ruling := self._rule(phrase, units)):
                self.found[phrase] = replace(ruling, chances=ruling.chances.astype(narrow))
        del self._population, self._beside  # they are large, and a cycle would keep them

    def _rule(self, phrase: Phrase, units: list[int]) -> Ruling | None:
        evidence, rows = self._evidence, self._evidence.rows(units)
        slots = tuple(filter(is_slot, phrase))
        if evidence.support(rows) <= thresholds.FEWEST:
            return None
        if slots == phrase:
            return self._of_slot(phrase[0], rows)
        parts = [r for part in parts_of(phrase) if (r := self.found.get(part)) and not r.either]
        given = frozenset(condition for part in parts for condition in part.conditions)
        company = self._index.company(self._index.phrases[phrase])
        near = frozenset(n for slot, share in company.items() if share >= 0.5 for n in reads(slot))
        shares = np.bincount(evidence.kinds[rows], minlength=3) / len(rows)
        # An item's wording counts with the whole record only where its text wasn't parted.
        kinds = (shares[0] >= 1 - thresholds.MOSTLY, *(shares[1:] >= 0.1))
        usual = [slot for slot, share in company.items() if share >= 0.9]
        # It could only have stood where its slots do, and the rarest slot that it goes with.
        stated = tuple(dict.fromkeys([*slots, *sorted(usual, key=self._sizes.__getitem__)[:1]]))
        population = self._population(kinds, stated, given)
        ruling = self._with(Ruling(phrase, rows, rows, given, near=near), [], population)
        settled = any(len(part.rows) == len(rows) and part.own for part in parts)
        if not (settled and not slots) and not (ruling.predicted and len(phrase) > 1):
            ruling = self._test(ruling, population, self._finder.costs(near) + self._beside(slots))
        if ruling.conditions:
            return ruling
        # Without a rule it can only be boilerplate: a run of words that each text has once.
        once = len(phrase) == 3 and not slots and len(units) <= 1.1 * len(rows)
        ruling = self._with(ruling, [], self._population(kinds, (), given))
        return ruling if once and ruling.predicted else None

    def _costs_beside(self, slots: tuple[str, ...]) -> Costs:
        """Beside a slot, a word may go by that slot's value, or by how two figures compare."""
        own = {name for slot in slots for name in reads(slot)}
        tested = (
            not slots
            or f.kind == "sign"
            or (len(slots) == 1 and f.reads & own and f.kind != "presence")
            for f in self._finder.features
        )
        return np.array([0 if test else np.inf for test in tested])

    def _test(self, ruling: Ruling, population: Population, costs: Costs) -> Ruling:
        """With the fewest tests that predict it, or an `or` that does, or else those it needs."""
        uses, phrase = ruling.rows[population.flags[ruling.rows]], ruling.phrase
        splits = self._finder.needs(uses, population, costs)
        for count in range(1, len(splits) + 1):
            tested = self._with(ruling, splits[:count], population)
            # Where its parts have rules, a habit that has exceptions is no part of its sense.
            if tested.predicted and (not ruling.given or self._is_exact(tested.own, uses)):
                # The few records that the rule gets wrong may be just those of which it is false.
                rest = [s for s in splits[count:] if s.passing[uses].mean() >= thresholds.EXACT]
                tested = self._with(ruling, splits[:count] + rest, population)
                plain = self._with(ruling, _meant(splits[:count] + rest, uses), population)
                return replace(tested, own=plain.own, features=plain.features)
        rate = len(uses) / max(1, len(population.rows))
        exact = bool(splits) and splits[0].passing[uses].mean() >= thresholds.EXACT
        if len(phrase) == 1 and not exact and 0.1 <= rate < thresholds.ALWAYS:
            either = self._either(ruling, uses, population, costs)
            if either.either:
                return either
        if len(phrase) == 1 and splits and all(split.feature.is_ordered for split in splits):
            splits = self._class_behind(uses, population, costs) + splits
        telling = [s for place, s in enumerate(splits) if _is_telling(s, place, rate, ruling)]
        return self._with(ruling, telling if GAP in phrase or is_whole(phrase) else [], population)

    def _class_behind(self, uses: Rows, population: Population, costs: Costs) -> list[Split]:
        """A class that always has a word and most of its uses, for which figures only stand in."""
        classes = np.array([feature.kind == "value" for feature in self._finder.features])
        only = np.where(classes, costs, np.inf)
        split = self._finder.best_split(uses, population, only, needed=False)
        hits = split.passing[uses].sum() if split else 0
        chances = split.passing[population.rows].sum() if split else 0
        always = hits >= max(thresholds.PREDICTED * chances, thresholds.MOSTLY * len(uses))
        return [split] if split and always else []

    def _is_exact(self, conditions: tuple[Condition, ...], uses: Rows) -> bool:
        return bool(self._evidence.meet(conditions)[uses].mean() >= thresholds.EXACT)

    def _either(self, ruling: Ruling, uses: Rows, population: Population, costs: Costs) -> Ruling:
        enough = self._evidence.support(uses) >= _FEWEST_FOR_OR
        options = self._finder.either(uses, population, costs) if enough else []
        if not 1 < len(options) <= thresholds.MOST_TESTS:
            return ruling
        own = any_of(option.conditions for option in options)
        features = tuple(dict.fromkeys(feature for option in options for feature in option.tests))
        tested = self._judged(replace(ruling, own=own, features=features, either=True), population)
        covered = sum(option.uses for option in options) >= thresholds.PREDICTED * len(uses)
        return tested if tested.predicted and covered else ruling

    def _with(self, ruling: Ruling, splits: list[Split], population: Population) -> Ruling:
        uses = ruling.rows[population.flags[ruling.rows]]
        own = dict.fromkeys(c for s in splits for c in s.feature.conditions(s.admitted, uses))
        features = tuple(split.feature for split in splits)
        return self._judged(replace(ruling, own=tuple(own), features=features), population)

    def _judged(
        self, ruling: Ruling, among: Population, rate: float = thresholds.PREDICTED
    ) -> Ruling:
        evidence, chances = self._evidence, among.rows
        chances = chances[evidence.meet(ruling.own)[chances]] if ruling.own else chances
        predicted = len(ruling.rows) >= rate * len(chances) > 0
        if predicted:
            hits = chances[evidence.flags(ruling.rows)[chances]]
            predicted = len(hits) >= max(
                rate * len(chances), thresholds.PRECISION * len(ruling.rows)
            )
            tested = {condition.inputs for condition in ruling.conditions}
            # Each test can be fitted to a few entities, so each needs a few more.
            fewest, everyone = thresholds.FEWEST * max(1, len(tested)), len(evidence.facts)
            tied = evidence.is_tied(hits, np.arange(everyone), bunched=0, fewest=fewest)
            predicted = predicted and not tied
        return replace(ruling, chances=chances, predicted=predicted)

    def _of_slot(self, key: str, rows: Rows) -> Ruling | None:
        """A figure that is only given in some cases may be false of others: "won by {margin}".

        A time is true in any zone, so there the rule only picks one, and the usual needs none.
        """
        name, evidence = slots_of(key)[0].expression, self._evidence
        zones = [other for other in self._sizes if other.startswith(f"{{{name}|zone")]
        if name == evidence.profile.subject or key == max(
            zones, key=self._sizes.__getitem__, default=""
        ):
            return None
        flags = np.isin(evidence.kinds, evidence.kinds[rows]) & evidence.holds(
            Condition(name, "is not empty")
        )
        population, costs = (
            Population(flags, self._finder),
            self._finder.costs(frozenset(reads(key))),
        )
        splits = self._finder.needs(rows[flags[rows]], population, costs)
        splits = [
            s
            for s in splits
            if s.excluded >= (thresholds.RIVAL if s.feature.kind == "value" else _LEAST_EXCLUDED)
            and not s.feature.only_asks_for_a_value(s.admitted)
        ]
        ruling = self._with(Ruling((key,), rows, rows), splits, population)
        usual = key in zones or self._judged(ruling, population, thresholds.CUE).predicted
        return replace(ruling, predicted=False) if splits and usual else None

    def _find_population(
        self, kinds: tuple[bool, ...], stated: tuple[str, ...], given: frozenset[Condition]
    ) -> Population:
        flags: Flags = np.array(kinds)[self._evidence.kinds] & self._evidence.meet(given)
        for slot in stated:
            flags &= self._stating[slot]
        return Population(flags, self._finder)


def _meant(splits: list[Split], uses: Rows) -> list[Split]:
    """Drop a category test that many uses fail, if the rule has another that nearly all pass.

    The most telling test stays, since the wording is false wherever that one fails.
    """
    loose = [
        s
        for s in splits[1:]
        if s.feature.kind == "value" and s.passing[uses].mean() < thresholds.PREDICTED
    ]
    rest = [split for split in splits if all(split is not other for other in loose)]
    sure = any(
        s.feature.kind == "value" and s.passing[uses].mean() >= thresholds.EXACT for s in rest
    )
    return rest if sure else splits


def _is_telling(split: Split, place: int, rate: float, ruling: Ruling) -> bool:
    """Whether a test that doesn't predict wording still bounds what it can mean."""
    feature = split.feature
    if feature.only_asks_for_a_value(split.admitted):
        # That a field is there goes with all of its wording. That it isn't may be "or less".
        lacks = split.admitted[0 if feature.kind == "value" else 1]
        return bool(lacks) and not place and rate >= thresholds.SLIP * (1 - split.excluded)
    if feature.kind == "size" and not (split.admitted[1:3].any() or split.admitted[-1]):
        return False  # a change is small or large; a band between fits any word by chance
    if feature.kind == "sign" and feature.reads & ruling.near and not feature.loose:
        return True
    common = feature.kind == "value" and rate >= thresholds.SLIP and not place
    # What all but every text has may still be false of the few that lack it.
    exception = rate >= thresholds.ALWAYS and not place and split.evidence > _BEYOND_DOUBT
    return common or exception or split.excluded >= _LEAST_EXCLUDED * (2 if place else 1)
