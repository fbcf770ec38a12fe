"""Join columns into lines of JSON or CSV in Arrow.

How a cell is written is the format's business. It is asked once for each distinct value, and for
text once for each character that it would change.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nlg_core.output.columns import Json, is_arrow, to_arrow
from nlg_core.work.coded import Coded

Cell = Callable[[Any], bytes]

_BYTES = pa.large_binary()
_FIRST_PRINTED = ord(" ")


def join_lines(columns: Sequence[Any], around: Sequence[bytes], cell: Cell) -> memoryview:
    """A line for each row. `around` has what stands before each cell, and after the last."""
    parts: list[Any] = [around[0]]
    for column, after in zip(columns, around[1:], strict=True):
        for part in (*_cells(column, cell), after):
            parts += [_joined(parts.pop(), part)] if _can_join(parts[-1], part) else [part]
    arrays = [
        pa.scalar(part, _BYTES) if isinstance(part, bytes) else to_arrow(part, _BYTES)
        for part in parts
    ]
    return _bytes_of(pc.binary_join_element_wise(*arrays, pa.scalar(b"", _BYTES)))


def _cells(column: Any, cell: Cell) -> Iterator[Any]:
    """The parts of a column's cells: bytes that every row has, or a column of bytes."""
    if isinstance(column, Json):
        yield column.texts.cast(_BYTES).fill_null(cell(None))
    elif isinstance(column, Coded):
        yield cell(column.values[0]) if len(column.values) == 1 else column.map(cell)
    elif not is_arrow(column):
        yield list(map(cell, column))
    elif column.null_count:
        quote, text, _ = _cells(column.fill_null(""), cell)
        quote, nothing, null = (pa.scalar(part, _BYTES) for part in (quote, b"", cell(None)))
        quoted = pc.binary_join_element_wise(quote, text, quote, nothing)
        yield pc.if_else(column.is_valid(), quoted, null)
    else:
        yield from (b'"', escaped(column.cast(_BYTES), cell), b'"')


def _can_join(first: Any, second: Any) -> bool:
    if isinstance(first, Coded) and isinstance(second, Coded):
        return first.codes is second.codes
    return isinstance(first, bytes | Coded) and isinstance(second, bytes | Coded)


def _joined(first: Any, second: Any) -> Any:
    if isinstance(first, bytes):
        return first + second if isinstance(second, bytes) else second.map(first.__add__)
    if isinstance(second, bytes):
        return first.map(lambda value: value + second)
    return Coded(list(map(bytes.__add__, first.values, second.values)), first.codes)


def escaped(texts: pa.Array, cell: Cell) -> pa.Array:
    """Each text as a format has it between its quotes."""
    data = np.frombuffer(_bytes_of(texts), np.uint8)
    unusual = (data < _FIRST_PRINTED) | (data == ord('"')) | (data == ord("\\"))
    # The backslash goes first, since the others may gain one.
    for code in sorted(np.flatnonzero(np.bincount(data[unusual])).tolist(), reverse=True):
        if (written := _character(code, cell)) != bytes([code]):
            texts = pc.replace_substring(texts, bytes([code]), written)
    return texts


@cache
def _character(code: int, cell: Cell) -> bytes:
    return cell(f"a{chr(code)}")[2:-1]


def _bytes_of(array: pa.Array) -> memoryview:
    """The cells end to end, without a copy."""
    _, offsets, data = array.buffers()
    ends = np.frombuffer(offsets, np.int64)[array.offset :]
    return memoryview(data or b"").cast("B")[ends[0] : ends[len(array)]]
