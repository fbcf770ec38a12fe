"""Find the table in a grid of cells, which may have a title, units, empty rows and totals."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from nlg_core.errors import InputError
from nlg_core.ingest.cells.names import field_name
from nlg_core.ingest.tables.blocks import Block, Table, as_list, to_blocks
from nlg_core.ingest.tables.heading import Line, find_header
from nlg_core.ingest.tables.rows import Row, Unusable
from nlg_core.ingest.tables.totals import mark_totals

TOP_ROWS = 50


class Covered(str):
    """An empty cell of a sheet that is merged with others. `value` is what it has in a record."""

    value: Any


def find_table(
    label: str, lines: Iterator[Line | Block], id_name: str, separator: str = ","
) -> Table:
    """The rows below the header."""
    top: list[Line] = []
    while len(top) < TOP_ROWS and (line := next(lines, None)):
        top += [line for line in _apart(line) if _filled(line[1])]
    if not top:
        raise InputError(f"{label} is empty. Check the export that wrote it.")
    header, start = find_header(top[:TOP_ROWS], id_name)
    for number, cells in top[start - 1 : start]:
        if unusable := [cell for cell in cells if isinstance(cell, Unusable)]:
            raise InputError(f"{label}, row {number}: a name can't be read: {unusable[0].reason}.")
    names = tuple(header)
    keys = [at for at, name in enumerate(names) if field_name(name) == id_name]
    blocks = to_blocks(_rows(names, chain(top[start:], lines)))
    return Table(label, mark_totals(blocks, keys, separator), names, separator)


def _filled(cells: Sequence[Any]) -> bool:
    return any(str(cell).strip() for cell in cells)


def _apart(line: Line | Block) -> Iterable[Line]:
    if not isinstance(line, Block):
        return [line]
    columns = ([cell or "" for cell in as_list(cells)] for cells in line.columns)
    return zip(line.numbers, zip(*columns, strict=True), strict=True)


def _rows(names: tuple[str, ...], lines: Iterable[Line | Block]) -> Iterator[Row | Block]:
    width = len(names)
    for line in lines:
        if isinstance(line, Block):
            yield from _fit(names, line)
            continue
        number, cells = line
        if not (cells and type(cells[0]) is str and cells[0].strip()) and not _filled(cells):
            continue
        problem = None
        if len(cells) != width:
            if len(cells) < width or _filled(cells[width:]):
                problem = (
                    f"it has {len(cells)} cells and the header has {width}; "
                    "look for a separator that is missing or not in quotes"
                )
            cells = [*cells, *[""] * width][:width]
        if Covered in map(type, cells):
            cells = [cell.value if type(cell) is Covered else cell for cell in cells]
        yield number, names, cells, problem


def _fit(names: tuple[str, ...], block: Block) -> Iterator[Row | Block]:
    """A block of Arrow's columns under the names, without its empty rows."""
    import pyarrow.compute as pc

    from nlg_core.ingest.tables.patterns import places

    columns, spare = block.columns[: len(names)], block.columns[len(names) :]
    if len(columns) < len(names) or any(cells.null_count < len(cells) for cells in spare):
        yield from _rows(names, _apart(block))
        return
    empty: Any = True
    for cells in columns:
        empty = pc.and_(empty, pc.utf8_is_space(cells).fill_null(True))
        if not empty.true_count:
            break
    yield Block(block.numbers, names, columns, {}).without(set(places(empty)))
