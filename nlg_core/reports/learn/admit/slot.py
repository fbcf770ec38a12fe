"""The Slot test: each slot is what writers put in its place.

A place is the words around a value. All that stands there in the history is a trial of the slot,
which it wins if it would have written the same. So "wind around {chance_of_rain} mph" fails,
although some text had the two figures alike.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import as_number, inputs, split
from nlg_core.reports.language.formats import slot_writer
from nlg_core.reports.language.template import Slot
from nlg_core.reports.language.units import quantities_of
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.usage import Usage, bearer_of, fields_of, lemma_of
from nlg_core.reports.learn.bind.places import is_formula, is_like_name
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Evidence, Flags, Rows
from nlg_core.reports.learn.rules.rules import Population, RuleFinder
from nlg_core.reports.learn.sentences.phrases import EDGE
from nlg_core.reports.learn.sentences.places import FIGURE, place_of, shape_of
from nlg_core.reports.learn.sentences.roles import Roles
from nlg_core.reports.learn.sentences.tree import (
    children,
    is_content,
    is_in,
    is_name,
    relation,
    token,
)
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.reasons import Reason

_MOST_TRIALS = 1500  # of one place
_FEWEST_TWINS = 2 * thresholds.FEWEST  # texts, since two fields may agree in a few by chance
_MOST_WORDS = 8  # of a sentence, that narrow a place down


def _opens_a_name(words: list[Word], index: int) -> bool:
    return is_name(words, index) and not (index and is_name(words, index - 1))


def _context(words: list[Word], shape: list[str], index: int) -> list[str]:
    """What else tells one kind of sentence from another, nearest first."""
    end = index
    while not words[index].slot and end + 1 < len(words) and is_name(words, end + 1):
        end += 1
    posts = [n for n, word in enumerate(words) if word.slot or is_content(word)]
    before = [n for n in reversed(posts) if n < index][:_MOST_WORDS]
    others = (n for n in posts if not index <= n <= end)
    near = sorted(others, key=lambda n: max(index - n, n - end))[:_MOST_WORDS]
    keys = [f"{steps}<{shape[n]}" for steps, n in enumerate(before)]
    keys += [f"{len(before)}<{EDGE}"] * (0 < len(before) < _MOST_WORDS)  # the sentence starts there
    # Writers may use a bare code only where it is so, so a name goes by what leads up to it.
    keys += [f"_{shape[end + 1]}"] * (shape[index] == FIGURE or not before)
    ahead = (n for n in near if n < index or shape[index] == FIGURE or not before)
    return keys + list(dict.fromkeys(("<" if n < index else ">") + shape[n] for n in ahead))


class _Trial(NamedTuple):
    unit: int
    words: list[Word]
    at: int


class _Trials:
    """What stands in one place. A set of trials is a mask over them."""

    def __init__(self, trials: list[_Trial], evidence: Evidence) -> None:
        self._trials, self._evidence = trials[:: len(trials) // _MOST_TRIALS + 1], evidence
        self.rows = evidence.unit_rows[[trial.unit for trial in self._trials]]
        self.results = cache(self._results)

    @cached_property
    def having(self) -> dict[str, list[int]]:
        """The trials that have each word of context."""
        found: dict[str, list[int]] = defaultdict(list)
        for number, (_, words, index) in enumerate(self._trials):
            for key in _context(words, shape_of(words), index):
                found[key].append(number)
        return found

    def narrowed(self, tried: Flags, context: tuple[str, ...]) -> Flags:
        """Those of some trials that have as much of a context as leaves enough of them."""
        for key in context:
            narrower = np.zeros_like(tried)
            narrower[self.having.get(key, [])] = True
            if np.count_nonzero(narrower := narrower & tried) >= thresholds.FEWEST_TRIALS:
                tried = narrower
        return tried

    @cached_property
    def written(self) -> NDArray[np.str_]:
        """What each trial has there, in lower case."""
        units = self._evidence.units
        return np.array([units[unit].words[at].text.lower() for unit, _, at in self._trials], str)

    def _results(self, slot: Slot, rivals: frozenset[str] | None) -> tuple[Flags, Flags]:
        """The trials that a slot could take part in, and those that it wins."""
        write, evidence = slot_writer(slot, self._evidence.profile.names), self._evidence
        tried, won = np.zeros((2, len(self._trials)), bool)
        for number, (unit, words, index) in enumerate(self._trials):
            other = words[index].slot
            if other and other.key == slot.key:
                tried[number] = won[number] = True
            elif rivals is None or (other and other.expression in rivals):
                facts = evidence.facts[self.rows[number]]
                if (value := write(facts)) is not None:
                    own = evidence.units[unit].words[index].text
                    tried[number], won[number] = True, _plain(value) == _plain(own)
            elif not other and _could_be(words, index, slot, evidence):
                value = write(evidence.facts[self.rows[number]])
                if value is not None:
                    rest = evidence.units[unit].words[index:]
                    tried[number], won[number] = True, is_like_name(rest, value)
        return tried, won


def _could_be(words: list[Word], index: int, slot: Slot, evidence: Evidence) -> bool:
    """Whether a word is a name or another of the field's values, in place of the slot."""
    field = evidence.profile.fields.get(slot.expression)
    valued = field and token(words[index]) in map(str.lower, field.values)
    named = is_name(words, index) and token(words[index]) not in english.HONORIFICS
    return bool(valued or named) and all(word.slot != slot for word in words)


