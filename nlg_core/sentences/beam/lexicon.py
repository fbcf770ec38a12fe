"""What the corpus attests about each lexeme."""

import math
import re
from collections import Counter
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from nlg_core.corpus import dictionary
from nlg_core.sentences.arrays import Array, rows_of
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam.evidence import ANIMATE, INANIMATE, PREDICATE
from nlg_core.sentences.beam.kinds import find_kinds
from nlg_core.sentences.spelling import PERSON

CLASSES = "NVJR"
HE = "he/N"  # whose statistics every person shares

_COMMON_NOUNS, _SURELY_A_PERSON, _PERSONAL_SHARE = 2000, 0.7, 0.25
_COMMON_SHARE, _FEW_USES = 3e-4, 30  # of all lexemes' uses, and the prior of one's
_PREDICATIVE, _FEW_PREDICATES = 0.15, 2.0  # a prior, and the uses that it counts as
_AGENT_ENDING = re.compile(r"...(er|or|ist|ian|man)/N$")
_PERSONAL = frozenset(f"{word}/N" for word in (PERSON, "he", "she", "they", "i", "we", "you"))


class Links(NamedTuple):
    """The links at one end of which a lexeme stands."""

    relation: Array
    other: Array
    frequency: Array


class NounUses(NamedTuple):
    """How often a noun has each determiner, singular and plural, and has nothing after it."""

    articles: Counter[tuple[str, bool]]
    total: int
    complete: int


