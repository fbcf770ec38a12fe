"""Write a time of day in a learned pattern, on its own clock or another zone's."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from nlg_core.errors import InputError

_TIME = re.compile(
    r"(?:(?P<day>\d{4}-\d\d-\d\d)[T ])?(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d(?:\.\d+)?)?"
    r"(?: ?(?P<half>[ap])\.?m\.?)?(?P<zone>Z|[-+]\d\d:?\d\d)?",
    re.IGNORECASE,
)
_PART = re.compile(r"HH|H|hh|h|mm|am|AM|a\.m\.|A\.M\.")
_NO_DAY = "2000-01-02"


def read_time(value: str) -> datetime | None:
    """A time of day or a timestamp. A date alone is at midnight, since readers leave that out."""
    match = _TIME.fullmatch(f"{value} 00:00" if re.fullmatch(r"\d{4}-\d\d-\d\d", value) else value)
    if not match:
        return None
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"].lower() == "p")
    zone = (match["zone"] or "").upper()
    try:
        return datetime.fromisoformat(
            f"{match['day'] or _NO_DAY} {hour:02}:{match['minute']}{zone}"
        )
    except ValueError:
        return None


@cache  # ZoneInfo itself keeps only eight
def named_zone(name: str) -> ZoneInfo:
    """A zone of the IANA database."""
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InputError(f"There is no time zone '{name}'. Name one like Europe/Paris.") from None


def in_zone(value: str, zone: str) -> str | None:
    """The value on the clock of a named zone, or of one that is some hours ahead of UTC."""
    when = _on_clock(value, zone)
    return when.isoformat(" ")[0 if value[4:5] == "-" else 11 : 16] if when else None


def zone_name(value: str, zone: str) -> str | None:
    """What a named zone's time is called at some moment: EST or EDT."""
    when = _on_clock(value, zone)
    return when.tzname() if when else None


def _on_clock(value: str, zone: str) -> datetime | None:
    """A value without a zone is taken to be in UTC. A named zone needs its date."""
    if (when := read_time(value)) is None:
        return None
    try:
        when = when.astimezone(UTC) if when.tzinfo else when.replace(tzinfo=UTC)
        if zone[0].isalpha():
            return when.astimezone(named_zone(zone)) if value[4:5] == "-" else None
        return when + timedelta(hours=float(zone))
    except OverflowError:
        return None


def write_time(value: str, pattern: str) -> str | None:
    """The time in a pattern like `h:mm a.m.`. One without `mm` gets the minutes where it must."""
    if (when := read_time(value)) is None:
        return None
    hour, half = when.hour % 12 or 12, "ap"[when.hour >= 12]
    minutes = f":{when.minute:02}" if when.minute and "mm" not in pattern else ""
    parts = {"HH": f"{when.hour:02}", "H": str(when.hour), "hh": f"{hour:02}", "h": str(hour)}
    parts = {part: text + minutes for part, text in parts.items()}
    parts |= {"mm": f"{when.minute:02}", "am": f"{half}m", "a.m.": f"{half}.m."}
    return _PART.sub(lambda part: parts.get(part[0]) or parts[part[0].lower()].upper(), pattern)
