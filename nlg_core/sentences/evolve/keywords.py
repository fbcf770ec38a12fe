"""Which symbols a request's words can stand for."""

from typing import NamedTuple

import numpy as np

from nlg_core.corpus import dictionary
from nlg_core.sentences import english
from nlg_core.sentences.arrays import Array
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.constraints import Need


class Keyword(NamedTuple):
    """A need as the text will have it, with a flag for each symbol that it can stand for."""

    text: str
    tag: str
    symbols: Array


def read_keyword(bank: SentenceBank, need: Need, loosely: bool) -> Keyword:
    """The symbol of a word's commonest use. An unknown word takes any of its part of speech.

    `loosely` lets a known word do so too, for when its own cluster has no template that fits. A
    phrase that the corpus lacks goes by its last word.
    """
    table = bank.table("symbols")
    last = need.words[-1]
    uses = [use for use in bank.uses(need.text) or bank.uses(last) if need.admits(use.tag)]
    uses.sort(key=lambda use: use.word[0].isupper() != need.text[0].isupper())
    if need.text[0].isupper() and need.key not in english.FUNCTION_TAGS:
        uses = [use for use in uses if use.word[0].isupper()] or uses[: len(need.words) == 1]
    symbols = np.zeros(len(table["symbol"]), bool)
    tag = uses[0].tag if uses else need.default_tag or _guess(need.text if last.istitle() else last)
    if uses and not loosely:
        symbols[uses[0].symbol] = True
    else:
        symbols[[use.symbol for use in uses]] = True
        symbols |= _of_tag(table["tag"], tag)
    lowered = need.key in english.FUNCTION_TAGS and not tag.startswith("NNP")
    cased = uses and uses[0].word.lower() == need.text
    return Keyword(need.key if lowered else uses[0].word if cased else need.text, tag, symbols)


def _guess(word: str) -> str:
    if english.is_mark(word):
        return "." if word in english.CLOSING_MARKS else ","
    return english.FUNCTION_TAGS.get(word.lower()) or dictionary.guess_tag(word)


def _of_tag(tags: Array, tag: str) -> Array:
    """The symbols of a tag, or of the nearest that a small corpus has."""
    nearest = (np.char.startswith(tags, start.encode()) for start in (tag[:2], "NN"))
    exact: Array = tags == tag.encode()
    return exact if exact.any() else next((found for found in nearest if found.any()), exact)
