"""Hold each row to the contract."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.reports.fields.contract import Contract, Verdict
from nlg_core.reports.write.columns.answers import ByStep, ByValue
from nlg_core.reports.write.columns.column import Column, Flags
from nlg_core.work.coded import Coded, Groups, together

Checked = tuple[Verdict, tuple[str, ...]]


class Checks:
    """It remembers which values pass."""

    def __init__(self, contract: Contract) -> None:
        self._contract = contract
        self._faults: dict[str, ByValue[Any]] = {}

    def verdicts(self, chunk: Chunk, columns: Mapping[str, Column]) -> Coded[Checked]:
        """Each row's verdict, and the names of its fields in their order."""
        parts = (
            [Coded(list(map(tuple, chunk.orders)), np.arange(chunk.size)).groups()]
            if chunk.orders
            else []
        )
        for name, column in columns.items():
            codes, size = column.filled.astype(np.intp), 2
            if len(doubted := np.flatnonzero(~self.passed(name, column))):
                codes[doubted], size = size + np.arange(len(doubted)), size + len(doubted)
            parts.append(Groups(codes[column.codes], size))
        groups = together(chunk.size, parts)
        records = chunk.take(groups.examples().tolist()).records()
        return Coded([(self._contract.check(r), tuple(r.fields)) for r in records], groups.codes)

    def passed(self, name: str, column: Column) -> Flags:
        """For each of a column's values, whether it raises no doubt."""
        if self._contract.takes_any_text(name) and not column.has_lists:
            return np.ones(len(column.values), bool)
        if name not in self._faults:

            def fault(value: Any) -> object:
                """No two faults are equal, so only the numbers that pass make a step."""
                return None if value is None or self._contract.passes(name, value) else object()

            self._faults[name] = (ByStep if self._contract.has_bounds_alone(name) else ByValue)(
                fault
            )
        faults = self._faults[name](column.distinct())
        return np.array([fault is None for fault in faults.values], bool)[faults.codes]
