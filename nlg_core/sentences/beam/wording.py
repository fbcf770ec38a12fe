"""What a phrase's own words allow and cost, whatever the request."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nlg_core.corpus.articles import article
from nlg_core.sentences import english
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam import weights
from nlg_core.sentences.beam.lexicon import Lexicon
from nlg_core.sentences.beam.phrases import Phrase, Word
from nlg_core.sentences.spelling import NUMBER, spell

# How often a noun of which nothing is known takes each determiner, in the singular and the plural.
_USUAL = {
    ("the", False): 0.4,
    ("a", False): 0.25,
    ("its", False): 0.05,
    ("", False): 0.001,
    ("the", True): 0.08,
    ("its", True): 0.02,
    ("", True): 0.15,
}
_PRIOR = 3.0
_MASS = 0.2  # the share of a singular's uses that are bare, from which it needs no article
_RARE_SHAPE = 0.04
_LEAST_USES = 3
# Out of their own text, these point at nothing.
_POINTING = english.CONTEXTUAL | english.INDEFINITE_PRONOUNS | {*english.REFLEXIVES}
_POINTING |= (english.DETERMINERS - {"a", "an", "the"}) | {"it", "here", "now", "not", "than"}


class Spelled(NamedTuple):
    """A word as the word model has it, and whether it may be said without being asked for."""

    ids: tuple[int, ...]  # one for each token, or -1 for the later tokens of a name
    number: int
    cost: float
    is_content: bool
    is_free: bool


class Wording:
    """Looks words up in one bank, once each."""

    def __init__(self, bank: SentenceBank, lexicon: Lexicon) -> None:
        self._bank, self._lexicon, self._model = bank, lexicon, bank.model("words")
        self.spelled = lru_cache(1 << 16)(self._spelled)
        self.determiner_cost = lru_cache(1 << 14)(self._determiner_cost)
        self.ending_cost = lru_cache(1 << 14)(self._ending_cost)

    def _spelled(self, word: Word) -> Spelled:
        tokens, lexicon = word.text.split(), self._lexicon
        if word.tag.startswith("NNP"):
            symbols = [word.lexeme[:-2]]
        else:
            tags = [word.tag, *["NN" if word.tag.startswith("VB") else word.tag] * len(tokens)]
            symbols = [spell(*pair, self._model) for pair in zip(tokens, tags, strict=False)]
        ids = (*map(self._model.id, symbols), *[-1] * (len(tokens) - len(symbols)))
        rare = f"<{word.tag}>" in symbols
        uses = sum(use.frequency for use in self._bank.uses(word.text) if use.tag == word.tag)
        cost = weights.LAST_RESORT * rare
        if symbols == [NUMBER]:
            cost = math.log10((uses + 1) / (lexicon.frequency(word.lexeme) + 1))
        named = symbols[0][0] == "<" and symbols != [NUMBER]
        known = not named and (uses >= _LEAST_USES or word.text.isdigit())
        vague = word.tag == "RB" and word.text in english.FUNCTION_TAGS.keys() - english.PARTICLES
        free = word.text not in _POINTING and not vague and (known or not word.is_content)
        return Spelled(ids, lexicon.number(word.lexeme), cost, word.is_content, free)

    def _determiner_cost(self, noun: str, determiner: str, plural: bool) -> float:
        """The log probability that a noun has a determiner, or -inf if it hardly ever has."""
        uses = self._lexicon.noun_uses(self._lexicon.number(noun))
        seen = uses.articles[determiner, plural]
        share = (seen + _PRIOR * _USUAL.get((determiner, plural), 0)) / (uses.total + _PRIOR)
        singulars = sum(n for (_, many), n in uses.articles.items() if not many)
        if not determiner and not plural and seen < _MASS * singulars + 2:
            return -np.inf
        return math.log10(share) if share >= _RARE_SHAPE or determiner == "the" else -np.inf

    def _ending_cost(self, noun: str, is_open: bool) -> float:
        """The log probability that a noun has more after it, or has not."""
        uses = self._lexicon.noun_uses(self._lexicon.number(noun))
        complete = (uses.complete + 1.5) / (uses.total + 2)
        return math.log10(1 - complete if is_open else complete)


def determiner(phrase: Phrase) -> str | None:
    """A noun phrase's determiner as the bank counts them, or None for any other, or a number."""
    for word in phrase.words[: phrase.head + 1]:
        if word.tag in ("DT", "PRP$", "CD") or word.text[0].isdigit():
            kinds = {"the": "the", "a": "a", "an": "a"}
            return "its" if word.tag == "PRP$" else kinds.get(word.text)
    return ""


def with_articles_mended(phrase: Phrase) -> Phrase:
    """The phrase with "a" or "an" as the next word sounds."""
    for place, word in enumerate(phrase.words[:-1]):
        if word.text in ("a", "an"):
            right = article(phrase.words[place + 1].text)
            phrase = phrase if right == word.text else phrase.replace(place, Word(right, "DT"))
    return phrase
