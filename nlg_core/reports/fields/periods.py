"""Put periods in order, and find an entity's record for the period before."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import cache
from itertools import pairwise
from statistics import median

from nlg_core.corpus.records import Record
from nlg_core.reports.language.dates import DATE
from nlg_core.reports.language.english import MONTHS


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


class History:
    """Records by entity and period."""

    def __init__(self, records: Iterable[Record], step: float | None) -> None:
        self._step = step
        self._records: dict[str | None, dict[float, Record]] = defaultdict(dict)
        for record in records:
            if (place := position(record.period)) is not None:
                self._records[record.entity][place] = record
        self._places = {entity: sorted(found) for entity, found in self._records.items()}

    def before(self, record: Record) -> Record | None:
        """The entity's record for the period just before. After a gap there is none."""
        place, places = position(record.period), self._places.get(record.entity, [])
        if place is None or self._step is None or not (index := bisect_left(places, place)):
            return None
        near = place - places[index - 1] <= 1.5 * self._step
        return self._records[record.entity][places[index - 1]] if near else None
