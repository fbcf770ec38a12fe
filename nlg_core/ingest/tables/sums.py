"""Whether the figures of a row are the sums or means of those above it."""

from itertools import accumulate
from math import isclose
from typing import Any

from nlg_core.ingest.cells.numbers import parse_number
from nlg_core.ingest.tables.blocks import Block, as_list

_Running = tuple[list[float], list[int]]  # the sum and the count of a column's first n figures


class Sums:
    """Running sums within one block, which holds the whole of any table that a person made."""

    def __init__(self, block: Block, separator: str) -> None:
        self._block = block
        self._marks = ",." if separator == ";" else ".,"
        self._running: dict[int, _Running] = {}
        self._summaries: list[int] = []

    def leave_out(self, row: int) -> None:
        """Note a row of totals: it ends a group, and doesn't count toward the whole."""
        self._summaries.append(row)

    def explain(self, row: int, columns: list[int], *, means: bool = False, rows: int = 2) -> int:
        """How many of a row's figures come from at least `rows` rows: its group's, or all."""
        start = self._summaries[-1] + 1 if self._summaries else 0
        groups = [(start, []), (0, self._summaries[:1000])]
        return max(
            sum(self._fits(column, first, skipped, row, means, rows) for column in columns)
            for first, skipped in groups
        )

    def _fits(
        self, column: int, first: int, skipped: list[int], row: int, means: bool, rows: int
    ) -> bool:
        sums, counts = self._column(column)
        total = sums[row] - sums[first] - sum(sums[at + 1] - sums[at] for at in skipped)
        count = counts[row] - counts[first] - sum(counts[at + 1] - counts[at] for at in skipped)
        if count < rows or not total:
            return False
        shown = self._digits(as_list(self._block.columns[column][row : row + 1])[0]) or "0"
        rounding = 0.5 * 10 ** -len(shown.partition(".")[2])
        right = [total, total / count] if means else [total]
        return any(isclose(float(shown), figure, abs_tol=rounding) for figure in right)

    def _column(self, at: int) -> _Running:
        if at not in self._running:
            figures = list(map(self._digits, as_list(self._block.columns[at])))
            sums = accumulate((float(figure or 0) for figure in figures), initial=0.0)
            self._running[at] = list(sums), list(accumulate(map(bool, figures), initial=0))
        return self._running[at]

    def _digits(self, cell: Any) -> str:
        text = str(cell).strip()
        if text.isdecimal():
            return text
        if not (number := parse_number(text)):
            return ""
        mark = next(mark for mark in self._marks if mark in number.marks)
        try:
            return number._replace(currency="", unit="").spell(mark)
        except ValueError:
            return ""
