"""What the corpus attests about each lexeme."""

import re
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from nlg_core.corpus import dictionary
from nlg_core.sentences.arrays import Array, rows_of
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam.evidence import ANIMATE, INANIMATE, UNUSABLE
from nlg_core.sentences.spelling import NAME, PERSON

CLASSES = "NVJR"
AGENT_ENDING = re.compile(r"...(er|or|ist|ian|man)/N$")
PERSON_FROM = 0.5  # the animacy from which a noun is taken for a person's
# How fast the evidence about one noun fades for another, as their vectors turn apart.
# A bank's densities are worked out with it.
SHARPNESS = 7.0

_PEOPLE = 80
_PERSONAL = (PERSON, NAME, "he", "she", "they", "i", "we", "you")


class Links(NamedTuple):
    """The links at one end of which a lexeme stands."""

    relation: Array
    other: Array
    frequency: Array


class ShapeCount(NamedTuple):
    """A shape of noun phrase, how often a noun has it, and how often with nothing following."""

    determiner: str
    modifiers: str
    plural: bool
    preposition: str
    frequency: int
    complete: int
    source_id: str

    @property
    def usable(self) -> bool:
        """Whether the phrase can be said again as it is."""
        return UNUSABLE not in (self.determiner, self.modifiers)


class Lexicon:
    """A bank's lexemes, by their numbers. An unknown lexeme is -1, and has no links."""

    def __init__(self, bank: SentenceBank) -> None:
        self._bank = bank
        self._links, self._governors = bank.table("links"), bank.table("governors")
        self._shapes = bank.table("shapes")
        lexemes = bank.table("lexemes")
        self._names, self.frequencies = lexemes["name"], lexemes["frequency"]
        self.vectors, self.densities = lexemes["vector"], lexemes["density"]
        self.topics = lexemes["topic"]
        self.relations = [name.decode() for name in bank.table("relations")["name"]]
        self.classes = np.full(len(self._names), "", "U1")
        for kind in CLASSES:
            self.classes[np.char.endswith(self._names, f"/{kind}".encode())] = kind
        self.totals = {k: max(1, int(self.frequencies[self.classes == k].sum())) for k in CLASSES}
        self.number = lru_cache(1 << 14)(self._number)
        self.dependents = lru_cache(1 << 12)(self._dependents)
        self.shapes = lru_cache(1 << 10)(self._read_shapes)

    @cached_property
    def people(self) -> Array:
        """The common nouns that the corpus mostly follows with "who", or says that someone is."""
        links = self.governors(self.number(ANIMATE))
        often = links.frequency >= np.maximum(3, self.frequencies[links.other] / 100)
        ranked = links.other[often][np.argsort(-links.frequency[often], kind="stable")[:_PEOPLE]]
        return np.array(list(filter(self._stands_alone, ranked.tolist())), np.int64)

    def name(self, number: int) -> str:
        """A lexeme's name, such as `ball/N`."""
        return str(self._names[number].decode())

    def frequency(self, name: str) -> int:
        """How often the corpus uses a lexeme."""
        number = self.number(name)
        return int(self.frequencies[number]) if number >= 0 else 0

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

    def _dependents(self, head: int) -> Links:
        """The links that a lexeme heads."""
        rows = _span(rows_of(self._links["head"], head))
        return Links(*(self._links[name][rows] for name in ("relation", "dependent", "frequency")))

    def governors(self, dependent: int) -> Links:
        """The links by which a lexeme depends on another."""
        rows = _span(rows_of(self._governors["dependent"], dependent))
        return Links(*(self._governors[name][rows] for name in ("relation", "head", "frequency")))

    def link(self, head: int, relation: str, dependent: int) -> tuple[int, str | None]:
        """How often the corpus has a link, and a sentence with it."""
        if relation in self.relations:
            links = self.dependents(head)
            same = (links.relation == self.relations.index(relation)) & (links.other == dependent)
            for row in np.flatnonzero(same) + rows_of(self._links["head"], head).start:
                return int(self._links["frequency"][row]), self._links["source_id"][row].decode()
        return 0, None

    def animacy(self, name: str, number: int) -> float:
        """How surely a noun names a person, from 0 to 1: by "who", and by "she was a ..."."""
        if not name.endswith("/N") or name[:-2] in _PERSONAL:
            return float(name.endswith("/N"))
        kinds = (self.number(ANIMATE), self.number(INANIMATE))
        animate, inanimate = (self.link(number, "kind", kind)[0] for kind in kinds)
        uses = self.frequencies[number] if number >= 0 else 0
        prior = 0.6 if AGENT_ENDING.search(name) else 0.15
        return float((animate + prior) / (animate + inanimate + uses / 100 + 1))

    def _stands_alone(self, noun: int) -> bool:
        """Whether it is a person's noun, and not one like "member" that asks of what."""
        shapes = self.shapes(noun)
        alone = sum(shape.complete for shape in shapes if shape.determiner != "its")
        personal = self.animacy(self.name(noun), noun) > PERSON_FROM
        return personal and alone > 0.55 * sum(shape.frequency for shape in shapes)

    def _number(self, name: str) -> int:
        return next(iter(rows_of(self._names, name)), -1)

    def _read_shapes(self, noun: int) -> list[ShapeCount]:
        rows = _span(rows_of(self._shapes["lexeme"], noun))
        columns = (self._shapes[name][rows].tolist() for name in ShapeCount._fields)
        return [
            ShapeCount(first.decode(), rest.decode(), plural, after.decode(), n, whole, at.decode())
            for first, rest, plural, after, n, whole, at in zip(*columns, strict=True)
        ]


def _span(rows: range) -> slice:
    return slice(rows.start, rows.stop)
