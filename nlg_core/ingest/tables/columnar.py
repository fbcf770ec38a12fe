"""Parquet files, and query results that arrive as Arrow."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from nlg_core.errors import InputError
from nlg_core.ingest.tables.rows import Row, Table, object_row

BATCH_ROWS = 2048


@contextmanager
def open_parquet(path: Path) -> Iterator[Table]:
    """The table of a Parquet file."""
    try:
        with pq.ParquetFile(path) as file:
            yield arrow_table(path.name, file.schema_arrow, file.iter_batches(BATCH_ROWS))
    except (OSError, pa.ArrowException) as error:
        raise InputError(f"Can't read {path} as Parquet: {error}") from None


def arrow_table(label: str, schema: pa.Schema, batches: Iterable[pa.RecordBatch]) -> Table:
    """The rows of Arrow batches."""
    return Table(label, _rows(schema, batches), _names(schema))


def _names(fields: Iterable[pa.Field], prefix: str = "") -> tuple[str, ...]:
    names: list[str] = []
    for field in fields:
        name = prefix + field.name
        names += _names(field.type, f"{name}_") if pa.types.is_struct(field.type) else [name]
    return tuple(names)


def _rows(schema: pa.Schema, batches: Iterable[pa.RecordBatch]) -> Iterator[Row]:
    names, number = tuple(schema.names), 0
    nested = any(pa.types.is_struct(kind) for kind in schema.types)
    for batch in batches:
        for cells in zip(*map(_cells, batch.columns), strict=True):
            number += 1
            if nested:
                yield object_row(number, dict(zip(names, cells, strict=True)))
            else:
                yield number, names, cells, None


def _cells(column: pa.Array) -> list[Any]:
    if pa.types.is_float32(column.type):  # widened, 0.1 would be 0.100000001
        return [text and Decimal(text) for text in column.cast(pa.string()).to_pylist()]
    if pa.types.is_integer(column.type) or column.type in (pa.string(), pa.large_string()):
        column = column.cast(pa.large_string()).fill_null("")  # text is spelt in bulk
    cells: list[Any] = column.to_pylist()
    return cells
