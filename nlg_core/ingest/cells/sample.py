"""What the first rows of a table show about its columns. Nothing is worked out until it matters."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import Any

from nlg_core.ingest import limits
from nlg_core.ingest.cells.dates import Date, parse_date
from nlg_core.ingest.cells.names import field_name
from nlg_core.ingest.cells.numbers import Number, parse_number
from nlg_core.ingest.cells.stand_ins import DASHES, EMPTY, is_zero_amount
from nlg_core.ingest.cells.times import is_midnight
from nlg_core.ingest.tables.blocks import Block, Cells, as_list

TRUTHS = {"yes": "yes", "true": "yes", "no": "no", "false": "no"}

_PART_OF_DATE = re.compile(r"\d{4}(?:-\d\d)?|[A-Z][a-z]+ \d{4}")
_FRACTION = re.compile(r"\.\d*[1-9]")
_MARK = re.compile("[.,]")
_DISTINCT = 2_000
_MOST_DIGITS = 40


class AmbiguousError(Exception):
    """A cell has two readings, and only a setting can choose. The whole table is refused."""


def only(found: Collection[str]) -> str | None:
    """What the evidence shows, unless it shows several things or none."""
    return next(iter(found)) if len(found) == 1 else None


def first_blocks(blocks: Iterator[Block]) -> list[Block]:
    """The blocks that hold the sample."""
    top, rows, size = [], 0, 0
    for block in (block for block in blocks if block.numbers):
        top.append(block)
        rows += len(block.numbers)
        if rows >= limits.SAMPLE_ROWS or (size := size + block.size()) > limits.SAMPLE_CHARACTERS:
            break
    return top


class Evidence:
    """The distinct values of one column."""

    def __init__(self, cells: Sequence[Any]) -> None:
        distinct = dict.fromkeys([cell for cell in cells if type(cell) is str])
        texts = dict.fromkeys(" ".join(cell.split()) for cell in distinct)
        self._cells = cells
        self._typed = [cell for cell in cells if isinstance(cell, Decimal | float)]
        self.has_na, self.has_none = "NA" in texts, "None" in texts
        self._has_zero_amounts = any(map(is_zero_amount, texts))
        self._has_gaps = any(cell is None for cell in cells) or any(
            t in texts for t in ("", "NA", *EMPTY - DASHES)
        )
        self.values = [text for text in texts if text and text != "NA" and not _is_mark(text)]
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
    def marks(self) -> Counter[str]:
        """The decimal marks that some numbers can't be read without, and how many need each."""
        return Counter(number.marks for number in self.numbers if len(number.marks) == 1)

    @cached_property
    def in_doubt(self) -> int:
        """How many numbers have two readings, as 1.234 has."""
        return sum(len(n.marks) > 1 and bool(_MARK.search(n.digits)) for n in self.numbers)

    @cached_property
    def has_figures(self) -> bool:
        """Whether it mostly holds numbers, as text or with a type."""
        typed = self._typed or any(type(cell) is int for cell in self._cells)
        return bool(self.numbers or (typed and not self.values))

    @property
    def has_words(self) -> bool:
        """Whether it holds something other than numbers, dates or answers."""
        return bool(self.values) and not (self.numbers or self.dates or self.truths)

    @cached_property
    def has_zero(self) -> bool:
        """Whether some cell has zero in digits."""
        typed = (cell for cell in self._cells if type(cell) in (int, float, Decimal))
        return not all(typed) or any(not n.digits.strip("0.,") for n in self.numbers)

    @cached_property
    def dash_looks_like_zero(self) -> bool:
        """Whether its empty cells are written another way, or its figures as accountants do."""
        bracketed = any(text.startswith("(") and parse_number(text) for text in self.values)
        return self._has_gaps or self._has_zero_amounts or bracketed

    @cached_property
    def places(self) -> int:
        """The most decimal places that a typed number needs."""
        return max((len(f"{n:f}".partition(".")[2].rstrip("0")) for n in self._decimals), default=0)

    @property
    def _decimals(self) -> Iterator[Decimal]:
        numbers = (Decimal(str(cell)) for cell in self._typed)
        return (n for n in numbers if n.is_finite() and abs(n.adjusted()) < _MOST_DIGITS)

    @cached_property
    def has_days_alone(self) -> bool:
        """Whether every time is midnight, as where days were stored as timestamps."""
        written = (next(iter(date.readings.values())) for date in self.dates)
        typed = (cell for cell in self._cells if isinstance(cell, datetime) and cell == cell)
        return all(map(is_midnight, [*map(datetime.fromisoformat, written), *typed]))

    @cached_property
    def is_whole(self) -> bool:
        """Whether no number has a fraction."""
        written = [n.spell(n.marks[0]) for n in self.numbers if "e" not in n.digits.lower()]
        return not any(map(_FRACTION.search, [*written, *map(str, self._typed)]))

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

    def __init__(
        self, blocks: Sequence[Block], separator: str, ignored: Collection[str] = ()
    ) -> None:
        self.separator = separator
        self.unclear_dashes: set[str] = set()
        """The columns whose dashes were read as empty, though they may be zeros."""
        self._parts: dict[str, list[tuple[Cells, int, Block]]] = defaultdict(list)
        self._found: dict[str, dict[str, Evidence]] = {}
        left = limits.SAMPLE_ROWS
        for block in blocks:
            for name, cells in zip(block.names, block.columns, strict=True):
                self._parts[field_name(str(name))].append((cells, left, block))
            left -= len(block.numbers)
        for name in ignored:
            self._parts.pop(name, None)

    def _family(self, name: str) -> dict[str, Evidence]:
        """The evidence of a column of the table, and of its child rows' columns."""
        if name not in self._found:
            found: dict[str, list[Any]] = defaultdict(list)
            for cells, size, block in self._parts.get(name, ()):
                top = as_list(cells[:size])
                if block.problems:
                    top = [cell for at, cell in enumerate(top) if at not in block.problems]
                for cell in top:
                    for inner, item in _items(cell) if type(cell) is list else [("", cell)]:
                        found[name + inner].append(item)
            self._found[name] = {path: Evidence(cells) for path, cells in found.items()}
        return self._found[name]

    def _own(self, name: str) -> Evidence | None:
        return self._family(name.partition("[].")[0]).get(name)

    @cached_property
    def columns(self) -> dict[str, Evidence]:
        return {path: found for name in self._parts for path, found in self._family(name).items()}

    @cached_property
    def marks(self) -> Counter[str]:
        return sum((column.marks for column in self.columns.values()), Counter())

    @cached_property
    def none_is_empty(self) -> bool:
        """Whether the table has `None` where no word belongs, as Python writes an empty cell."""
        return any(c.has_none and c.filled and not c.has_words for c in self.columns.values())

    @cached_property
    def orders(self) -> set[str]:
        return {order for column in self.columns.values() for order in column.orders}

    def na_is_empty(self, name: str) -> bool:
        """Whether NA is an empty cell in a column. If it has no other value, the others tell."""
        own = self._own(name)
        columns = [own] if own and own.filled else [c for c in self.columns.values() if c.has_na]
        return any(column.filled and not column.has_codes for column in columns)

    def evidence(self, name: str, cell: str) -> Evidence:
        """A column that the sample has no text for is judged by the cell alone."""
        known = self._own(name)
        return known if known and known.values else Evidence([cell])

    def column(self, name: str) -> Evidence:
        """The evidence of a column, which may have no cells in the sample."""
        return self._own(name) or Evidence([])


def _is_mark(text: str) -> bool:
    return text in EMPTY or bool(is_zero_amount(text))


def _items(cell: list[Any]) -> Iterator[tuple[str, Any]]:
    for item in cell:
        if isinstance(item, dict):
            yield from ((f"[].{field_name(str(key))}", value) for key, value in item.items())
        else:
            yield "", item
