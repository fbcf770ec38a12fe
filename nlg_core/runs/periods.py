"""The values that a run binds into its query and its paths, and their defaults from the clock."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from nlg_core.errors import InputError
from nlg_core.settings.operations import DeliverySettings
from nlg_core.settings.project import ProjectSettings

_FORMATS = {
    "day": "%Y-%m-%d",
    "week": "%G-W%V",
    "month": "%Y-%m",
    "quarter": "%Y-Q%q",
    "year": "%Y",
}
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_DATE = re.compile(r"\{date(?::([^}]*))?\}")


def default_period(day: date, delivery: DeliverySettings) -> str:
    """The period of a run on a day: by the `[delivery]` table, or else that day."""
    unit, offset = delivery.period, delivery.period_offset
    if unit is None:
        return _spell(day, delivery.period_format or _FORMATS["day"])
    if unit == "day":
        start = day + timedelta(days=offset)
    elif unit == "week":
        start = day + timedelta(weeks=offset, days=-day.weekday())
    else:
        length = _MONTHS[unit]
        year, month = divmod(((day.year * 12 + day.month - 1) // length + offset) * length, 12)
        start = date(year, month + 1, 1)
    return _spell(start, delivery.period_format or _FORMATS[unit])


def bind(
    settings: ProjectSettings,
    when: datetime | None = None,
    period: str | None = None,
    params: Mapping[str, str] | None = None,
) -> dict[str, str]:
    """`date`, `period` and every parameter. In a value, `{date}` or `{date:%Y}` is the day."""
    delivery = settings.delivery
    day = (when or datetime.now(UTC)).astimezone(ZoneInfo(settings.run.timezone)).date()
    values = {"date": day.isoformat(), "period": default_period(day, delivery)}
    for name, value in {**delivery.params, **(params or {})}.items():
        if not name.isidentifier():
            raise InputError(f"'{name}' can't name a parameter. Use letters, digits and _.")
        values[name] = _DATE.sub(lambda match: _spell(day, match[1] or _FORMATS["day"]), value)
    return values | ({"period": period} if period else {})


def _spell(day: date, pattern: str) -> str:
    return day.strftime(pattern.replace("%q", str((day.month + 2) // 3)))
