"""What a sentence says a field is true of, where that may be a writer's slip or a bad cut.

"{ground} has {members} members" gives the subject's figure to another value, and "{club} is the
sponsor of {sponsor}" makes the subject the thing that it has. Each stands only where the corpus
often reads the field that way.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from nlg_core.reports.align.texts import Word
from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import inputs
from nlg_core.reports.templates.evidence import Evidence
from nlg_core.reports.templates.roles import Roles
from nlg_core.reports.templates.tree import children, is_in, relation, token

_RARE_TYPE = 0.25  # of a predicate's subjects


class Reading(NamedTuple):
    """A field and what bears it: another field, or "" where the subject is its label."""

    field: str
    bearer: str

    @property
    def least_share(self) -> float:
        """The share of the field's statements that must read it so."""
        return 0.1 if self.bearer else 0.5

    @property
    def fault(self) -> str:
        """What is wrong with the word, below that share."""
        if self.bearer:
            return f"is seldom what {self.field} is said of"
        return "is what the subject has, but is said to be what it is"


class Bearers:
    """Counts the readings of a corpus, and finds those that it seldom has."""

    def __init__(self, evidence: Evidence, statements: Callable[[str], int]) -> None:
        self._profile, self._twins, self._statements = evidence.profile, evidence.twins, statements
        self._readings: Counter[Reading] = Counter()
        self._types: dict[str, Counter[str]] = defaultdict(Counter)  # of a predicate's subjects

    def count(self, words: list[Word], roles: Roles, flat: bool, weight: int) -> None:
        """Add a pattern that `weight` units share."""
        for _, reading in self._find_readings(words, roles, flat):
            self._readings[reading] += weight
        for _, predicate, kind in self._find_types(words):
            self._types[predicate][kind] += weight

    def faults(self, words: list[Word], roles: Roles, flat: bool) -> dict[int, str]:
        """Why each word that makes a rare reading is unsupported."""
        return {
            index: reading.fault
            for index, reading in self._find_readings(words, roles, flat)
            if self._readings[reading] < reading.least_share * self._statements(reading.field)
        } | {
            index: "is a type that seldom has this predicate"
            for index, predicate, kind in self._find_types(words)
            if self._types[predicate][kind] < _RARE_TYPE * self._types[predicate].total()
        }

    def _find_readings(
        self, words: list[Word], roles: Roles, flat: bool
    ) -> Iterator[tuple[int, Reading]]:
        subject = self._profile.subject
        if flat or not subject or self._profile.by_type:
            return
        for index, head, bearer in _subject_slots(words):
            fields = sorted(roles.serves[head])
            if bearer == subject:
                yield from ((head, Reading(f, "")) for f in fields if _is_label(words, head, f))
            # Either of two sides may be given the figures of both, as in "{away} won 3-1".
            elif subject not in fields and bearer not in self._twins:
                yield from ((index, Reading(f, bearer)) for f in fields if bearer not in inputs(f))

    def _find_types(self, words: list[Word]) -> Iterator[tuple[int, str, str]]:
        """Without records, a tagger takes some people for firms: "{org} was born"."""
        if self._profile.by_type:
            for index, head, name in _subject_slots(words):
                yield index, words[head].lemma, re.sub(r"_\d+$", "", name)


def _subject_slots(words: list[Word]) -> Iterator[tuple[int, int, str]]:
    """Each slot that is a subject, with its predicate's place and its expression."""
    for index, word in enumerate(words):
        if word.slot and word.head >= 0 and relation(word) == "nsubj":
            yield index, word.head, word.slot.expression


def _is_label(words: list[Word], index: int, field: str) -> bool:
    """Whether a word is the last of a field's name, and the noun of "is a" or "is the"."""
    word, last = words[index], re.findall(r"[^\W\d_]+", field.lower())[-1:]
    if not word.tag.startswith("NN") or word.lemma in english.KINDS or not is_in(word, set(last)):
        return False
    verbs = (n for n in children(words, index, "cop") if n < index)
    return any(token(words[n + 1]) in ("a", "the") for n in verbs)
