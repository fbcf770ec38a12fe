"""The probabilities of links between a request's lexemes.

A link's probability is its discounted count, backed off to how common the dependent is in that
relation, times how like the head's other dependents it is.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam.evidence import CHOICE_LINKS
from nlg_core.sentences.beam.lexicon import CLASSES, SHARPNESS, Lexicon
from nlg_core.sentences.beam.readings import Entry

_DISCOUNT = 0.75
# Priors, in uses: each draws thin evidence toward what is usual.
_HEAD_PRIOR, _RELATION_PRIOR, _VECTOR_PRIOR = 2.0, 5.0, 5.0
# Almost anything can happen "in the kitchen", but few things can be eaten.
_OBJECT_LIKENESS = 1.6


class _Counts(NamedTuple):
    """One head's links by relation or, stacked, those of many heads."""

    links: Array  # to each entry
    total: Array
    types: Array


class LinkModel:
    """`counts` and `log_probability` are by head, relation and dependent. Choices come first."""

    def __init__(self, lexicon: Lexicon, entries: Sequence[Entry], relations: list[str]) -> None:
        self._lexicon, self._relations = lexicon, relations
        self._numbers = np.array([entry.number for entry in entries])
        uses = np.where(self._numbers >= 0, lexicon.frequencies[self._numbers], 0)
        self.trust: Array = uses / (uses + _VECTOR_PRIOR)  # in each entry's vectors
        totals = np.array([lexicon.totals.get(entry.word_class, 1) for entry in entries])
        self.anywhere: Array = (uses + 1) / totals
        places = {name: i for i, name in enumerate(relations)}
        self._relation_place = np.array([places.get(name, -1) for name in lexicon.relations])
        distinct, self._column = np.unique(self._numbers, return_inverse=True)
        self._place = np.full(len(lexicon.frequencies), len(distinct))
        self._place[distinct[distinct >= 0]] = np.flatnonzero(distinct >= 0)

        own = self._count(self._numbers.tolist())
        classes = [max(0, CLASSES.find(entry.word_class or "-")) for entry in entries]
        keywords = [i for i, entry in enumerate(entries) if entry.role == "keyword" and uses[i]]
        backoff = self._usual(uses)[classes]
        backoff[:, len(CHOICE_LINKS) :, keywords] *= self._likeness(keywords)
        kept = (own.links - _DISCOUNT).clip(min=0) + (_DISCOUNT * own.types + _HEAD_PRIOR) * backoff
        self.counts = own.links
        self.log_probability: Array = np.log10(kept / (own.total + _HEAD_PRIOR))

    def _links(self, head: int) -> tuple[Array, Array, Array]:
        links = self._lexicon.dependents(head)
        relation = self._relation_place[links.relation]
        kept = relation >= 0
        return relation[kept], links.other[kept], links.frequency[kept]

    def _count(self, heads: Sequence[int]) -> _Counts:
        size = len(self._relations)
        counts = np.zeros((len(heads), size, len(self._column) + 1), np.float32)
        total, types = np.zeros((2, len(heads), size, 1), np.float32)
        for row, head in enumerate(heads):
            relation, other, frequency = self._links(head)
            counts[row, relation, self._place[other]] = frequency
            total[row, :, 0] = np.bincount(relation, frequency, size)
            types[row, :, 0] = np.bincount(relation, minlength=size)
        return _Counts(counts[:, :, self._column], total, types)

    def _usual(self, uses: Array) -> Array:
        """Each dependent's probability in each relation, under any head of each class."""
        general = self._count([self._lexicon.number(f"<any>/{kind}") for kind in CLASSES])
        expected = (general.total + 0.01) * self.anywhere / (uses + 1)  # for each use of a word
        lift = (general.links / expected + _RELATION_PRIOR) / (uses + _RELATION_PRIOR)
        usual = (self.anywhere * lift).astype(np.float32)
        choices = slice(len(CHOICE_LINKS))
        usual[:, choices] = (general.links[:, choices] + 0.01) / (general.total[:, choices] + 1)
        return np.asarray(usual)

    def _likeness(self, keywords: list[int]) -> Array:
        """How much closer each keyword is to a head's dependents than a noun at random is."""
        lexicon, size = self._lexicon, len(self._relations)
        cosines = lexicon.vectors[self._numbers[keywords]] @ lexicon.vectors.T
        closeness = np.exp(SHARPNESS * cosines) / lexicon.densities
        likeness = np.ones((len(self._numbers), size, len(keywords)))
        for row, head in enumerate(self._numbers.tolist()):
            relation, other, frequency = self._links(head)
            weight = np.sqrt(frequency)
            mass = np.bincount(relation, weight, size) + _HEAD_PRIOR
            for column, close in enumerate(closeness if len(other) else ()):
                sums = np.bincount(relation, weight * close[other], size)
                likeness[row, :, column] = (sums + _HEAD_PRIOR) / mass
        likeness[:, self._relations.index("object")] **= _OBJECT_LIKENESS
        return np.asarray(likeness[:, len(CHOICE_LINKS) :] ** self.trust[keywords])
