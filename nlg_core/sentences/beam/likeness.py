"""What the corpus's nearest links tell of one that it has seldom or never.

It may never "wipe a table", but it wipes a desk, a counter and a floor.
"""

from functools import lru_cache

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam.lexicon import CLASSES, Lexicon, Links
from nlg_core.sentences.compiled import compiled

_NEAREST = 3  # one alone may be the parser's slip


def like_dependents(lexicon: Lexicon, heads: Array, relations: Array, dependents: Array) -> Array:
    """By head and column, the cosine of the column's word with the head's nearest others there."""
    words, which = np.unique(dependents, return_inverse=True)
    cosines = lexicon.vectors @ lexicon.vectors[words].T
    cosines *= _of_class(lexicon)[:, lexicon.classes[words]] & lexicon.is_word[words]
    cosines[words, np.arange(len(words))] = 0
    return _nearest(lexicon, *lexicon.dependents_of(heads), cosines)[:, relations, which]


def like_heads(lexicon: Lexicon, cosines: Array, relations: Array, dependents: Array) -> Array:
    """By class of head and by column, the best `cosines` among the heads that the column has."""
    words, which = np.unique(dependents, return_inverse=True)
    by_class = cosines[:, None] * _of_class(lexicon)
    return _nearest(lexicon, *lexicon.governors_of(words), by_class)[which, relations].T


@lru_cache(2)
def _of_class(lexicon: Lexicon) -> Array:
    """Whether each lexeme is a word of each class."""
    classes = np.where(lexicon.is_word[:-1], lexicon.classes, -1)
    return np.asarray(classes[:, None] == np.arange(len(CLASSES)))


def _nearest(lexicon: Lexicon, links: Links, spans: Array, cosines: Array) -> Array:
    """By span, relation and column of `cosines`, the mean of the greatest at the links' ends."""
    shape = (len(spans), len(lexicon.relations) + 1, cosines.shape[1], _NEAREST)
    nearest = np.zeros(shape, np.float32)
    _keep_nearest(links, spans, cosines, nearest)
    return np.asarray(nearest @ np.full(_NEAREST, 1 / _NEAREST, np.float32))


@compiled
def _keep_nearest(links: Links, spans: Array, cosines: Array, nearest: Array) -> None:
    for span in range(len(spans)):
        for row in range(spans[span, 0], spans[span, 1]):
            for column in range(cosines.shape[1] if links.frequency[row] else 0):
                cosine = cosines[links.other[row], column]
                if cosine > nearest[span, links.relation[row], column, -1]:
                    best = nearest[span, links.relation[row], column]
                    for place in range(_NEAREST):
                        best[place], cosine = max(best[place], cosine), min(best[place], cosine)
