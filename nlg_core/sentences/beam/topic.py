"""What a request is about: its keywords' readings, and how near each lexeme is to their topic."""

import math
import random
from collections.abc import Iterator

import numpy as np

from nlg_core.corpus import dictionary
from nlg_core.sentences import english
from nlg_core.sentences.arrays import Array
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam.lexicon import CLASSES, Lexicon
from nlg_core.sentences.beam.readings import Reading, make_reading, read_need
from nlg_core.sentences.constraints import Constraints

_UNRELATED = 0.3  # the cosine of two topics that have little to do with each other
_CLOSEST_DISCOUNT = 0.8
_TOPIC_VERBS, _TOKENS_FOR_A_TOPIC = 150, 5


class Topic:
    """`readings` are the keywords', and `anchors` also those that a bare request is given."""

    def __init__(
        self, bank: SentenceBank, lexicon: Lexicon, request: Constraints, seed: int
    ) -> None:
        self._lexicon, self._forbidden = lexicon, request.forbidden
        self.requested = frozenset(need.key for need in request.needs)
        needs = enumerate(request.needs)
        self.readings = [one for i, need in needs for one in read_need(bank, lexicon, need, i)]
        self.anchors = [*self.readings, *self._subjects(request, seed)]
        self.relevance = self._measure_relevance()
        # Each lexeme's cosine with the topic. The keywords are left out, as they prove nothing.
        self.company: Array = self.relevance[:-1] + _UNRELATED
        self.company[[one.number for one in self.anchors if one.is_word]] = 0

    def is_usable(self, name: str) -> bool:
        """Whether a lexeme is a plain dictionary word that the request leaves to us."""
        lemma = name[:-2].partition(" ")[0]
        plain = name[-1] in dictionary.classes(lemma) and lemma not in english.FUNCTION_TAGS
        barred = (self._forbidden, self.requested, english.CONTEXTUAL, english.INDEFINITE_PRONOUNS)
        return plain and len(lemma) > 1 and not any(lemma in words for words in barred)

    def commonest(self, kind: str, most: int) -> list[str]:
        """The commonest usable words of a class."""
        uses = self._lexicon.frequencies * (self._lexicon.classes == CLASSES.index(kind))
        ranked = np.argsort(-uses, kind="stable")[: 4 * most]
        names = map(self._lexicon.name, ranked[uses[ranked] > 0])
        return list(filter(self.is_usable, names))[:most]

    def _subjects(self, request: Constraints, seed: int) -> Iterator[Reading]:
        """Give a request with few words for its length something to be about."""
        keywords = len({one.need for one in self.readings if one.word_class in "NV"})
        wanted = math.ceil(request.tokens[0] / _TOKENS_FOR_A_TOPIC) - 2 * keywords
        verbs = self.commonest("V", _TOPIC_VERBS) if wanted > 0 else []
        for name in random.Random(seed).sample(verbs, min(len(verbs), max(wanted, 0))):
            yield make_reading(self._lexicon, name)

    def _measure_relevance(self) -> Array:
        """The mean cosine with the keywords' topics, in which the closest keyword counts least.

        "Office" goes with "hold" whatever else is asked for, and would turn it away from the sense
        that "microphone" gives it. The last item is for an unknown lexeme.
        """
        topics = self._lexicon.topics
        centres: dict[int | str, Array] = {}
        for one in self.anchors:
            if one.is_word:
                key = one.need if one.need >= 0 else one.name
                centres[key] = 10**one.cost * topics[one.number] + centres.get(key, 0)
        if not centres:
            return np.zeros(len(topics) + 1, np.float32)
        cosines = np.array(list(centres.values()), np.float32) @ topics.T
        total = cosines.sum(axis=0) - _CLOSEST_DISCOUNT * cosines.max(axis=0)
        return np.append(total / (len(cosines) - _CLOSEST_DISCOUNT) - _UNRELATED, np.float32(0))
