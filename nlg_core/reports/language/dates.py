"""Write a date in a learned pattern."""

import re
from datetime import date

from nlg_core.reports.language.english import MONTHS, NEWS_MONTHS, WEEKDAYS
from nlg_core.reports.language.numbers import ordinal_ending

DATE = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:[T ]\d\d?:\d\d[-+:.\dZ apmAPM]*)?)?)?")
_PART = re.compile(r"IYYY|IW|MMMMM|MMMM|MMM|MM|M|dd|dth|d|yyyy|yy|EEEE|EEE|Q")
_DAY = re.compile(r"dth|dd?")
_DAY_AND_MONTH = re.compile(r"(?:dth|dd?)[^dMy]*M+|M+[^dMy]*(?:dth|dd?)")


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
        parts["MMMMM"] = NEWS_MONTHS[when.month - 1]
    if day:
        weekday = WEEKDAYS[when.weekday()]
        parts |= {"dd": day, "d": str(when.day), "dth": f"{when.day}{ordinal_ending(when.day)}"}
        parts |= {"EEEE": weekday, "EEE": weekday[:3]}
        parts |= {"IYYY": str(when.isocalendar().year), "IW": str(when.isocalendar().week)}
    return parts


def compare_dates(first: str, second: str) -> int | None:
    """-1, 0 or 1, at the precision of the coarser: a day of May is neither before nor after May."""
    if not (date_parts(first) and date_parts(second)):
        return None
    size = min(len(first), len(second), len("yyyy-mm-dd"))
    return (first[:size] > second[:size]) - (first[:size] < second[:size])


def write_date(parts: dict[str, str], pattern: str) -> str | None:
    """The date in a pattern like `MMMM d, yyyy`, or None if it lacks one of the parts."""
    try:
        return _PART.sub(lambda match: parts[match[0]], pattern) if parts else None
    except KeyError:
        return None


def with_year(pattern: str) -> str:
    """A pattern that names a month or a quarter, with the year as well."""
    if "yy" in pattern or not re.search("[MQ]", pattern):
        return pattern
    if mark := re.search(r"[dM]([-/.])[dM]", pattern):
        return f"{pattern}{mark[1]}yyyy"
    return pattern + (", yyyy" if re.search("M.*d", pattern) else " yyyy")


def with_month(pattern: str, like: str) -> str:
    """A pattern that has a bare day, with the month as another pattern has it."""
    both = _DAY_AND_MONTH.search(like)
    return _DAY.sub(both[0], pattern) if both and "M" not in pattern else pattern


def beside(pattern: str, value: str, other_pattern: str, other: str) -> str:
    """The pattern for a date that leaves its month or year to another, where they are not alike."""
    if value[:7] != other[:7]:
        pattern = with_month(pattern, other_pattern)
    return with_year(pattern) if value[:4] != other[:4] and "yy" in other_pattern else pattern
