"""What every table reader delivers: blocks of rows, held column by column."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby, islice
from operator import length_hint
from typing import Any, NamedTuple

from nlg_core.ingest import limits
from nlg_core.ingest.cells.names import field_name
from nlg_core.ingest.tables.rows import Row

Cells = Any
"""One column of a block: an Arrow array, or a list. A small input never needs Arrow's kernels,
whose first use takes longer than reading it."""

HIDDEN_ROW = "hidden row"

_BLOCK_CELLS = 4_000_000


class Block(NamedTuple):
    """Some rows of a table."""

    numbers: Sequence[int]
    """As the user's editor shows them."""
    names: tuple[str, ...]
    columns: list[Cells]
    problems: dict[int, str]
    """What is wrong with a row, by its place in the block."""
    headers: Sequence[tuple[str, ...]] = ()
    """Each row's own names, where those differ from row to row."""

    def size(self) -> int:
        """About how many characters it holds."""
        return sum(_size(c) if isinstance(c, list) else c.nbytes for c in self.columns)

    def without(self, rows: Collection[int]) -> "Block":
        """The block less the rows at these places."""
        if not rows:
            return self
        kept = [row for row in range(len(self.numbers)) if row not in rows]
        problems = {at: self.problems[row] for at, row in enumerate(kept) if row in self.problems}
        numbers, *columns = (take(cells, kept) for cells in (list(self.numbers), *self.columns))
        return Block(numbers, self.names, columns, problems)


class Table(NamedTuple):
    """An open table."""

    label: str
    blocks: Iterator[Block]
    names: tuple[str, ...] = ()
    """The columns, where the format declares them."""
    separator: str = ","
    left_out: Mapping[str, int] = {}
    """The rows that were passed over, by reason. It is complete once the blocks are read."""


def as_list(cells: Cells) -> list[Any]:
    """A column as Python's values."""
    if isinstance(cells, list):
        return cells
    from nlg_core.ingest.tables.arrays import python_cells

    return python_cells(cells)


def take(cells: Cells, rows: list[int] | range) -> Cells:
    """Some cells of a column."""
    if isinstance(rows, range):
        return cells[rows.start : rows.stop]
    return cells.take(rows) if rows and not isinstance(cells, list) else [cells[at] for at in rows]


def to_blocks(rows: Iterable[Row | Block]) -> Iterator[Block]:
    """Gather rows into blocks. Those that are blocks already pass through."""
    size = 0
    for ready, group in groupby(rows, lambda row: isinstance(row, Block)):
        run: Iterator[Any] = group
        if ready:
            yield from run
            continue
        while some := list(islice(run, size) if size else _first_rows(run)):
            size = size or len(some)
            yield from _transpose(some)


def _first_rows(rows: Iterator[Row]) -> Iterator[Row]:
    """As many as a sample takes. Where rows are large that is fewer, and so it is in each block."""
    size = 0
    for row in islice(rows, limits.SAMPLE_ROWS):
        yield row
        size += _size(row[2])
        if size > limits.SAMPLE_CHARACTERS:
            break


def _size(cells: Sequence[Any]) -> int:
    return sum(map(length_hint, cells)) + 8 * len(cells)


def _transpose(rows: list[Row]) -> Iterator[Block]:
    numbers, headers, grid, found = zip(*rows, strict=True)
    problems = {at: problem for at, problem in enumerate(found) if problem}
    if headers.count(headers[0]) == len(rows):
        yield Block(numbers, headers[0], list(map(list, zip(*grid, strict=True))), problems)
        return
    names = tuple(dict.fromkeys(chain.from_iterable(dict.fromkeys(headers))))
    fields = list(filter(None, (field_name(str(name)) for name in names)))
    # Rows that spell one name in two ways, or that have very many between them, go apart.
    if len(set(fields)) < len(fields) or len(names) * len(rows) > _BLOCK_CELLS:
        yield from _transpose(rows[: len(rows) // 2])
        yield from _transpose(rows[len(rows) // 2 :])
        return
    columns: dict[str, list[Any]] = {name: [None] * len(rows) for name in names}
    for at, (header, cells) in enumerate(zip(headers, grid, strict=True)):
        for name, cell in zip(header, cells, strict=True):
            columns[name][at] = cell
    yield Block(numbers, names, list(columns.values()), problems, headers)
