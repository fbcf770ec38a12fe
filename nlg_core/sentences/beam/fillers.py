"""The odds that a filler suits what the keywords tell of, in log 10, and what it costs for them.

Most terms are logistic regressions on model-labelled fillers, which docs/benchmarks.md describes.
How much likelier a filler is with its head than elsewhere foretells nothing, since that is
highest in a set phrase, which gives the head another sense: "put into effect", "black hole".
"""

from functools import cache

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam import weights
from nlg_core.sentences.beam.lexicon import CLASSES, Lexicon
from nlg_core.sentences.beam.retrieval import Corpus
from nlg_core.sentences.beam.topic import Topic

_SHARE = 0.38  # times the log of the share of its head's uses that have it
_LINKED, _LINKED_RELEVANCE = 0.5, 1.3  # a filler that heads a phrase
_MAIN_ROLE = -0.85  # that phrase is a subject, an object or a verb
_NOUN, _ADJECTIVE = 1.2, 1.5  # a filler before a keyword
_SETTING, _KIN, _RELEVANCE = 3.7, 0.35, 0.3

# A modifier that never follows "be" makes another thing of its noun: "solar wind". Set by reading.
_PREDICATE = 0.7
_NEVER, _SOMETIMES, _OFTEN = 0.04, 0.16, 0.4  # against adjectives at large

_SHARE_PRIOR = 10  # uses
_MOST_SHARE = -1.6  # a filler that more of its head's uses have is as likely a term
_MOST_DOUBT = 0.75  # so that a long sentence, which needs poor fillers, stays within the beam
_CONSIDERED = 24  # of a noun's modifiers
_ALIKE = 0.5  # the cosine from which two nouns are kin


def filler_cost(odds: Array | float) -> Array:
    """A reward for saying more, less the log of the chance that it suits."""
    doubt = np.minimum(np.log10(1 + 10.0**-odds), _MOST_DOUBT)
    return np.asarray(weights.FILLER - weights.FILLER_SENSE * doubt)


def linked_odds(main_role: Array, relevance: Array, uses: Array, head_uses: Array) -> Array:
    """The odds of fillers that head phrases, which the corpus links `uses` times to their heads."""
    odds = _LINKED + _MAIN_ROLE * main_role + _LINKED_RELEVANCE * relevance
    return np.asarray(odds + _share(uses, head_uses))


def _share(uses: Array, head_uses: Array) -> Array:
    """One use may be the parser's slip, or a writer's whim."""
    shares = np.log10((uses - 0.75).clip(min=0.02) / (head_uses + _SHARE_PRIOR))
    return np.asarray(_SHARE * shares.clip(max=_MOST_SHARE))


class Modifiers:
    """What may stand before the nouns of one request.

    A modifier suits if the sentences that give it to the noun are on the request's topic, and if
    it also goes with the noun's kin: "wooden" with all furniture, but "periodic" only with "table".
    """

    def __init__(self, lexicon: Lexicon, corpus: Corpus, topic: Topic) -> None:
        self._lexicon, self._corpus, self._topic = lexicon, corpus, topic
        self.odds = cache(self._odds)

    def _odds(self, noun: int) -> dict[int, float]:
        """Those of the noun's commonest modifiers."""
        lexicon, relevance = self._lexicon, self._topic.relevance
        links = lexicon.dependents(noun)
        rows = np.flatnonzero(links.relation == lexicon.relations.get("modifier", -1))
        rows = rows[lexicon.is_word[links.other[rows]] & (links.frequency[rows] > 0)]
        rows = rows[np.argsort(-links.frequency[rows], kind="stable")[:_CONSIDERED]]
        found = links.other[rows]
        odds = np.where(lexicon.classes[found] == CLASSES.index("J"), _ADJECTIVE, _NOUN)
        odds += _PREDICATE * np.log10(lexicon.predicative[found].clip(_NEVER, _OFTEN) / _SOMETIMES)
        odds += _share(links.frequency[rows], lexicon.frequencies[noun])
        odds += _SETTING * self._corpus.settings(noun, found.tolist(), relevance)
        odds += _KIN * np.log10([1 + self._kin(noun, one) for one in found.tolist()])
        return dict(zip(found.tolist(), odds + _RELEVANCE * relevance[found], strict=True))

    def _kin(self, noun: int, modifier: int) -> int:
        """How many other nouns like this one have the modifier."""
        lexicon, links = self._lexicon, self._lexicon.governors(modifier)
        heads = links.other[links.relation == lexicon.relations["modifier"]]
        heads = heads[lexicon.is_word[heads] & (heads != noun)]
        return int(np.count_nonzero(lexicon.vectors[heads] @ lexicon.vectors[noun] > _ALIKE))
