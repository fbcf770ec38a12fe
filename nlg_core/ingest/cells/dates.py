"""Dates as people spell them. Only whole dates count, so no code or name is taken for one."""

import re
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

_NAMES = "january february march april may june july august september october november december"
_MONTHS = {
    spelling: number
    for number, name in enumerate(_NAMES.split(), 1)
    for spelling in (name, name[:3], "sept" if number == 9 else name)
}
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DAY, _MONTH = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<month>[a-z]{3,9})\.?"
_TIME = (
    r"(?:[ T](?P<hour>[01]?\d|2[0-3])(?P<minute>:[0-5]\d(?::[0-5]\d(?:\.\d+)?)?)"
    r"(?: ?(?P<half>[ap])m)?(?: ?(?P<zone>Z|UTC|GMT|[-+][01]\d(?::?[0-5]\d)?))?)?"
)
_FORMS = [
    re.compile(form + _TIME, re.I)
    for form in (
        r"(?P<year>\d{4})(?P<gap>[-/.])(?P<month>\d\d?)(?P=gap)(?P<day>\d\d?)",
        r"(?P<first>\d\d?)(?P<gap>[-/.])(?P<second>\d\d?)(?P=gap)(?P<year>\d{4})",
        r"(?P<first>\d\d?)(?P<gap>/)(?P<second>\d\d?)/(?P<year>\d\d)",
        rf"{_WEEKDAY}{_DAY}\.?[- /](?:of )?{_MONTH},?[- /](?P<year>\d{{4}})",
        rf"{_DAY}-{_MONTH}-(?P<year>\d\d)",
        rf"{_WEEKDAY}{_MONTH}[- ]{_DAY},?[- ](?P<year>\d{{4}})",
    )
]
_MONTH_FORMS = re.compile(r"([a-z]+|\d\d?)[-/ _.]?(\d{4})|(\d{4})[-/ _.]?([a-z]+|\d\d?)", re.I)
_QUARTER = re.compile(r"([qhw]\d\d?)[-/ _]?(\d{4})|(\d{4})[-/ _]?([qhw]\d\d?)", re.I)


class Date(NamedTuple):
    """A cell that may be a date."""

    readings: dict[str, str]
    """Its ISO spelling for each order, `day-first` or `month-first`, in which it is a real day."""
    dotted: bool
    short_year: bool


def parse_date(text: str) -> Date | None:
    """What a cell says as a date, or None. Midnight without a zone is left out."""
    found = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    if not found:
        return None
    parts = found.groupdict()
    short = len(parts["year"]) == 2
    year = datetime.strptime(parts["year"], "%y").year if short else int(parts["year"])
    rest = _time(parts) if parts["hour"] else ""
    first, second = parts.get("first"), parts.get("second")
    orders = {
        "day-first": _day(year, second or parts["month"], first or parts["day"]),
        "month-first": _day(year, first or parts["month"], second or parts["day"]),
    }
    readings = {order: day + rest for order, day in orders.items() if day}
    return Date(readings, parts.get("gap") == ".", short) if readings else None


def _time(parts: dict[str, str]) -> str:
    hour, zone = int(parts["hour"]), parts["zone"] or ""
    if parts["half"] and hour <= 12:
        hour = hour % 12 + 12 * (parts["half"].lower() == "p")
    time = f" {hour:02}{parts['minute']}{'Z' if zone.isalpha() else zone}"
    return time if time.strip(" 0:.") else ""


def _day(year: int, month: str, day: str) -> str | None:
    try:
        return date(year, _MONTHS.get(month.lower()) or int(month), int(day)).isoformat()
    except ValueError:
        return None


@lru_cache(maxsize=4096)
def sortable_period(text: str) -> str:
    """`March 2024` as `2024-03` and `Q1 2024` as `2024-Q1`, so that periods sort by time."""
    if found := _QUARTER.fullmatch(text):
        part = (found[1] or found[4]).upper()
        return f"{found[2] or found[3]}-{f'W{part[1:]:0>2}' if part[0] == 'W' else part}"
    if not text.isdigit() and (found := _MONTH_FORMS.fullmatch(text)):
        day = _day(int(found[2] or found[3]), found[1] or found[4], "1")
        return day[:7] if day else text
    return text
