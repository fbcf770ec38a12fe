"""Find the table in a grid of cells, which may have a title, units, empty rows and totals."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from nlg_core.errors import InputError
from nlg_core.ingest.cells.names import field_name
from nlg_core.ingest.cells.numbers import parse_number
from nlg_core.ingest.tables.rows import Row, Table

Line = tuple[int, Sequence[Any]]

_TOP_ROWS = 50
_UNIT = re.compile(r"\D{1,12}|[(\[].*[)\]]")
_TOTAL = re.compile(r"(?:grand |sub)?totals?:?|sum", re.I)


def find_table(label: str, lines: Iterator[Line], id_name: str, separator: str = ",") -> Table:
    """The rows below the header."""
    top = list(islice((line for line in lines if _filled(line[1])), _TOP_ROWS))
    if not top:
        raise InputError(f"{label} is empty. Check the export that wrote it.")
    header = _find_header([cells for _, cells in top], id_name)
    names = [str(cell).strip() for cell in top[header][1]]
    while not names[-1]:
        names.pop()
    body = top[header + 1 :]
    if len(body) > 1 and _is_units(body[0][1], body[1][1]):
        del body[0]
    rows = _rows(tuple(names), chain(body, lines))
    return Table(label, rows, tuple(names), separator)


def _filled(cells: Sequence[Any]) -> int:
    return sum(1 for cell in cells if str(cell).strip())


def _find_header(top: list[Sequence[Any]], id_name: str) -> int:
    """The first row that names the id column, or is nearly as full as the full rows."""
    counts = list(map(_filled, top))
    full = sorted(counts)[len(counts) * 3 // 4]
    enough = min(full, max(3, full * 3 // 4))
    for index, (cells, count) in enumerate(zip(top, counts, strict=True)):
        unnamed_index = cells[0] == "" and count > 1 and count == len(cells) - 1  # as pandas writes
        if count + unnamed_index >= enough or id_name in (field_name(str(c)) for c in cells):
            return index
    return 0


def _is_units(cells: Sequence[Any], below: Sequence[Any]) -> bool:
    """Whether a row has no key, and only a unit above each of some numbers."""
    pairs = [(str(a).strip(), str(b)) for a, b in zip(cells, below, strict=False) if str(a).strip()]
    units = all(_UNIT.fullmatch(cell) and parse_number(number) for cell, number in pairs)
    return units and not str(cells[0]).strip()


def _rows(names: tuple[str, ...], lines: Iterator[Line]) -> Iterator[Row]:
    width = len(names)
    held: Row | None = None  # until it is known not to be the last
    for number, cells in lines:
        if not (cells and type(cells[0]) is str and cells[0].strip()) and not _filled(cells):
            continue
        if held:
            yield held
        problem = None
        if len(cells) != width and (len(cells) < width or _filled(cells[width:])):
            problem = (
                f"it has {len(cells)} cells and the header has {width}; "
                "look for a separator that is missing or not in quotes"
            )
        held = (number, names, cells, problem)
    if held:
        yield (*held[:3], "it is a row of totals; delete it") if _is_total(held[2]) else held


def _is_total(cells: Sequence[Any]) -> bool:
    words = [cell for cell in cells if isinstance(cell, str) and any(map(str.isalpha, cell))]
    return len(words) == 1 and bool(_TOTAL.fullmatch(words[0].strip()))
