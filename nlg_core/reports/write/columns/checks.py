"""Hold each row to the contract."""

from typing import Any

import numpy as np
import pyarrow.compute as pc

from nlg_core.reports.facts.column import Column, Flags
from nlg_core.reports.fields.contract import Contract, Verdict
from nlg_core.reports.fields.doubts import MAY_BE_CUT_OFF, is_cut_off
from nlg_core.reports.write.columns.answers import ByStep, ByValue
from nlg_core.reports.write.columns.records import Records
from nlg_core.work.coded import Coded, Groups, together

Checked = tuple[Verdict, tuple[str, ...]]


class Checks:
    """It remembers which values pass."""

    def __init__(self, contract: Contract) -> None:
        self._contract = contract
        self._faults: dict[str, ByValue[Any]] = {}

    def verdicts(self, records: Records) -> Coded[Checked]:
        """Each row's verdict, and the names of its fields in their order."""
        chunk, parts = records.batch.records, []
        if chunk.orders:
            parts.append(Coded(list(map(tuple, chunk.orders)), np.arange(chunk.size)).groups())
        for name, column in records.fields.items():
            parts.append(_apart(column.filled, ~self.passed(name, column)).take(column.codes))
        for name, children in records.children.items():
            doubted = (children.counts > 0) & (not self._contract.takes_rows(name))
            for own, column in children.columns.items():
                doubted |= children.any_of(column, ~self.passed(f"{name}[1].{own}", column))
            parts.append(_apart(children.counts > 0, doubted))
        groups = together(chunk.size, parts)
        examples = chunk.take(groups.examples().tolist()).records()
        return Coded([(self._contract.check(r), tuple(r.fields)) for r in examples], groups.codes)

    def passed(self, name: str, column: Column) -> Flags:
        """For each of a column's values, whether it raises no doubt."""
        if self._contract.takes_any_text(name) and not column.has_lists:
            passed = np.ones(column.size, bool)
            marked = pc.indices_nonzero(pc.match_substring_regex(column.values, MAY_BE_CUT_OFF))
            own = marked.to_numpy().astype(np.intp)
            passed[own] = [not is_cut_off(value) for value in column.python(own)]
            return passed
        if name not in self._faults:

            def fault(value: Any) -> object:
                """No two faults are equal, so only the numbers that pass make a step."""
                return None if value is None or self._contract.passes(name, value) else object()

            self._faults[name] = (ByStep if self._contract.has_bounds_alone(name) else ByValue)(
                fault
            )
        faults = self._faults[name](column.distinct())
        return np.array([fault is None for fault in faults.values], bool)[faults.codes]


def _apart(filled: Flags, doubted: Flags) -> Groups:
    """What is empty, what passes, and each of the rest by itself."""
    codes, count = filled.astype(np.intp), int(doubted.sum())
    codes[doubted] = 2 + np.arange(count)
    return Groups(codes, 2 + count)
