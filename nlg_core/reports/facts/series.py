"""All the records that a project knows, lined up by entity and period."""

import logging
from collections.abc import Callable, Collection, Iterable
from functools import cache, cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nlg_core.ingest.cells.chunk import Chunk, coded
from nlg_core.reports.facts.column import Column, Computed, as_spelt, as_texts
from nlg_core.reports.facts.peers import among_peers, whole_periods
from nlg_core.reports.facts.periods import Calendar, year_of
from nlg_core.reports.facts.windows import Flags, Floats, Track, last_marked
from nlg_core.reports.language.context import AMONG_PEERS, ContextFact, context_fact
from nlg_core.work.coded import Coded, Codes

logger = logging.getLogger(__name__)

Narrow = np.ndarray[Any, np.dtype[np.int32]]  # a series is long, so its numbers take four bytes

_PART = 200_000  # rows that are read at once
_GAP = 1.5  # usual steps, past which a period is missing


class Series:
    """Some fields, with one row for each entity and period. Row 0 is empty, and stands for none.

    A later layer of records overrules an earlier one, in the columns that it has. Where two records
    of one layer disagree, the value is not known.
    """

    def __init__(
        self, calendar: Calendar, names: Collection[str], layers: Iterable[Iterable[Chunk]]
    ) -> None:
        self.calendar, self._numbers = calendar, dict[str | None, int]()
        self._spelt = dict[str | None, int]({None: 0})  # a number for each period as it is given
        entities: list[Narrow]
        periods: list[Narrow]
        entities, periods = [np.full(1, -1, np.int32)], [np.zeros(1, np.int32)]
        cells = {name: [as_texts(None, 1)] for name in names}
        tiers = {name: [np.zeros(1, np.int8)] for name in names}  # -1 where there is no such column
        for tier, chunk in ((n, chunk) for n, layer in enumerate(layers) for chunk in layer):
            entities.append(_numbered(coded(chunk.entities, chunk.size), self._numbers))
            periods.append(_numbered(coded(chunk.periods, chunk.size), self._spelt))
            for name in names:
                cells[name].append(as_texts(chunk.fields.get(name), chunk.size))
                tiers[name].append(
                    np.full(chunk.size, tier if name in chunk.fields else -1, np.int8)
                )
        order, rows = self._line_up(entities, periods)
        self.cells = {
            name: _standing(name, pa.concat_arrays(cells.pop(name)), tiers.pop(name), order, rows)
            for name in names
        }
        pa.default_memory_pool().release_unused()
        self.track, self.peers = cache(self._track), cache(self._peers)

    def _line_up(self, entities: list[Narrow], parts: list[Narrow]) -> tuple[Narrow, Narrow]:
        """The order of the given records that have a period, and the row of each in that order.

        It empties the lists, and works in place where it can, to keep a long series in memory.
        """
        places = self.calendar.places(Coded(list(self._spelt), np.arange(len(self._spelt))))
        self._line = np.unique(np.append(-np.inf, places[~np.isnan(places)]))
        periods, keys = np.concatenate(parts), np.concatenate(entities, dtype=np.int64)
        parts.clear()
        entities.clear()
        keys += 1
        keys *= len(self._line)
        keys += self._line.searchsorted(places).astype(np.int32)[periods]
        keys[np.isnan(places)[periods]], keys[0] = -1, 0
        order = np.argsort(keys, kind="stable")[np.count_nonzero(keys < 0) :].astype(np.int32)
        keys = keys[order]
        firsts = np.append(True, keys[1:] != keys[:-1])
        self._keys, self._given = keys if firsts.all() else keys[firsts], periods[order[firsts]]
        return order, np.cumsum(firsts, dtype=np.int32) - 1

    def periods(self, rows: Codes) -> pa.Array:
        """Those of some rows, as they were given."""
        return pa.array(list(self._spelt), pa.string()).take(self._given[rows])

    def around(self, chunk: Chunk) -> "Context":
        """The facts that the series gives some records."""
        entities = coded(chunk.entities, chunk.size)
        numbers = np.array([self._numbers.get(e, -2) + 1 for e in entities.values], np.intp)
        return Context(self, chunk, numbers[entities.codes])

    def find(self, entities: Codes, low: Floats, high: Floats) -> Codes:
        """Each entity's last row from `low` up to just before `high`."""
        keys = entities * len(self._line) + self._line.searchsorted(high)
        rows = np.maximum(self._keys.searchsorted(keys) - 1, 0)
        found, periods = np.divmod(self._keys[rows], len(self._line))
        return np.where((found == entities) & (self._line[periods] >= low), rows, 0)

    @cached_property
    def years(self) -> tuple[Floats, Codes]:
        """Each row's year, and the last row up to it that is a year's first period."""
        periods = Coded(list(self._spelt), self._given)
        years = np.array(list(map(year_of, periods.values)), float)[periods.codes]
        turns = self._follows & (years != np.roll(years, 1))
        return years, last_marked(turns | self.calendar.opens_a_year(periods))

    @cached_property
    def _follows(self) -> Flags:
        gap = _GAP * self.calendar.stride
        near = self._against_last(lambda keys: np.diff(self._line[keys % len(self._line)]) <= gap)
        return near & ~self._opens

    @cached_property
    def _opens(self) -> Flags:
        return self._against_last(lambda keys: np.diff(keys // len(self._line)) != 0)

    def _against_last(self, compare: Callable[[Codes], Flags]) -> Flags:
        """How each row's key stands to the one above. Row 0 is marked."""
        parts = (self._keys[at : at + _PART + 1] for at in range(0, len(self._keys), _PART))
        return np.concatenate([[True], *map(compare, parts)])

    def _track(self, name: str, sign: int) -> Track:
        follows, values = self._follows, _as_numbers(self.cells[name])
        return Track(values if sign > 0 else -values, follows, self._opens)

    def _peers(self, function: str, name: str) -> Floats:
        entities, periods = np.divmod(self._keys, len(self._line))
        whole = whole_periods(periods, entities, self.calendar.peers)
        return among_peers(function, self.track(name, 1).values, periods, whole)


class Context:
    """Some records' places in a series. A fact is asked for by its name, as a template has it."""

    def __init__(self, series: Series, chunk: Chunk, entities: Codes) -> None:
        self._series, self._chunk, self._entities = series, chunk, entities
        self._periods, self._stride = coded(chunk.periods, chunk.size), series.calendar.stride
        self._places = series.calendar.places(self._periods)
        self._before = series.find(entities, self._places - _GAP * self._stride, self._places)
        self._own: dict[str, Floats] = {}

    def columns(self, names: Iterable[str]) -> Chunk:
        """Some facts as text, row for row."""
        fields = {name: self._texts(name).cast(pa.string()) for name in names}
        return Chunk(self._chunk.ids, None, None, fields, {})

    def numbers(self, name: str) -> Floats:
        """A field or a fact as numbers. A flag is 1 or 0, and what is not known is NaN."""
        if (fact := context_fact(name)) is None:
            if name not in self._own:
                self._own[name] = _as_numbers(
                    as_texts(self._chunk.fields.get(name), len(self._places))
                )
            return self._own[name]
        function, before, own = fact.function, self._before, self.numbers(fact.field)
        sign = -1 if "low" in function else 1
        track = self._series.track(fact.field, sign)
        if function in ("previous", "year_ago"):
            return track.values[self._rows(fact)]
        if function in AMONG_PEERS:
            rows = self._series.find(
                self._entities, self._places, np.nextafter(self._places, np.inf)
            )
            found = self._series.peers(function, fact.field)[rows]
            return np.where(track.values[rows] == own, found, np.nan)
        if function == "year_to_date":
            return self._year_to_date(track, own)
        if function == "moving_average":
            return (own + track.total_of(fact.periods - 1, before)) / fact.periods
        if fact.kind == "flag":
            return track.is_highest(before, sign * own)
        if function in ("in_a_row", "first_in"):
            return (track.in_a_row if function == "in_a_row" else track.first_in)(before, own)
        rows = self._rows(fact)
        return np.where(rows > 0, before - rows + 1, np.nan)

    def _texts(self, name: str) -> pa.Array:
        fact = context_fact(name)
        if fact and fact.function in ("previous", "year_ago"):
            return self._series.cells[fact.field].take(self._rows(fact))
        if fact and fact.kind == "period":
            return self._series.periods(self._rows(fact))
        column = Computed.of(as_spelt(self.numbers(name)))
        if fact and fact.kind == "flag":
            answers = [value and ("no", "yes")[int(value)] for value in column.python()]
            return pa.array(answers, pa.string()).take(column.codes)
        return column.values.take(column.codes)

    def _rows(self, fact: ContextFact) -> Codes:
        """The earlier row that a fact points to."""
        series, before = self._series, self._before
        if fact.function == "previous" and fact.periods <= 1:
            return before
        if fact.function in ("previous", "year_ago"):
            then = self._places - fact.periods * self._stride
            then = then if fact.periods else series.calendar.a_year_before(self._periods)
            return series.find(self._entities, then - self._stride / 2, then + self._stride / 2)
        sign = -1 if "low" in fact.function else 1
        rows = series.track(fact.field, sign).last_as_high(before, sign * self.numbers(fact.field))
        return np.where((rows < before) & (before - rows < (fact.periods or np.inf)), rows, 0)

    def _year_to_date(self, track: Track, own: Floats) -> Floats:
        (years, firsts), periods = self._series.years, self._periods
        year, before = (
            np.array(list(map(year_of, periods.values)), float)[periods.codes],
            self._before,
        )
        first = (years[before] < year) | self._series.calendar.opens_a_year(periods)
        earlier = np.where(years[before] == year, track.total_from(firsts, before), np.nan)
        return own + np.where(first & (years[before] != year), 0, earlier)


def _numbered(column: Coded[str | None], numbers: dict[str | None, int]) -> Narrow:
    found: Any = np.array(
        [numbers.setdefault(own, len(numbers)) for own in column.values], np.int32
    )
    return np.asarray(found[column.codes])


def _standing(
    name: str, cells: pa.Array, parts: list[np.ndarray], order: Narrow, rows: Narrow
) -> pa.Array:
    """One value for each row. `order` sorts the given records, and `rows` has the row of each."""
    tiers, size = np.concatenate(parts)[order], rows[-1] + 1
    if tiers.min() < 0:
        order, rows, tiers = (own[tiers >= 0] for own in (order, rows, tiers))
    last = np.append(rows[1:] != rows[:-1], True)
    standing, top = np.zeros(size, np.int32), np.zeros(size, np.int8)
    standing[rows[last]], top[rows[last]] = order[last], tiers[last]
    rivals = ~last & (tiers == top[rows])
    a, b = (cells.take(own[rivals]).fill_null("") for own in (order, standing[rows]))
    unclear = np.unique(rows[rivals][pc.not_equal(a, b).to_numpy(zero_copy_only=False)])
    if top[unclear].any():  # the history's own are in every run
        message = "Records of one entity and period disagree on %s (%s of these), so no report"
        logger.warning(f"{message} is compared with them.", name, f"{len(unclear):,}")
    standing[unclear] = 0
    return cells.take(standing)


def _as_numbers(cells: pa.Array) -> Floats:
    numbers = np.empty(len(cells))
    for at in range(0, len(cells), _PART):
        column = Column.of(cells[at : at + _PART])
        numbers[at : at + _PART] = column.numbers[column.codes]
    return numbers
