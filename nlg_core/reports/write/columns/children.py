"""A field of child rows, kept as Arrow's lists."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nlg_core.ingest.cells.chunk import is_nested
from nlg_core.ingest.tables.blocks import Cells
from nlg_core.reports.facts.column import Column, Flags
from nlg_core.reports.fields.facts import order_key
from nlg_core.work.coded import Codes


def has_children(cells: Cells) -> bool:
    """Whether some of a column's cells are child rows."""
    if not isinstance(cells, list):
        return is_nested(cells)
    return list in map(type, cells) and any(map(_is_rows, cells))


def _is_rows(cell: Any) -> bool:
    return type(cell) is list and type(cell[0]) is dict


class Children:
    """All the records' child rows end to end, column by column. Each ends in an empty cell."""

    def __init__(self, cells: Cells) -> None:
        self.others: Flags = np.zeros(len(cells), bool)  # records whose cell is something else
        if isinstance(cells, list):
            self.others[:] = [cell is not None and not _is_rows(cell) for cell in cells]
            cells = pa.array([cell if _is_rows(cell) else None for cell in cells])
        self.counts: Codes = pc.list_value_length(cells).fill_null(0).to_numpy().astype(np.intp)
        self._owners, rows = np.repeat(np.arange(len(cells)), self.counts), cells.flatten()
        self.columns = {
            name: Column.of(pa.concat_arrays([own, pa.nulls(1, own.type)]))
            for name, own in zip(rows.type.names, rows.flatten(), strict=True)
        }

    def any_of(self, column: Column, values: Flags) -> Flags:
        """Marks the records of which some child row has one of a column's values."""
        found = np.zeros(len(self.counts), bool)
        found[self._owners[values[column.codes[:-1]]]] = True
        return found

    def lacking(self, name: str) -> Flags:
        """Marks the records of which some child row has no cell in a column."""
        column = self.columns.get(name)
        return self.any_of(column, ~column.filled) if column else self.counts > 0

    def facts(self, name: str, order_by: str | None) -> dict[str, Callable[[], Column]]:
        """As `record_facts` names them. Each row must have the cell that orders it."""
        most, order = int(self.counts.max()), np.append(self._order(order_by), -1)
        numbers = [[str(n + 1) for n in range(count)] or None for count in range(most + 1)]
        found: dict[str, Callable[[], Column]] = {name: partial(Column, numbers, self.counts)}
        starts = np.cumsum(self.counts) - self.counts
        for row in range(most):
            places = order[np.where(self.counts > row, starts + row, -1)]
            for own, column in self.columns.items():
                found[f"{name}[{row + 1}].{own}"] = partial(column.take, places)
        return found

    def _order(self, order_by: str | None) -> Codes:
        if not order_by or not (column := self.columns.get(order_by.lstrip("-"))):
            return np.arange(len(self._owners))
        keys = column.numbers
        if (np.isnan(keys) & column.filled).any():
            own = [order_key(value or "") for value in column.python()]
            ranks = {key: float(rank) for rank, key in enumerate(sorted(set(own)))}
            keys = np.array(list(map(ranks.__getitem__, own)))
        keys = keys[column.codes[:-1]] * (-1 if order_by[0] == "-" else 1)
        if (np.diff(keys) >= 0)[np.diff(self._owners) == 0].all():
            return np.arange(len(keys))
        return np.lexsort((keys, self._owners))
