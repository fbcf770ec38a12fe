"""Learn one format for each way that a field is written."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from nlg_core.reports.language.expressions import Fact, as_number
from nlg_core.reports.language.names import (
    WORD,
    first_name_first,
    first_part,
    is_code,
    lower_words,
    split_words,
    title_word,
)
from nlg_core.reports.language.numbers import NumberFormat
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.mentions import NAME_FORMS, Mention
from nlg_core.reports.sampling import sample

_CASES = {"lower": str.lower, "upper": str.upper, "capital": str.title}
_JOINS_BEFORE = re.compile(r"(?:[$£€¥#(]|\d[-–/:])$")
_JOINS_AFTER = re.compile(r"[%°]|[-–/:]\d")
_RESTATED = re.compile(r" \(\d+\)")
_SAMPLE = 300
_CLEAR_MAJORITY = 0.9

Formats = dict[tuple[str, object], tuple[str, ...]]


class Example(NamedTuple):
    """A value and how one text wrote it."""

    field: str
    form: str | NumberFormat
    value: Fact
    written: str
    opens: bool  # it starts a sentence, so its first letter shows nothing


def learn_formats(examples: Iterable[Example]) -> Formats:
    """The steps for each field and form. A form that is not to be trusted has none."""
    groups: dict[tuple[str, object], list[Example]] = defaultdict(list)
    mentions: Counter[str] = Counter()
    for example in examples:
        groups[example.field, _family(example.form)].append(example)
        mentions[example.field] += 1
    return {
        (field, form): ("abs",) * (isinstance(form, NumberFormat) and form.abs) + steps
        for (field, _), found in groups.items()
        if (steps := _steps(found, mentions[field])) is not None
        for form in {example.form for example in found}
    }


def in_place(steps: tuple[str, ...], mention: Mention, value: Fact, text: str) -> tuple[str, ...]:
    """Whether a figure is spelt out can go by its neighbours: "3-21", or "twelve (12)".

    So can the case of a code or its name: "Status: Pending", but "is still pending".
    """
    start, end = mention[:2]
    if not isinstance(mention.form, NumberFormat):
        titled = (
            text[start].isupper() and text[max(0, start - 2) : start].removesuffix(" ").isalpha()
        )
        if titled and steps == ("name", "lower"):
            return ("name",)
        lowered = mention.form == "text" and text[start:end].islower() and str(value).isupper()
        if lowered and steps in ((), ("upper",), ("title",), ("common",)):
            return "title", "lower:words"
        return steps
    plain = tuple(step for step in steps if not step.startswith("words:"))
    if not text[start].isdigit():
        return (*plain, "words:1000") if _RESTATED.match(text, end) else steps
    joined = _JOINS_BEFORE.search(text, max(0, start - 2), start) or _JOINS_AFTER.match(text, end)
    return plain if joined else steps


def learn_proper_words(examples: Iterable[Example]) -> list[str]:
    """The first words of values that writers mostly leave with a capital."""
    kept: Counter[str] = Counter()
    for example in examples:
        if not example.opens and str(example.value)[0].isupper():
            kept[str(example.value).partition(" ")[0]] += 1 if example.written[0].isupper() else -2
    return sorted(word for word, lead in kept.items() if lead > 0)


def learn_common_values(examples: Iterable[Example]) -> list[str]:
    """The values like "Passenger Car", which writers mostly have without their capitals."""
    lowered: Counter[str] = Counter()
    for example in examples:
        if (value := str(example.value))[1:] != value[1:].lower():
            written, plain = (
                text[example.opens :] for text in (example.written, lower_words(value))
            )
            lowered[value] += 1 if written == plain != value[example.opens :] else -1
    return sorted(value for value, lead in lowered.items() if lead > 0)


def learn_spellings(examples: Iterable[Example]) -> dict[str, str]:
    """How writers have the words of values in capitals, where no rule gives it: "IBM", "DeWitt"."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    inner, outer = set[str](), set[str]()
    for example in (e for e in examples if not e.written.islower()):
        own = WORD.findall(str(example.value))
        inner.update(own[1:-1] if example.written.rpartition(" ")[2][:1].isupper() else ())
        outer.update(own[:1], own[-1:])
        for word in (word for word in WORD.findall(example.written) if word.upper() in own):
            seen[word.upper()][word] += 1 if word.isupper() else 10  # a dateline has capitals too
    usual = {word: spellings.most_common(1)[0][0] for word, spellings in sorted(seen.items())}
    # A word in lower case may be the sentence's, unless it is inside the name: "Ames v. Obi".
    return {
        word: own
        for word, own in usual.items()
        if own != title_word(word) and (own != word.lower() or word in inner - outer)
    }