def _restated(words: list[Word]) -> Iterator[Condition]:
    """In "80 miles (130 km)", the two are one figure, whatever else the second happens to be."""
    if len(words) == 6 and (words[2].text, words[5].text) == ("(", ")"):
        a, b = words[0].slot, words[3].slot
        alike = quantities_of(words[1].text) & quantities_of(words[4].text)
        if a and b and alike and b.conversion and a.expression != b.expression:
            yield Condition(a.expression, "=", b.expression)


def _plain(text: str) -> str:
    return text.lower().removeprefix("the ").replace(",", "").lstrip("-−+")


class SlotTest:
    """The places of one corpus."""

    def __init__(self, patterns: Sequence[Pattern], usage: Usage, finder: RuleFinder) -> None:
        self._usage, self._evidence, self._finder = usage, usage.evidence, finder
        self._subject = usage.evidence.profile.subject
        trials: dict[tuple[str, ...], list[_Trial]] = defaultdict(list)
        self._values: dict[str, set[str]] = defaultdict(set)
        for name, field in usage.evidence.profile.fields.items():
            if field.type == "category" and not {"yes", "no"} >= set(field.values):
                self._values[name].update(map(str.lower, field.values))
        values = {FIGURE}.union(*self._values.values())
        for pattern in patterns:
            words, shape = pattern.words, shape_of(pattern.words)
            for index, word in enumerate(words):
                if word.slot or shape[index] in values or _opens_a_name(words, index):
                    own = trials[place_of(words, shape, index)]
                    own += (_Trial(unit, words, index) for unit in pattern.units)
                if word.slot and shape[index] != FIGURE:
                    texts = (self._evidence.units[n].words[index].text for n in pattern.units[:50])
                    self._values[word.slot.expression].update(map(str.lower, texts))
        self._places = cache(lambda place: _Trials(trials.get(place, []), self._evidence))
        self._equal, self._is_usual = cache(self._find_equal), cache(self._is_usual_figure)
        self._try, self._rivals = cache(self._try_slot), cache(self._find_rivals)

    def check(
        self, words: list[Word], conditions: tuple[Condition, ...]
    ) -> Iterator[tuple[int, tuple[Condition, ...] | None]]:
        """Each slot's index, with the further conditions that it needs, or None if it fails."""
        shape = shape_of(words)
        for index, word in enumerate(words):
            if not word.slot and shape[index] == FIGURE and not word.verdict.declared:
                around = place_of(words, shape, index), tuple(_context(words, shape, index))
                yield index, () if self._is_usual(token(word), *around, conditions) else None
            if not word.slot or word.slot.step("each"):
                continue
            rivals = None if shape[index] == FIGURE else self._rivals(word.slot.expression)
            if not self._is_predicted(word.slot, words, conditions):
                yield index, None
            elif word.slot.expression != self._subject:  # its own sentences may well name others
                context = tuple(_context(words, shape, index))
                yield (
                    index,
                    self._try(
                        word.slot, rivals, place_of(words, shape, index), context, conditions
                    ),
                )

    def _is_predicted(self, slot: Slot, words: list[Word], rule: tuple[Condition, ...]) -> bool:
        """One more than a field names another thing, which writers may only name where it is so."""
        function, arguments = split(slot.expression)
        if function != "sum" or as_number(arguments[-1]) is None:
            return True
        others = frozenset(word.slot.key for word in words if word.slot and word.slot != slot)
        return self._usage.is_predicted(slot.key, frozenset(rule), others)

    def equalities(self, words: list[Word]) -> Iterator[Condition]:
        """A word that was two fields' value wherever it stood in a place may be meant as either."""
        shape = shape_of(words)
        for index, word in enumerate(words):
            if word.slot and word.slot.expression in self._values:
                yield from self._equal(word.slot, place_of(words, shape, index))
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

    def _find_equal(self, slot: Slot, place: tuple[str, ...]) -> list[Condition]:
        name, trials = slot.expression, self._places(place)
        won = trials.results(slot, self._rivals(name))[1]
        facts = [self._evidence.facts[row] for row in trials.rows[won].tolist()]
        return [
            Condition(min(name, rival), "=", max(name, rival))
            for rival in self._rivals(name)
            if facts and all(name in own and own[name] == own.get(rival) for own in facts)
        ]

    def _find_rivals(self, name: str) -> frozenset[str]:
        """A word shows which field it is of, unless another field takes the same values."""
        own = self._values[name]
        if name == self._subject:
            return frozenset()
        return frozenset(
            other
            for other, values in self._values.items()
            if other not in (name, self._subject)
            if len(own & values) >= thresholds.SLIP * min(len(own), len(values)) > 0
        )

    def _try_slot(
        self,
        slot: Slot,
        rivals: frozenset[str] | None,
        place: tuple[str, ...],
        context: tuple[str, ...],
        conditions: tuple[Condition, ...],
    ) -> tuple[Condition, ...] | None:
        trials = self._places(place)
        tried, won = trials.results(slot, rivals)
        meeting = tried & self._evidence.meet(conditions)[trials.rows]
        # Among a few records, any formula can be right.
        if np.count_nonzero(meeting) >= thresholds.FEWEST_TRIALS or not is_formula(slot):
            tried = meeting
        tried = trials.narrowed(tried, context)
        count, wins = np.count_nonzero(tried), np.count_nonzero(tried & won)
        if count - wins < 2 or wins >= thresholds.PREDICTED * count:
            return ()
        if needed := self._where_it_wins(slot, trials.rows[tried], won[tried]):
            return needed
        # Writers may stray from a field, but a formula that often misses is the wrong formula.
        least = thresholds.ALWAYS if slot.conversion else thresholds.RELIABLE
        return () if wins >= least * count and not split(slot.expression)[0] else None

    def _is_usual_figure(
        self,
        text: str,
        place: tuple[str, ...],
        context: tuple[str, ...],
        conditions: tuple[Condition, ...],
    ) -> bool:
        """A figure in the wording is tried too, since its rule may be that of another place."""
        trials = self._places(place)
        tried = trials.narrowed(self._evidence.meet(conditions)[trials.rows], context)
        count, wins = np.count_nonzero(tried), np.count_nonzero(tried & (trials.written == text))
        return bool(count - wins < 2 or wins >= thresholds.ALWAYS * count)

    def _where_it_wins(self, slot: Slot, rows: np.ndarray, won: Flags) -> tuple[Condition, ...]:
        """A test that tells the wins from the losses: the high by day, and the low by night."""
        evidence, wins = self._evidence, np.unique(rows[won])
        if len(wins) < thresholds.FEWEST_TRIALS:
            return ()
        population = Population(evidence.flags(rows), self._finder)
        costs = self._finder.costs(frozenset(inputs(slot.expression)))
        split = self._finder.best_split(wins, population, costs, needed=True)
        if not split or won[split.passing[rows]].mean() < thresholds.PREDICTED:
            return ()
        return split.feature.conditions(split.admitted, wins)

    def misread(self, words: list[Word], roles: Roles) -> Iterator[tuple[int, Reason]]:
        """The verbs that give a fact to the wrong bearer: "{ground} has {members} members"."""
        usage = self._usage
        for index, word in enumerate(words):
            # Where writers often have "the driver and a guard", the fact may be of either.
            alone = relation(word) == "nsubj" and not children(words, index, "conj")
            for fact in roles.serves[index] if alone and is_content(word) else ():
                shared = usage.one_of_several[lemma_of(word), fact]
                if shared >= max(2, thresholds.SELDOM * len(usage.stating[fact])):
                    yield index, Reason.BEARER
        if self._subject or self._evidence.profile.by_type:
            for index in (n for n, leads in enumerate(roles.leads) if leads):
                # A verb with a rule of its own has shown who does it: "{visitors} beat {hosts}".
                if not words[index].verdict.says and self._is_misread(words, index, roles):
                    yield index, Reason.BEARER

    def _is_misread(self, words: list[Word], index: int, roles: Roles) -> bool:
        usage, bearer, subject = self._usage, bearer_of(words, index), f"{{{self._subject}}}"
        for fact in roles.serves[index] - {bearer} if bearer else ():
            total = len(usage.stating[fact])
            if bearer != subject:
                own = fields_of(bearer) & fields_of(fact) or subject in map(token, words[index:])
                if usage.bearers[bearer, fact] < thresholds.SELDOM * total and not own:
                    return True
            elif _is_named_as(words, index, fact):  # "{club} is the sponsor of {sponsor}"
                objects = (
                    usage.under[lemma_of(words[index]), fact, fact] - usage.bearers[fact, fact]
                )
                if objects < total / 2:
                    return True
        return False


def _is_named_as(words: list[Word], index: int, fact: str) -> bool:
    """Whether a word is the last of a field's name, and the noun of "is a" or "is the"."""
    word, last = words[index], re.findall(r"[^\W\d_]+", fact.lower())[-1:]
    if not word.tag.startswith("NN") or word.lemma in english.KINDS or not is_in(word, set(last)):
        return False
    copulas = (n for n in children(words, index, "cop") if n < index)
    return any(token(words[n + 1]) in ("a", "the") for n in copulas)
