"""The facts of a batch, and the expressions over them, as columns."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import compress, repeat
from typing import Any

import numpy as np
import pyarrow as pa

from nlg_core.corpus.records import Record
from nlg_core.reports.fields.facts import record_facts, views
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import FUNCTIONS, calculate, getter, inputs, split
from nlg_core.reports.write.columns.column import Column, Flags
from nlg_core.work.coded import Codes, Groups, together


class Table:
    """Records without items, so that each has one view."""

    def __init__(
        self,
        size: int,
        fields: Mapping[str, Column],
        context: Mapping[str, Column],
        profile: Profile,
    ) -> None:
        self.size, self._profile = size, profile
        self._facts = {**fields, **context}
        self._computed: dict[str, Column] = {}
        for name, column in fields.items():
            listed = isinstance(column.values, list) or name in profile.separators
            if listed or name in profile.places:
                self._facts |= self._read(name)

    def has_any(self, names: Iterable[str]) -> bool:
        """Whether the batch has a column for one of some facts."""
        return not self._facts.keys().isdisjoint(names)

    def alike(self, names: Iterable[str]) -> Groups:
        """The rows that have the same values of some facts."""
        return together(self.size, (self._facts[n].groups for n in names if n in self._facts))

    def facts(self, names: Iterable[str], rows: Codes) -> list[dict[str, Any]]:
        """Some facts of some rows."""
        columns = {name: self._facts[name] for name in names if name in self._facts}
        if not columns:
            return [{} for _ in rows]
        cells = list(zip(*(c.python(c.codes[rows]) for c in columns.values()), strict=True))
        return list(map(dict, map(compress, map(zip, repeat(columns), cells), cells)))

    def presence(self, names: Iterable[str]) -> Iterator[Groups]:
        """For each of some facts, the rows that have it and those that don't."""
        columns = (self._facts[name] for name in names if name in self._facts)
        return (Groups.of(column.filled[column.codes]) for column in columns)

    def filled(self, expression: str) -> Flags:
        """The rows for which an expression has a value."""
        column = self.column(expression)
        return column.filled[column.codes]

    def column(self, expression: str) -> Column:
        """An expression's value in each row."""
        if expression in self._facts and inputs(expression) == (expression,):
            return self._facts[expression]
        if expression not in self._computed:
            self._computed[expression] = self._calculated(expression) or self._got(expression)
        return self._computed[expression]

    def _calculated(self, expression: str) -> Column | None:
        """A function of arguments that are numbers or empty."""
        function, arguments = split(expression)
        columns = list(map(self.column, arguments)) if function in FUNCTIONS else []
        if not columns or any((np.isnan(c.numbers) & c.filled).any() for c in columns):
            return None
        groups = together(self.size, (column.groups for column in columns))
        places = [column.codes[groups.examples()] for column in columns]
        numbers = [
            np.where(c.filled[own], c.numbers[own], None).tolist()  # type: ignore[call-overload]
            for c, own in zip(columns, places, strict=True)
        ]
        results = map(partial(calculate, function), zip(*numbers, strict=True))
        return Column(pa.array(list(results), pa.string()), groups.codes)

    def _got(self, expression: str) -> Column:
        groups = self.alike(inputs(expression))
        values = map(getter(expression), self.facts(inputs(expression), groups.examples()))
        return Column.of(list(values)).take(groups.codes)

    def _read(self, name: str) -> dict[str, Column]:
        """The facts from a field that is not just its cell: a list, or a place in an order."""
        names = name, f"previous({name})"
        groups, found = self.alike(names), []
        for cells in self.facts(names, groups.examples()):
            own = Record("", {name: cells.pop(name)} if name in cells else {})
            found.append(views(record_facts(own, self._profile) | cells, self._profile)[0].facts)
        return {
            fact: Column.of([facts.get(fact) for facts in found]).take(groups.codes)
            for fact in {name}.union(*found)
        }
