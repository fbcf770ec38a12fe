"""Tell a value that is unlike any that its field had in the history."""

import re

from nlg_core.reports.fields.profile import Field, Profile
from nlg_core.reports.language.expressions import as_number

_FAR = 3  # times the history's spread, beyond either end of it
_SHRUNK = 10  # times nearer to zero than any; a wrong unit is that, yet inside any margin
_OUT_OF_SCALE = 10  # times the history's largest size, or its least divided by this
_SMALL_COUNT = 10  # a history of whole numbers below this says no more of their scale
_FEWEST_VALUES = 20  # from which a history shows a scale
_FEWEST_YEARS = 5  # that a date may lie outside the history's
_QUOTE = re.compile('["“”]')
_INCHES = re.compile(r'[\d¼½¾] ?["”]')

MAY_BE_CUT_OFF = '[(["“”]'  # any value that is cut off has one of these


def doubt_of(name: str, value: str, profile: Profile) -> str | None:
    """The warning for a value of the field's type, if it needs one."""
    general = name if name in profile.fields else profile.general(name)
    if (field := profile.fields.get(general)) is None:
        return None
    known = value.casefold() in field.folded_values
    if (
        field.low is not None
        and field.high is not None
        and (number := as_number(value)) is not None
    ):
        if is_far(number, field.low, field.high):
            usual = f"{field.low:,.12g} to {field.high:,.12g}"
            return f"{name} is {value}, far outside the history's {usual}"
        known = field.low <= number <= field.high
    if field.years and value[:4].isdigit():
        first, last = field.years
        margin = max(last - first, _FEWEST_YEARS)
        if not first - margin <= int(value[:4]) <= last + margin:
            return f"{name} is {value}, far outside the history's {first} to {last}"
    if known:
        return None
    if general in profile.closed:
        return f"{name} is {value[:80]!r}, but the history has only {', '.join(field.values)}"
    return None


def is_cut_off(value: str) -> bool:
    """Whether a bracket or a quotation is left open, as when a column was too narrow for it."""
    if value.count("(") > value.count(")") or value.count("[") > value.count("]"):
        return not re.search(r"\[.*\)|\(.*\]", value)  # but "[0, 5)" is an interval
    return len(_QUOTE.findall(value)) % 2 == 1 and not _INCHES.search(value)


def is_free_text(name: str, profile: Profile) -> bool:
    """Whether the history gives no cause to doubt any value of a field."""
    field = profile.fields.get(name)
    return bool(field and field.low is None and not field.years and name not in profile.closed)


def is_out_of_scale(value: str, field: Field) -> bool:
    """Whether a doubted number is an order of magnitude off, as one in the wrong unit is."""
    low, high, size = field.low, field.high, abs(as_number(value) or 0)
    if low is None or high is None or not size or (field.count or _FEWEST_VALUES) < _FEWEST_VALUES:
        return False
    largest = max(-low, high, _SMALL_COUNT * field.is_whole)
    least = max(low, -high, 0)
    # A count may well fall from 40 to 1. In thousands by mistake, it falls much further.
    lesser = _OUT_OF_SCALE ** (2 if field.is_whole and size % 1 == 0 else 1)
    # A history that spans orders of magnitude, as costs from 0.15 to 9.90 do, may go as far again.
    return size >= largest * _OUT_OF_SCALE or (
        size < least and least / size >= max(lesser, max(-low, high) / least)
    )


def is_far(number: float, low: float, high: float) -> bool:
    """Whether a number is unlike a history that went from `low` to `high`."""
    margin = _FAR * ((high - low) or abs(high) or 1)
    if not low - margin <= number <= high + margin:
        return True
    if high <= 0 > low:
        number, low = -number, -high
    # A count that was as low as one may be none.
    return low >= 0 and number < low / _SHRUNK and (number, low) != (0, 1)
