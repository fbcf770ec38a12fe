"""What the first rows of a table show about its columns. Nothing is worked out until it matters."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from nlg_core.ingest.cells.dates import Date, parse_date
from nlg_core.ingest.cells.names import field_name
from nlg_core.ingest.cells.numbers import Number, parse_number
from nlg_core.ingest.tables.rows import Row

# Case matters: Null and Nan are names, and "none" is a category.
_EMPTY = r"N/A n/a N/a #N/A #NA n.a. N.A. <NA> NULL null (null) \N None NaN nan NaT - -- – —"
EMPTY = frozenset(_EMPTY.split())
TRUTHS = {"yes": "yes", "true": "yes", "no": "no", "false": "no"}

_PART_OF_DATE = re.compile(r"\d{4}(?:-\d\d)?|[A-Z][a-z]+ \d{4}")
_DISTINCT = 2_000


class Evidence:
    """The distinct values of one column."""

    def __init__(self, cells: Sequence[Any]) -> None:
        texts = dict.fromkeys(" ".join(cell.split()) for cell in cells if type(cell) is str)
        self.has_na = "NA" in texts
        self.values = [text for text in texts if text and text != "NA" and text not in EMPTY]
        self.filled = bool(self.values) or any(
            type(cell) is not str and cell is not None for cell in cells
        )

    @cached_property
    def numbers(self) -> list[Number]:
        """The column's numbers, if it mostly holds numbers."""
        values = self.values[:_DISTINCT]
        numbers = list(filter(None, map(parse_number, values)))
        return numbers if 2 * len(numbers) > len(values) else []

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks that some number can't be read without."""
        return {number.marks for number in self.numbers if len(number.marks) == 1}

    @cached_property
    def signed(self) -> bool:
        """Whether a plus is a sign here, rather than the start of a dialling code."""
        return any(number.sign == "-" or not number.digits.isdigit() for number in self.numbers)

    @cached_property
    def dates(self) -> list[Date]:
        """The column's dates, if it mostly holds dates, months and years."""
        values = [text for text in self.values if not _PART_OF_DATE.fullmatch(text)][:_DISTINCT]
        dates = list(filter(None, map(parse_date, values)))
        return dates if 2 * len(dates) > len(values) else []

    @cached_property
    def orders(self) -> set[str]:
        """The orders of day and month that some date can't be read without."""
        return {order for date in self.dates if len(date.readings) == 1 for order in date.readings}

    @cached_property
    def truths(self) -> bool:
        """Whether it answers a question. NO alone may be Norway, and No among names is a name."""
        answers = [TRUTHS.get(text.lower()) for text in self.values]
        return {"yes", "no"} <= set(answers) or (all(answers) and self.values != ["NO"])

    @cached_property
    def has_codes(self) -> bool:
        """Whether NA could be Namibia or North America here."""
        return not self.truths and any(text.isupper() and text.isalpha() for text in self.values)


class Sample:
    """The evidence of every column, where a child row's column is named `list[].column`."""

    def __init__(self, rows: Sequence[Row], separator: str) -> None:
        self._rows = rows
        self.separator = separator

    @cached_property
    def columns(self) -> dict[str, Evidence]:
        cells: dict[str, list[Any]] = defaultdict(list)
        for _, names, row, problem in self._rows:
            for name, cell in () if problem else zip(names, row, strict=False):
                if type(cell) is list:
                    for inner, item in _items(cell):
                        cells[field_name(str(name)) + inner].append(item)
                else:
                    cells[field_name(str(name))].append(cell)
        return {name: Evidence(column) for name, column in cells.items()}

    @cached_property
    def marks(self) -> set[str]:
        return {mark for column in self.columns.values() for mark in column.marks}

    @cached_property
    def orders(self) -> set[str]:
        return {order for column in self.columns.values() for order in column.orders}

    def na_is_empty(self, name: str) -> bool:
        """Whether NA is an empty cell in a column. If it has no other value, the others tell."""
        own = self.columns.get(name)
        columns = [own] if own and own.filled else [c for c in self.columns.values() if c.has_na]
        return any(column.filled and not column.has_codes for column in columns)

    def evidence(self, name: str, cell: str) -> Evidence:
        """A column that the sample has no text for is judged by the cell alone."""
        known = self.columns.get(name)
        return known if known and known.values else Evidence([cell])


def _items(cell: list[Any]) -> Iterator[tuple[str, Any]]:
    for item in cell:
        if isinstance(item, dict):
            yield from ((f"[].{field_name(str(key))}", value) for key, value in item.items())
        else:
            yield "", item
