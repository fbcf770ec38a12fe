"""Turn a slot into a function that writes its value."""

import re
from collections.abc import Callable
from dataclasses import fields
from difflib import get_close_matches
from functools import cache
from typing import Any

from nlg_core.errors import InputError
from nlg_core.reports.language import english
from nlg_core.reports.language.bands import BANDS, band_of, compass_point, point_in_words
from nlg_core.reports.language.dates import date_parts, write_date
from nlg_core.reports.language.expressions import Fact, Facts, getter
from nlg_core.reports.language.names import Names as Names
from nlg_core.reports.language.names import (
    first_name_first,
    first_part,
    lower_words,
    split_words,
    surname,
)
from nlg_core.reports.language.numbers import HEDGES, SCALES, NumberFormat
from nlg_core.reports.language.rounding import clear_of, landmarks_of
from nlg_core.reports.language.template import Part, Slot, parse_parts
from nlg_core.reports.language.times import in_zone, named_zone, write_time, zone_name

Step = Callable[[str], str | None]
Writer = Callable[[Facts], str | None]

_NUMBER_STEPS = {field.name: field.default for field in fields(NumberFormat)}
_ARGUMENTS = {
    "times": r"\d+(\.\d+)?",
    "plus": r"-?\d+(\.\d+)?",
    "step": r"(?=.*[1-9])\d+(\.\d+)?",
    "hedge": "|".join(HEDGES),
    "zone": r"[-+]?\d\d?(\.\d+)?|[A-Z][\w/+-]+",
    "zone_name": r"[A-Z][\w/+-]+",
    "time": ".+",
    "compass": "4|8|16|",
    "point": "4|8|16",
    "bands": BANDS,
    "scaled": "|".join(SCALES),
    "lower": "words|",
    "title": "words|",
    "trim": "whole|",
    "round": r"\d",
    "digits": "[1-9]",
    "pad": "[1-9]",
    "words": r"\d{1,4}",
    "date": ".+",
    "name": r"\w*",
    "plural": "[^,]+,[^,]+",
    "each": ".+",
    "limit": r"[1-9]\d*",
}


def _text_step(name: str, argument: str, slot: Slot, names: Names) -> Step:
    table = names.tables.get(argument, {}) if argument else names.codes.get(slot.expression, {})
    steps: dict[str, Step] = {
        "lower": lower_words if argument else str.lower,
        "upper": str.upper,
        "spaced": lambda text: text.replace("-", " "),
        "split": split_words,
        "flip": first_name_first,
        "first_part": first_part,
        "remark": names.with_remark,
        "common": names.as_common,
        "capital": lambda text: re.sub(r"(?<!\S)\w", lambda m: m[0].upper(), text),
        "title": names.title_words if argument else names.as_title,
        "date": lambda text: write_date(date_parts(text), argument),
        "zone": lambda text: in_zone(text, argument),
        "zone_name": lambda text: zone_name(text, argument),
        "time": lambda text: write_time(text, argument),
        "compass": lambda text: point_in_words(
            compass_point(text, int(argument)) if argument else text.upper()
        ),
        "point": lambda text: compass_point(text, int(argument)),
        "bands": lambda text: band_of(text, argument),
        "year": lambda text: text if re.fullmatch(r"\d{4}", text) else None,
        "name": lambda text: table.get(text.casefold()),
        "short": names.shorten,
        "surname": surname,
        "the": names.with_article,
        "a": lambda text: f"{english.article(text)} {text}",
        "plural": lambda text: argument.split(",")[text.lstrip("+-0") not in ("1", "one")],
    }
    if name not in steps:
        known = ", ".join(sorted([*steps, *_NUMBER_STEPS, "each", "limit"]))
        close = "".join(
            f" Did you mean '{m}'?" for m in get_close_matches(name, known.split(", "), 1)
        )
        raise InputError(f"{slot} has the unknown step '{name}'.{close} The steps are: {known}.")
    if name.startswith("zone") and argument[0].isalpha():
        named_zone(argument)  # refuses an unknown one
    return steps[name]


@cache
def number_format(slot: Slot) -> NumberFormat | None:
    """The slot's steps that apply to a number, if it has any."""
    steps = (step.partition(":") for step in slot.steps)
    numeric: dict[str, Any] = {name: arg or True for name, _, arg in steps if name in _NUMBER_STEPS}
    return NumberFormat(**numeric) if numeric else None


def value_writer(
    slot: Slot, names: Names, landmarks: tuple[str, ...] = ()
) -> Callable[[Fact], str | None]:
    """A function from the slot's value to its text, or to None where the format doesn't fit.

    A number gets more digits where it would be rounded to one of the `landmarks`.
    """
    steps: list[Step] = []
    for name, _, argument in (step.partition(":") for step in slot.steps):
        if not re.fullmatch(_ARGUMENTS.get(name, ""), argument):
            raise InputError(f"In {slot}, '{argument}' is not an argument for the step '{name}'.")
        if name not in (*_NUMBER_STEPS, "each", "limit"):
            steps.append(_text_step(name, argument, slot, names))
    if numeric := number_format(slot):
        steps.insert(0, clear_of(numeric, landmarks))
    limit = int(slot.step("limit") or 0) or None

    def write(value: Fact) -> str | None:
        if isinstance(value, list):
            items = [write(item) for item in value[:limit]]
            listed = english.enumerate_items([item for item in items if item])
            return None if None in items else listed.upper() if "upper" in slot.steps else listed
        text: str | None = value
        for step in steps:
            text = None if text is None else step(text)
        return text

    return write


def slot_writer(slot: Slot, names: Names) -> Writer:
    """A function from a record's facts to the slot's text, or to None where it has none."""
    get, write = getter(slot.expression), value_writer(slot, names)
    if slot.step("each"):
        return _rows_writer(slot, names)
    return lambda facts: None if (value := get(facts)) is None else write(value)


def listed_parts(slot: Slot) -> list[tuple[Part, tuple[str, ...]]]:
    """What a slot says of each child row. An inner slot comes with its landmarks."""
    parts = parse_parts(slot.step("each") or "")
    return [
        (part, () if isinstance(part, str) else landmarks_of(part, str(after)))
        for part, after in zip(parts, (*parts[1:], ""), strict=True)
    ]


def _rows_writer(slot: Slot, names: Names) -> Writer:
    """Say child rows one by one, so that a row's values can only stand with each other."""
    parts = [
        part if isinstance(part, str) else (part, value_writer(part, names, landmarks))
        for part, landmarks in listed_parts(slot)
    ]
    limit = int(slot.step("limit") or 0) or None

    def write(facts: Facts) -> str | None:
        items = []
        for number, _ in enumerate(facts.get(slot.expression, [])[:limit], 1):
            item = ""
            for part in parts:
                if isinstance(part, str):
                    item += part
                    continue
                value = facts.get(f"{slot.expression}[{number}].{part[0].expression}")
                if value is None or (text := part[1](value)) is None:
                    return None
                item += text
            items.append(item)
        return english.enumerate_items(items) or None

    return write
