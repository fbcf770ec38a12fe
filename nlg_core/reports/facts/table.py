"""The table of facts: any expression or condition, computed for all rows at once."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import compress, repeat
from typing import Any, Self

import numpy as np

from nlg_core.reports.facts.column import Column, Computed, Flags, Numbers, as_spelt
from nlg_core.reports.facts.picks import by_comparisons
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import Facts, as_number, getter, inputs, split
from nlg_core.reports.language.functions import FUNCTIONS
from nlg_core.work.coded import Codes, Groups, together

_CELL = re.compile(r"([^\[(]+)\[(\d+)\](\..+)")


class Table:
    """A row is a record as a whole, or as one of its items sees it."""

    def __init__(self, size: int, stored: Mapping[str, Callable[[], Column]]) -> None:
        """`stored` loads each fact that no function computes, when it is first needed."""
        self.size, self._stored = size, stored
        self._columns: dict[str, Column] = {}
        self._numbers: dict[str, Numbers] = {}

    @classmethod
    def of(cls, rows: Sequence[Facts], more: Mapping[str, Numbers] | None = None) -> Self:
        """From the facts of each row, and the columns of some more."""

        def load(name: str) -> Column:
            return Column.of([facts.get(name) for facts in rows])

        stored: dict[str, Callable[[], Column]]
        stored = {name: partial(load, name) for name in set[str]().union(*rows)}
        stored |= {name: partial(Computed.of, as_spelt(own)) for name, own in (more or {}).items()}
        return cls(len(rows), stored)

    @property
    def names(self) -> Collection[str]:
        """The facts that no function computes."""
        return self._stored.keys()

    def has_any(self, names: Iterable[str]) -> bool:
        """Whether some row may have one of some facts."""
        return not self._stored.keys().isdisjoint(names)

    def column(self, expression: str) -> Column:
        """An expression's value in each row."""
        if expression not in self._columns:
            if self._is_stored(expression):
                self._columns[expression] = self._stored[expression]()
            elif self._is_arithmetic(expression):
                self._columns[expression] = Computed.of(self.numbers(expression))
            else:
                self._columns[expression] = by_comparisons(self, expression) or self._by_value(
                    expression
                )
        return self._columns[expression]

    def numbers(self, expression: str) -> Numbers:
        """An expression's number in each row, or NaN."""
        if expression not in self._numbers:
            if self._is_arithmetic(expression):
                self._numbers[expression] = self._calculate(*split(expression))
            elif not inputs(expression):
                self._numbers[expression] = np.full(self.size, as_number(expression), float)
            else:
                column = self.column(expression)
                self._numbers[expression] = column.numbers[column.codes]
        return self._numbers[expression]

    def filled(self, expression: str) -> Flags:
        """Marks the rows in which an expression has a value."""
        if self._is_arithmetic(expression):
            return ~np.isnan(self.numbers(expression))
        if not inputs(expression):
            return np.ones(self.size, bool)
        column = self.column(expression)
        return column.filled[column.codes]

    def ask(self, expression: str, groups: Groups) -> Column:
        """An expression that has one value in each of some groups, by asking about one row."""
        values = map(getter(expression), self.facts(inputs(expression), groups.examples()))
        return Column.of(list(values)).take(groups.codes)

    def holds(self, condition: Condition) -> Flags:
        """Marks the rows that meet a condition."""
        groups = together(self.size, self.cases(condition.tests))
        found = map(condition.holds, self.facts(condition.inputs, groups.examples()))
        return np.fromiter(found, bool, groups.size)[groups.codes]

    def cases(self, tests: Sequence[Condition]) -> Iterator[Groups]:
        """Groupings within all of which each of some plain tests has one result."""
        listed: dict[str, set[str]] = defaultdict(set)
        for test in (test for test in tests if not test.right):
            listed[test.left].update(map(str.casefold, test.values))
        yield from (self._among(expression, values) for expression, values in listed.items())
        for left, right in {(test.left, test.right) for test in tests if test.right}:
            a, b = self.numbers(left), self.numbers(right)
            codes = 1 * (a < b) + 2 * (a == b) + 3 * (a > b)
            worded = self.filled(left) & self.filled(right) & (codes == 0)
            yield self.apart(Groups(codes, 4), worded, (left, right))

    def apart(self, groups: Groups, rows: Flags, expressions: Iterable[str]) -> Groups:
        """Some groups, but with the marked rows grouped by the values of some expressions."""
        if not rows.any():
            return groups
        own = together(self.size, (self.column(expression).groups for expression in expressions))
        return Groups(np.where(rows, groups.size + own.codes, groups.codes), groups.size + own.size)

    def alike(self, names: Iterable[str]) -> Groups:
        """The rows that have the same values of some facts."""
        return together(self.size, (self.column(name).groups for name in self._with_cells(names)))

    def presence(self, names: Iterable[str]) -> Iterator[Groups]:
        """For each of some facts, the rows that have it and those that don't."""
        return (Groups.of(self.filled(name)) for name in names if name in self._stored)

    def facts(self, names: Iterable[str], rows: Codes) -> list[dict[str, Any]]:
        """Some facts of some rows."""
        columns = {name: self.column(name) for name in self._with_cells(names)}
        if not columns:
            return [{} for _ in rows]
        cells = list(zip(*(c.python(c.codes[rows]) for c in columns.values()), strict=True))
        return list(map(dict, map(compress, map(zip, repeat(columns), cells), cells)))

    @cached_property
    def _cells(self) -> dict[str, list[str]]:
        """The facts `holdings[2].weight`, under `holdings`."""
        found: dict[str, list[str]] = defaultdict(list)
        for cell in filter(None, map(_CELL.fullmatch, self._stored)):
            found[cell[1]].append(cell[0])
        return dict(found)

    def _with_cells(self, names: Iterable[str]) -> list[str]:
        """A field of child rows has only their numbers, and stands for their cells too."""
        stored = (name for name in names if name in self._stored)
        return [own for name in stored for own in (name, *self._cells.get(name, ()))]

    def _is_stored(self, expression: str) -> bool:
        return expression in self._stored and inputs(expression) == (expression,)

    def _is_arithmetic(self, expression: str) -> bool:
        """Whether it is a function of numbers alone. `max` may be given a list, or words."""
        name, arguments = split(expression)
        if not name or not FUNCTIONS[name].arithmetic:
            return False
        return not FUNCTIONS[name].many or not any(
            (self.filled(cell) & np.isnan(self.numbers(cell))).any()
            for argument in arguments
            for cell in self.spread(argument)
        )

    def spread(self, argument: str) -> list[str]:
        """`holdings[].weight` as the cell of each child row, and any other argument as it is."""
        if split(argument)[0] or "[]." not in argument:
            return [argument]
        most = int(self.numbers(f"count({inputs(argument)[0]})").max(initial=1))
        return [argument.replace("[]", f"[{row}]") for row in range(1, most + 1)]

    def _calculate(self, name: str, arguments: Sequence[str]) -> Numbers:
        function, operands = FUNCTIONS[name], list[Numbers]()
        for argument in arguments:
            first, *later = self.spread(argument) if function.many else [argument]
            operands.append(self.numbers(first))
            for row, cell in enumerate(later, 2):
                exists = self.numbers(f"count({inputs(argument)[0]})") >= row
                operands.append(np.where(exists, self.numbers(cell), function.neutral or 0))
        with np.errstate(all="ignore"):
            return as_spelt(function.apply(*operands))

    def _by_value(self, expression: str) -> Column:
        names = inputs(expression)
        if expression.startswith("count(") and names == split(expression)[1]:
            return self.ask(expression, self.column(names[0]).groups.dense())
        return self.ask(expression, self.alike(names))

    def _among(self, expression: str, values: set[str]) -> Groups:
        """By which of some values a row has, if any, and whether it has one at all."""
        if not values:
            return Groups.of(self.filled(expression))
        column, numbers = self.column(expression), {v: n for n, v in enumerate(values, 2)}
        listed = np.array([numbers.get(text or "", 0) for text in column.folded], np.intp)
        return Groups(np.maximum(column.filled, listed)[column.codes], len(values) + 2)
