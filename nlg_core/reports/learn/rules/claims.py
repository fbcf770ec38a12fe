"""Kinds of English words that assert something, where no rule or constant use bears them out."""

from functools import cache

from nlg_core.reports.fields.pairs import name_words
from nlg_core.reports.language import english
from nlg_core.reports.language.units import SPELLINGS
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.usage import fields_of
from nlg_core.reports.learn.sentences.tree import (
    children,
    is_content,
    is_in,
    is_name,
    is_number,
    relation,
    token,
)
from nlg_core.reports.reasons import Reason


@cache
def own_words(fact: str) -> frozenset[str]:
    """The words of the names of a fact's fields, which may always stand beside it."""
    parts = {word for name in fields_of(fact) for word in name_words(name)}
    spelt_out = (english.ABBREVIATIONS.get(word, ()) for word in parts)
    return frozenset().union(*map(english.stems, parts), *spelt_out)


def claim_of(words: list[Word], index: int) -> Reason | None:
    """The kind of claim that a word makes, if English shows it."""
    word, text = words[index], token(words[index])
    if is_number(word):
        return Reason.FIGURE
    if text in SPELLINGS and any(w.slot for w in words[max(0, index - 2) : index + 2]):
        return Reason.UNIT
    if is_name(words, index):
        return Reason.NAME
    if text in english.NEGATIONS or (
        text in english.QUALIFIERS and relation(word) not in ("amod", "compound")
    ):
        return Reason.NEGATION
    if is_superlative(word):
        return None
    if is_in(word, english.COMPARISONS) and not _is_idle(words, index):
        return Reason.COMPARISON
    reports = word.tag.startswith("VB") and word.lemma in english.REPORTING  # "recorded"
    return Reason.JUDGEMENT if is_in(word, english.JUDGEMENTS) and not reports else None


def is_superlative(word: Word) -> bool:
    """Whether a word picks the highest of a kind."""
    top = token(word) == "top" and relation(word) in ("amod", "compound")
    return top or word.tag in ("JJS", "RBS")


def _is_idle(words: list[Word], index: int) -> bool:
    """Whether a word of comparison has another sense here: "over the year", "8 rebounds"."""
    word = words[index]
    if word.tag == "NNS" and index and words[index - 1].slot and words[index - 1].tag == "CD":
        return True
    if token(word) == "over":
        return word.tag == "IN" and relation(word) == "case"
    return word.tag.startswith("NN") and word.lemma in ("match", "level", "contract", "trail")


def is_class(words: list[Word], index: int, subject: str | None) -> bool:
    """Whether a noun says what the subject is: "is a dessert", but not "a member of {club}"."""
    word, name = words[index], f"{{{subject}}}"
    if not word.tag.startswith("NN") or word.lemma in english.EMPTY_NOUNS:
        return False
    before = [token(w) for w in words[:index] if not w.slot and not is_content(w)]
    after = words[index + 1 : index + 2]
    goes_on = any(w.tag.startswith("NN") or token(w) in ("of", "in", "-") for w in after)
    if before[-2:] in (["is", "a"], ["was", "a"]) and not goes_on and "there" not in before:
        return True  # by the words alone, since a parser often loses the subject of a long sentence
    modifiers = children(words, index, "nmod")
    if any(token(words[case]) == "of" for n in modifiers for case in children(words, n, "case")):
        return False
    kin = {token(words[n]): relation(words[n]) for n in children(words, index)}
    if name in kin:
        return kin[name] in ("nsubj", "appos")
    if word.head >= 0 and token(words[word.head]) == name:
        return relation(word) in ("appos", "compound")
    return bool(kin.keys() & {"the", "this"}) and relation(word) == "nsubj" and word.tag == "NN"
