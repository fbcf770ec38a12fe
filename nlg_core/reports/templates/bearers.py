"""What a sentence says a field is true of, where that may be a writer's slip or a bad cut.

"{ground} has {members} members" gives the subject's figure to another value, and "{club} is the
sponsor of {sponsor}" makes the subject the thing that it has. Each stands only where the corpus
often reads the field that way.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nlg_core.reports.align.texts import Word
from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import inputs
from nlg_core.reports.templates.roles import Roles
from nlg_core.reports.templates.tree import children, is_in, relation, token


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


def find_readings(words: list[Word], roles: Roles, subject: str) -> Iterator[tuple[int, Reading]]:
    """Each such reading, with the word that makes it."""
    for index, word in enumerate(words):
        if not word.slot or word.head < 0 or relation(word) != "nsubj":
            continue
        bearer, fields = word.slot.expression, sorted(roles.serves[word.head])
        if bearer == subject:
            named = (field for field in fields if _is_label(words, word.head, field))
            yield from ((word.head, Reading(field, "")) for field in named)
        elif subject not in fields:
            others = (field for field in fields if bearer not in inputs(field))
            yield from ((index, Reading(field, bearer)) for field in others)


def typed_subjects(words: list[Word]) -> Iterator[tuple[int, str, str]]:
    """Without records: each slot that is a subject, with its predicate and its entity type."""
    for index, word in enumerate(words):
        if word.slot and word.head >= 0 and relation(word) == "nsubj":
            yield index, words[word.head].lemma, re.sub(r"_\d+$", "", word.slot.expression)


def _is_label(words: list[Word], index: int, field: str) -> bool:
    """Whether a word is the last of a field's name, and the noun of "is a" or "is the"."""
    word, last = words[index], re.findall(r"[^\W\d_]+", field.lower())[-1:]
    if not word.tag.startswith("NN") or word.lemma in english.KINDS or not is_in(word, set(last)):
        return False
    verbs = (n for n in children(words, index, "cop") if n < index)
    return any(token(words[n + 1]) in ("a", "the") for n in verbs)
