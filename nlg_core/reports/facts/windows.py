"""Runs, records and totals: what a value is, given the periods before it.

Each function takes the row just before a record's period, and the record's own value. So it never
reads a later period, and a revised figure is judged as it is given. What a gap hides is NaN.
"""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nlg_core.work.coded import Codes

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

FEWEST_FOR_A_RECORD = 12  # earlier periods


class Track:
    """One field's numbers, by entity and then period. Row 0 is empty, and stands for no row."""

    def __init__(self, values: Floats, follows: Flags, opens: Flags) -> None:
        """A row `follows` the one above without a gap, or `opens` an entity's periods."""
        self.values, self._opens = values, opens
        known = ~np.isnan(values)
        self._linked = follows & known & np.roll(known, 1)

    def in_a_row(self, before: Codes, own: Floats) -> Floats:
        """How many periods running it has moved as it just did, if two or more."""
        moves, first = self._moves, self._turns[before]
        # A run that reaches back to a gap may be longer than it looks.
        seen = (self._move(before, own) == moves[before]) & self._linked[first - 1]
        return np.where(seen, before - first + 2, np.nan)

    def first_in(self, before: Codes, own: Floats) -> Floats:
        """How many periods ago it last moved as it just did, if two or more."""
        found, move = np.full(len(own), np.nan), self._move(before, own)
        for direction, lasts in self._last_moves.items():
            last = lasts[before]
            seen = (move == direction) & (last > self._start[before]) & (last < before)
            found[seen] = (before - last + 1)[seen]
        return found

    def last_as_high(self, before: Codes, own: Floats) -> Codes:
        """The nearest row that is no lower, or 0 if the unbroken stretch has none."""
        found = np.where(self._highest[before] >= own, before, 0)
        waiting = np.flatnonzero(self.values[found] < own)
        while len(waiting):
            found[waiting] -= 1
            waiting = waiting[self.values[found[waiting]] < own[waiting]]
        return found

    def is_highest(self, before: Codes, own: Floats) -> Floats:
        """1 if it is above all earlier values, and 0 if it is not. A tie is no record."""
        start, highest = self._start[before], self._highest[before]
        whole = self._opens[start] & (before - start + 1 >= FEWEST_FOR_A_RECORD)
        return np.where(highest >= own, 0, np.where(whole & (highest < own), 1, np.nan))

    def total_from(self, firsts: Codes, before: Codes) -> Floats:
        """The sum from the row that `firsts` has for `before`, if no gap lies between."""
        return self._total(firsts[before], before)

    def total_of(self, count: int, before: Codes) -> Floats:
        """The sum of so many rows up to `before`, if no gap lies between."""
        if not count:
            return np.zeros(len(before))
        return self._total(np.maximum(before - count + 1, 0), before)

    def _total(self, start: Codes, end: Codes) -> Floats:
        total = (self._sums[end] - self._sums[start]).astype(float) + self.values[start]
        return np.where(start >= self._start[end], total, np.nan)

    @cached_property
    def _moves(self) -> NDArray[np.float16]:
        later, earlier = self.values[1:], self.values[:-1]
        moves = np.append(np.float16(0), (later > earlier).astype(np.float16) - (later < earlier))
        return np.where(self._linked, moves, np.float16("nan"))

    @cached_property
    def _start(self) -> Codes:
        """Of each row's unbroken stretch."""
        return last_marked(~self._linked)

    @cached_property
    def _turns(self) -> Codes:
        return last_marked(self._moves != np.roll(self._moves, 1))

    @cached_property
    def _last_moves(self) -> dict[int, Codes]:
        return {direction: last_marked(self._moves == direction) for direction in (-1, 0, 1)}

    @cached_property
    def _sums(self) -> NDArray[np.longdouble]:
        return np.nancumsum(self.values, dtype=np.longdouble)

    @cached_property
    def _highest(self) -> Floats:
        """So far in each stretch. Ranks are lifted by stretch, so that one pass serves them all."""
        levels, ranks = np.unique(self.values, return_inverse=True)
        lift = self._start.astype(np.int64) * len(levels)
        return np.asarray(levels[np.maximum.accumulate(ranks + lift) - lift])

    def _move(self, before: Codes, own: Floats) -> Floats:
        return np.asarray(np.sign(own - self.values[before]))


def last_marked(flags: Flags) -> Codes:
    """For each row, the last marked one up to it. A series is long, so these take four bytes."""
    rows: Any = np.arange(len(flags), dtype=np.int32) * flags
    return np.asarray(np.maximum.accumulate(rows))
