"""Read the times and compass points in a text, and the formulas that would write each."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from nlg_core.reports.language.bands import POINTS, compass_point, point_in_words
from nlg_core.reports.language.context import context_fact
from nlg_core.reports.language.expressions import Facts
from nlg_core.reports.language.times import in_zone, read_time

_TIME = re.compile(
    r"(?<![\w:.,])(?P<hour>[012]?\d)(?:(?P<mark>[:.]?)(?P<minute>[0-5]\d))?"
    r"(?P<half> ?(?:[ap]\.m\.|[AP]\.M\.|[ap]m\b|[AP]M\b))?(?(half)|(?![\d:]|[.,]\d))"
)
_WORDS = {point_in_words(point): point for point in POINTS}
_SPELT = sorted((str(words).replace("-", "[- ]") for words in _WORDS), key=len, reverse=True)
_NEAR_POINTS = 2  # of 16, by which writers may be off a code
_BEARING = re.compile(rf"(?<![\w'’-])(?:(?i:{'|'.join(_SPELT)})|{'|'.join(POINTS)})(?![\w-])")

# One zone for each set of widely used rules for summer time.
ZONES = (
    "America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles",
    "America/Anchorage", "America/Halifax", "America/St_Johns", "America/Santiago",
    "Europe/London", "Europe/Dublin", "Europe/Lisbon", "Europe/Paris", "Europe/Athens",
    "Asia/Jerusalem", "Australia/Sydney", "Australia/Adelaide", "Pacific/Auckland",
)  # fmt: skip


class Reading(NamedTuple):
    """A time, in minutes from midnight, or a compass point, in letters."""

    start: int
    end: int
    value: int | str
    step: str  # the step that writes it so: `time:h:mm am`, `compass` or `point`


def is_bearing(word: str) -> bool:
    """Whether a word is a compass point."""
    return word.lower() in _WORDS


def find_readings(text: str) -> list[Reading]:
    """All that could be a time or a compass point."""
    found = [
        Reading(*m.span(), m[0], "point")
        if m[0] in POINTS
        else Reading(*m.span(), _WORDS[m[0].lower().replace(" ", "-")], "compass")
        for m in _BEARING.finditer(text)
    ]
    for match in _TIME.finditer(text):
        hour, half = int(match["hour"]), match["half"] or ""
        if (half and hour <= 12) or (match["minute"] and not half and hour < 24):
            pattern = "h" if half else "H"
            pattern *= 2 if match["hour"][0] == "0" or (not half and hour > 9) else 1
            pattern += f"{match['mark']}mm" if match["minute"] else ""
            hour = hour % 12 + 12 * ("p" in half.lower()) if half else hour
            step = f"time:{pattern}{half.replace('p', 'a').replace('P', 'A')}"
            found.append(Reading(*match.span(), hour * 60 + int(match["minute"] or 0), step))
    return found


def zone_of(steps: str) -> str:
    """The zone that some steps start with, or ""."""
    return steps[5:].partition("|")[0] if steps.startswith("zone:") else ""


def ways_to_write(
    reading: Reading, facts: Facts, zones: Collection[str] = ()
) -> Iterator[tuple[str, str]]:
    """Each field that could give a reading, with the steps. `zones` are named ones to try."""
    for name, value in facts.items():
        if not isinstance(value, str) or context_fact(name):
            continue
        if isinstance(reading.value, str):
            if reading.step == "compass" and _is_near(value.upper(), reading.value):
                yield name, "compass"
            for points in (16, 8, 4):
                if compass_point(value, points) == reading.value:
                    yield name, f"{reading.step}:{points}"
        elif ":" in value and (when := read_time(value)):
            own, offset = when.hour * 60 + when.minute, when.utcoffset()
            ahead = reading.value - own + (offset.total_seconds() / 60 if offset else 0)
            zone = f"zone:{((ahead + 660) % 1440 - 660) / 60:g}|" * (reading.value != own)
            if not zone or not ahead % 30:
                yield from ((name, zone + step) for step in _time_steps(reading))
            clock = "{:02}:{:02}".format(*divmod(reading.value, 60))
            for named in (z for z in zones if (in_zone(value, z) or "").endswith(clock)):
                yield from ((name, f"zone:{named}|{step}") for step in _time_steps(reading))


def _is_near(code: str, point: str) -> bool:
    steps = (POINTS.index(code) - POINTS.index(point)) % len(POINTS) if code in POINTS else None
    return steps is not None and min(steps, len(POINTS) - steps) <= _NEAR_POINTS


def _time_steps(reading: Reading) -> set[str]:
    """Writers of "7 p.m." give the minutes where there are some, so "7:30 p.m." may be theirs."""
    past = isinstance(reading.value, int) and reading.value % 60
    return {reading.step, reading.step.replace("h:mm", "h") if past else reading.step}
