"""How well each of a request's lexemes suits each other, in each relation.

A link's probability is its discounted count, backed off to how common the dependent is in that
relation and how like the head's other dependents it is. The score compares that with the
dependent's probability anywhere, since the word model has already paid for the word.
"""

import re

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam import weights
from nlg_core.sentences.beam.cast import Cast
from nlg_core.sentences.beam.evidence import ANIMATE, CHOICE_LINKS, INANIMATE
from nlg_core.sentences.beam.grammar import ANY, CHOICES, SUBJECT_LINK, WORD_LINKS
from nlg_core.sentences.beam.index import SHARPNESS
from nlg_core.sentences.beam.lexicon import CLASSES, Lexicon
from nlg_core.sentences.beam.readings import Entry
from nlg_core.sentences.spelling import NAME, PERSON

PERSON_FROM = 0.5  # the animacy from which a noun is taken for a person's

_DISCOUNT = 0.75
_SOUND_CHOICE = 0.3
_PRIOR = 2.0  # uses, by which a head's own counts are drawn to those of its class
_RELATION_PRIOR = 8.0
_PEOPLE = (PERSON, "he", "she", "they", "i", "we", "you")
_AGENT = re.compile(r"...(er|or|ist|ian|man)/N$")
# The classes of head and dependent that a relation can join. A preposition's dependent is a noun.
_JOINS = {
    SUBJECT_LINK: ("V", "N"),
    "object": ("V", "N"),
    "is": ("N", "NJ"),
    "and": ("N", "N"),
    "complement": ("V", "VJ"),
    "then": ("VJ", "V"),
    "adverb": ("VJ", "R"),
    "preverb": ("VJ", "R"),
    "modifier": ("N", "NJ"),
}


def animacy(lexicon: Lexicon, entry: Entry) -> float:
    """How surely a noun names someone who acts, from 0 to 1: by "who", and by "he was a ..."."""
    if entry.name[:-2] in (*_PEOPLE, NAME):
        return 1.0
    animate = lexicon.count(entry.number, "kind", ANIMATE)
    inanimate = lexicon.count(entry.number, "kind", INANIMATE)
    uses = lexicon.frequencies[entry.number] if entry.number >= 0 else 0
    prior = 0.6 if _AGENT.search(entry.name) else 0.15
    return float((animate + prior) / (animate + inanimate + uses / 100 + 1))


