"""Whether a record's period lies within the one that a run is for."""

import re
from contextlib import suppress
from datetime import date, timedelta

from nlg_core.ingest.cells.dates import parse_date, sortable_period

_DAY = re.compile(r"(\d{4}-\d\d-\d\d)(?:[ T]\d.*)?")
_WEEK = re.compile(r"(\d{4})-W(\d\d)")
_PART_OF_A_YEAR = re.compile(r"(\d{4})(?:-(Q|H|)(\d\d?))?")
_MONTHS = {"": 1, "Q": 3, "H": 6, None: 12}


def is_within(own: str, period: str) -> bool:
    """Whether `own`, as the readers spell it, is the period or a part of it.

    A time is in its day, and a day in its week, month, quarter and year. A week that crosses a
    boundary goes with its Thursday, as in ISO 8601. Codes go by their start: `FY25` has `FY25-P3`.
    """
    spelt = _spelt(period)
    if any(f"{own}-".casefold().startswith(f"{start}-".casefold()) for start in (period, spelt)):
        return True
    inner, outer = _days(own), _days(spelt)
    if not (inner and outer) or " " in spelt:  # a time has no parts
        return False
    return len(inner) <= len(outer) and inner[len(inner) // 2] in outer


def _spelt(period: str) -> str:
    """As it would be read from a cell: `May 2025` is `2025-05`."""
    day = parse_date(period)
    readings = set(day.readings.values()) if day else set()
    return readings.pop() if len(readings) == 1 else sortable_period(period)


def _days(period: str) -> range | None:
    """The ordinals of a period's days, if it is one of the calendar's."""
    with suppress(ValueError, OverflowError):
        if found := _DAY.fullmatch(period):
            first = date.fromisoformat(found[1])
            return _between(first, first + timedelta(days=1))
        if found := _WEEK.fullmatch(period):
            first = date.fromisocalendar(int(found[1]), int(found[2]), 1)
            return _between(first, first + timedelta(weeks=1))
        if found := _PART_OF_A_YEAR.fullmatch(period):
            year, number, months = int(found[1]), int(found[3] or 1), _MONTHS[found[2]]
            years, month = divmod(number * months, 12)
            first = date(year, (number - 1) * months + 1, 1)
            return _between(first, date(year + years, month + 1, 1))
    return None


def _between(first: date, end: date) -> range:
    return range(first.toordinal(), end.toordinal())
