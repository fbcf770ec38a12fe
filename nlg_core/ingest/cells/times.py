"""The one spelling of a time, and of a length of time."""

from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from nlg_core.ingest.tables.rows import NO_DATE


def is_midnight(moment: datetime) -> bool:
    """Whether a time may be how a day was stored: midnight, by its own clock or by UTC's."""
    since = datetime.combine(date.min, moment.time()) - datetime.min
    return not since or not (since - (moment.utcoffset() or timedelta())) % timedelta(1)


def spell_moment(moment: datetime, zone: str | None, days_alone: Callable[[], bool]) -> str:
    """`2024-02-13 09:45`, or the day alone at midnight.

    One with a zone is put in the project's, or in UTC. But in a column of days, midnight is that
    day wherever the project is.
    """
    if moment.tzinfo:
        clock: tzinfo = ZoneInfo(zone) if zone else UTC
        if is_midnight(moment) and days_alone():
            clock = moment.tzinfo if moment.time() == time() else UTC
        try:
            moment = moment.astimezone(clock)
        except OverflowError:
            raise ValueError(NO_DATE.reason) from None
    day = moment.date().isoformat()
    if moment.time() == time():
        return day
    offset = f"{moment:%z}"
    offset = "Z" if offset == "+0000" else offset and f"{offset[:3]}:{offset[3:5]}"
    return f"{day} {spell_time(moment.time())}{offset}"


def spell_time(clock: time) -> str:
    """`09:45`, with seconds only if it has any."""
    return clock.isoformat("auto" if clock.second or clock.microsecond else "minutes")


def spell_interval(months: int, rest: timedelta) -> str:
    """`1 year 2 months`, `3 days` or `1 day 4:30:00`."""
    from babel.units import format_unit

    years, sign = int(months / 12), -1 if rest < timedelta() else 1
    days, clock = divmod(abs(rest), timedelta(1))
    counts = {"year": years, "month": months - 12 * years, "day": sign * days}
    parts = [format_unit(n, f"duration-{unit}", locale="en") for unit, n in counts.items() if n]
    if clock or not parts:
        parts.append(f"{'-' * (sign < 0)}{clock}")
    return " ".join(parts)
