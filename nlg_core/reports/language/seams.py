"""Fit a template's own words to the value that stands beside them.

What each word is (an article, a currency, a closing stop) is settled from the template alone. Only
those words ever change, and a value is never read as if it were one of them.
"""

import re
from dataclasses import dataclass
from typing import Literal

from nlg_core.reports.language import english
from nlg_core.reports.language.names import Names

# What a word is, if a value may bring it too. A "label" goes when the value has it in any letter
# case, and a "word" only in its own: "Rose" is not the verb in "Jane Rose rose".
Role = Literal["", "article", "preposition", "label", "word", "hedge"]

NOTABLE_ENDINGS = "sSu'.!?%"  # the characters that a rule looks for among a value's last two

CURRENCY = r"(?:\b[A-Z]{1,3})?[$£€¥₹₩]"
_BEFORE = re.compile(
    rf"(?:(?<![\w'’-])(?P<word>[^\W\d_]+) )?(?P<quote>[\"“]?)(?P<sign>{CURRENCY})?$"
)
_OWNS = re.compile(r"['’](?:s\b|(?= [a-z]))")
_NEXT_WORD = re.compile(r" ([^\W\d_]+)(?![\w'’-])")
_AFTER_A_NAME = english.FUNCTION | english.PREPOSITIONS | english.DEICTIC
_NUMBERED = re.compile(r"\S+ (?:\d\S*|[A-Z]|[IVX]+)")
_DATE = re.compile(
    rf"(?P<day>\d\d?(?:st|nd|rd|th)? )?(?:{'|'.join(english.MONTHS)})"
    rf"(?P<later_day> \d\d?,)? \d{{4}}"
)


@dataclass(frozen=True, slots=True)
class Before:
    """The end of the text before a slot, so far as it depends on the value."""

    word: str = ""
    role: Role = ""
    quote: str = ""
    currency: str = ""
    opens: bool = False  # the value starts a sentence
    bare: bool = False  # a name stands here with no determiner, so one that needs "the" gets it

    def __str__(self) -> str:
        return (self.word and f"{self.word} ") + self.quote + self.currency

    def fit(self, value: str, names: Names) -> tuple[str, str]:
        """The words as they should be before a value, and the value with its sign or "the"."""
        word, marks = self.word, self.quote
        if self.currency and value[:1] in ("-", "+"):
            value = value[0] + self.currency + value[1:]
        elif not self.currency or not value.startswith((self.currency, self.currency[-1])):
            marks += self.currency
        elif not value.startswith(self.currency):
            marks += self.currency[:-1]
        if self.bare and names.needs_article(value):
            value = f"the {value}"
        if self.opens:
            value = english.capitalise(value)
        if not word:
            return marks, value
        if not marks and self.role != "hedge" and self._is_in(value):
            return "", english.capitalise(value) if word[0].isupper() else value
        if self.role == "article" and word.lower() != "the":
            word = _cased(english.article(self.currency[:-1] or value), word)
        elif word.lower() in ("in", "on") and (date := _DATE.fullmatch(value)):
            word = _cased("on" if date["day"] or date["later_day"] else "in", word)
        return f"{word} {marks}", value

    def _is_in(self, value: str) -> bool:
        """Whether the value starts with the word, in the same sense."""
        first, _, rest = value.partition(" ")
        if not rest:
            return False
        if self.role == "article":
            return first.lower() == "the" or first in ("a", "an")
        if first.lower() != self.word.lower():
            return False
        if self.role == "preposition":
            return first.islower()
        return self.role == "label" or first == self.word or bool(_NUMBERED.fullmatch(value))


@dataclass(frozen=True, slots=True)
class After:
    """The start of the text after a slot, so far as it depends on the value."""

    text: str = ""
    role: Role = ""

    def fit(self, value: str) -> str:
        """The text as it should be after a value."""
        text = self.text
        if self.role:
            said = f" {value.lower()}".endswith(text.lower())
            return "" if said and (self.role == "label" or value.endswith(text)) else text
        if text == ".":
            return "" if value.endswith((".", "!", "?")) else text
        if text == "%":
            return "" if value.endswith("%") else text
        return text and english.possessive(value, text)


def read_before(left: str, right: str, field: frozenset[str], opens: bool, figure: bool) -> Before:
    """What stands before a slot. `field` has the words of its field's name."""
    match = _BEFORE.search(left)
    word, quote, sign = (text or "" for text in match.groups()) if match else ("", "", "")
    earlier = left[: match.start()] if match else left
    plain, role = word.lower(), _role(word, earlier, field)
    if figure:
        role = role if role == "article" else ""
        return Before(word if role else "", role, quote, sign, opens)
    following = _NEXT_WORD.match(right)
    ends = not following or following[1] in _AFTER_A_NAME or following[1].endswith("ed")
    determined = not english.DETERMINERS.isdisjoint(left.lower().split()[-3:]) or "'s " in left
    bare = opens or plain in english.PREPOSITIONS or (word.islower() and ends and not determined)
    bare = bare and not quote and not sign and not right.startswith("-")
    return Before(word if role else "", role, quote, sign, opens, bare)


def _role(word: str, earlier: str, field: frozenset[str]) -> Role:
    plain, previous = word.lower(), earlier.lower().split()[-1:]
    if plain in english.ARTICLES:
        # A capital A inside a sentence is a letter: "Class A".
        starts = not previous or previous[0].endswith((".", "!", "?", ":"))
        return "article" if word != "A" or starts else ""
    if plain in english.PREPOSITIONS:
        return "preposition"
    if not word or plain in english.FUNCTION:
        return ""
    noun = not (english.DETERMINERS | english.PREPOSITIONS).isdisjoint(previous)
    return "label" if noun or plain in field else "word"


def read_after(left: str, right: str, field: frozenset[str], figure: bool) -> After:
    """What stands after a slot."""
    if figure:
        return After()
    if right[:1] in (".", "%") and right[:2] != "..":
        return After(right[0])
    if (owns := _OWNS.match(right)) and (owns[0][-1] == "s" or not re.search(r"(^| )['‘]", left)):
        return After(owns[0])
    following = _NEXT_WORD.match(right)
    if not following or (word := following[1].lower()) in english.FUNCTION | english.PREPOSITIONS:
        return After()
    noun = not english.DETERMINERS.isdisjoint(left.lower().split()[-1:])
    return After(following[0], "label" if noun or word in field else "word")


def _cased(word: str, like: str) -> str:
    if len(like) > 1 and like.isupper():
        return word.upper()
    return word.capitalize() if like[0].isupper() else word
