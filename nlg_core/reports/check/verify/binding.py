"""Find the values in a text, and the slots of the bank that each would be right for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from nlg_core.reports.check.verify.items import keep_to_named_rows
from nlg_core.reports.check.verify.model import Checks
from nlg_core.reports.check.verify.slots import Slots, readings_in
from nlg_core.reports.check.verify.tokens import (
    BEARING,
    DATE,
    FIGURE,
    NAME,
    PHRASE,
    TIME,
    WORD,
    Sentence,
    Token,
    into_sentences,
    key_of,
    shape_of,
    words_in,
)
from nlg_core.reports.check.verify.words import is_english
from nlg_core.reports.fields.facts import View
from nlg_core.reports.language import english
from nlg_core.reports.language.hedges import hedge_before
from nlg_core.reports.learn.bind.mentions import Haystack

_MONTH = rf"(?:{'|'.join(english.MONTHS)}|{english.MONTH_PATTERN}\.?(?= \d))"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"\b(?:(?:{_DAY} (?:of )?{_MONTH}|{_MONTH}(?: {_DAY}\b(?![.,:]\d))?)(?:,? \d{{4}})?"
    rf"|{'|'.join(english.WEEKDAYS)}|\d{{4}}-\d\d(?:-\d\d)?|\d\d?[/.]\d\d?[/.]\d{{4}})(?!\w)"
)
_CODE = re.compile(r"\b(?:[A-Z]\w*(?:[./:]\w+)+|\d+(?:\.\w+){2,})")
_PART = re.compile(r"\w+")
_HEDGE_WORDS = 4

Spans = dict[tuple[int, int], Token]


class Binder:
    """Reads texts with the slots and the known values of one bank."""

    def __init__(self, checks: Checks, slots: Slots) -> None:
        self._checks, self._slots = checks, slots
        self._wording = checks.fixed_names | {"The", "the"}
        self._lengths: dict[str, set[int]] = defaultdict(set)  # of the values, by their first word
        phrases = ((key, own) for key, own in checks.values.items() if own.kind == PHRASE)
        self._values = {shape_of(key): own for key, own in phrases if " " in key} | checks.values
        for first, *rest in map(str.split, self._values):
            self._lengths[first].add(1 + len(rest))

    def read(self, text: str, views: Sequence[View]) -> list[Sentence]:
        """The sentences of a text about the record that has these views."""
        hay = Haystack(text)
        spans = {(token.start, token.end): token for token in self._by_shape(hay)}
        for start, end, key, view, is_whole in self._slots.mentions(hay, views):
            if (start, end) not in spans:
                own = key_of(written := text[start:end])
                kind, known_as = self._values.get(own) or (kind_of(written), [])
                spans[start, end] = Token(start, end, own, kind, known_as=known_as)
            token = spans[start, end]
            token.matches.setdefault(key, set()).add(view)
            token.is_whole |= is_whole
            if token.figure and self._slots.is_name(key):  # a storm called Seven
                token.kind = NAME if text[start].isupper() else token.kind
        tokens, position = list[Token](), 0
        for value in _longest(spans, text, self._wording):
            tokens += [*words_in(text, position, value.start), value]
            position = value.end
        tokens += words_in(text, position, len(text))
        sentences = [self._with_names(text, own) for own in into_sentences(text, tokens)]
        for sentence in sentences:
            _mark_hedges(text, sentence)
            keep_to_named_rows(sentence, views)
        return sentences

    def _by_shape(self, hay: Haystack) -> Iterator[Token]:
        """All that looks like a value, whatever the record has. Of one span, the last counts."""
        text = hay.text
        for figure in reversed(hay.figures):
            yield Token(*figure[:2], text[figure.start : figure.end].lower(), FIGURE, figure=figure)
        for match in _CODE.finditer(text):
            yield Token(*match.span(), match[0].lower(), kind_of(match[0]))
        for start, end, value, _ in readings_in(text):
            written = text[start:end]
            if isinstance(value, str) and written not in self._checks.fixed_names:
                yield Token(start, end, key_of(written), BEARING)
            elif isinstance(value, int) and (":" in written or written[-1] in "mM."):
                yield Token(start, end, written.lower(), TIME)
        for match in _DATE.finditer(text):
            yield Token(*match.span(), match[0].lower(), DATE)
        words = list(WORD.finditer(text))
        keys = [word[0].lower().replace("’", "'") for word in words]
        for index, word in enumerate(words):
            firsts = (keys[index], "0") if keys[index].isdigit() else (keys[index],)
            for length in (n for first in firsts for n in self._lengths.get(first, ())):
                key = " ".join(keys[index : index + length])
                known = self._values.get(key) or (length > 1 and self._values.get(shape_of(key)))
                if known and (known.kind != NAME or length > 1 or not word[0].islower()):
                    end = words[index : index + length][-1].end()
                    yield Token(word.start(), end, key, known.kind, known_as=known.slots)

    def _with_names(self, text: str, sentence: Sentence) -> Sentence:
        """Make one value of each run of words with capitals."""
        tokens: Sentence = []
        for index, token in enumerate(sentence):
            written = text[token.start : token.end]
            if not token.kind and token.is_content and written[0].isdigit():
                token.kind = FIGURE
            elif not token.kind and self._is_name(written, token, index):
                token.kind = NAME
            if tokens and _is_one_name(last := tokens[-1], token):
                last.end, last.key, last.known_as = token.end, f"{last.key} {token.key}", ()
                last.matches = {}
            else:
                tokens.append(token)
        return tokens

    def _is_name(self, written: str, token: Token, index: int) -> bool:
        if not (written[0].isupper() and token.is_content) or written in self._checks.fixed_names:
            return False
        return index > 0 or not is_english(token.key)


def kind_of(written: str) -> str:
    """What sort of value some words are, by their look."""
    if _DATE.fullmatch(written):
        return DATE
    if written[0].isdigit():
        return FIGURE
    return PHRASE if written == written.lower() else NAME


def _is_one_name(first: Token, second: Token) -> bool:
    """Another record's value, or a short form of this one's, may be part of some other name."""
    named = all(token.kind == NAME and not token.is_whole for token in (first, second))
    return named and not all(token.known_as or token.matches for token in (first, second))


def _longest(spans: Spans, text: str, wording: set[str]) -> list[Token]:
    """The values that no longer one overlaps. A date or name gives way to parts that are right."""
    right = bytearray(len(text))
    for (start, end), token in spans.items():
        if token.matches and not token.figure:
            right[start:end] = b"\1" * (end - start)
    taken, kept = bytearray(len(text)), []
    for (start, end), token in sorted(spans.items(), key=lambda s: (s[0][0] - s[0][1], s[0][0])):
        in_parts = token.kind in (DATE, NAME) and not token.matches and any(right[start:end])
        parts = _PART.finditer(text, start, end)
        in_parts = in_parts and all(right[part.start()] or part[0] in wording for part in parts)
        if not (in_parts or any(taken[start:end])):
            taken[start:end] = b"\1" * (end - start)
            kept.append(token)
    return sorted(kept, key=lambda token: token.start)


def _mark_hedges(text: str, sentence: Sentence) -> None:
    """The words of "about" or "more than" before a figure are part of it, and claim no more."""
    for index, token in enumerate(sentence):
        for word in sentence[max(0, index - _HEDGE_WORDS) : index] if token.figure else ():
            hedged = token.figure and token.figure.hedge and word.key.isalpha() and not word.kind
            # A word is within the hedge if the text after it no longer shows one.
            if word.key in english.HEDGES or (
                hedged and not hedge_before(text[word.end : token.start])[0]
            ):
                word.is_content, word.is_hedge = False, True
