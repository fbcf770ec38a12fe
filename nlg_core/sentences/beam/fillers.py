"""The odds that a filler suits what the keywords tell of, in log 10, and what it costs for them.

They are logistic regressions on model-labelled fillers, which docs/benchmarks.md describes.
How much likelier a filler is with its head than elsewhere foretells nothing, since that is
highest in a set phrase, which gives the head another sense: "put into effect", "black hole".
"""

from functools import cache

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam import weights
from nlg_core.sentences.beam.lexicon import CLASSES, Lexicon
from nlg_core.sentences.beam.likeness import like_heads
from nlg_core.sentences.beam.retrieval import Corpus
from nlg_core.sentences.beam.topic import Topic

# A filler that heads a phrase.
_LINKED, _LINKED_RELEVANCE, _LINKED_COMPANY = -0.2, 1.0, 1.07
_MAIN_ROLE = -0.42  # that phrase is a subject, an object or a verb
_SHARE, _SHARE_PRIOR = 0.1, 10  # times the log of the share of its head's uses that have it

# A filler before a keyword.
_MODIFIER, _SETTING, _KIN, _COMPANY = 0.19, 2.9, 0.36, 0.44
_RARE_NOUN = 0.19  # a common noun has more senses for a modifier to pick from
_PREDICATE = 0.13  # one that never follows "be" makes another thing of its noun: "solar wind"
_NEVER, _OFTEN = 0.04, 0.4  # against adjectives at large

_MOST_DOUBT = 0.75  # so that a long sentence, which needs poor fillers, stays within the beam
_CONSIDERED = 24  # of a noun's modifiers
_ALIKE = 0.5  # the cosine from which two nouns are kin


def filler_cost(odds: Array | float) -> Array:
    """A reward for saying more, less the log of the chance that it suits."""
    doubt = np.minimum(np.log10(1 + 10.0**-odds), _MOST_DOUBT)
    return np.asarray(weights.FILLER - weights.FILLER_SENSE * doubt)


def linked_odds(
    main_role: Array, relevance: Array, company: Array, uses: Array, head_uses: Array
) -> Array:
    """The odds of fillers that head phrases, which the corpus links `uses` times to their heads.

    `company` is how near to the topic the other heads are that the corpus gives such a phrase.
    """
    odds = _LINKED + _MAIN_ROLE * main_role + _LINKED_RELEVANCE * relevance
    shares = (uses - 0.75).clip(min=0.02) / (head_uses + _SHARE_PRIOR)  # one use may be a slip
    return np.asarray(odds + _LINKED_COMPANY * company + _SHARE * np.log10(shares))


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
        odds = _SETTING * self._corpus.settings(noun, found.tolist(), relevance)
        odds += _MODIFIER + _RARE_NOUN * lexicon.rarity(noun)
        odds += _PREDICATE * np.log10(lexicon.predicative[found].clip(_NEVER, _OFTEN))
        odds += _KIN * np.log10([1 + self._kin(noun, one) for one in found.tolist()])
        company = like_heads(lexicon, self._topic.company, links.relation[rows], found)
        odds += _COMPANY * company[CLASSES.index("N")]
        return dict(zip(found.tolist(), odds, strict=True))

    def _kin(self, noun: int, modifier: int) -> int:
        """How many other nouns like this one have the modifier."""
        lexicon, links = self._lexicon, self._lexicon.governors(modifier)
        heads = links.other[links.relation == lexicon.relations["modifier"]]
        heads = heads[lexicon.is_word[heads] & (heads != noun)]
        return int(np.count_nonzero(lexicon.vectors[heads] @ lexicon.vectors[noun] > _ALIKE))
