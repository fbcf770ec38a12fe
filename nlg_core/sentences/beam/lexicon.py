"""What the corpus attests about each lexeme."""

import re
from collections import Counter
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from nlg_core.corpus import dictionary
from nlg_core.sentences import english
from nlg_core.sentences.arrays import Array, rows_of
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam.evidence import ANIMATE, INANIMATE
from nlg_core.sentences.spelling import PERSON

CLASSES = "NVJR"

# The words that stand for any person. They share their links.
_ANYONE = tuple(f"{word}/N" for word in ("he", "she", PERSON, "i", "we", "you"))
_PERSONAL = {*_ANYONE, "they/N", "person/N", "people/N"}
_PERSONAL |= {f"{word}/N" for word in english.INDEFINITE_PRONOUNS if "thing" not in word}
_SEXED = {f"{word}/N" for word in english.MALE | english.FEMALE}


class Links(NamedTuple):
    """The links at one end of which a lexeme stands, in the order of their relations."""

    relation: Array
    other: Array
    frequency: Array


class NounUses(NamedTuple):
    """How often a noun has each determiner, and has nothing after it."""

    articles: Counter[tuple[str, bool]]  # by determiner, and whether it is plural
    bare_after: Counter[str]  # by preposition, its uses as a bare singular: "on stage"
    complete: int


class Lexicon:
    """A bank's lexemes. One that the corpus lacks has the number -1, and no links."""

    def __init__(self, bank: SentenceBank) -> None:
        self._bank = bank
        self._links, self._governors = bank.table("links"), bank.table("governors")
        lexemes, relations = bank.table("lexemes"), bank.table("relations")["name"]
        self._names, self.vectors = lexemes["name"], lexemes["vector"]
        self.frequencies: Array = lexemes["frequency"]
        self.relations = {name.decode(): number for number, name in enumerate(relations)}
        self.number = lru_cache(1 << 16)(self._number)
        self.noun_uses = lru_cache(1 << 14)(self._noun_uses)
        self.animacy = lru_cache(1 << 14)(self._animacy)

    def name(self, number: int) -> str:
        """A lexeme's name, such as `ball/N`."""
        return str(self._names[number].decode())

    def frequency(self, name: str) -> int:
        """How often the corpus uses a lexeme."""
        number = self.number(name)
        return int(self.frequencies[number]) if number >= 0 else 0

    def vector(self, name: str) -> Array:
        """A lexeme's word vector, or zeros."""
        number = self.number(name)
        return np.asarray(self.vectors[number] * (number >= 0))

    def alike(self, name: str) -> tuple[str, ...]:
        """The lexemes whose links count as this one's."""
        return tuple(dict.fromkeys((*_ANYONE, name))) if name in _PERSONAL else (name,)

    @cached_property
    def classes(self) -> Array:
        """Each lexeme's class, as an index into `CLASSES`, or -1 if it is no word."""
        found = np.full(len(self._names), -1)
        for place, kind in enumerate(CLASSES):
            found[np.char.endswith(self._names, f"/{kind}".encode())] = place
        return np.where(np.char.startswith(self._names, b"<"), -1, found)

    def is_plural(self, noun: str) -> bool:
        """Whether a noun's lemma is itself a plural: "people", "scissors"."""
        tags = [use.tag for use in self._bank.uses(noun) if use.tag in ("NN", "NNS")]
        invariant = dictionary.inflections(noun, "N").get("NNS") == noun
        return tags[0] == "NNS" if tags else invariant and bool(re.search("[^csu]s$", noun))

    def with_particles(self, verb: str) -> list[str]:
        """The phrasal verbs of a verb."""
        bounds = np.array([f"{verb} ".encode(), f"{verb}!".encode()], self._names.dtype)
        names = map(self.name, range(*self._names.searchsorted(bounds)))
        return [name for name in names if name.startswith(f"{verb} ") and name.endswith("/V")]

    def dependents(self, head: str) -> Links:
        """The links that a lexeme heads."""
        rows = _span(rows_of(self._links["head"], self.number(head)))
        return Links(*(self._links[name][rows] for name in ("relation", "dependent", "frequency")))

    def governors(self, dependent: str) -> Links:
        """The links by which a lexeme depends on another."""
        rows = _span(rows_of(self._governors["dependent"], self.number(dependent)))
        return Links(*(self._governors[name][rows] for name in ("relation", "head", "frequency")))

    def link(self, head: str, relation: str, dependent: str) -> tuple[int, str | None]:
        """In how many passages the corpus has a link, and the id of a sentence with it."""
        links, first = self.dependents(head), rows_of(self._links["head"], self.number(head)).start
        rows = np.flatnonzero(links.relation == self.relations.get(relation, -1))
        wanted = np.array(list(map(self.number, self.alike(dependent))))
        rows = rows[(links.other[rows, None] == wanted).any(axis=1)]
        if not len(rows):
            return 0, None
        return int(links.frequency[rows].sum()), self._links["source_id"][first + rows[0]].decode()

    @cached_property
    def animacies(self) -> Array:
        """How surely each lexeme names a person, from 0 to 1."""
        animate, inanimate = (self._uses_as(kind) for kind in (ANIMATE, INANIMATE))
        nouns = self.classes == CLASSES.index("N")
        against = inanimate + self.frequencies / 100
        known = np.flatnonzero(nouns & (animate + against >= 1))
        points = np.column_stack([self.vectors[known], np.ones(len(known), np.float32)])
        shares = animate[known] / (animate + against)[known]
        fitted = np.linalg.solve(points.T @ points + np.eye(points.shape[1]), points.T @ shares)
        prior = (self.vectors @ fitted[:-1].astype(np.float32) + fitted[-1]).clip(0, 1)
        return np.asarray(nouns * (animate + 2 * prior) / (animate + against + 2))

    def _animacy(self, name: str) -> float:
        if name in _PERSONAL or name in _SEXED:
            return 1.0
        number = self.number(name)
        return float(self.animacies[number]) if number >= 0 else 0.0

    def _uses_as(self, kind: str) -> Array:
        links = self.governors(kind)
        return np.bincount(links.other, links.frequency, len(self._names))

    def _number(self, name: str) -> int:
        return next(iter(rows_of(self._names, name.replace("_", " "))), -1)

    def _noun_uses(self, noun: str) -> NounUses:
        shapes = self._bank.table("shapes")
        rows = _span(rows_of(shapes["lexeme"], self.number(noun)))
        names = ("determiner", "plural", "preposition", "frequency")
        found = NounUses(Counter(), Counter(), int(shapes["complete"][rows].sum()))
        for determiner, plural, preposition, uses in zip(
            *(shapes[name][rows].tolist() for name in names), strict=True
        ):
            found.articles[determiner.decode(), plural] += uses
            found.bare_after[preposition.decode()] += uses * bool(preposition)
        return found


def _span(rows: range) -> slice:
    return slice(rows.start, rows.stop)
