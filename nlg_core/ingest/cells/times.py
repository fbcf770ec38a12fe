"""The one spelling of a time, and of a length of time."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from nlg_core.ingest.tables.rows import NO_DATE


def spell_moment(moment: datetime, zone: str | None) -> str:
    """`2024-02-13 09:45`, or the day alone at midnight. One with a zone is put in the project's.

    Where no zone is set the clock is UTC's, but midnight in any zone is how its day was stored.
    """
    if moment.tzinfo and (zone or moment.time() != time()):
        try:
            moment = moment.astimezone(ZoneInfo(zone) if zone else UTC)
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
