"""Write a date in a learned pattern."""

import re
from datetime import date

from nlg_core.reports.language.english import MONTHS, WEEKDAYS
from nlg_core.reports.language.numbers import ordinal_ending

DATE = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:[T ]\d\d?:\d\d[-+:.\dZ apmAPM]*)?)?)?")
_PART = re.compile(r"MMMM|MMM|MM|M|dd|dth|d|yyyy|yy|EEEE|EEE|Q")


def date_parts(value: str) -> dict[str, str]:
    """Each pattern part that a year, month or day determines. Empty if it is none of these."""
    match = DATE.fullmatch(value)
    if not match:
        return {}
    year, month, day = match.groups()
    try:
        when = date(int(year), int(month or 1), int(day or 1))
    except ValueError:
        return {}
    parts = {"yyyy": year, "yy": year[2:]}
    if month:
        name = MONTHS[when.month - 1]
        quarter = f"Q{(when.month + 2) // 3}"
        parts |= {"MMMM": name, "MMM": name[:3], "MM": month, "M": str(when.month), "Q": quarter}
    if day:
        weekday = WEEKDAYS[when.weekday()]
        parts |= {"dd": day, "d": str(when.day), "dth": f"{when.day}{ordinal_ending(when.day)}"}
        parts |= {"EEEE": weekday, "EEE": weekday[:3]}
    return parts


def write_date(parts: dict[str, str], pattern: str) -> str | None:
    """The date in a pattern like `MMMM d, yyyy`, or None if it lacks one of the parts."""
    try:
        return _PART.sub(lambda match: parts[match[0]], pattern) if parts else None
    except KeyError:
        return None
