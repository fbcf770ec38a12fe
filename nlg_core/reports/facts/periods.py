"""Put periods on a line, and tell how they are spaced."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from itertools import pairwise
from statistics import median
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from nlg_core.corpus.records import Record
from nlg_core.reports.language.dates import DATE
from nlg_core.reports.language.english import MONTHS
from nlg_core.work.coded import Coded

_YEAR = 365.25  # days
_FEWEST_WEEKDAYS = 15  # that show weekends to be no periods


@cache
def position(period: str | None) -> float | None:
    """A period's place on a line: days for a date, month, week or quarter, else its number."""
    text = (period or "").strip().lower()
    if text.isdecimal():
        return float(text)
    year = re.search(r"(?<!\d)\d{4}(?!\d)", text)
    if not year:
        return None
    month = next((n for n, name in enumerate(MONTHS, 1) if name[:3].lower() in text), None)
    try:
        if day := DATE.fullmatch(text):
            return date(int(day[1]), int(day[2] or 1), int(day[3] or 1)).toordinal()
        if week := re.search(r"w(?:eek)? ?(\d\d?)(?!\d)", text):
            return date.fromisocalendar(int(year[0]), int(week[1]), 1).toordinal()
        if quarter := re.search(r"q([1-4])", text):
            month = 3 * int(quarter[1]) - 2
        return date(int(year[0]), month, 1).toordinal() if month else None
    except ValueError:
        return None


def usual_step(periods: Iterable[str | None]) -> float | None:
    """The median gap between neighbouring periods."""
    places = sorted({place for place in map(position, periods) if place is not None})
    return median(b - a for a, b in pairwise(places)) if len(places) > 1 else None


def year_of(period: str | None) -> float:
    """The year that a dated period belongs to, or NaN. Week 1 may start in the year before."""
    year = re.search(r"\d{4}", period or "")
    return float(year[0]) if year and _day(period) else math.nan


def _day(period: str | None) -> date | None:
    place = position(period)
    return (
        None if place is None or str(period).strip().isdecimal() else date.fromordinal(int(place))
    )


class Calendar(NamedTuple):
    """How the periods of a series are spaced, and how many entities each has."""

    step: float | None = None  # the usual gap: days between dated periods, else the numbers'
    weekdays: bool = False  # Monday follows Friday
    peers: int = 0

    @classmethod
    def of(cls, records: Sequence[Record]) -> Self:
        """As some records show it."""
        keys = {(record.entity, position(record.period)) for record in records}
        counts = Counter(place for _, place in keys if place is not None)
        periods = {record.period for record in records}
        step, days = usual_step(periods), [day for day in map(_day, periods) if day]
        weekdays = len(days) >= _FEWEST_WEEKDAYS and all(day.weekday() < 5 for day in days)
        peers = min(int(median(counts.values())), counts[max(counts)]) if counts else 0
        return cls(step, step == 1 and weekdays, peers)

    @property
    def stride(self) -> float:
        """The mean step. Months differ in length, and the error would add up over years."""
        for months in (1, 3, 6, 12):
            if self.step and abs(self.step - months * _YEAR / 12) < 3:
                return months * _YEAR / 12
        return self.step or math.nan

    @property
    def periods_a_year(self) -> int:
        """If the periods are dated."""
        return int((261 if self.weekdays else _YEAR) / self.stride) if self.step else 0

    def places(self, periods: Coded[str | None]) -> NDArray[np.float64]:
        """Where each period lies on the line, or NaN."""
        return self._on_the_line(list(map(position, periods.values)))[periods.codes]

    def a_year_before(self, periods: Coded[str | None]) -> NDArray[np.float64]:
        """The place of the same date a year earlier or, in a weekly series, of 52 weeks earlier."""

        def earlier(day: date) -> int:
            if day.year == 1 or self.step in (7, 14, 28):
                return day.toordinal() - 364
            return day.replace(
                day.year - 1, day=min(day.day, 28 if day.month == 2 else 31)
            ).toordinal()

        days = [earlier(day) if day else None for day in map(_day, periods.values)]
        return self._on_the_line(days)[periods.codes]

    def opens_a_year(self, periods: Coded[str | None]) -> NDArray[np.bool_]:
        """Marks the periods that have none before them in their year."""
        days = ((_day(period), year_of(period)) for period in periods.values)
        since = [day and (day - date(int(year), 1, 1)).days for day, year in days]
        most = self.stride * 0.9 if self.stride > 28 else self.stride
        return np.asarray(np.array(since, float) < most)[periods.codes]

    def _on_the_line(self, positions: Sequence[float | None]) -> NDArray[np.float64]:
        places = np.array(positions, float)
        if not self.weekdays:
            return places
        weeks, days = np.divmod(places - 1, 7)
        return np.asarray(5 * weeks + np.minimum(days, 4 + (days - 4) / 3 * (days > 4)))
