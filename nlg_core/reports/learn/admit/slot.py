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

from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import inputs, split
from nlg_core.reports.language.formats import slot_writer
from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.usage import Usage, bearer_of, fields_of, lemma_of
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Evidence, Flags
from nlg_core.reports.learn.rules.rules import Population, RuleFinder
from nlg_core.reports.learn.sentences.phrases import EDGE
from nlg_core.reports.learn.sentences.roles import Roles
from nlg_core.reports.learn.sentences.tree import children, is_content, is_in, token
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.reasons import Reason

_FIGURE = "#"
_MOST_TRIALS = 1500  # of one place
_MOST_WORDS = 8  # of a sentence, that narrow a place down


def _is_figure(word: Word) -> bool:
    return word.text.lstrip("-−+")[:1].isdigit() or word.tag == "CD"


def _shape(words: list[Word]) -> list[str]:
    """The tokens with all figures alike, and an edge that serves for both ends."""
    return [*(_FIGURE if _is_figure(word) else token(word) for word in words), EDGE]


def _place(words: list[Word], shape: list[str], index: int) -> tuple[str, ...]:
    """The kind of value, and the tokens back to the last content word or slot."""
    start = index - 1
    while start >= 0 and not (words[start].slot or is_content(words[start])):
        start -= 1
    kind = _FIGURE if shape[index] == _FIGURE else ""
    return kind, shape[start], *shape[start + 1 : index]


def _context(words: list[Word], shape: list[str], index: int) -> list[str]:
    """What else tells one kind of sentence from another, nearest first."""
    order = sorted(range(len(words)), key=lambda n: abs(n - index))[1:]
    others = (
        ("<" if n < index else ">") + shape[n] for n in order if words[n].slot or is_content(words[n])
    )
    return [f"_{shape[index + 1]}", *dict.fromkeys(others)]


class _Trial(NamedTuple):
    unit: int
    words: list[Word]
    index: int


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
            for key in _context(words, _shape(words), index):
                found[key].append(number)
        return found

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
        return tried, won


def _plain(text: str) -> str:
    return text.lower().removeprefix("the ").replace(",", "").lstrip("-−+")


class SlotTest:
    """The places of one corpus."""

    def __init__(self, patterns: Sequence[Pattern], usage: Usage, finder: RuleFinder) -> None:
        self._usage, self._evidence, self._finder = usage, usage.evidence, finder
        self._subject = usage.evidence.profile.subject
        trials: dict[tuple[str, ...], list[_Trial]] = defaultdict(list)
        self._values: dict[str, set[str]] = defaultdict(set)
        for pattern in patterns:
            words, shape = pattern.words, _shape(pattern.words)
            for index, word in enumerate(words):
                if word.slot or shape[index] == _FIGURE:
                    own = trials[_place(words, shape, index)]
                    own += (_Trial(unit, words, index) for unit in pattern.units)
                if word.slot and shape[index] != _FIGURE:
                    texts = (self._evidence.units[n].words[index].text for n in pattern.units[:50])
                    self._values[word.slot.expression].update(map(str.lower, texts))
        self._places = cache(lambda place: _Trials(trials.get(place, []), self._evidence))
        self._try, self._rivals = cache(self._try_slot), cache(self._find_rivals)

    def check(
        self, words: list[Word], conditions: tuple[Condition, ...]
    ) -> Iterator[tuple[int, tuple[Condition, ...] | None]]:
        """Each slot's index, with the further conditions that it needs, or None if it fails."""
        shape = _shape(words)
        for index, word in enumerate(words):
            if not word.slot or word.slot.step("each"):
                continue
            rivals = None if shape[index] == _FIGURE else self._rivals(word.slot.expression)
            if rivals is None or rivals:
                context = tuple(_context(words, shape, index)[:_MOST_WORDS])
                yield index, self._try(word.slot, rivals, _place(words, shape, index), context, conditions)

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
        for condition in conditions:
            tried = tried & self._evidence.holds(condition)[trials.rows]
        for key in context:
            narrower = np.zeros_like(tried)
            narrower[trials.having.get(key, [])] = True
            if np.count_nonzero(narrower := narrower & tried) >= thresholds.FEWEST_TRIALS:
                tried = narrower
        count, wins = np.count_nonzero(tried), np.count_nonzero(tried & won)
        if count - wins < 2 or wins >= thresholds.PREDICTED * count:
            return ()
        computed = bool(split(slot.expression)[0] or slot.conversion)
        if needed := self._where_it_wins(slot, trials.rows[tried], won[tried]):
            return needed
        return () if wins >= (thresholds.ALWAYS if computed else thresholds.RELIABLE) * count else None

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
        if self._subject or self._evidence.profile.by_type:
            for index in (n for n, leads in enumerate(roles.leads) if leads):
                if self._is_misread(words, index, roles):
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
                objects = usage.under[lemma_of(words[index]), fact, fact] - usage.bearers[fact, fact]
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
