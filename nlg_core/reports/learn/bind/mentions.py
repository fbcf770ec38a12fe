"""Find every span of a text that could be a value of its record."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import compress, count, pairwise
from typing import NamedTuple

from nlg_core.reports.language import english
from nlg_core.reports.language.bands import band_of
from nlg_core.reports.language.context import context_fact
from nlg_core.reports.language.dates import date_parts, write_date
from nlg_core.reports.language.expressions import Fact, Facts, as_number, getter, split
from nlg_core.reports.language.formats import Names
from nlg_core.reports.language.names import WORD, first_name_first
from nlg_core.reports.language.numbers import NumberFormat
from nlg_core.reports.language.times import in_zone, zone_name
from nlg_core.reports.learn.bind.figures import Figure, find_figures, hedged_reach
from nlg_core.reports.learn.bind.fitting import DATE, Formula
from nlg_core.reports.learn.bind.readings import find_readings, ways_to_write, zone_of
from nlg_core.tag.boundaries import LEADING

_DATE_PATTERNS = """MMMM d, yyyy|d MMMM yyyy|MMMM dth, yyyy|dth MMMM yyyy|dth of MMMM yyyy
|MMMMM d, yyyy|MMM d, yyyy|d MMM yyyy|dd MMMM yyyy|EEEE, MMMM d, yyyy|EEEE, MMMMM d, yyyy
|EEEE d MMMM yyyy|EEEE, d MMMM yyyy
|MM/dd/yyyy|dd/MM/yyyy|M/d/yyyy|d/M/yyyy|dd.MM.yyyy|yyyy-MM-dd|yyyy-MM|MMMM yyyy|MMM yyyy|Q yyyy
|EEEE d MMMM|EEEE, MMMM d|EEEE, MMMMM d|MMMM d|d MMMM|MMMM dth|dth MMMM|MMMMM d|MMM d|d MMM
|d, yyyy|dth, yyyy|d|dth|MMMM|EEEE|Q|IYYY|yyyy"""
_NEAR = 3  # words
_BOUNDS = frozenset("<>≤≥")
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_TO = r"(?: ?[-–] ?| (?:to|and|through|until) )"
_BEFORE_A_YEAR = re.compile(rf"\b{english.MONTH_PATTERN}(?: \d\d?,?)? (?=\d{{4}}\b)")
_AFTER_A_WEEK = re.compile(r"\b(?:week |wk ?|w)\d\d?(?:,| of| in)? $", re.IGNORECASE)
_INNER_STOP = re.compile(r"(?<=[A-Za-z])\.(?:[,;)]|['’]s|\*| \(| [a-z]+[ ,])")
_AFTER_A_COMMA = re.compile(rf", (?!{english.MONTH_PATTERN} \d)[A-Z]")
_NUMBERED = re.compile(r"[- ](\d+)")
_JOINT = re.compile(r"(?:,? (?:and|&)|[,;]) (?:an? |the )?", re.IGNORECASE)

NAME_FORMS = ("text", "short", "flipped")
"""A value as it stands, one end of it, or with the first name first."""


class Mention(NamedTuple):
    """A span that may say an expression's value."""

    start: int
    end: int
    expression: str
    form: str | NumberFormat  # one of NAME_FORMS, "name", other steps, or a number's style
    exact: bool = True


@cache
def _letter(character: str) -> str:
    base = unicodedata.normalize("NFKD", character)[0].lower()[0]
    return base if base.isalnum() else ""


@lru_cache(maxsize=100_000)
def _letters(text: str) -> str:
    return "".join(map(_letter, text))


@lru_cache(maxsize=100_000)
def _marks(value: str) -> tuple[str, str]:
    return re.findall(r"^\W*", value)[0], re.findall(r"\W*$", value)[0]