class Lexicon:
    """A bank's lexemes, by their numbers. An unknown lexeme is -1, and has no links.

    In a `rehearsal`, `links` lacks what only the held-out passages attest.
    """

    def __init__(self, bank: SentenceBank, rehearsal: bool = False) -> None:
        self._bank, self._governors = bank, bank.table("governors")
        self.links, lexemes = dict(bank.table("links")), bank.table("lexemes")
        if rehearsal:
            self.links["frequency"] = self.links["frequency"] - self.links["held_out"]
        self._names, self.frequencies = lexemes["name"], lexemes["frequency"]
        self.vectors, self.topics = lexemes["vector"], lexemes["topic"]
        # A bank of format 1 has no kinds.
        stored = lexemes.get("kinds")
        self.kinds = find_kinds(self.vectors, self.frequencies) if stored is None else stored
        self.relations = {
            name.decode(): number for number, name in enumerate(bank.table("relations")["name"])
        }
        self.classes = np.full(len(self._names), -1)
        for place, kind in enumerate(CLASSES):
            self.classes[np.char.endswith(self._names, f"/{kind}".encode())] = place
        # The last is for the lexeme -1.
        self.is_word = np.append(~np.char.startswith(self._names, b"<"), False)
        self.totals = np.bincount(self.classes + 1, self.frequencies, len(CLASSES) + 1)[1:] + 1
        self.number = lru_cache(1 << 16)(self._number)
        self.personal = [self.number(name) for name in sorted(_PERSONAL)]
        self.animacy = lru_cache(1 << 16)(self._animacy)
        self.people_described = lru_cache(1 << 12)(self._people_described)
        self.noun_uses = lru_cache(1 << 14)(self._noun_uses)

    @cached_property
    def people(self) -> Array:
        """The common nouns that name a person, and need nothing after them as "member" does."""
        uses = self.frequencies * (self.classes == CLASSES.index("N")) * self.is_word[:-1]
        common = np.argsort(-uses, kind="stable")[: min(_COMMON_NOUNS, np.count_nonzero(uses))]
        found = []
        for number in common.tolist():
            if self.animacy(self.name(number)) > _SURELY_A_PERSON:
                own = self.noun_uses(number)
                owned = own.articles["its", False] + own.articles["its", True]
                found += [number] * (own.complete - owned > own.total / 2)
        return np.array(found, int)

    def _people_described(self, adjective: int) -> int:
        """How many of `people` have a modifier, unless it isn't for people: "main", "white"."""
        links = self.governors(adjective)
        uses = links.frequency * (links.relation == self.relations.get("modifier"))
        own = uses[np.isin(links.other, self.people)]
        return int(np.count_nonzero(own)) if own.sum() > _PERSONAL_SHARE * uses.sum() else 0

    def name(self, number: int) -> str:
        """A lexeme's name, such as `ball/N`."""
        return str(self._names[number].decode()) if number >= 0 else ""

    def standing_for(self, name: str) -> int:
        """The lexeme whose statistics one goes by, which for any person is "he"."""
        return self.number(HE if name in _PERSONAL else name)

    def frequency(self, name: str) -> int:
        """How often the corpus uses a lexeme."""
        number = self.number(name)
        return int(self.frequencies[number]) if number >= 0 else 0

    def rarity(self, number: int) -> float:
        """The log of how much rarer a lexeme is than a fairly common word."""
        uses = self.frequencies[number] + _FEW_USES
        return math.log10(_COMMON_SHARE * (self.totals.sum() + _FEW_USES / _COMMON_SHARE) / uses)

    @cached_property
    def predicative(self) -> Array:
        """How much more often than the corpus's other adjectives each lexeme follows "be"."""
        rows = np.flatnonzero(self.links["dependent"] == self.number(PREDICATE))
        heads, uses = self.links["head"][rows], self.links["frequency"][rows]
        seen = np.bincount(heads, uses, len(self.frequencies))
        expected = self.frequencies * seen.sum() / self.totals[CLASSES.index("J")]
        return np.asarray((seen + _PREDICATIVE * _FEW_PREDICATES) / (expected + _FEW_PREDICATES))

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

    def dependents(self, head: int) -> Links:
        """The links that a lexeme heads."""
        rows = _span(rows_of(self.links["head"], head))
        return Links(*(self.links[name][rows] for name in ("relation", "dependent", "frequency")))

    def dependents_of(self, heads: Array) -> tuple[Links, Array]:
        """All links, and where those that each of some lexemes heads start and stop."""
        links = Links(*(self.links[name] for name in ("relation", "dependent", "frequency")))
        return links, _spans(self.links["head"], heads)

    def governors_of(self, dependents: Array) -> tuple[Links, Array]:
        """All links, and where those by which each of some lexemes depends start and stop."""
        links = Links(*(self._governors[name] for name in ("relation", "head", "frequency")))
        return links, _spans(self._governors["dependent"], dependents)

    def governors(self, dependent: int) -> Links:
        """The links by which a lexeme depends on another."""
        rows = _span(rows_of(self._governors["dependent"], dependent))
        return Links(*(self._governors[name][rows] for name in ("relation", "head", "frequency")))

    def link(self, head: int, relation: str, dependent: int) -> tuple[int, str | None]:
        """How often the corpus has a link, and a sentence with it."""
        rows = rows_of(self.links["head"], head)
        within = rows_of(self.links["relation"][_span(rows)], self.relations.get(relation, -1))
        rows = rows[_span(within)]
        for row in rows[_span(rows_of(self.links["dependent"][_span(rows)], dependent))]:
            return int(self.links["frequency"][row]), self.links["source_id"][row].decode()
        return 0, None

    def _animacy(self, name: str) -> float:
        """How surely a noun names a person, from 0 to 1: by "who", and by "she was a ..."."""
        if not name.endswith("/N") or name in _PERSONAL:
            return float(name in _PERSONAL)
        number, kinds = self.number(name), (self.number(ANIMATE), self.number(INANIMATE))
        animate, inanimate = (self.link(number, "kind", kind)[0] for kind in kinds)
        prior = 0.6 if _AGENT_ENDING.search(name) else 0.15
        return (animate + prior) / (animate + inanimate + self.frequency(name) / 100 + 1)

    def _number(self, name: str) -> int:
        return next(iter(rows_of(self._names, name.replace("_", " "))), -1)

    def _noun_uses(self, noun: int) -> NounUses:
        shapes = self._bank.table("shapes")
        rows = _span(rows_of(shapes["lexeme"], noun))
        columns = (shapes[name][rows].tolist() for name in ("determiner", "plural", "frequency"))
        articles: Counter[tuple[str, bool]] = Counter()
        for determiner, plural, uses in zip(*columns, strict=True):
            articles[determiner.decode(), plural] += uses
        return NounUses(articles, articles.total(), int(shapes["complete"][rows].sum()))


def _spans(column: Array, numbers: Array) -> Array:
    wanted = numbers.astype(column.dtype)
    return np.stack([column.searchsorted(wanted), column.searchsorted(wanted, "right")], axis=1)


def _span(rows: range) -> slice:
    return slice(rows.start, rows.stop)
