"""What the three checkers share: reading figures, directions and names back out of a text.

Nothing here uses Phrasemill or the generators' wordings, so a fault in either shows. A checker
knows only its corpus's vocabulary, and finds false statements, not omissions or poor grammar.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

Row = Mapping[str, Any]

NUMBER_WORDS = [
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
MONTHS = "January February March April May June July August September October November December"
SCALES = {"%": 0.01, " percentage point": 0.01, " million": 1e6, " billion": 1e9}
FIGURE = re.compile(
    r"(?<![\w.])(?P<minus>[-\u2212])?(?P<currency>[$£])?(?P<digits>\d+(?:,\d{3})*(?:\.\d+)?)"
    rf"(?P<scale>{'|'.join(SCALES)})?|\b(?P<word>{'|'.join(NUMBER_WORDS)})\b",
    re.IGNORECASE,
)
UP = "rose|grew|climbed|gained|increased|raised|lifted|up"
DOWN = "fell|declined|dropped|slipped|shrank|lost|decreased|reduced|lowered|cut|down"
LEVEL = "unchanged|flat|steady|kept|maintained|reiterated"
MOVES = (UP, DOWN, LEVEL)


@dataclass(frozen=True)
class Fact:
    """A number that a text may state, if it is known.

    `unit` is "$", "£", "%", "points" or "". `place` is a pattern for where it may stand in a
    sentence, with `§` for the figure, so that a true number in another's place is caught.
    """

    value: float | None
    unit: str
    place: str


@dataclass(frozen=True)
class Comparison:
    """A difference, and the words that call it positive, negative and nil within `scope`."""

    name: str
    difference: float | None
    scope: str
    words: tuple[str, str, str] = MOVES


def number(row: Row | None, field: str) -> float | None:
    value = (row or {}).get(field)
    return None if value is None or value == "" else float(value)


def minus(value: float | None, base: float | None) -> float | None:
    return None if value is None or base is None else round(value - base, 9)


def gap(value: float | None, base: float | None) -> float | None:
    return None if value is None or base is None else abs(value - base)


def relative_gap(value: float | None, base: float | None) -> float | None:
    return None if value is None or not base else abs(value / base - 1)


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])\s+(?=[A-Z])|\n+", text)


def without(text: str, *true_phrases: str | None) -> str:
    """Blank the phrases known to be true, so that only what needs checking is left."""
    for phrase in sorted(filter(None, true_phrases), key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(phrase)}(?!\w)", "X", text, flags=re.IGNORECASE)
    return text


def spellings(day: date) -> list[str]:
    short = [f"{day:%B} {day.day}", f"{day.day} {day:%B}"]
    return [str(day), f"{short[0]}, {day.year}", f"{short[1]} {day.year}", *short]


def states(figure: re.Match[str], fact: Fact) -> bool:
    """Whether the figure is the fact, rounded as written, with its unit and in its place."""
    written = figure["digits"] or str(NUMBER_WORDS.index(figure["word"].lower()))
    suffix = (figure["scale"] or "").lower()
    unit = figure["currency"] or {"%": "%", " percentage point": "points"}.get(suffix, "")
    scale = SCALES.get(suffix, 1)
    value = float(written.replace(",", "")) * scale * (-1 if figure["minus"] else 1)
    rounding = 0.500001 * scale / 10 ** len(written.partition(".")[2])
    context = f"{figure.string[: figure.start()]}§{figure.string[figure.end() :]}"
    return (
        fact.value is not None
        and unit == fact.unit
        and abs(value - fact.value) <= rounding
        and re.search(fact.place, context, re.IGNORECASE) is not None
    )


def wrong_figures(text: str, facts: list[Fact]) -> Iterator[str]:
    for sentence in sentences(text):
        for figure in FIGURE.finditer(sentence):
            if not any(states(figure, fact) for fact in facts):
                yield f"wrong figure: {figure[0]} in {sentence!r}"


def wrong_directions(text: str, comparisons: list[Comparison]) -> Iterator[str]:
    """A direction is also wrong where the record lacks one side of the comparison."""
    for sentence in sentences(text):
        for comparison in comparisons:
            scope = " | ".join(re.findall(comparison.scope, sentence, re.IGNORECASE))
            difference = comparison.difference
            sign = None if difference is None else (difference > 0) - (difference < 0)
            for claimed, words in zip((1, -1, 0), comparison.words, strict=True):
                if claimed != sign and (said := re.search(rf"\b({words})\b", scope, re.IGNORECASE)):
                    yield f"wrong direction: {said[0]} for {comparison.name} in {sentence!r}"


def mentions(fault: str, text: str, phrases: Iterable[str], match_case: bool = False) -> list[str]:
    flags = re.NOFLAG if match_case else re.IGNORECASE
    return [f"{fault}: {p}" for p in phrases if re.search(rf"\b{re.escape(p)}\b", text, flags)]