class Haystack:
    """A paragraph, searched without regard to case, accents, spaces and punctuation."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.figures = find_figures(text)
        # The year of a written date belongs to that date, whatever arithmetic also gives it.
        years = {date.end() for date in _BEFORE_A_YEAR.finditer(text)}
        self.computed = [figure for figure in self.figures if figure.start not in years]
        letters = list(map(_letter, text))
        self._letters, self._places = "".join(letters), list(compress(count(), letters))

    def find(self, value: str) -> Iterator[tuple[int, int]]:
        """Each place where the value stands whole, with any marks at its ends."""
        wanted = _letters(value)
        found = self._letters.find(wanted) if wanted else -1
        while found >= 0:
            start, end = self._places[found], self._places[found + len(wanted) - 1] + 1
            if self._stands_whole(start, end) and self._is_like(start, end, value):
                lead, trail = _marks(value)
                led = self.text.endswith(lead, 0, start)
                if led or _BOUNDS.isdisjoint(lead):  # "4.2" is not `<4.2`
                    yield (
                        start - len(lead) * led,
                        end + len(trail) * self.text.startswith(trail, end),
                    )
            found = self._letters.find(wanted, found + 1)

    def _stands_whole(self, start: int, end: int) -> bool:
        before, after = self.text[max(0, start - 2) : start + 1], self.text[end - 1 : end + 2]
        in_word = re.search(r"(?:\w|\w['’])\w$|\d[.,]\d$", before) or re.match(r"\w\w", after)
        return not (in_word or re.fullmatch(r"\d[.,]\d", after))

    def _is_like(self, start: int, end: int, value: str) -> bool:
        span = self.text[start:end]
        if value.lower() in english.FUNCTION:  # the word "in" is neither the code nor the unit
            after_a_figure = self.text[:start].rstrip()[-1:].isdigit()
            return span == value and (after_a_figure or not value.islower())
        if re.findall(r"\d+", span.replace(",", "")) != re.findall(r"\d+", value.replace(",", "")):
            return False
        return len(value) > 5 or len(span) <= len(value) + bool(re.search(r"[A-Z]\d", value))


def find_mentions(hay: Haystack, facts: Facts, names: Names) -> list[Mention]:
    """All candidates for the record's own values, which may overlap."""
    mentions: list[Mention] = []
    for name, value in facts.items():
        if isinstance(value, list):
            if f"{name}[1]" not in "".join(facts):
                mentions += list_mentions(hay, name, value)
        elif context_fact(name):
            continue
        elif (number := as_number(value)) is not None:
            mentions += number_mentions(hay.figures, name, number)
        elif spellings := _date_spellings(value):
            mentions += _date_mentions(hay, name, spellings)
        elif value not in ("yes", "no"):
            mentions += [
                Mention(a, with_its_stop(hay.text, b), name, "text") for a, b in hay.find(value)
            ]
            if (flipped := first_name_first(value)) != value:
                mentions += [Mention(*span, name, "flipped") for span in hay.find(flipped)]
            mentions += _short_mentions(hay, name, value)
        if code := names.codes.get(name, {}).get(str(value).casefold()):
            mentions += [Mention(*span, name, "name") for span in hay.find(code)]
    return in_order(mentions)


def with_its_stop(text: str, end: int) -> int:
    """A stop within a sentence belongs to the name, whatever the record has: "Acme Inc., Ohio"."""
    leading = text[text.rfind(" ", 0, end) + 1 : end + 1] in LEADING - {"St."}  # "Sen. Obi"
    return end + bool(leading or _INNER_STOP.match(text, end))


def in_order(mentions: Iterable[Mention]) -> list[Mention]:
    """Each once, in the text's order."""
    return sorted(set(mentions), key=lambda m: (m.start, m.end, m.expression, _spelt(m.form)))


@lru_cache(maxsize=10_000)
def _spelt(form: str | NumberFormat) -> str:
    return str(form)


def formula_mentions(hay: Haystack, facts: Facts, formulas: Sequence[Formula]) -> Iterator[Mention]:
    """The candidates for what is computed from those values."""
    worded = set()
    for expression, form, loose in formulas:
        value = getter(expression)(facts)
        if isinstance(form, NumberFormat):
            if (number := as_number(value)) is not None:
                yield from number_mentions(hay.computed, expression, number, form, loose=loose)
        elif form == DATE:
            yield from _other_date_mentions(hay, expression, value, formulas)
        elif form.startswith("bands:"):
            label = as_number(band_of(str(value), form[6:]))
            yield from (Mention(*f[:2], expression, form) for f in hay.figures if f.value == label)
        elif form.startswith("zone_name:"):
            name = zone_name(str(value), form[10:]) or ""
            yield from (Mention(*span, expression, form) for span in hay.find(name))
        elif value:
            worded.add((expression, form))
    read = {name: facts[name] for name, _ in worded}
    zones = {zone for _, form in worded if (zone := zone_of(form))[:1].isalpha()}
    for reading in find_readings(hay.text) if worded else ():
        ways = worded.intersection(ways_to_write(reading, read, zones))
        yield from (Mention(*reading[:2], *way) for way in ways)


