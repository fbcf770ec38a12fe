"""Hold back a small slip of form, where writers have a clear habit to the contrary.

A few writers can make the same slip, and a cut can make it in many texts at once.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from nlg_core.reports.language import english
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.tree import relation, token
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.reasons import Reason

Place = tuple[str, ...]
Found = Iterator[tuple[Place, bool]]  # each place, and whether it has what the habit asks for

_YEAR = re.compile(r"\b[12]\d{3}\b")
_RELATIVES = ("that", "which", "who")


def _articles(words: list[Word]) -> Found:
    """ "Served as {job} in", among many "as a {job} in"."""
    tokens = ["", "", *map(token, words), ""]
    for place in (n for n, word in enumerate(words, 2) if word.slot):
        counted = tokens[place - 1] == "a"
        yield (tokens[place - 1 - counted], *tokens[place : place + 2]), counted


def _years(words: list[Word]) -> Found:
    """ "Died on 3 May" is read as of this year."""
    dates = [(w.slot.expression, w.slot.step("date") or "") for w in words if w.slot]
    for name in (name for name, form in dates if "M" in form):
        given = any("yy" in form for _, form in dates) or any(_YEAR.search(w.text) for w in words)
        yield (name,), given


def _verbs(words: list[Word]) -> Found:
    """ "The parts that is", among many "parts that are". A counted noun follows its figure."""
    plain = [word for word in words if token(word) not in _RELATIVES]
    for index, (noun, verb) in enumerate(pairwise(plain)):
        counted = index and plain[index - 1].tag == "CD"
        if noun.tag in ("NN", "NNS") and relation(noun) == "nsubj" and not (noun.slot or counted):
            forms = next((own for own in english.VERB_NUMBERS if token(verb) in own), ())
            yield from (((token(noun), form), form == token(verb)) for form in forms)


def _commas(words: list[Word]) -> Found:
    """ "Emma written by Austen is", where writers mostly set such a clause off from a name."""
    for index, name in enumerate(words[:-2]):
        if name.slot and relation(name) == "nsubj":
            parted = words[index + 1].text == ","
            after = words[index + 1 + parted]
            if token(after) in _RELATIVES or (after.tag == "VBN" and after.head == index):
                yield (name.slot.expression,), parted


class _Habit(NamedTuple):
    find: Callable[[list[Word]], Found]
    share: float  # of the uses that keep to it, under which those that don't are slips
    reason: Reason


_HABITS = (
    _Habit(_articles, thresholds.RIVAL, Reason.UNFAMILIAR),
    _Habit(_years, thresholds.SELDOM, Reason.UNFAMILIAR),
    _Habit(_verbs, thresholds.RIVAL, Reason.AGREEMENT),
    _Habit(_commas, 1.0, Reason.MARKS),
)


class Habits:
    """How often the writers of one corpus kept to each habit in each place, and how often not."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self._uses = {habit: Counter[tuple[Place, bool]]() for habit in _HABITS}
        for pattern in patterns:
            for habit, uses in self._uses.items():
                uses.update(dict.fromkeys(habit.find(pattern.words), len(pattern.units)))

    def slips(self, words: list[Word]) -> Iterator[Reason]:
        """A reason for each habit that some words break."""
        for habit, uses in self._uses.items():
            broken = (place for place, kept in habit.find(words) if not kept)
            if any(uses[place, False] < habit.share * uses[place, True] for place in broken):
                yield habit.reason
