"""The words that one request allows, and which of its needs each can meet."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from nlg_core.sentences import english
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam.evidence import BE
from nlg_core.sentences.beam.fillers import choose_fillers
from nlg_core.sentences.beam.lexicon import Lexicon
from nlg_core.sentences.beam.phrases import Word
from nlg_core.sentences.beam.readings import Reading, read_need
from nlg_core.sentences.constraints import Constraints

_OPEN_CLASSES = ("NN", "VB", "JJ", "RB")
# Out of their own text, these point at nothing.
_POINTING = english.CONTEXTUAL | english.INDEFINITE_PRONOUNS | {*english.REFLEXIVES}
_POINTING |= (english.DETERMINERS - {"a", "an", "the"}) | {"here", "now", "not", "than"}
_PRONOUNS = ("he", "she", "they")
# These say more than that something happened, so they count as fillers.
CLAIMING = english.MODALS | english.SUBORDINATORS | english.CONJUNCTIONS
CLAIMING = (CLAIMING - {"and", "while"}) | {"has", "have", "had", "been", "being"}
_PLAIN_PREPOSITIONS = frozenset({"at", "in", "of", "on", "with"})
_PREPOSITIONS_A_VERB = 3
_RARE_READING = 0.02  # the share of a word's uses below which a reading waits for the stock
_NEUTRAL_NOUNS = (Reading("person/N", {"NN": "person"}), Reading("people/N", {"NNS": "people"}))


class Reach(NamedTuple):
    """How far one search goes beyond the keywords and the corpus."""

    fillers: Sequence[Mapping[str, int]]  # how many of each class, in each round of choosing
    stock: bool = False  # it adds the stock's shapes and frames, and more subjects
    anything: bool = False  # it allows a filler where the corpus lacks it


class Entry(NamedTuple):
    """A word in one request."""

    needs: int  # a bit for each that it can meet
    allowed: bool
    reading: Reading | None

    @property
    def is_filler(self) -> bool:
        """Whether it is a content word that wasn't asked for."""
        return self.reading is not None and not self.needs


class Vocabulary:
    """The readings of a request's keywords, its fillers, and the pronoun that its seed draws."""

    def __init__(
        self, bank: SentenceBank, lexicon: Lexicon, request: Constraints, reach: Reach, seed: int
    ) -> None:
        self.lexicon, self.request, self.reach = lexicon, request, reach
        self.requested = frozenset(need.key for need in request.needs)
        needs = enumerate(request.needs)
        readings = (one for i, need in needs for one in read_need(bank, lexicon, need, i))
        self.keywords = [one for one in readings if one.share > _RARE_READING or reach.stock]
        self.fillers = choose_fillers(lexicon, self.keywords, request, reach.fillers, seed)
        self.neutral = [one for one in _NEUTRAL_NOUNS * reach.stock if self._is_unasked(one)]
        pronouns = _PRONOUNS if reach.stock else (random.Random(seed).choice(_PRONOUNS),)
        self._pronouns = _PRONOUNS if request.forbidden & {*pronouns} else pronouns
        self._readings: dict[Word, list[Reading]] = defaultdict(list)
        for reading in (*self.keywords, *self.fillers, *self.neutral):
            for word in reading.words:
                self._readings[word].append(reading)
        topic = sum((one.share * lexicon.vector(one.name) for one in self.keywords), np.zeros(1))
        self._topic = topic / max(float(np.linalg.norm(topic)), 1e-9)
        self.entry = cache(self._entry)

    @property
    def has_verb(self) -> bool:
        """Whether some keyword is a verb more often than not."""
        shares: dict[int, float] = defaultdict(float)
        for one in self.keywords:
            shares[one.need] += one.share * (one.word_class == "V")
        return max(shares.values(), default=0) > 0.5

    @cached_property
    def prepositions(self) -> set[str]:
        """The plain and the requested ones, each verb's commonest, and any between keywords."""
        found = {*_PLAIN_PREPOSITIONS, *(key.split()[-1] for key in self.requested)}
        numbers = [self.lexicon.number(one.name) for one in self.keywords]
        names = np.array(list(self.lexicon.relations))
        is_preposition = np.isin(names, list(english.PREPOSITIONS))
        for one in (*self.keywords, *self.fillers):
            links = self.lexicon.dependents(one.name)
            found.update(names[links.relation[np.isin(links.other, numbers)]].tolist())
            if one.word_class == "V" and one.need >= 0:
                uses = np.bincount(links.relation, links.frequency, len(names)) * is_preposition
                best = np.argsort(-uses, kind="stable")[:_PREPOSITIONS_A_VERB]
                found.update(names[best[uses[best] > 0]].tolist())
        agent = {"by"} if "subject" in found else set()  # "damaged by a storm"
        return found & english.PREPOSITIONS | agent

    def distance(self, lexeme: str) -> float:
        """One minus a lexeme's cosine with the keywords."""
        return 1 - float((self._topic * self.lexicon.vector(lexeme)).sum())

    def _is_unasked(self, reading: Reading) -> bool:
        return all(one.name != reading.name for one in self.keywords)

    def _entry(self, word: Word) -> Entry:
        readings = self._readings.get(word, [])
        needs = sum({1 << one.need for one in readings if one.need >= 0} | {*self._literally(word)})
        allowed = bool(needs) or self._is_free(word)
        return Entry(needs, allowed, next(iter(readings), None))

    def _is_free(self, word: Word) -> bool:
        """Whether a word may be said without being asked for."""
        vague = word.tag == "RB" and word.text in english.FUNCTION_TAGS
        if vague or word.text in _POINTING or word.text in self.request.forbidden:
            return False
        if word.text in CLAIMING and not word.is_content:
            return self.reach.stock
        return word.tag != "PRP" or word.text in self._pronouns

    def _literally(self, word: Word) -> Iterator[int]:
        """The needs that a function word or mark meets, or a word that has no reading."""
        if word.text.lower() not in self.requested and word.lexeme != BE:
            return
        read = {reading.need for reading in self.keywords}
        for i, need in enumerate(self.request.needs):
            fits = need.default_tag[:2] not in _OPEN_CLASSES or need.admits(word.tag)
            plain = i not in read or (need.key in english.FUNCTION_TAGS and not word.is_content)
            copula = need.key == "be" and not need.exact and not need.tag and word.lexeme == BE
            if (need.key == word.text.lower() and fits and plain) or copula:
                yield 1 << i
