"""Kinds of English words that assert something, and so are never taken for mere synonyms."""

import re
from collections.abc import Sequence
from functools import cache

from nlg_core.reports.fields.pairs import looks_back, name_words
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import as_number, field_of
from nlg_core.reports.language.units import SPELLINGS
from nlg_core.reports.learn.admit.usage import fields_of
from nlg_core.reports.learn.bind.texts import Word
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

_YEAR = re.compile(r"(19|20)\d\d")


@cache
def own_words(fact: str) -> frozenset[str]:
    """The words of the names of a fact's fields, which may always stand beside it."""
    parts = {word for name in fields_of(fact) for word in name_words(name)}
    spelt_out = (english.ABBREVIATIONS.get(word, ()) for word in parts)
    return frozenset().union(*map(english.stems, parts), *spelt_out)


@cache
def own_words_of(value: str) -> frozenset[str]:
    """The same for a value: "injured" may stand for `Minor injury`."""
    return frozenset().union(*({*english.stems(word), f"{word}ly"} for word in name_words(value)))


def claim_of(words: list[Word], index: int, subject: str | None, flat: bool) -> Reason | None:
    """The kind of claim that a word makes, if English shows it."""
    word, text = words[index], token(words[index])
    if text in english.GENDERED | english.PLURAL_PRONOUNS:
        plural = any(w.tag == "NNS" and w.relation == "nsubj" for w in words[:index])
        return None if plural and text == "their" else Reason.PRONOUN
    if is_in(word, english.PERIODS) or text in english.EARLIER:
        return Reason.TIME
    if is_number(word):
        return Reason.FIGURE
    if text in SPELLINGS and any(w.slot for w in words[max(0, index - 2) : index + 2]):
        return Reason.UNIT
    if is_name(words, index):
        return Reason.NAME
    modifier = relation(word) in ("amod", "compound")
    if text in english.NEGATIONS or (text in english.QUALIFIERS and not modifier):
        return Reason.NEGATION
    superlative = word.tag in ("JJS", "RBS") or (text == "top" and modifier)
    if is_in(word, english.COMPARISONS) and not (superlative or _is_idle(words, index)):
        return Reason.COMPARISON
    reports = word.tag.startswith("VB") and word.lemma in english.REPORTING  # "recorded"
    if is_in(word, english.JUDGEMENTS) and not (reports or superlative):
        return Reason.JUDGEMENT
    return Reason.CLASS if not flat and _is_class(words, index, subject) else None


def is_dated(words: list[Word], index: int) -> bool:
    """Whether a word is a month, a weekday or a year, and not part of a code: "Order 2021-01"."""
    word, joined = words[index], [w for w in words[index + 1 : index + 3] if not w.space]
    coded = len(joined) == 2 and joined[0].text == "-" and joined[1].text.startswith("0")
    named = token(word) in english.DATES and word.text[0].isupper()
    return named or (bool(_YEAR.fullmatch(word.text)) and not coded)


def is_in_a_slot(word: Word, facts: tuple[str, ...]) -> bool:
    """Whether a slot's function does what a word says: "3 of 12 rose", "the next club"."""
    functions = {fact.lstrip("{").partition("(")[0] for fact in facts}
    if "lookup" in functions and token(word) == "next":
        return True
    counted = not functions.isdisjoint(("count_above", "count_below"))
    return counted and is_in(word, english.UP | english.DOWN)


def goes_by_size(word: Word) -> bool:
    """Whether digits go by the size of a field. They may be a figure that no formula explains."""
    if word.slot or not word.text[0].isdigit() or word.verdict.declared:
        return False
    return any(as_number(condition.right) not in (None, 0) for condition in word.verdict.conditions)


def denies_its_rule(word: Word) -> bool:
    """Whether a word says that two figures are level, where all its tests say that they differ."""
    tests = [c for c in word.verdict.conditions if len(c.inputs) == 2 or c.right == "0"]
    stating = any(" ~ " in fact for fact in word.verdict.says)
    level = word.tag == "JJ" and is_in(word, english.LEVEL) and stating
    return level and bool(tests) and all(c.operator in "<>" and "abs(" not in c.left for c in tests)


def tells_how(words: list[Word], index: int) -> bool:
    """Whether a word of comparison goes by the one that the next verb makes: "rallied to beat".

    It would not be there if it said no more than that verb.
    """
    link, *verbs = words[index + 1 : index + 3] or [words[index]]
    shared = {fact for verb in verbs for fact in verb.verdict.says if verb.tag == "VB"}
    compares = link.tag == "TO" and is_in(words[index], english.COMPARISONS)
    return compares and not shared.isdisjoint(words[index].verdict.says)


def goes_by_its_cause(words: list[Word], index: int) -> bool:
    """Whether a move is only tested on what caused it: "sales were lifted by a rise in exports"."""
    agents = (n for n in children(words, index, "obl") if words[n].relation == "obl:agent")
    causes = {
        c
        for n in agents
        if is_in(words[n], english.COMPARISONS)
        for c in words[n].verdict.conditions
    }
    moves = is_in(words[index], english.UP | english.DOWN)
    return moves and bool(causes) and causes.issuperset(words[index].verdict.conditions)


def misses_its_scale(words: list[Word], rule: Sequence[Condition], profile: Profile) -> list[int]:
    """The verb of "downgraded to {rating} from {old_rating}", if no rule compares the two."""
    names = {word.slot.expression for word in words if word.slot}
    grades = [n for n in names if (field := profile.fields.get(n)) and field.type == "category"]
    pairs = [
        {a, b} for a in grades for b in grades if looks_back(b) and own_words(a) < own_words(b)
    ]
    moves = [
        index
        for index, word in enumerate(words if pairs else ())
        if word.tag[:2] == "VB" and is_in(word, english.UP | english.DOWN)
        if not word.verdict.declared
    ]
    tested = [set(map(field_of, c.inputs)) for c in rule if c.operator != "!="]
    return [] if any(pair in tested for pair in pairs) else moves


def _is_idle(words: list[Word], index: int) -> bool:
    """Whether a word of comparison has another sense here: "over the year", "8 rebounds"."""
    word = words[index]
    if word.tag == "NNS" and index and words[index - 1].slot and words[index - 1].tag == "CD":
        return True
    if token(word) in ("over", "under"):
        figure = token(word) == "under" and any(w.slot for w in words[index + 1 : index + 3])
        return word.tag == "IN" and relation(word) == "case" and not figure
    return word.tag.startswith("NN") and word.lemma in ("match", "level", "contract", "trail")


def _is_class(words: list[Word], index: int, subject: str | None) -> bool:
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
    beside = word.head >= 0 and token(words[word.head]) == name
    return beside and relation(word) in ("appos", "compound")
