"""Rows on standard output, as a table, CSV or JSON. Only the first rows are held in memory."""

import csv
import json
import math
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain, islice

from nlg_core.output.cells import spreadsheet_cell

Rows = Iterable[Sequence[object]]

_MEASURED = 1000  # rows that set a table's widths
_WIDEST = 80  # a longer cell is printed whole, but doesn't widen its column


def print_table(names: Sequence[str], rows: Rows) -> None:
    rows = iter(rows)
    head = list(islice(rows, _MEASURED))
    columns = list(zip(names, *head, strict=True))
    widths = [min(_WIDEST, max(len(_text(cell)) for cell in column)) for column in columns]
    numeric = [any(map(_is_number, column)) for column in columns]
    for row in chain([names, ["-" * width for width in widths]], head, rows):
        cells = zip(map(_text, row), widths, numeric, strict=True)
        print(
            "  ".join(
                text.rjust(n) if right else text.ljust(n) for text, n, right in cells
            ).rstrip()
        )


def print_csv(names: Sequence[str], rows: Rows) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerows(map(spreadsheet_cell, row) for row in chain([names], rows))


def print_json(names: Sequence[str], rows: Rows) -> None:
    """One array, with an object on each line."""
    print("[", end="")
    for number, row in enumerate(rows):
        cells = (None if isinstance(c, float) and not math.isfinite(c) else c for c in row)
        line = json.dumps(dict(zip(names, cells, strict=True)), ensure_ascii=False, default=_plain)
        print(",\n " * bool(number) + line, end="")
    print("]")


def _plain(value: object) -> object:
    return float(value) if isinstance(value, Decimal) else str(value)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _text(value: object) -> str:
    if value is None:
        return ""
    text = str(round(value, 6) if isinstance(value, float) and abs(value) > 1e-3 else value)
    return text if text.isprintable() else repr(text)[1:-1]
