"""Which offers a request can use, what each costs, and which of its needs each word meets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from nlg_core.sentences import english
from nlg_core.sentences.beam import weights
from nlg_core.sentences.beam.evidence import BE
from nlg_core.sentences.beam.fillers import Modifiers, filler_cost
from nlg_core.sentences.beam.lexicon import Lexicon
from nlg_core.sentences.beam.people import People
from nlg_core.sentences.beam.phrases import Phrase, Word
from nlg_core.sentences.beam.readings import Reading
from nlg_core.sentences.beam.retrieval import Corpus, Offer
from nlg_core.sentences.beam.topic import Topic
from nlg_core.sentences.beam.wording import Spelled, Wording, determiner, with_articles_mended
from nlg_core.sentences.constraints import Constraints
from nlg_core.sentences.spelling import NUMBER

_MAIN_RELATIONS = ("subject", "object", "is")
_STYLE = english.AUXILIARIES | {"he", "she", "they"}  # a choice among these changes little
_NUDGES = 1009  # words share so many random numbers
_OPEN_CLASSES = ("NN", "VB", "JJ", "RB")


class Vetted(NamedTuple):
    """A word in one request."""

    spelled: Spelled
    needs: int  # a bit for each that it can meet
    allowed: bool
    is_filler: bool
    reading: float  # a keyword's cost
    relevance: float  # a filler's
    cost: float


class Vetting:
    """Judges words and phrases for one request."""

    def __init__(
        self,
        lexicon: Lexicon,
        wording: Wording,
        corpus: Corpus,
        topic: Topic,
        request: Constraints,
        seed: int,
        relaxed: bool,
    ) -> None:
        self._relaxed = relaxed
        self._lexicon, self._wording, self._topic, self._request = lexicon, wording, topic, request
        self.modifiers = Modifiers(lexicon, corpus, topic)
        self.people = People(lexicon, corpus, topic, seed)
        self._verbs = [one for one in topic.readings if one.word_class == "V"]
        self._has_verb = any(one.cost > -1 for one in self._verbs)
        self._nouns = sum({1 << one.need for one in topic.readings if "NNS" in one.forms})
        self._nudges = np.random.default_rng(seed).normal(size=_NUDGES)
        self._anchors = {reading.name for reading in topic.anchors}
        self._lemmas = {reading.name[:-2].partition(" ")[0] for reading in topic.readings}
        self._readings: dict[Word, list[Reading]] = defaultdict(list)
        for reading in topic.readings:
            for word in reading.words:
                self._readings[word].append(reading)
        self.word, self.modifier_cost = cache(self._word), cache(self._modifier_cost)

    def sift(self, offers: Iterable[Offer]) -> Iterator[tuple[Offer, float]]:
        """The distinct offers that the request allows, with what adapting each has cost."""
        seen = set()
        for offer in offers:
            if offer[:3] in seen:
                continue
            seen.add(offer[:3])
            if offer.replaced:
                offer = Offer(with_articles_mended(offer.phrase), *offer[1:])
            if self._allows(offer.phrase) and (cost := self._adaptation_cost(offer)) > -np.inf:
                yield offer, cost

    def can_host(self, frame: Phrase, word: Word) -> bool:
        """Whether a word may take the place of a frame's head."""
        return self._determiner_cost(frame, word) > -np.inf

    def can_modify(self, word: Word, head: Word) -> bool:
        """Whether a word may be put beside a head. A filler must be there in two passages."""
        least = weights.THIN if self.word(word).is_filler and not self._relaxed else -np.inf
        return self.modifier_cost(word, head) > least

    def _determiner_cost(self, phrase: Phrase, head: Word) -> float:
        if head.tag not in ("NN", "NNS") or (article := determiner(phrase)) is None:
            return 0.0
        cost = self._wording.determiner_cost(head.lexeme, article, head.tag == "NNS") / 2
        asked = article and any(w.tag == "DT" and self.word(w).needs for w in phrase.words)
        if asked:
            return max(cost, weights.UNATTESTED)
        grammatical = article == "its" or (not article and head.tag == "NNS")
        return max(cost, weights.LAST_RESORT) if self._relaxed and grammatical else cost

    def _allows(self, phrase: Phrase) -> bool:
        if phrase.role == "early" and self._head(phrase).is_filler and not self._relaxed:
            return False  # "In addition" and "also" hark back to a sentence that isn't there
        if phrase.head < 0 and any(word.is_content for word in phrase.words):
            return False  # nothing would link that word to the sentence
        if phrase.head >= 0 and phrase.words[phrase.head].tag == "MD":
            return False  # "as others would" leaves its verb to another clause
        for place, word in enumerate(phrase.words):
            vetted = self.word(word)
            unasked_object = word.tag == "PRP" and phrase.role != "subject" and not vetted.needs
            # "Wave plates" aren't waves, so a keyword only modifies another.
            hidden = vetted.needs and word.tag in ("NN", "NNS") and place < phrase.head
            if not vetted.allowed or unasked_object or (hidden and not self._head(phrase).needs):
                return False
        return True

    def _head(self, phrase: Phrase) -> Vetted:
        return self.word(phrase.words[phrase.head])

    def _adaptation_cost(self, offer: Offer) -> float:
        """How well the phrase's words, and most of all a swapped one, suit its head."""
        phrase = offer.phrase
        if phrase.head < 0:
            return 0.0
        head, swapped = phrase.words[phrase.head], {place for place, _ in offer.replaced}
        # A caption or a heading drops its articles, and a set phrase may: "on foot".
        bare = head.tag == "NN" and phrase.relation in _MAIN_RELATIONS and determiner(phrase) == ""
        cost = self._determiner_cost(phrase, head) if swapped or bare else 0.0
        if head.lexeme == f"{NUMBER}/N" and self.word(head).needs << 1 & self._nouns:
            cost += 2 * weights.LAST_RESORT  # it stands alone, and should count the next keyword
        if self.word(head).is_filler:
            cost += self._head_cost(head, phrase.role)
        fillers = 0
        for place, word in enumerate(phrase.words):
            if place == phrase.head or not word.is_content:
                continue
            own = self.modifier_cost(word, head)
            own = own if swapped & {place, phrase.head} else max(own, weights.THIN)
            if self.word(word).is_filler and own > -np.inf:
                own = self._filler_cost(word, head) + weights.CROWDED * fillers
                fillers += 1
            cost += own
        return cost

    def _head_cost(self, head: Word, role: str) -> float:
        """That of a filler as a verb or as the person who acts. Any other pays by its link."""
        own = self.word(head)
        if head.tag.startswith("VB"):
            return min(weights.ON_TOPIC * own.relevance, 0) + weights.FILLER_VERB * self._has_verb
        return self.people.costs.get(own.spelled.number, 0.0) if role == "subject" else 0.0

    def _filler_cost(self, word: Word, head: Word) -> float:
        """That of a filler beside its phrase's head, which must be a keyword or a person."""
        if " " in head.text:
            return -np.inf  # a requested phrase is whole: no "large 1,000 farmers"
        own, above = self.word(word).spelled.number, self.word(head).spelled.number
        described = head.lexeme in self._anchors and head.tag in ("NN", "NNS")
        of_a_person = self.people.described and above in self.people.costs
        if described and (odds := self.modifiers.odds(above).get(own)) is not None:
            rarity = 0.0 if above in self.people.costs else self._lexicon.rarity(own)
            return float(filler_cost(odds)) + weights.MODIFIER + weights.RARITY * rarity
        if of_a_person and self.modifier_cost(word, head) > weights.THIN:
            return 0.0
        return weights.LAST_RESORT + weights.CROWDED if self._relaxed else -np.inf

    def _modifier_cost(self, word: Word, head: Word) -> float:
        if word.tag == "CD":
            counts = (word.text.lower() in ("1", "one")) == (head.tag == "NN")
            if not counts or head.tag not in ("NN", "NNS"):
                return -np.inf
            # A requested number counts the keyword that follows it, or at least a keyword.
            own, counted = self.word(word).needs, self.word(head).needs
            return (
                0.0 if not own or counted & own << 1 else weights.LAST_RESORT * (1 + (not counted))
            )
        verbs = word.lexeme[-2:] == head.lexeme[-2:] == "/V"
        relation = "complement" if verbs else "preverb" if word.tag == "RB" else "modifier"
        ends = [self.word(one).spelled.number for one in ((word, head) if verbs else (head, word))]
        of_a_person = self.word(word).is_filler and ends[0] in self.people.costs
        if of_a_person and not self._lexicon.people_described(ends[1]):
            return -np.inf
        if uses := self._lexicon.link(ends[0], relation, ends[1])[0]:
            return weights.THIN / uses * (1 if self.word(word).is_filler else 0.3)
        asked = self.word(word).needs and word.tag[:2] in ("JJ", "RB")
        return weights.UNATTESTED * (1 if self.word(head).needs else 3) if asked else -np.inf

    def _word(self, word: Word) -> Vetted:
        spelled = self._wording.spelled(word)
        readings = self._readings.get(word, [])
        needs = sum({1 << one.need for one in readings} | {*self._literally(word)})
        if needs:
            reading = max((one.cost for one in readings), default=0.0)
            cost = weights.READING * reading + spelled.cost
            if not word.tag.startswith("VB"):
                verbal = (10**one.cost for one in self._verbs if needs >> one.need & 1)
                cost += weights.NO_VERB * sum(verbal)
            return Vetted(spelled, needs, True, False, reading, 0.0, cost)
        twin = spelled.is_content and word.lexeme[:-2].partition(" ")[0] in self._lemmas
        allowed = spelled.is_free and word.text not in self._request.forbidden and not twin
        if not spelled.is_content or word.lexeme in self._anchors:
            cost = spelled.cost + weights.PRONOUN * (word.tag == "PRP")
            cost += weights.DEFINITE * (word.text == "the")
            if word.text in _STYLE:
                cost += weights.STYLE_NOISE * self._nudges[spelled.ids[0] % _NUDGES]
            return Vetted(spelled, 0, allowed, False, 0.0, 0.0, cost)
        relevance = float(self._topic.relevance[spelled.number])
        cost = spelled.cost + weights.NOISE * self._nudges[spelled.number % _NUDGES]
        return Vetted(spelled, 0, allowed, True, 0.0, relevance, cost)

    def _literally(self, word: Word) -> Iterator[int]:
        """The needs that a function word or mark meets, or a word that has no reading."""
        if word.text.lower() not in self._topic.requested and word.lexeme != BE:
            return
        read = {reading.need for reading in self._topic.readings}
        for i, need in enumerate(self._request.needs):
            fits = need.default_tag[:2] not in _OPEN_CLASSES or need.admits(word.tag)
            plain = i not in read or (need.key in english.FUNCTION_TAGS and not word.is_content)
            copula = need.key == "be" and not need.exact and not need.tag and word.lexeme == BE
            if (need.key == word.text.lower() and fits and plain) or copula:
                yield 1 << i
