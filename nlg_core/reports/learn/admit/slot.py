"""The Slot test: each slot is what writers put in its place.

A place is the words around a value. All that stands there in the history is a trial of the slot,
which it wins if it would have written the same. So "wind around {chance_of_rain} mph" fails,
although some text had the two figures alike.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import as_number, split
from nlg_core.reports.language.formats import number_format
from nlg_core.reports.language.template import Slot
from nlg_core.reports.language.units import quantities_of
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.contests import Contests, Needed
from nlg_core.reports.learn.admit.trials import Trial, Trials, context_of, has_a_remainder
from nlg_core.reports.learn.admit.usage import Usage
from nlg_core.reports.learn.bind.places import is_formula
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Flags, Rows, distinct
from nlg_core.reports.learn.rules.rules import RuleFinder
from nlg_core.reports.learn.sentences.places import FIGURE, place_of, shape_of
from nlg_core.reports.learn.sentences.tree import (
    is_name,
    token,
)
from nlg_core.reports.learn.sentences.units import Pattern

_FEWEST_TWINS = 2 * thresholds.FEWEST  # texts or values, as two fields may agree in a few by chance


class _Spot(NamedTuple):
    """Where a value stands in a proposal."""

    place: tuple[str, ...]
    context: tuple[str, ...]
    whole: bool  # it is read as all of an amount

    @classmethod
    def of(cls, words: list[Word], shape: list[str], index: int) -> "_Spot":
        whole = shape[index] == FIGURE and not has_a_remainder(words, index)
        return cls(place_of(words, shape, index), tuple(context_of(words, shape, index)), whole)


def _opens_a_name(words: list[Word], index: int) -> bool:
    return is_name(words, index) and not (index and is_name(words, index - 1))


def _tested_for_a_name(words: list[Word], index: int) -> tuple[str, ...]:
    """The categories that a name in the wording goes by."""
    verdict = words[index].verdict
    ruled = verdict.conditions and not verdict.declared and _opens_a_name(words, index)
    return (
        tuple(sorted({c.left for c in verdict.conditions if c.operator == "in"})) if ruled else ()
    )


def _often_misses(rows: Rows, tried: Flags, won: Flags) -> bool:
    """Two texts in seven may have slips, but twenty in a hundred have another fact in the place.

    A text that has the place twice need only have the value in one.
    """
    texts, right = (len(distinct(rows[own])) for own in (tried, tried & won))
    surprise = thresholds.surprise(texts, 1 - right / texts, 1 - thresholds.PREDICTED)
    return right < thresholds.RIGHT * texts and surprise > thresholds.NEAR_COST


def _restated(words: list[Word]) -> Iterator[Condition]:
    """In "80 miles (130 km)", the two are one figure, whatever else the second happens to be."""
    if len(words) == 6 and (words[2].text, words[5].text) == ("(", ")"):
        a, b = words[0].slot, words[3].slot
        alike = quantities_of(words[1].text) & quantities_of(words[4].text)
        if a and b and alike and b.conversion and a.expression != b.expression:
            yield Condition(a.expression, "=", b.expression)


class SlotTest:
    """The places of one corpus."""

    def __init__(self, patterns: Sequence[Pattern], usage: Usage, finder: RuleFinder) -> None:
        self._usage, self._evidence = usage, usage.evidence
        self._contests = Contests(usage.evidence, finder)
        self._subject = usage.evidence.profile.subject
        trials: dict[tuple[str, ...], list[Trial]] = defaultdict(list)
        self._values: dict[str, set[str]] = defaultdict(set)
        for name, field in usage.evidence.profile.fields.items():
            if field.type == "category" and not {"yes", "no"} >= set(field.values):
                self._values[name].update(map(str.lower, field.values))
        values, as_figures = {FIGURE}.union(*self._values.values()), Counter[str]()
        text_fields = {n for n, f in usage.evidence.profile.fields.items() if f.type == "text"}
        for pattern in patterns:
            words, shape = pattern.words, shape_of(pattern.words)
            for index, word in enumerate(words):
                if word.slot or shape[index] in values or _opens_a_name(words, index):
                    own = trials[place_of(words, shape, index)]
                    own += (Trial(unit, words, index) for unit in pattern.units)
                if word.slot and word.slot.expression in text_fields:
                    sign = 1 if shape[index] == FIGURE else -1
                    as_figures[word.slot.expression] += sign * len(pattern.units)
                if word.slot and shape[index] != FIGURE:
                    texts = (self._evidence.units[n].words[index].text for n in pattern.units[:50])
                    self._values[word.slot.expression].update(map(str.lower, texts))
        self._mostly_names = {name for name, figures in as_figures.items() if figures < 0}
        self._places = cache(lambda place: Trials(trials.get(place, []), self._evidence))
        self._equal, self._is_usual = cache(self._find_equal), cache(self._is_usual_figure)
        self._try, self._rivals = cache(self._try_slot), cache(self._find_rivals)
        self._is_a_lookup = cache(lambda place, tested: self._places(place).is_a_lookup(tested))

    def check(
        self, words: list[Word], conditions: tuple[Condition, ...]
    ) -> Iterator[tuple[int, Needed]]:
        """Each slot's index, with the further conditions that it needs, or None if it fails."""
        shape = shape_of(words)
        for index, word in enumerate(words):
            if not word.slot and shape[index] == FIGURE and not word.verdict.declared:
                usual = self._is_usual(token(word), _Spot.of(words, shape, index), conditions)
                yield index, () if usual else None
            elif tested := _tested_for_a_name(words, index):
                fixed = self._is_a_lookup(place_of(words, shape, index), tested)
                yield index, () if fixed else None
            if not word.slot or word.slot.step("each"):
                continue
            # Any other date in its place counts against a formula: "the day before" on a Monday.
            worked_out = shape[index] == FIGURE or (
                word.slot.step("date") and is_formula(word.slot)
            )
            rivals = None if worked_out else self._rivals(word.slot.expression)
            if not self._is_predicted(word.slot, words, conditions):
                yield index, None
            elif word.slot.expression != self._subject or rivals:  # else it may well name others
                yield index, self._try(word.slot, rivals, _Spot.of(words, shape, index), conditions)
            if shape[index] == FIGURE and word.slot.expression in self._mostly_names:
                # The odd figure in a column of names is no likelier to be right than they are.
                name, spot = word.slot.expression, _Spot.of(words, shape, index)
                spot = spot._replace(place=("", *spot.place[1:]))
                yield index, self._try(Slot(name), self._rivals(name), spot, conditions)

    def _is_predicted(self, slot: Slot, words: list[Word], rule: tuple[Condition, ...]) -> bool:
        """One more than a field names another thing, which writers may only name where it is so."""
        function, arguments = split(slot.expression)
        if function != "sum" or as_number(arguments[-1]) is None:
            return True
        others = frozenset(word.slot.key for word in words if word.slot and word.slot != slot)
        return self._usage.is_predicted(slot.key, frozenset(rule), others)

    def equalities(self, words: list[Word]) -> Iterator[Condition]:
        """What was two fields' value wherever it stood in a place may be meant as either.

        "Made on {start}" is only written where the last day is the first.
        """
        shape = shape_of(words)
        for index, word in enumerate(words):
            if word.slot:
                yield from self._equal(word.slot, place_of(words, shape, index), shape[index + 1])
            yield from _restated(words[index : index + 6])

    def twins(self, words: list[Word], rows: Rows) -> Iterator[Condition]:
        """So may a name that was another field's in each text that gave this very sentence."""
        evidence, printed = self._evidence, {word.slot.expression for word in words if word.slot}
        for name in printed & self._values.keys():
            for rival in self._rivals(name) - printed:
                same = Condition(min(name, rival), "=", max(name, rival))
                equal = evidence.holds(same)
                usual = equal[evidence.present.get(rival, rows)].mean() >= thresholds.SLIP
                if usual and equal[rows].mean() >= thresholds.EXACT and len(rows) >= _FEWEST_TWINS:
                    yield same

    def _find_equal(self, slot: Slot, place: tuple[str, ...], after: str) -> list[Condition]:
        name, trials, fields = slot.expression, self._places(place), self._evidence.profile.fields
        amount = name in fields and fields[name].type in ("number", "date")
        if not amount and name not in self._values:
            return []
        rivals = frozenset() if amount else self._rivals(name)
        won = trials.results(slot, rivals)[1] & (trials.following == after if amount else True)
        facts = [self._evidence.facts[row] for row in trials.rows[won].tolist()]
        if amount and len({str(own.get(name)) for own in facts}) >= _FEWEST_TWINS:
            rivals = frozenset(n for n in fields if fields[n].type == fields[name].type) - {name}
        return [
            Condition(min(name, rival), "=", max(name, rival))
            for rival in sorted(rivals)
            if facts and all(name in own and own[name] == own.get(rival) for own in facts)
        ]

    def _find_rivals(self, name: str) -> frozenset[str]:
        """A word shows which field it is of, unless another field takes the same values."""
        return frozenset(other for other in list(self._values) if self._are_rivals(name, other))

    def _are_rivals(self, name: str, other: str) -> bool:
        """Much else may be named like some subject, so only its peers count: the away side."""
        a, b = self._values[name], self._values[other]
        if self._subject in (name, other):
            return name != other and len(a & b) >= thresholds.MOSTLY * max(len(a), len(b)) > 0
        return name != other and len(a & b) >= thresholds.SLIP * min(len(a), len(b)) > 0

    def _try_slot(
        self,
        slot: Slot,
        rivals: frozenset[str] | None,
        spot: _Spot,
        conditions: tuple[Condition, ...],
    ) -> Needed:
        trials, context, contests = self._places(spot.place), spot.context, self._contests
        tried, won = trials.results(slot, rivals)
        constant = trials.constant(slot, trials.narrowed(tried, context), won)
        won = won & ~trials.partial if spot.whole else won
        if constant is not None and (number_format(slot) or not slot.steps):
            changed = slot.conversion or slot.step("times") or slot.step("abs") is not None
            return None if changed else (Condition(slot.expression, "=", f"{constant:.12g}"),)
        meeting = tried & self._evidence.meet(conditions)[trials.rows]
        needed = contests.with_rivals(slot, rivals, trials, context, meeting) if rivals else ()
        if needed == () and slot.conversion:
            needed = contests.with_factors(slot, trials, context, meeting)
        if needed != ():
            return needed
        # Among a few records, any formula can be right.
        if np.count_nonzero(meeting) >= thresholds.FEWEST_TRIALS or not is_formula(slot):
            tried = meeting
        tried = trials.narrowed(tried, context)
        if rivals is None and not trials.is_followed(slot):
            won = won & ~trials.strayed(slot)
        count, wins = np.count_nonzero(tried), np.count_nonzero(tried & won)
        if split(slot.expression)[0]:
            # What was taken for writers' slips may be the records of which a formula is false.
            exact = won & ~trials.strayed(slot)
            missed = np.count_nonzero(tried & ~exact) >= thresholds.FEWEST_TRIALS
            if missed and (
                needed := contests.where_it_wins(slot, trials.rows[tried], exact[tried])
            ):
                return needed
        if count - wins < 2 or wins >= thresholds.PREDICTED * count:
            return ()
        if needed := contests.where_it_wins(slot, trials.rows[tried], won[tried]):
            return needed
        # Writers may stray from a field, but a formula that often misses is the wrong formula.
        least = thresholds.ALWAYS if slot.conversion else thresholds.RELIABLE
        sound = wins >= least * count and not _often_misses(trials.rows, tried, won)
        return () if sound and not split(slot.expression)[0] else None

    def _is_usual_figure(self, text: str, spot: _Spot, conditions: tuple[Condition, ...]) -> bool:
        """A figure in the wording is tried too, since its rule may be that of another place."""
        trials = self._places(spot.place)
        tried = trials.narrowed(self._evidence.meet(conditions)[trials.rows], spot.context)
        won = (trials.written == text) & ~(trials.partial & spot.whole)
        count, wins = np.count_nonzero(tried), np.count_nonzero(tried & won)
        return bool(count - wins < 2 or wins >= thresholds.ALWAYS * count)