def _family(form: str | NumberFormat) -> str | NumberFormat:
    """Figures that differ only in spelling or scale are one family, with one format."""
    if isinstance(form, NumberFormat):
        return replace(form, abs=False, scaled="", words="")
    return "text" if form in NAME_FORMS else form


def _steps(found: list[Example], mentions: int) -> tuple[str, ...] | None:
    family = _family(found[0].form)
    if not isinstance(family, NumberFormat):
        partial = family.partition("date:")[2] in ("yyyy", "MMMM", "EEEE")
        if partial and len(found) < 0.25 * mentions:
            return None  # a year, month or weekday that is the record's by chance
        if family.startswith("compass"):
            within = [e.written[0].isupper() for e in found if not e.opens]
            spaced, hyphened = (sum(mark in e.written for e in found) for mark in " -")
            steps = (family, *["spaced"] * (spaced > hyphened))
            return (*steps, "capital") if sum(within) > len(within) / 2 else steps
        if family == "name":  # "West wind", but "a west wind"
            within = [e.written.islower() for e in found if not e.opens]
            return ("name", "lower") if sum(within) > len(within) / 2 else ("name",)
        if family == "first_part":
            parts = [e._replace(value=first_part(str(e.value)), form="text") for e in found]
            return family, *_case(parts)
        if family == "stem":
            return "short", "title"
        return _text_steps(found) if family == "text" else tuple(family.split("|"))
    if family.ordinal and len(found) < 0.25 * mentions:
        return None  # "the first half", where some count happens to be 1
    styles = [(e, e.form) for e in found if isinstance(e.form, NumberFormat)]
    spelled = [example for example, style in styles if style.words]
    scaled = [example for example, style in styles if style.scaled]
    digits = [example for example, style in styles if not style.words and not style.scaled]
    least = min((abs(as_number(example.value) or 0) for example in scaled), default=0)
    large = [example for example in digits if abs(as_number(example.value) or 0) >= least]
    if len(scaled) > len(large):
        return _best_style(scaled, replace(family, scaled="words")).steps()
    style = _best_style(digits, family) if digits else family
    limit = max([9, *(int(abs(as_number(e.value) or 0)) for e in spelled)]) + 1
    limit = limit if limit < 30 else 1000
    if len(spelled) <= sum(abs(as_number(example.value) or 0) < limit for example in digits):
        return style.steps()
    titled = sum(e.written[0].isupper() for e in spelled if not e.opens) > len(spelled) / 2
    return replace(style, words=str(limit)).steps() + ("capital",) * titled


def _best_style(found: list[Example], family: NumberFormat) -> NumberFormat:
    """The format that reproduces most examples. A tie goes to the one that rounds least.

    Decimals that writers always show are fixed, since a workbook stores 1.10 as 1.1.
    """
    if family.ordinal or family.clock:
        return family
    found = sample(found, _SAMPLE)
    scales = Counter(e.form.scaled for e in found if isinstance(e.form, NumberFormat))
    precisions: list[tuple[str, str, bool | str]] = [(str(n), "", False) for n in (3, 2, 1)]
    precisions += [("", "", False), ("", "", True), ("0", "", False)]
    # Writers may convert only what comes out round: 150 minutes is 2.5 hours, and 40 is not 0.667.
    converted = bool(family.times.strip("10."))
    precisions += [(str(n), "", True) for n in ((1, 2, 3) if converted else (3, 2, 1))]
    precisions += [("2", "", "whole")]  # "$12,000", but "$12,000.50"
    if family.scaled or family.digits:
        precisions += [("", str(n), trim) for n in (4, 3, 2) for trim in (False, True)]
    if family.hedge:  # a figure that is not rounded has nothing to hedge
        precisions = [p for p in precisions if p[0] or p[1] or family.step] + [("", "1", False)]
    # With no figure over 999 to go by, a count gets separators; with one, it shows for itself.
    styles = [
        replace(
            family, scaled=scaled, commas=commas, round=places, digits=digits, trim=trim, pad=pad
        )
        for (places, digits, trim), scaled, commas, pad in product(
            precisions,
            sorted(scales),
            (False,) if family.scaled else (True, False),
            ("", "2") if any(e.written[0] == "0" and e.written.isdigit() for e in found) else ("",),
        )
    ]

    def reproduced(style: NumberFormat) -> int:
        return sum(_bare(style.write(str(e.value)) or "") == _bare(e.written) for e in found)

    best = max(styles, key=reproduced)
    as_given = sum(str(e.value).lstrip("-") == e.written.lstrip("-−") for e in found)
    if as_given > reproduced(best) and not (
        family.times or family.scaled or family.plus or family.step or family.hedge
    ):
        return NumberFormat(signed=family.signed)  # a code, whose leading zeros count
    return best


