"""Arrow's values as Python's, where `to_pylist` would change them or raise."""

from datetime import timedelta
from decimal import Decimal
from itertools import islice
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import types

from nlg_core.ingest.tables.rows import NO_DATE, Interval, Unusable

_INFINITE = 2**63 - 1  # as DuckDB marks a timestamp, which in nanoseconds falls in 2262
_TEXT_OR_FLAG = {"arrow.json": pa.string(), "arrow.bool8": pa.bool_()}
_LONG_TEXTS = (pa.large_string(), pa.string_view())
_LISTS = (pa.ListType, pa.LargeListType, pa.FixedSizeListType, pa.ListViewType)


def plain_array(cells: pa.Array) -> pa.Array:
    """The same values without the encodings that only save space."""
    if types.is_dictionary(cells.type):
        return plain_array(_takeable(cells.dictionary).take(cells.indices))
    if types.is_run_end_encoded(cells.type):
        return plain_array(pc.run_end_decode(cells))
    if cells.type in _LONG_TEXTS:
        # A slice keeps the offsets that it had in the whole, and those may be past 2 GB.
        return pa.concat_arrays([cells.cast(pa.large_string())]).cast(pa.string())
    if types.is_float16(cells.type):
        return pa.array([None if v is None else float(f"{v:.4g}") for v in cells.to_pylist()])
    if kind := _TEXT_OR_FLAG.get(getattr(cells.type, "extension_name", "")):
        return cells.storage.cast(kind)
    return cells


def _takeable(values: pa.Array) -> pa.Array:
    return values.cast(pa.large_string()) if values.type in _LONG_TEXTS else plain_array(values)


def text_bytes(cells: pa.Array) -> int:
    """The size of the text in a column whose type can hold more than a plain one's 2 GB."""
    if types.is_struct(cells.type):
        return sum(map(text_bytes, cells.flatten()))
    if isinstance(cells.type, _LISTS):
        return text_bytes(cells.flatten())
    return int(cells.cast(pa.large_string()).nbytes) if cells.type in _LONG_TEXTS else 0


def type_in_utc(kind: pa.DataType) -> pa.DataType:
    """A type whose timestamps, at any depth, show the same instants by UTC's clock."""
    if types.is_timestamp(kind) and kind.tz:
        return pa.timestamp(kind.unit, "UTC")
    if types.is_struct(kind):
        return pa.struct([field.with_type(type_in_utc(field.type)) for field in kind])
    if isinstance(kind, _LISTS) and (item := type_in_utc(kind.value_type)) != kind.value_type:
        return pa.large_list(item)
    return kind


def python_cells(cells: pa.Array) -> list[Any]:
    """Each value of an array of any type, at any depth."""
    cells = plain_array(cells)
    kind = cells.type
    if isinstance(kind, pa.BaseExtensionType) and kind.extension_name != "arrow.uuid":
        return unknown_cells(cells, kind.extension_name)
    if types.is_struct(kind):
        columns = zip(kind.names, map(python_cells, cells.flatten()), strict=True)
        fields = [[(name, cell) for cell in column] for name, column in columns]
        return list(map(dict, zip(*fields, strict=True))) or [None] * len(cells)
    if types.is_map(kind):
        return unknown_cells(cells, "a map")
    if isinstance(kind, _LISTS):
        items = iter(python_cells(cells.flatten()))
        return [list(islice(items, size or 0)) for size in pc.list_value_length(cells).to_pylist()]
    if types.is_float32(kind):  # widened, 0.1 would be 0.100000001
        return [text and Decimal(text) for text in cells.cast(pa.string()).to_pylist()]
    if types.is_interval(kind):
        return [span and _interval(*span) for span in cells.to_pylist()]
    if types.is_temporal(kind):
        return list(map(_moment, _in_microseconds(cells)))
    return list(cells.to_pylist())


def unknown_cells(cells: pa.Array, kind: str) -> list[Any]:
    """Cells whose stored values would mislead, as a month of pandas is a count of months."""
    unusable = Unusable(f"it holds {kind}, which can't be written; cast it to text")
    return [unusable if valid else None for valid in cells.is_valid().to_pylist()]


def _interval(months: int, days: int, nanoseconds: int) -> Interval:
    return Interval(months, timedelta(days, microseconds=nanoseconds // 1000))


def _in_microseconds(cells: pa.Array) -> pa.Array:
    if getattr(cells.type, "unit", "") != "ns":
        return cells
    counts = cells.view(pa.int64()).to_pylist()
    counts = [n and (n if abs(n) == _INFINITE else n // 1000) for n in counts]
    if types.is_timestamp(cells.type):
        return pa.array(counts, pa.timestamp("us", cells.type.tz))
    return pa.array(counts, pa.time64("us") if types.is_time(cells.type) else pa.duration("us"))


def _moment(cell: pa.Scalar) -> Any:
    try:
        return cell.as_py()
    except (OverflowError, ValueError):
        return NO_DATE
