"""Put periods in order, and find an entity's record for the period before."""

import math
import re
from collections.abc import Iterable
from datetime import date
from functools import cache, cached_property
from itertools import pairwise
from statistics import median

import numpy as np
from numpy.typing import NDArray

from nlg_core.corpus.records import Record
from nlg_core.reports.language.dates import DATE
from nlg_core.reports.language.english import MONTHS
from nlg_core.work.coded import Coded, Codes

_GAP = 1.5  # usual steps, past which a period is missing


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


class Timeline:
    """Rows by entity and period, numbered as they are added. Of two alike, the later stands."""

    def __init__(self, step: float | None) -> None:
        self._step = math.nan if step is None else step
        self._entities: dict[str | None, int] = {}
        self._added: list[tuple[Codes, NDArray[np.float64]]] = []

    def add(self, entities: Coded[str | None], periods: Coded[str | None]) -> None:
        """Some rows. All come before the first question."""
        known = self._entities
        numbers = [known.setdefault(entity, len(known)) for entity in entities.values]
        self._added.append((np.array(numbers, np.intp)[entities.codes], _places(periods)))

    @cached_property
    def _index(self) -> tuple[NDArray[np.float64], Codes, Codes]:
        """The periods' places in order, a sorted key for each row that has one, and those rows."""
        line = np.unique(np.concatenate([[-math.inf], *(np.unique(p) for _, p in self._added)]))
        line = line[~np.isnan(line)]
        keys = [
            np.where(np.isnan(p), -1, e * len(line) + line.searchsorted(p)) for e, p in self._added
        ]
        joined = np.concatenate([[-1], *keys])
        self._added.clear()
        keys.clear()
        order = np.argsort(joined, kind="stable")
        return line, joined[order], order - 1

    def before(self, entities: Coded[str | None], periods: Coded[str | None]) -> Codes:
        """For each pair, the entity's row for the period just before. After a gap it is -1."""
        (line, keys, rows), places = self._index, _places(periods)
        numbers = np.array([self._entities.get(e, -1) for e in entities.values], np.intp)
        first = numbers[entities.codes] * len(line)
        found = keys.searchsorted(first + line.searchsorted(places)) - 1
        near = places - line[keys[found] % len(line)] <= _GAP * self._step
        return np.where((first >= 0) & (keys[found] > first) & near, rows[found], -1)

    def overruled(self) -> tuple[Codes, Codes]:
        """The rows that a later one stands for, and that one for each."""
        _, keys, rows = self._index
        found = np.flatnonzero((keys[:-1] == keys[1:]) & (keys[1:] >= 0))
        return rows[found], rows[keys.searchsorted(keys[found], "right") - 1]


def _places(periods: Coded[str | None]) -> NDArray[np.float64]:
    return np.array(list(map(position, periods.values)), float)[periods.codes]


class History:
    """Records by entity and period."""

    def __init__(self, records: Iterable[Record], step: float | None) -> None:
        self._records, self._timeline = list(records), Timeline(step)
        self._timeline.add(*_keys(self._records))

    def before(self, record: Record) -> Record | None:
        """The entity's record for the period just before. After a gap there is none."""
        row = self._timeline.before(*_keys([record]))[0] if record.period else -1
        return None if row < 0 else self._records[int(row)]


def _keys(records: list[Record]) -> tuple[Coded[str | None], Coded[str | None]]:
    rows = np.arange(len(records))
    return Coded([r.entity for r in records], rows), Coded([r.period for r in records], rows)
