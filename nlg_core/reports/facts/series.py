"""All the records that a project knows, lined up by entity and period."""

import logging
from collections.abc import Collection, Iterable
from functools import cache, cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nlg_core.ingest.cells.chunk import Chunk, coded
from nlg_core.reports.facts.peers import among_peers, whole_periods
from nlg_core.reports.facts.periods import Calendar, year_of
from nlg_core.reports.facts.windows import Flags, Floats, Track
from nlg_core.reports.language.context import AMONG_PEERS, ContextFact, context_fact
from nlg_core.reports.language.expressions import as_number
from nlg_core.work.coded import Coded, Codes

logger = logging.getLogger(__name__)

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
        entities, places = [np.array([-1])], [np.array([-np.inf])]
        periods, cells = [as_texts(None, 1)], {name: [as_texts(None, 1)] for name in names}
        tiers = {name: [np.zeros(1, np.int8)] for name in names}  # -1 where there is no such column
        for tier, chunk in ((n, chunk) for n, layer in enumerate(layers) for chunk in layer):
            own = coded(chunk.entities, chunk.size)
            numbers = [self._numbers.setdefault(e, len(self._numbers)) for e in own.values]
            entities.append(np.array(numbers, np.intp)[own.codes])
            places.append(calendar.places(coded(chunk.periods, chunk.size)))
            periods.append(as_texts(chunk.periods, chunk.size))
            for name in names:
                cells[name].append(as_texts(chunk.fields.get(name), chunk.size))
                tiers[name].append(
                    np.full(chunk.size, tier if name in chunk.fields else -1, np.int8)
                )
        given = np.concatenate(places)
        self._line = np.unique(given[~np.isnan(given)])
        keys = (np.concatenate(entities) + 1) * len(self._line) + self._line.searchsorted(given)
        order = np.flatnonzero(~np.isnan(given))
        order = order[np.argsort(keys[order], kind="stable")]
        self._keys, firsts, rows = np.unique(keys[order], return_index=True, return_inverse=True)
        self._entities, self._periods = np.divmod(self._keys, len(self._line))
        self.places = self._line[self._periods]
        self.periods = pa.concat_arrays(periods).take(order[firsts])
        self.cells = {
            name: _standing(name, pa.concat_arrays(cells.pop(name)), tiers.pop(name), order, rows)
            for name in names
        }
        self.track, self.peers = cache(self._track), cache(self._peers)

    def around(self, chunk: Chunk) -> "Context":
        """The facts that the series gives some records."""
        entities = coded(chunk.entities, chunk.size)
        numbers = np.array([self._numbers.get(e, -2) + 1 for e in entities.values], np.intp)
        return Context(self, chunk, numbers[entities.codes])

    def find(self, entities: Codes, low: Floats, high: Floats) -> Codes:
        """Each entity's last row from `low` up to just before `high`."""
        keys = entities * len(self._line) + self._line.searchsorted(high)
        rows = np.maximum(self._keys.searchsorted(keys) - 1, 0)
        return np.where((self._entities[rows] == entities) & (self.places[rows] >= low), rows, 0)

    @cached_property
    def years(self) -> tuple[Floats, Flags]:
        """Each row's year, and whether it is that year's first period."""
        periods = coded(self.periods, len(self.places))
        years = np.array(list(map(year_of, periods.values)), float)[periods.codes]
        turns = self._follows & (years != np.roll(years, 1))
        return years, turns | self.calendar.opens_a_year(periods)

    @cached_property
    def _follows(self) -> Flags:
        near = np.diff(self.places, prepend=0) <= _GAP * self.calendar.stride
        return np.asarray(near & ~self._opens)

    @cached_property
    def _opens(self) -> Flags:
        return np.asarray(np.diff(self._entities, prepend=-1) != 0)

    def _track(self, name: str, sign: int) -> Track:
        return Track(sign * _as_numbers(self.cells[name]), self._follows, self._opens)

    def _peers(self, function: str, name: str) -> Floats:
        whole = whole_periods(self._periods, self._entities, self.calendar.peers)
        return among_peers(function, self.track(name, 1).values, self._periods, whole)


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
            return self._series.periods.take(self._rows(fact))
        values, codes = np.unique(self.numbers(name), return_inverse=True)
        flag = fact and fact.kind == "flag"
        texts = [
            None if value != value else ("no", "yes")[int(value)] if flag else f"{value:.12g}"
            for value in values.tolist()
        ]
        return pa.array(texts, pa.string()).take(codes)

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


def _standing(
    name: str, cells: pa.Array, parts: list[np.ndarray], order: Codes, rows: Codes
) -> pa.Array:
    """One value for each row. `order` sorts the given records, and `rows` has the row of each."""
    tiers, size = np.concatenate(parts)[order], rows[-1] + 1
    order, rows, tiers = (own[tiers >= 0] for own in (order, rows, tiers))
    last = np.flatnonzero(np.diff(rows, append=size))
    standing, top = np.zeros(size, np.intp), np.zeros(size, np.int8)
    standing[rows[last]], top[rows[last]] = order[last], tiers[last]
    rivals = (order != standing[rows]) & (tiers == top[rows])
    a, b = (cells.take(own[rivals]).fill_null("") for own in (order, standing[rows]))
    unclear = np.unique(rows[rivals][pc.not_equal(a, b).to_numpy(zero_copy_only=False)])
    if top[unclear].any():  # the history's own are in every run
        message = "Records of one entity and period disagree on %s (%s of these), so no report"
        logger.warning(f"{message} is compared with them.", name, f"{len(unclear):,}")
    standing[unclear] = 0
    return cells.take(standing)


def as_texts(cells: object, size: int) -> pa.Array:
    """A column in Arrow. A list is not a value to compare with."""
    if cells is None:
        return pa.nulls(size, pa.large_string())
    if isinstance(cells, list):
        cells = [cell if isinstance(cell, str) else None for cell in cells]
    return pa.array(cells, pa.large_string())


def _as_numbers(cells: pa.Array) -> Floats:
    values: Coded[str | None] = coded(cells, len(cells))
    return np.array(list(map(as_number, values.values)), float)[values.codes]