def _other_date_mentions(
    hay: Haystack, expression: str, value: Fact | None, formulas: Sequence[Formula]
) -> Iterator[Mention]:
    """A date without its year, as in "the highest since May", takes the formula with a limit."""
    if not isinstance(value, str):
        return
    if not (spellings := _date_spellings(value)):
        yield from (Mention(*span, expression, "text") for span in hay.find(value))
    fact = context_fact(expression)
    limited = any(other.expression.startswith(expression[:-1] + ",") for other in formulas)
    if fact and fact.kind == "period" and (fact.periods or limited):
        spellings = {p: text for p, text in spellings.items() if ("yy" in p) != bool(fact.periods)}
    if split(expression)[0] == "add_months" and int(split(expression)[1][1]) % 12 == 0:
        # Without its year, the same date a year earlier is only the record's own date.
        spellings = {p: text for p, text in spellings.items() if "yy" in p}
    yield from _date_mentions(hay, expression, spellings)


def on_local_days(
    hay: Haystack, facts: Facts, mentions: list[Mention], formulas: Sequence[Formula]
) -> list[Mention]:
    """Where writers give a timestamp's time in one zone only, its date is that zone's too."""
    zones: dict[str, set[str]] = {}
    for name, form, _ in formulas:
        if isinstance(form, str) and "time:" in form:
            zones.setdefault(name, set()).add(zone_of(form))
    for name, (zone, *others) in zones.items():
        if zone and not others and (local := in_zone(str(facts.get(name)), zone)):
            mentions = [m for m in mentions if m.expression != name]
            days = _date_mentions(hay, name, _date_spellings(local))
            mentions += [day._replace(form=f"zone:{zone}|{day.form}") for day in days]
    return mentions


def number_mentions(
    figures: list[Figure],
    expression: str,
    number: float,
    form: NumberFormat | None = None,
    *,
    loose: bool = False,
) -> Iterator[Mention]:
    """The figures that show a number, rounded or not, perhaps without its sign.

    A hedge must be true of the number, unless writers are known to be `loose` with it.
    """
    plus, step = (form.plus, form.step) if form else ("", "")
    for figure in figures:
        if (step and figure.value % int(step)) or (form and form.hedge and not figure.hedge):
            continue
        if form and figure.style.ordinal != form.ordinal and not plus:
            continue
        reach = int(step) / 2 if step else figure.tolerance
        for factor in (form.times,) if form else figure.factors:
            value = number * float(factor or 1) + float(plus or 0)
            unsigned = value < 0 <= figure.value
            gap = (-value if unsigned else value) - figure.value
            error, hedge, style = abs(gap), "", figure.style
            if figure.hedge and (step or error >= 1e-9) and (figure.strict or not loose):
                size = int(step) if step else hedged_reach(figure)
                hedge = "under" if figure.hedge == "nearly" and error > size / 2 else figure.hedge
                inside = 0 <= (gap if hedge == "over" else -gap) < size
                style = replace(style, digits="" if step or style.scaled else "2")
            else:
                inside = error <= reach + 1e-9 * abs(value)
            if inside and (figure.value or error < 0.05):
                style = replace(
                    style, times=factor, plus=plus, step=step, hedge=hedge, abs=unsigned
                )
                yield Mention(figure.start, figure.end, expression, style, error < 1e-9)
                break


@lru_cache(maxsize=10_000)
def _date_spellings(value: str) -> dict[str, str]:
    """What each pattern writes of a value, if it is a date."""
    parts, patterns = date_parts(value), _DATE_PATTERNS.replace("\n", "").split("|")
    return {p: written for p in patterns if (written := write_date(parts, p))} if parts else {}


def _date_mentions(hay: Haystack, name: str, spellings: dict[str, str]) -> Iterator[Mention]:
    seen = set()
    for pattern, written in spellings.items():
        for start, end in hay.find(written):
            ranged = "M" in pattern or "d" not in pattern or _ends_range(hay.text, start, end)
            if "MMMMM" in pattern and "." not in hay.text[start:end]:
                continue  # "Feb 5" is `MMM d`; the search ignores stops
            # The year of "week 1 of 2025" is the week's, which may start in December.
            if pattern in ("yyyy", "IYYY"):
                weekly = bool(_AFTER_A_WEEK.search(hay.text, max(0, start - 12), start))
                if "IYYY" in spellings and weekly != (pattern == "IYYY"):
                    continue
            if (start, end) not in seen and not hay.text[start].islower() and ranged:
                seen.add((start, end))
                whole = pattern == "yyyy" and "MMMM" not in spellings
                yield Mention(start, end, name, "year" if whole else f"date:{pattern}")


