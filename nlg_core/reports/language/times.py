"""Write a time of day in a learned pattern, on its own clock or another zone's."""

import re
from datetime import UTC, datetime, timedelta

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


def in_zone(value: str, hours: str) -> str | None:
    """The value on a clock some hours ahead of UTC. One without a zone is taken to be in UTC."""
    if (when := read_time(value)) is None:
        return None
    try:
        when = (when.astimezone(UTC) if when.tzinfo else when) + timedelta(hours=float(hours))
    except OverflowError:
        return None
    return when.isoformat(" ")[0 if value[4:5] == "-" else 11 : 16]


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
