"""Compare one of our sentences with a writer's, as words and figures."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from nlg_core.reports.check.backtest.history import PastText
from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import field_of, inputs
from nlg_core.reports.language.template import slots_of

Words = tuple[str, ...]

_WORD = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d_]+")
_FIGURE = re.compile(r"\d[\d,]*(?:\.(\d+))?")
_CALENDAR = [frozenset(map(str.lower, names)) for names in (english.MONTHS, english.WEEKDAYS)]
_FIELD_WEIGHT = 4  # words; writers give the same values in many wordings
_BASES = {"rose": "rise", "risen": "rise", "grew": "grow", "fell": "fall", "fallen": "fall"}
_BASES |= {
    "dropped": "drop",
    "slipped": "slip",
    "topped": "top",
    "shrank": "shrink",
    "kept": "keep",
}
_DIRECTIONS = {"up": english.UP, "down": english.DOWN}


class Written(NamedTuple):
    """A writer's sentence. `marks` has its words, and `{field}` for each value that it gives."""

    text: str
    words: Words
    marks: frozenset[str]
    expressions: frozenset[str]


class Corpus:
    """The sentences of some texts, and how telling each word is."""

    def __init__(self, texts: Sequence[PastText]) -> None:
        self.texts = texts
        self.sentences = [list(map(_written, t.sentences, t.patterns)) for t in texts]
        self.marks = [frozenset[str]().union(*(s.marks for s in own)) for own in self.sentences]
        counts = Counter(mark for own in self.sentences for found in own for mark in found.marks)
        total = sum(map(len, self.sentences))
        self._weights = {
            mark: math.log(1 + total / count) * (_FIELD_WEIGHT if mark[0] == "{" else 1)
            for mark, count in counts.items()
        }

    def counterpart(
        self, text: int, marks: frozenset[str], length: int = 1
    ) -> tuple[Written | None, float]:
        """A text's sentence that has the most of some marks, with their share that it has.

        With a `length`, so many sentences running count as one. A word that no writer has used
        counts only where there is no field to go by.
        """
        weigh, has_fields = self._weights.get, any(mark[0] == "{" for mark in marks)
        unknown = 0 if has_fields else math.log(1 + len(self.texts))
        total, own = math.fsum(weigh(mark, unknown) for mark in marks), self.sentences[text]
        if length > 1 and own:
            own = [_joined(own[n : n + length]) for n in range(max(1, len(own) - length + 1))]
        shares = [math.fsum(weigh(mark, 0) for mark in marks & found.marks) for found in own]
        best = max(shares, default=0)
        return (own[shares.index(best)], best / total) if best else (None, 0)


@lru_cache(maxsize=50_000)
def words_of(text: str) -> Words:
    """In lower case, without marks and signs."""
    return tuple(_WORD.findall(text.lower()))


def field_marks(expressions: Iterable[str]) -> set[str]:
    """`{sales}` for any figure that comes from that field, or one of its rows."""
    names = (field_of(name) for expression in expressions for name in inputs(expression))
    return {"{" + re.sub(r"\[[#\d]+\]", "", name) + "}" for name in names}


def content(words: Iterable[str]) -> set[str]:
    """The words that can claim something."""
    return {word for word in words if word not in english.FUNCTION and word != "s"}


def phrases(words: Words) -> set[str]:
    """Each word that can claim something, alone and with each neighbour."""
    own = {word for word in content(words) if not word[0].isdigit()}
    pairs = (pair for pair in pairwise(words) if not (pair[0][0].isdigit() or pair[1][0].isdigit()))
    return own | {" ".join(pair) for pair in pairs if not own.isdisjoint(pair)}


@lru_cache(maxsize=50_000)
def direction(words: Words) -> str | None:
    """ "up" or "down", if some words speak of one and not of the other."""
    stems = _stems(words)
    found = [name for name, own in _DIRECTIONS.items() if stems & own]
    return found[0] if len(found) == 1 else None


def rivals(ours: Words, at: int, theirs: Words) -> list[str]:
    """The writer's figures or months that stand between the same words as one of ours."""
    if (kind := _kind(ours, at)) is None:
        return []
    left, right = ours[max(0, at - 2) : at], ours[at + 1 : at + 2]
    # A small word and a unit may stand around any figure, so ours must then be nowhere else.
    absent = ours[at] not in theirs
    return [
        word
        for n, word in enumerate(theirs)
        if theirs[max(0, n - 1) : n] == left[-1:] and _kind(theirs, n) == kind
        if (theirs[max(0, n - 2) : n] == left and (absent or content(left) or word == ours[at]))
        or (right and theirs[n + 1 : n + 2] == right and (absent or word == ours[at]))
    ]


def compares(phrase: str) -> bool:
    """Whether some words are true of only some records, in any corpus."""
    return not _stems(tuple(phrase.split())).isdisjoint(english.COMPARISONS | english.NEGATIONS)


def is_near(first: str, second: str) -> bool:
    """Whether two figures are as near as a writer's own estimate is to the record's."""
    a, b = _size(first), _size(second)
    return bool(
        a and b and abs(a[0] - b[0]) <= max(5, 0.25 * a[0]) and 0.5 <= (a[0] + 1) / (b[0] + 1) <= 2
    )


def _stems(words: Words) -> frozenset[str]:
    return frozenset[str]().union(*(english.stems(_BASES.get(word, word)) for word in words))


def _written(text: str, pattern: str) -> Written:
    expressions = frozenset(slot.expression for slot in slots_of(pattern))
    words = words_of(text)
    return Written(text, words, frozenset({*words, *field_marks(expressions)}), expressions)


def _joined(sentences: Sequence[Written]) -> Written:
    texts, words, marks, expressions = zip(*sentences, strict=True)
    unite = frozenset[str]().union
    return Written(" ".join(texts), sum(words, ()), unite(*marks), unite(*expressions))


def _kind(words: Words, at: int) -> int | None:
    word = words[at]
    if word[0].isdigit():
        return -1
    if word == "may" and "".join(words[at + 1 : at + 2]).isalpha():  # the verb
        return None
    return next((n for n, names in enumerate(_CALENDAR) if word in names), None)


def _size(word: str) -> tuple[float, float] | None:
    """A figure, and the step that it may have been rounded to."""
    if not (figure := _FIGURE.fullmatch(word)):
        return None
    plain = word.replace(",", "")
    zeros = len(plain) - len(plain.rstrip("0")) if "," in word or len(plain) < 4 else 0
    return float(plain), 10.0 ** (-len(figure[1]) if figure[1] else zeros)


def is_alike(first: str, second: str) -> bool:
    """Equal, or one the other rounded, in any of thousands, millions and billions."""
    a, b = _size(first), _size(second)
    if not (a and b):
        return first == second
    scales = (1000.0**power for power in range(-3, 4))
    close = (abs(a[0] - b[0] * s) <= 0.501 * max(a[1], b[1] * s) for s in scales)
    return a[0] == b[0] if 0 in (a[0], b[0]) else any(close)