def _ends_range(text: str, start: int, end: int) -> bool:
    """Whether a day takes its month from the other end of a range: "March 4-9", "4 to 9 March"."""
    follows = re.search(rf"{english.MONTH_PATTERN} {_DAY}{_TO}$", text[max(0, start - 30) : start])
    return bool(follows or re.match(rf"{_TO}{_DAY} {english.MONTH_PATTERN}", text[end:]))


def list_mentions(hay: Haystack, name: str, items: list[str]) -> Iterator[Mention]:
    """The place where all of a list's items stand in a row, in any order."""
    spans = sorted((span, item) for item in items for span in hay.find(item))
    for first in range(len(spans) - len(items) + 1):
        run = spans[first : first + len(items)]
        joined = all(_JOINT.fullmatch(hay.text, a[1], b[0]) for (a, _), (b, _) in pairwise(run))
        if joined and {item for _, item in run} == set(items):
            start, end = run[0][0][0], run[-1][0][1]
            counted = re.search(r"\ban? $", hay.text[:start]) and re.search(
                " an? ", hay.text[start:end]
            )
            if counted:  # "a garage and an attic"
                start = hay.text.rindex("a", 0, start)
            yield Mention(start, end, name, "a" if counted else "text")


@lru_cache(maxsize=100_000)
def _short_forms(value: str) -> list[str]:
    """Of a name as the record has it, and as prose has one in capitals."""
    return sorted({*_ends_of(value), *_ends_of(Names().title_words(value))})


def _ends_of(value: str) -> list[str]:
    words = re.sub(r"\s*\(.*\)$", "", value).split()
    if len(words) > 8 or not value[0].isupper():
        return []
    runs = [words[:n] for n in range(1, len(words) + 1)] + [words[n:] for n in range(1, len(words))]
    ends = (run for run in runs if run[0][0].isupper() and run[-1].lower() not in english.FUNCTION)
    forms = {" ".join(run).rstrip(",") for run in ends}
    return sorted(f for f in forms - {value} if len(f) > 2 and english.LEGAL_FORM.sub("", f" {f}"))


def _short_mentions(hay: Haystack, name: str, value: str) -> Iterator[Mention]:
    """Either end of a name, where it isn't part of another name."""
    stem = Names().shorten(value) if value.isupper() else value  # "Polk" for POLK CO.
    if stem != value and stem.lower() not in english.FUNCTION:
        yield from (Mention(*s, name, "stem") for s in hay.find(stem) if hay.text[s[0]].isupper())
    for form in _short_forms(value):
        for start, end in hay.find(form) if form in hay.text else ():
            joined = re.search(r"\w,? [A-Z]\w* $", hay.text[:start]) or re.match(
                r"[- ][A-Z]", hay.text[end : end + 2]
            )
            reworded = _is_reworded(value, form, hay.text[:start], hay.text[end:])
            # "Ames, Iowa" has only the town of `Ames, IA`, and "Boone, IA" is another place.
            goes_on = value.casefold().startswith(f"{form}, ".casefold()) and "," not in form
            goes_on = goes_on and bool(_AFTER_A_COMMA.match(hay.text, end))
            others = value.endswith(f", {form}") and hay.text.endswith(", ", 0, start)
            # "Pier 47" is not short for `Pier 61`.
            numbers = [_NUMBERED.match(*at) for at in ((value, len(form)), (hay.text, end))]
            others |= len({number[1] for number in numbers if number}) > 1
            if hay.text[start:end] == form and not (joined or reworded or others):
                yield Mention(start, end, name, "first_part" if goes_on else "short", exact=False)


def _is_reworded(value: str, form: str, before: str, after: str) -> bool:
    """Whether the rest of a value stands near: "repairs to Pier 4" for `Pier 4 Repairs`.

    A slot would say it twice.
    """
    rest = WORD.findall(value.lower().partition(form.lower())[2])
    near = WORD.findall(re.split(r"[.,;] ", before[-60:].lower())[-1])[-_NEAR:]
    near += filter(str.islower, WORD.findall(after[:60].partition(". ")[0])[:_NEAR])
    near += [word.removesuffix("s") for word in near]
    return not (set(rest) - english.FUNCTION).isdisjoint(near)
