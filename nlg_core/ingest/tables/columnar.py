"""Parquet and Arrow files, query results, and tables in memory."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from nlg_core.errors import InputError
from nlg_core.ingest import limits
from nlg_core.ingest.sources import ArrowStream
from nlg_core.ingest.tables.arrays import plain_array, text_bytes, type_in_utc, unknown_cells
from nlg_core.ingest.tables.blocks import Block, Cells, Table
from nlg_core.ingest.tables.frame_index import with_index

_BLOCK_ROWS = 32_768
_BLOCK_BYTES = 256 << 20
_ROW_LABELS = "__index_level_"  # of pandas, where they have no name


@contextmanager
def open_parquet(path: Path) -> Iterator[Table]:
    """The table of a Parquet file."""
    try:
        with pq.ParquetFile(path) as file:
            groups = map(file.metadata.row_group, range(file.num_row_groups))
            widest = max((g.total_byte_size // max(g.num_rows, 1) for g in groups), default=0)
            size = min(_BLOCK_ROWS, 1 + limits.SAMPLE_CHARACTERS // (1 + widest))
            reader = pa.RecordBatchReader.from_batches(file.schema_arrow, file.iter_batches(size))
            yield arrow_table(path.name, with_index(path.name, reader, file.metadata.num_rows))
    except (OSError, pa.ArrowException) as error:
        raise InputError(f"Can't read {path} as Parquet: {error}") from None


@contextmanager
def open_arrow_file(path: Path) -> Iterator[Table]:
    """The table of a file in Arrow's streaming format."""
    try:
        with pa.OSFile(str(path)) as file, pa.ipc.open_stream(file) as reader:
            yield arrow_table(path.name, with_index(path.name, reader))
    except (OSError, pa.ArrowException) as error:
        raise InputError(f"Can't read {path} as an Arrow stream: {error}") from None


@contextmanager
def open_stream(table: ArrowStream) -> Iterator[pa.RecordBatchReader]:
    """The batches of a DataFrame, a DuckDB relation or the like."""
    try:
        with pa.RecordBatchReader.from_stream(table) as reader:
            is_query = isinstance(table, duckdb.DuckDBPyRelation)
            yield in_utc(reader) if is_query else with_index("The table", reader)
    except (pa.ArrowException, ValueError) as error:
        raise InputError(f"Can't read the table: {'; '.join(map(str, error.args))}") from None


@contextmanager
def open_table_in_memory(table: ArrowStream) -> Iterator[Table]:
    """The table of a DataFrame or the like."""
    with open_stream(table) as reader:
        yield arrow_table("records", reader)


def in_utc(result: pa.RecordBatchReader) -> pa.RecordBatchReader:
    """A query's result without its connection's time zone, which is no part of the data."""
    schema = pa.schema(type_in_utc(pa.struct(result.schema)))
    return result if schema == result.schema else result.cast(schema)


def arrow_table(label: str, batches: pa.RecordBatchReader) -> Table:
    """The blocks of Arrow batches. The struct `a` with the field `b` is the column `a_b`."""
    names = tuple(_names(batches.schema))
    return Table(label, _blocks(names, batches), names)


def _names(fields: Iterable[pa.Field], prefix: str = "") -> Iterator[str]:
    for field in fields:
        if pa.types.is_struct(field.type):
            yield from _names(field.type, f"{prefix}{field.name}_")
        else:
            yield "" if field.name.startswith(_ROW_LABELS) else prefix + field.name


def _columns(fields: Iterable[pa.Field], arrays: Iterable[Any]) -> Iterator[Cells]:
    for field, cells in zip(fields, arrays, strict=True):
        extension = (field.metadata or {}).get(b"ARROW:extension:name", b"").decode()
        if pa.types.is_struct(field.type):
            yield from _columns(field.type, cells.flatten())
        elif extension and cells.type != pa.string():  # one whose library is not loaded
            yield unknown_cells(cells, extension)
        else:
            yield plain_array(cells)


def _blocks(names: tuple[str, ...], batches: Iterable[pa.RecordBatch]) -> Iterator[Block]:
    number = 1
    for batch in batches:
        for part in _parts(batch, _BLOCK_ROWS):
            columns = list(_columns(part.schema, part.columns))
            yield Block(range(number, number + len(part)), names, columns, {})
            number += len(part)


def _parts(batch: pa.RecordBatch, rows: int) -> Iterator[pa.RecordBatch]:
    """Slices of so many rows, or of fewer where their texts are long."""
    for start in range(0, len(batch), rows):
        part = batch.slice(start, rows)
        if len(part) > 1 and sum(map(text_bytes, part.columns)) > _BLOCK_BYTES:
            yield from _parts(part, (len(part) + 1) // 2)
        else:
            yield part