def _bare(figure: str) -> str:
    """Without its sign, or a space before its scale: neither shows how it was rounded."""
    return figure.lstrip("-−").replace(" ", "")


def _is_shouted(value: str, written: str) -> bool:
    return written.islower() and any(map(is_code, value.split()))


def _is_in_capitals(example: Example) -> bool:
    """Whether a value has a word in capitals that need not be a code, or is none here: "Mrs"."""
    words = WORD.findall(value := str(example.value))
    worded = title_word(value) == value != example.written and example.written.istitle()
    return value.isupper() and (worded or any(len(w) > 2 and title_word(w) != w for w in words))


def _loses_some_capitals(example: Example) -> bool:
    """Whether a value such as `Ada OBI` was written "Ada Obi"."""
    value, written = str(example.value), example.written
    own = {word for word in WORD.findall(value) if word.isupper() and not value.isupper()}
    return any(
        w.upper() in own and w[0].isupper() and not w.isupper() for w in WORD.findall(written)
    )


def _text_steps(found: list[Example]) -> tuple[str, ...]:
    """The order of its words, the spaces between them, as in `CASH_RATE`, and then their case."""
    forms = Counter(e.form for e in found if first_name_first(str(e.value)) != str(e.value))
    if forms["flipped"] > forms["text"]:
        return "flip", *_case([e._replace(value=first_name_first(str(e.value))) for e in found])
    joined = [e for e in found if isinstance(e.value, str) and split_words(e.value) != e.value]
    parted = sum(e.written.count(" ") > str(e.value).count(" ") for e in joined)
    if parted <= len(joined) / 2:
        return _case(found)
    return "split", *_case([e._replace(value=split_words(str(e.value))) for e in found])


def _case(found: list[Example]) -> tuple[str, ...]:
    """A change of case, where the corpus clearly makes one."""
    shouted = [e for e in found if _is_in_capitals(e) and not e.written.islower()]
    calmed = [e for e in shouted if not e.written.isupper()]
    titled = sum(not e.opens or e.written[1:] != e.written[1:].lower() for e in calmed)
    lowered = sum(e.written.islower() for e in found)
    # A dateline reads well without its capitals, but prose does not read well with them.
    if len(calmed) >= max(3, thresholds.SELDOM * len(shouted)) and titled >= lowered:
        return ("title",)
    if sum(e.written[0].islower() for e in found if _is_in_capitals(e)) > len(found) / 2:
        return "title", "lower:words"  # the first step tells the words from the codes
    if sum(map(_loses_some_capitals, found)) >= max(3, len(found) / 2):
        return ("title:words",)
    for step, change in _CASES.items():
        telling = [
            e.written == change(e.value)
            for e in found
            if isinstance(e.value, str) and e.form == "text" and not e.opens
            if change(e.value) != e.value
        ]
        if len(telling) >= 3 and sum(telling) >= _CLEAR_MAJORITY * len(telling):
            if step == "lower" and not any(_is_shouted(str(e.value), e.written) for e in found):
                return ("lower:words",)  # a new value's capitals may be its own: "IT"
            return (step,)
    first = [e for e in found if not e.opens and str(e.value)[0].isupper()]
    return ("common",) if sum(e.written[0].islower() for e in first) > 0.4 * len(first) else ()
