"""Read the numbers in a text, however they are written."""

import re
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from nlg_core.reports.language.english import HEDGES
from nlg_core.reports.language.hedges import hedge_before
from nlg_core.reports.language.numbers import SCALES, NumberFormat, spell
from nlg_core.reports.language.units import CURRENCY_CODES, unit_beside

_SUFFIXES = {
    suffix.strip(): (power, style)
    for style, names in reversed(SCALES.items())
    for power, suffix in names.items()
} | {"mn": (6, "short"), "b": (9, "short")}
_DIGITS = re.compile(
    rf"(?:(?<![\w.])|(?<=\b(?:{'|'.join(CURRENCY_CODES)})))"  # USD750
    r"(?<!\d[,:])(?P<sign>(?<![^\s(])[-−+])?"
    r"(?P<number>\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{1,30}(?:\.\d{1,30})?)(?![\d]|[.,:]\d)"
    rf"(?:(?P<ordinal>st|nd|rd|th)\b|(?P<scale> ?(?:{'|'.join(_SUFFIXES)}))\b"
    r"|(?=[a-z]{1,3}\b)|\b)"  # a unit may follow: 18g
)
_FRACTION = re.compile(r"\b\d+[- ][1357]/[2348]\b(?!/)")  # one number, which no format writes
_DECADE = re.compile(r"0['’]?s\b")
_CLOCK = re.compile(r"(?<![\w:.])([012]?\d):([0-5]\d)(?![\w:])")
_FACTORS = (
    (re.compile(r" ?(%|per ?cent|pp\b|points?\b|pct\b)| cents?\b"), "100"),
    (re.compile(r" ?(bps?\b|basis point)"), "10000"),
)
_WORD = re.compile(r"[a-z]+")
_MOST_SPELLED = 200


class Figure(NamedTuple):
    """A number in a text."""

    start: int
    end: int
    value: float
    tolerance: float  # half of the last digit shown
    style: NumberFormat  # as much of the format as one figure shows
    factors: tuple[str, ...]  # what a field's value may have been multiplied by
    unit: str = ""
    hedge: str = ""  # as the step `hedge` names it
    strict: bool = False  # its hedge is false of an exact figure
    decade: bool = False  # "the 1950s", "in her 40s"


def hedged_reach(figure: Figure) -> float:
    """How far the exact number may be from a hedged figure: the size of its last digit but 0."""
    size = 2 * figure.tolerance
    while size and figure.value and round(figure.value / size) % 10 == 0 and size >= 1:
        size *= 10
    return size


def find_figures(text: str) -> list[Figure]:
    """Every reading of every number. "12m" is read with and without its scale."""
    parts = {place for match in _FRACTION.finditer(text) for place in range(*match.span())}
    numbers = (match for match in _DIGITS.finditer(text) if match.start("number") not in parts)
    figures = [figure for match in numbers for figure in _read(text, match)]
    for match in _CLOCK.finditer(text):
        value = float(match[1] + match[2])
        figures.append(Figure(*match.span(), value, 0, NumberFormat(clock=True), ("",)))
    return figures + _spelled_figures(text)


def _read(text: str, match: re.Match[str]) -> list[Figure]:
    digits = match["number"].replace(",", "")
    value = -float(digits) if match["sign"] in ("-", "−") else float(digits)
    tolerance = 0.5 * 10.0 ** -len(digits.partition(".")[2])
    style = NumberFormat(signed=match["sign"] == "+")
    if match["ordinal"]:
        return [Figure(*match.span(), value, 0, NumberFormat(ordinal=True), ("",))]
    before = _WORD.findall(text[max(0, match.start() - 16) : match.start()].lower())[-1:]
    hedge, strict = hedge_before(text[max(0, match.start() - 40) : match.start()])
    if before and before[0] in HEDGES and "." not in digits and value:
        tolerance *= 10 ** (len(digits) - len(digits.rstrip("0")))
        style = replace(style, digits="2")
    elif "," in match["number"] and "." not in digits and value:  # "$356,000" may be rounded
        tolerance *= 10 ** min(len(digits) - len(digits.rstrip("0")), len(digits) - 3)
    end = match.end("number")
    factor = [factor for pattern, factor in _FACTORS if pattern.match(text, end)]
    factor += ["1000"] * match["number"].endswith(",000")  # a table in thousands
    unit = unit_beside(text, match.start(), end)
    plain = Figure(match.start(), end, value, tolerance, style, ("", *factor), unit, hedge, strict)
    figures = [plain._replace(decade=bool(_DECADE.match(text, end - 1)))]
    if match["scale"]:
        power, scaled = _SUFFIXES[match["scale"].strip()]
        money = text[: match.start()].rstrip().endswith(("$", "£", "€", "¥"))
        # "3500 m" for a value of 3500 is no sign that the field counts in millions.
        kept_in = ("1000", "1000000", "1000000000") * (money or len(match["scale"].strip()) > 1)
        size, factors = 10.0**power, ("", *kept_in)
        style = replace(style, scaled=scaled, digits="")
        large = Figure(*match.span(), value * size, tolerance * size, style, factors)
        large = large._replace(unit=unit_beside(text, *match.span()), hedge=hedge, strict=strict)
        # A spelled-out scale is always one; "m" may be metres.
        figures = [large] if len(match["scale"]) > 3 else [large, *figures]
    return figures


@cache
def _spellings() -> dict[tuple[str, ...], tuple[int, bool]]:
    numbers = [(n, ordinal) for n in range(_MOST_SPELLED) for ordinal in (False, True)]
    return {tuple(_WORD.findall(spell(*number))): number for number in numbers}


def _spelled_figures(text: str) -> list[Figure]:
    lowered, spellings, figures = text.lower(), _spellings(), list[Figure]()
    words = list(_WORD.finditer(lowered)) if len(lowered) == len(text) else []
    for index, word in enumerate(words):
        if (word[0],) not in spellings or (figures and word.start() < figures[-1].end):
            continue
        for length in (4, 3, 2, 1):
            run = words[index : index + length]
            span = lowered[word.start() : run[-1].end()]
            if found := spellings.get(tuple(re.split("[- ]", span))):
                style = NumberFormat(words="10", ordinal=found[1])
                figures.append(Figure(word.start(), run[-1].end(), found[0], 0, style, ("",)))
                break
    return figures
