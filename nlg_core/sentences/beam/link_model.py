"""The probabilities of links between a request's lexemes.

A link's probability is its discounted count, backed off to how common the dependent is in that
relation, times how much the head favours its kind there.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam.evidence import CHOICE_LINKS
from nlg_core.sentences.beam.lexicon import Lexicon, Links
from nlg_core.sentences.compiled import compiled

_DISCOUNT = 0.75
# Priors, in uses: each draws thin evidence toward what is usual.
_HEAD_PRIOR, _RELATION_PRIOR, _KIND_PRIOR, _SHARE_PRIOR = 2.0, 20.0, 4.0, 10.0
_DAMPING = 0.6  # the power of a link's count, so that one set phrase doesn't decide a head's kinds

Column = tuple[str, int]  # a relation and a dependent


class _Tally(NamedTuple):
    counts: Array  # by head and column
    totals: Array  # by head and relation: the uses, and the distinct dependents
    kinds: Array  # by head, relation and kind of dependent


class LinkModel:
    """Tables by head and column. `gain` is how much likelier the dependent is there than anywhere.

    For a choice such as `<stop>`, it is the log probability itself. `prior` is the gain that the
    two words' other links foretell. `roles` counts each column's uses under any head. `share` is
    the log of the share of a head's uses that have the column's relation.
    """

    def __init__(self, lexicon: Lexicon, heads: list[int], columns: list[Column]) -> None:
        relation = np.array([lexicon.relations.get(name, -1) for name, _ in columns])
        dependent = np.array([number for _, number in columns])
        choice = np.array([name in ("form", *CHOICE_LINKS) for name, _ in columns])
        usual = _usual_links(lexicon)
        self.relations: Array = relation
        self.counts, totals, kinds = _tally(lexicon, heads, relation, dependent)
        self.uses: Array = np.where(dependent >= 0, lexicon.frequencies[dependent], 0)
        anywhere = (self.uses + 1) / lexicon.totals[lexicon.classes[dependent].clip(min=0)]
        overall = usual.counts(relation, dependent)
        self.roles: Array = overall.sum(axis=0)
        lifts = np.where(dependent[:, None] >= 0, lexicon.kinds[dependent] / usual.shares, 1)
        of_kind = np.einsum("hck,ck->hc", usual.kinds[:, relation], lifts)
        every = usual.totals[:, relation]
        expected = (every + 0.01) * anywhere / (self.uses + 1)  # for each use of a word
        lift = (overall / expected + _RELATION_PRIOR * of_kind) / (self.uses + _RELATION_PRIOR)
        classes = lexicon.classes[heads].clip(min=0)
        favour = np.ones(self.counts.shape, np.float32)
        for one in np.unique(relation[~choice]):
            own = np.flatnonzero(relation == one)
            seen = (kinds[:, one] @ lifts[own].T) / of_kind[:, own][classes]
            favour[:, own] = (seen + _KIND_PRIOR) / (
                kinds[:, one].sum(axis=1)[:, None] + _KIND_PRIOR
            )
        backoff = (
            np.where(choice, (overall + 0.01) / (every + 1), lift).astype(np.float32)[classes]
            * favour
        )
        usually = _SHARE_PRIOR * (usual.totals + 1) / lexicon.totals[:, None]
        head_uses = np.where(np.array(heads) >= 0, lexicon.frequencies[heads], 0)[:, None]
        shares = (totals[..., 0] + usually[classes]) / (head_uses + _SHARE_PRIOR)
        self.share: Array = np.log10(shares, dtype=np.float32)[:, relation]
        self.prior: Array = np.log10(backoff)
        backoff *= (_DISCOUNT * totals[..., 1] + _HEAD_PRIOR)[:, relation]
        scale = np.where(choice, 1, 1 / anywhere).astype(np.float32)
        kept = (self.counts - np.float32(_DISCOUNT)).clip(min=0) * scale + backoff
        self.gain: Array = np.log10(kept / (totals[..., 0] + _HEAD_PRIOR)[:, relation])


class _UsualLinks:
    """The links of any noun, verb, adjective and adverb. Tables are by those four and relation."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, none = lexicon, np.zeros(0, int)
        self._heads = [lexicon.number(f"<any>/{kind}") for kind in "NVJR"]
        _, totals, kinds = _tally(lexicon, self._heads, none, none, damping=1.0)
        self.totals: Array = totals[..., 0]
        self.shares: Array = (kinds.sum(axis=(0, 1)) + 0.01) / (kinds.sum() + 0.01)
        kinds += self.shares
        self.kinds: Array = kinds / kinds.sum(axis=2, keepdims=True)
        links = [lexicon.dependents(head) for head in self._heads]
        self._links = [(self._key(one.relation, one.other), one.frequency) for one in links]

    def counts(self, relation: Array, dependent: Array) -> Array:
        """By class of head, the uses of each dependent in its relation."""
        wanted, found = self._key(relation, dependent), np.zeros((len(self._links), len(relation)))
        for row, (keys, uses) in zip(found, self._links, strict=True):
            if len(keys):
                places = keys.searchsorted(wanted).clip(max=len(keys) - 1)
                row[:] = uses[places] * (keys[places] == wanted)
        return found

    def _key(self, relation: Array, dependent: Array) -> Array:
        return np.asarray(relation.astype(int) * (len(self._lexicon.frequencies) + 1) + dependent)


_usual_links = lru_cache(2)(_UsualLinks)


def _tally(
    lexicon: Lexicon, heads: list[int], relation: Array, dependent: Array, damping: float = _DAMPING
) -> _Tally:
    relations = len(lexicon.relations) + 1
    distinct, inverse = np.unique(dependent, return_inverse=True)
    place = np.full(len(lexicon.frequencies) + 1, -1, np.int32)
    place[distinct] = np.arange(len(distinct))
    column = np.full((len(distinct), relations), -1, np.int32)
    column[inverse, relation] = np.arange(len(relation))
    ends, spans = lexicon.dependents_of(np.array(heads))
    tally = _Tally(
        np.zeros((len(heads), len(relation)), np.float32),
        np.zeros((len(heads), relations, 2), np.float32),
        np.zeros((len(heads), relations, lexicon.kinds.shape[1]), np.float32),
    )
    _count(ends, spans, place, column, (lexicon.kinds, lexicon.frequencies), damping, tally)
    return tally


@compiled
def _count(
    links: Links,
    spans: Array,
    place: Array,
    column: Array,
    lexemes: tuple[Array, Array],
    damping: float,
    tally: _Tally,
) -> None:
    relations, dependents, frequencies = links
    own_kinds, own_uses = lexemes
    counts, totals, kinds = tally
    for head in range(len(spans)):
        for row in range(spans[head, 0], spans[head, 1]):
            relation, dependent, uses = relations[row], dependents[row], frequencies[row]
            if place[dependent] >= 0 and column[place[dependent], relation] >= 0:
                counts[head, column[place[dependent], relation]] = uses
            totals[head, relation, 0] += uses
            totals[head, relation, 1] += uses > 0
            if uses and own_uses[dependent]:
                weight = np.float32(uses**damping)
                into, added = kinds[head, relation], own_kinds[dependent]
                for kind in range(len(added)):
                    into[kind] += weight * added[kind]
