"""Split a delimited file into cells, a piece at a time.

Python's `csv` defines the reading, and names the row that is wrong. Past the first rows, Arrow
splits each piece on which the two can't differ, many times as fast.
"""

import csv
import io
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, Literal

from nlg_core.errors import InputError
from nlg_core.ingest import limits
from nlg_core.ingest.tables.blocks import Block
from nlg_core.ingest.tables.heading import Line

_SMALL_PIECE, _PIECE = 1 << 16, 1 << 22


class Splitter:
    """Reads UTF-8 from `read`. `waiting` holds the lines that are read and not yet split."""

    def __init__(self, label: str, read: Callable[[int], bytes]) -> None:
        self._label, self._read, self._rest = label, read, b""
        self.waiting: deque[str] = deque()
        self._wait(self._piece(_SMALL_PIECE))

    def split(self, separator: str, quoted: bool) -> Iterator[Line | Block]:
        """Every row, an empty one too."""
        quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
        rows = csv.reader(
            self._lines(), delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True
        )
        number, cells = 0, [""]
        while True:
            while self.waiting:
                number += 1
                yield number, (cells := self._next(rows, number))
            bulk = number > limits.SAMPLE_ROWS and separator in ",;\t|"
            if not (piece := self._piece(_PIECE if bulk else _SMALL_PIECE)):
                return
            if bulk and (columns := _split_in_bulk(piece, separator, quoted, len(cells))):
                yield Block(range(number + 1, number + 1 + len(columns[0])), (), columns, {})
                number += len(columns[0])
            else:
                self._wait(piece)

    def _next(self, rows: Iterator[list[str]], number: int) -> list[str]:
        try:
            return next(rows)
        except csv.Error as error:
            raise InputError(
                f"{self._label}, row {number}: a quote is not closed where its cell ends "
                f'({error}). Put the whole cell in quotes, and write a quote inside it as "".'
            ) from None

    def _lines(self) -> Iterator[str]:
        """It reads on only where a quoted cell goes past the end of a piece."""
        while self.waiting or self._wait(self._piece(_SMALL_PIECE)):
            yield self.waiting.popleft()

    def _wait(self, piece: bytes) -> bool:
        self.waiting.extend(io.StringIO(piece.decode(errors="surrogateescape"), newline=""))
        return bool(piece)

    def _piece(self, size: int) -> bytes:
        """Whole lines, or nothing at the end of the file."""
        while more := self._read(size):
            if end := more.rfind(b"\n") + 1 or more.rfind(b"\r", 0, -1) + 1:
                piece, self._rest = self._rest + memoryview(more)[:end], more[end:]
                return piece
            self._rest += more
        piece, self._rest = self._rest, b""
        return piece


def _split_in_bulk(piece: bytes, separator: str, quoted: bool, width: int) -> list[Any]:
    """The columns; none if a quote is out of place, a row is ragged or the bytes aren't UTF-8."""
    import pyarrow as pa
    import pyarrow.compute as pc
    from pyarrow import csv as arrow_csv

    cell = rf'"(?:[^"]|"")*"| *(?:[^" {separator}\r\n][^{separator}\r\n]*)?'
    regular = rf"^(?:(?:{cell})[{separator}\r\n])*$"
    quoted = quoted and b'"' in piece
    if quoted and not pc.match_substring_regex(piece + b"\n", regular).as_py():
        return []
    names = list(map(str, range(width or 1)))
    try:
        table = arrow_csv.read_csv(
            pa.py_buffer(piece),
            arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=len(piece) + 1),
            arrow_csv.ParseOptions(
                delimiter=separator,
                quote_char=quoted and '"',
                newlines_in_values=quoted,
                ignore_empty_lines=False,
            ),
            arrow_csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                null_values=[""],
                strings_can_be_null=True,
            ),
        )
    except pa.ArrowInvalid:
        return []
    return list(table.combine_chunks().to_batches()[0].columns)