class Affinity:
    """`table[head, relation, dependent]`, by the entries' places in the cast."""

    def __init__(self, lexicon: Lexicon, cast: Cast, relaxed: bool) -> None:
        self._lexicon, self._entries = lexicon, cast.entries
        prepositions = sorted({entry.name[:-2] for _, entry in cast.of_class("P")})
        self.relations = [*CHOICE_LINKS, *WORD_LINKS, *prepositions]
        self._numbers = np.array([entry.number for entry in cast.entries])
        self._classes = np.array([entry.word_class for entry in cast.entries])
        self._roles = np.array([entry.role for entry in cast.entries])
        self._uses = np.where(self._numbers >= 0, lexicon.frequencies[self._numbers], 0)
        self.animacy = np.array(
            [animacy(lexicon, e) if e.word_class == "N" else 0 for e in cast.entries]
        )
        self._prepare_counting()
        counts, totals, types, likeness = map(
            np.array, zip(*map(self._count, self._numbers), strict=True)
        )
        generals = [self._count(lexicon.number(f"<any>/{kind}")) for kind in CLASSES]
        kinds = [max(0, CLASSES.find(kind or "-")) for kind in self._classes]
        general, general_totals = (np.array([g[i] for g in generals])[kinds] for i in (0, 1))
        split = len(CHOICE_LINKS)
        backoff = (general + 0.01) / (general_totals[:, :, None] + 1)
        anywhere = (self._uses + 1) / np.array([lexicon.totals.get(k, 1) for k in self._classes])
        share = general_totals[:, split:, None] * anywhere / (self._uses + 1)
        lift = (general[:, split:] + _RELATION_PRIOR * share + 1e-6) / (
            (self._uses + _RELATION_PRIOR) * share + 1e-6
        )
        backoff[:, split:] = anywhere * lift * likeness[:, split:]
        spare = (_DISCOUNT * types + _PRIOR)[:, :, None]
        kept = (counts - _DISCOUNT).clip(min=0)
        scores = np.log10((kept + spare * backoff) / (totals + _PRIOR)[:, :, None])
        # A verb seldom seen with no object, or with "to", mostly owes that to slips of the parser.
        frames = np.isin([entry.name for entry in cast.entries], CHOICES)
        scores[:, 0, frames] += (scores[:, 0, frames] - np.log10(_SOUND_CHOICE)).clip(max=0)
        scores[:, :split] *= weights.CHOICE
        gain = (scores[:, split:] - np.log10(anywhere)).clip(max=weights.STRONGEST_LINK)
        scores[:, split:] = weights.LINK * gain
        self._judge(scores, counts > 0, relaxed)
        self.table: Array = scores.astype(np.float32)

    def score(self, head: int, relation: str, dependent: int) -> float:
        """One cell of the table."""
        return float(self.table[head, self.relations.index(relation), dependent])

    def _prepare_counting(self) -> None:
        lexicon = self._lexicon
        places = {name: i for i, name in enumerate(self.relations)}
        self._relation_place = np.array([places.get(name, -1) for name in lexicon.relations])
        self._distinct, self._column = np.unique(self._numbers, return_inverse=True)
        self._place = np.full(len(lexicon.frequencies), -1)
        self._place[self._distinct[self._distinct >= 0]] = np.flatnonzero(self._distinct >= 0)
        self._keywords = np.flatnonzero((self._roles == "keyword") & (self._uses > 0))
        cosines = lexicon.vectors @ lexicon.vectors[self._numbers[self._keywords]].T
        self._closeness = np.exp(SHARPNESS * cosines) / lexicon.densities[:, None]

    def _count(self, head: int) -> tuple[Array, Array, Array, Array]:
        """A head's links to the entries, its links and their kinds in all, and the likenesses."""
        links, size = self._lexicon.dependents(head), len(self.relations)
        kept = self._relation_place[links.relation] >= 0
        relation, other = self._relation_place[links.relation[kept]], links.other[kept]
        frequency = links.frequency[kept]
        counts = np.zeros((size, len(self._distinct) + 1), np.float32)
        counts[relation, self._place[other]] = frequency
        likeness = np.ones((size, len(self._numbers)), np.float32)
        weight = np.sqrt(frequency)
        mass = np.bincount(relation, weight, size)
        for i, keyword in enumerate(self._keywords):
            sums = np.bincount(relation, weight * self._closeness[other, i], size)
            trust = self._uses[keyword] / (self._uses[keyword] + 5)  # in the keyword's vector
            likeness[:, keyword] = ((sums + 2) / (mass + 2)) ** trust
        totals = np.bincount(relation, frequency, size).astype(np.float32)
        types = np.bincount(relation, minlength=size).astype(np.float32)
        return counts[:, self._column], totals, types, likeness

    def _judge(self, scores: Array, attested: Array, relaxed: bool) -> None:
        """Hold the words of our own choosing to what the corpus attests."""
        filler, keyword = self._roles == "filler", self._roles == "keyword"
        chosen = np.isin(self._roles, ("filler", "topic", "agent"))
        barred = weights.UNATTESTED_RELAXED if relaxed else -np.inf
        unattested = np.full((len(filler), len(filler)), weights.UNATTESTED)
        unattested[np.ix_(chosen, keyword)] = weights.UNATTESTED_FOR_FILLER
        unattested[:, chosen] = barred
        unattested[self._classes == "N"] += weights.UNATTESTED_NOUN_HEAD
        padding = weights.BETWEEN_FILLERS * np.outer(filler, filler)
        topics = self._lexicon.topics[self._numbers] * (self._uses / (self._uses + 5))[:, None]
        content = np.outer(keyword | chosen, keyword | chosen)
        padding += weights.SAME_TOPIC * (topics @ topics.T - weights.TOPIC_BASE / 2) * content
        for place, relation in list(enumerate(self.relations))[len(CHOICE_LINKS) :]:
            penalty = unattested
            if relation == "then":  # any two things can happen together, so this link only helps
                scores[:, place] = scores[:, place].clip(0, 1)
                penalty = np.maximum(unattested, weights.UNATTESTED_FOR_FILLER) - weights.UNATTESTED
            elif relation == "object":
                penalty = unattested + weights.UNATTESTED_OBJECT
            elif relation == SUBJECT_LINK:
                penalty = unattested + weights.INANIMATE_SUBJECT * (1 - self.animacy)
            heads, dependents = _JOINS.get(relation, ("NVJ", "N"))
            fits = np.outer(np.isin(self._classes, [*heads]), np.isin(self._classes, [*dependents]))
            extra = padding + np.where(attested[:, place], 0, penalty)
            scores[:, place] = np.where(fits, scores[:, place] + extra, -np.inf)
        subjects = scores[:, self.relations.index(SUBJECT_LINK)]
        he = [entry.name for entry in self._entries].index("he/N")
        people = (self.animacy > PERSON_FROM) | (self._roles == "agent")
        as_he = subjects[:, [he]] + weights.AGENT * (chosen | keyword)[people]
        subjects[:, people] = np.maximum(subjects[:, people], as_he)
        unspoken = [entry.name for entry in self._entries].index(ANY)
        scores[:, self.relations.index(SUBJECT_LINK), unspoken] = 0
