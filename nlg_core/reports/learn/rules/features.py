"""What a rule may test: a field's value, its range, whether it is there, or how two compare."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.language.conditions import Condition, any_of
from nlg_core.reports.learn.rules.evidence import Flags, Rows

Kind = Literal["value", "range", "size", "sign", "presence", "mark"]

_SIGNS = {(1,): "<", (2,): "=", (3,): ">", (1, 2): "<=", (2, 3): ">=", (1, 3): "!="}


@dataclass(eq=False)
class Feature:
    """Each row's level, where 0 is for no value. A sign's levels are <, = and >."""

    kind: Kind
    fact: str  # what wording that goes by it says: a field, or a comparison as `a ~ b`
    left: str  # the expression that is tested
    reads: frozenset[str]
    codes: NDArray[np.uint8]
    size: int  # its levels, with 0
    right: str = ""  # for a sign
    values: tuple[str, ...] = ()
    numbers: NDArray[np.float64] = field(default_factory=lambda: np.zeros(0))  # by row
    edges: tuple[float, ...] = ()  # the least number of each level from 1
    groups: Rows = field(default_factory=lambda: np.zeros(0, np.int64))  # rows that count as one
    folds: Rows = field(default_factory=lambda: np.zeros(0, np.int64))  # rows held out together
    lacking: tuple[str, ...] = ()  # the facts that some rows lack
    none: bool = False  # an empty cell may mean "none", and be worded like any other value
    loose: bool = False  # a pair that only their size suggests comparing
    eras: tuple["Feature", ...] = ()  # the rows' times, which may explain what it seems to
    drifts: bool = False  # its level goes with time

    @property
    def is_ordered(self) -> bool:
        """Whether its levels are bands of a number."""
        return self.kind in ("range", "size")

    def has_value(self, rows: Rows) -> bool:
        """Whether most of some rows have a value, so that there is something to state."""
        return bool(np.mean(self.codes[rows] > (self.kind == "presence")) > 0.5)

    def only_asks_for_a_value(self, admitted: Flags) -> bool:
        """Whether a test passes any record that has a value, or only those that lack one."""
        return self.kind == "presence" or bool(admitted[1:].all()) or not admitted[1:].any()

    def conditions(self, admitted: Flags, rows: Rows | None = None) -> tuple[Condition, ...]:
        """That a record is at one of some levels. A range keeps within that of `rows`, if given."""
        levels = tuple((np.flatnonzero(admitted[1:]) + 1).tolist())
        if self.kind == "presence":
            return (Condition(self.left, "is empty" if levels == (1,) else "is not empty"),)
        sides = self.lacking or (self.left,)
        options: list[tuple[Condition, ...]] = [
            (Condition(side, "is empty"),) for side in self.lacking if admitted[0]
        ]
        if len(levels) == self.size - 1:
            options.append(tuple(Condition(side, "is not empty") for side in sides))
        elif self.is_ordered:
            runs = groupby(enumerate(levels), lambda pair: pair[1] - pair[0])
            options += [self._range([level for _, level in run], rows) for _, run in runs]
        elif levels and self.kind == "mark":
            sign = "in" if levels == (2,) else "not in"
            options.append((Condition(self.left, sign, values=self.values),))
        elif levels and self.kind == "sign":
            unordered = self.size == 3 and levels == (1,)  # two words only differ
            sign = "!=" if unordered else _SIGNS[levels]
            options.append((Condition(self.left, sign, self.right),))
        elif levels:
            values = tuple(sorted(self.values[level - 1] for level in levels))
            options.append((Condition(self.left, "in", values=values),))
        return any_of(options) if options else (Condition(self.left, "is empty"),)

    def seen_in(self, admitted: Flags, rows: Rows) -> tuple[Condition, ...]:
        """The same, less the values that none of `rows` has."""
        seen = np.bincount(self.codes[rows], minlength=self.size) > 0
        return self.conditions(admitted if self.is_ordered else admitted & seen, rows)

    def bounds(self, rows: Rows) -> tuple[Condition, ...]:
        """That a number keeps within what some rows had, at both ends."""
        own = self.numbers[rows[self.codes[rows] > 0]] if self.is_ordered else ()
        ends = ((">=", min(own)), ("<=", max(own))) if len(own) else ()
        return tuple(Condition(self.left, sign, f"{bound:.12g}") for sign, bound in ends)

    def _range(self, levels: list[int], rows: Rows | None) -> tuple[Condition, ...]:
        own = self.numbers[[] if rows is None else rows[np.isin(self.codes[rows], levels)]]
        # Wording that only one value has had may be its name: "borough" for code 21.
        if len(own) > 1 and np.ptp(own) < 1e-9:
            return tuple(Condition(self.left, sign, f"{own[0]:.12g}") for sign in (">=", "<="))
        bounds = []
        if levels[0] > 1:
            bounds.append((">=", min(own, default=self.edges[levels[0] - 1])))
        if levels[-1] < self.size - 1:
            bounds.append(("<=", max(own)) if len(own) else ("<", self.edges[levels[-1]]))
        return tuple(Condition(self.left, sign, f"{bound:.12g}") for sign, bound in bounds)
