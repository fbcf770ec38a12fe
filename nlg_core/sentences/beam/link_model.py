"""The probabilities of links between a request's lexemes.

A link's probability is its discounted count, backed off to how common the dependent is in that
relation and, for a keyword, times how like the head's other dependents it is.
"""

from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam.evidence import CHOICE_LINKS
from nlg_core.sentences.beam.lexicon import CLASSES, SHARPNESS, Lexicon
from nlg_core.sentences.compiled import compiled

_DISCOUNT = 0.75
# Priors, in uses: each draws thin evidence toward what is usual.
_HEAD_PRIOR, _RELATION_PRIOR, _VECTOR_PRIOR = 2.0, 5.0, 5.0

Column = tuple[str, int]  # a relation and a dependent


class _Tally(NamedTuple):
    counts: Array  # by head and column
    totals: Array  # by head and relation: the uses, the distinct dependents and their root uses
    closeness: Array  # by head, relation and keyword


class LinkModel:
    """Tables by head and column. `gain` is how much likelier the dependent is there than anywhere.

    For a choice such as `<stop>`, it is the log probability itself. `roles` counts each column's
    uses under any head.
    """

    def __init__(
        self, lexicon: Lexicon, heads: list[int], columns: list[Column], keywords: list[int]
    ) -> None:
        general = [lexicon.number(f"<any>/{kind}") for kind in CLASSES]
        relation = np.array([lexicon.relations.get(name, -1) for name, _ in columns])
        dependent = np.array([number for _, number in columns])
        choice = np.array([name in ("form", *CHOICE_LINKS) for name, _ in columns])
        tally = _tally(lexicon, [*heads, *general], relation, dependent, keywords)
        self.uses: Array = np.where(dependent >= 0, lexicon.frequencies[dependent], 0)
        anywhere = (self.uses + 1) / lexicon.totals[lexicon.classes[dependent].clip(min=0)]
        self.counts, overall = np.split(tally.counts, [len(heads)])
        self.roles: Array = overall.sum(axis=0)
        totals, all_totals = np.split(tally.totals, [len(heads)])
        every = all_totals[:, relation, 0]
        expected = (every + 0.01) * anywhere / (self.uses + 1)  # for each use of a word
        lift = (overall / expected + _RELATION_PRIOR) / (self.uses + _RELATION_PRIOR)
        usual = np.where(choice, (overall + 0.01) / (every + 1), lift).astype(np.float32)
        backoff = usual[lexicon.classes[heads].clip(min=0)]
        likeness = (tally.closeness[: len(heads)] + _HEAD_PRIOR) / (totals[..., 2:] + _HEAD_PRIOR)
        for place, keyword in enumerate(keywords):
            own, uses = np.flatnonzero(dependent == keyword), lexicon.frequencies[keyword]
            backoff[:, own] *= likeness[:, relation[own], place] ** (uses / (uses + _VECTOR_PRIOR))
        backoff *= (_DISCOUNT * totals[..., 1] + _HEAD_PRIOR)[:, relation]
        scale = np.where(choice, 1, 1 / anywhere).astype(np.float32)
        kept = (self.counts - np.float32(_DISCOUNT)).clip(min=0) * scale + backoff
        self.gain: Array = np.log10(kept / (totals[..., 0] + _HEAD_PRIOR)[:, relation])


def _tally(
    lexicon: Lexicon, heads: list[int], relation: Array, dependent: Array, keywords: list[int]
) -> _Tally:
    links, relations = lexicon.links, len(lexicon.relations) + 1
    distinct, inverse = np.unique(dependent, return_inverse=True)
    place = np.full(len(lexicon.frequencies) + 1, -1, np.int32)
    place[distinct] = np.arange(len(distinct))
    column = np.full((len(distinct), relations), -1, np.int32)
    column[inverse, relation] = np.arange(len(relation))
    cosines = lexicon.vectors @ lexicon.vectors[keywords].T
    close = (np.exp(np.float32(SHARPNESS) * cosines) / lexicon.densities[:, None]).astype(
        np.float32
    )
    numbers = np.array(heads, links["head"].dtype)
    spans = np.stack([links["head"].searchsorted(numbers, side) for side in ("left", "right")], 1)
    tally = _Tally(
        np.zeros((len(heads), len(relation)), np.float32),
        np.zeros((len(heads), relations, 3), np.float32),
        np.zeros((len(heads), relations, len(keywords)), np.float32),
    )
    ends = (links["relation"], links["dependent"], links["frequency"])
    _count(ends, spans, place, column, close, len(heads) - len(CLASSES), tally)
    return tally


@compiled
def _count(
    links: tuple[Array, Array, Array],
    spans: Array,
    place: Array,
    column: Array,
    close: Array,
    words: int,
    tally: _Tally,
) -> None:
    relations, dependents, frequencies = links
    counts, totals, closeness = tally
    for head in range(len(spans)):
        for row in range(spans[head, 0], spans[head, 1]):
            relation, dependent, uses = relations[row], dependents[row], frequencies[row]
            if place[dependent] >= 0 and column[place[dependent], relation] >= 0:
                counts[head, column[place[dependent], relation]] = uses
            totals[head, relation, 0] += uses
            if head < words and uses:
                weight = np.sqrt(np.float32(uses))
                totals[head, relation, 1] += 1
                totals[head, relation, 2] += weight
                for keyword in range(close.shape[1]):
                    closeness[head, relation, keyword] += weight * close[dependent, keyword]
