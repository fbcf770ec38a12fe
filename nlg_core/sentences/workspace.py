"""A stage's scratch database, and its queries' rows as Parquet or NumPy files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from nlg_core.store import database

Connection = duckdb.DuckDBPyConnection

BATCH_ROWS = 250_000
_MEMORY_LIMIT = "1GB"
_NUMBERS = {"INTEGER": np.int32, "BIGINT": np.int64, "FLOAT": np.float32, "BOOLEAN": np.bool_}


@contextmanager
def workspace(out: Path) -> Iterator[Connection]:
    """A scratch database that spills to disk, so that memory doesn't grow with the corpus."""
    with TemporaryDirectory(dir=out) as spill, database.connect() as connection:
        database.run(connection, "sentences/limit_memory", limit=_MEMORY_LIMIT)
        database.run(connection, "sentences/spill", folder=spill)
        yield connection


def files(folders: list[Path], name: str) -> list[str]:
    """The Parquet file of that name in each folder."""
    return [str(folder / f"{name}.parquet") for folder in folders]


def stream(connection: Connection, query: str, /, **values: object) -> Any:
    """A query's rows as an Arrow reader of batches."""
    return connection.sql(database.query(query), params=values or None).to_arrow_reader(BATCH_ROWS)


def write_table(connection: Connection, path: Path, query: str, /, **values: object) -> None:
    """Stream a query's rows to a Parquet file, whose bytes don't depend on the thread count."""
    path.parent.mkdir(parents=True, exist_ok=True)
    reader = stream(connection, query, **values)
    with pq.ParquetWriter(path, reader.schema, compression="zstd") as writer:
        waiting = reader.schema.empty_table()
        for batch in reader:  # of sizes that vary with the threads
            waiting = pa.concat_tables([waiting, pa.Table.from_batches([batch])])
            while len(waiting) >= BATCH_ROWS:
                writer.write_table(waiting[:BATCH_ROWS].combine_chunks())
                waiting = waiting[BATCH_ROWS:]
        writer.write_table(waiting.combine_chunks())


def save(connection: Connection, folder: Path, query: str, /, **values: object) -> None:
    """Stream a query's columns to `folder`. Text becomes UTF-8, and lists must be of one length."""
    folder.mkdir(parents=True)
    scratch = folder / "rows.parquet"
    write_table(connection, scratch, query, **values)
    rows = connection.read_parquet(str(scratch), hive_partitioning=False)
    for name, kind in zip(rows.columns, map(str, rows.types), strict=True):
        _save_column(rows.select(duckdb.ColumnExpression(name).alias("value")), kind, folder / name)
    scratch.unlink()


def _save_column(rows: duckdb.DuckDBPyRelation, kind: str, path: Path) -> None:
    shape: tuple[int, ...] = (len(rows),)
    dtype: Any = _NUMBERS.get(kind.removesuffix("[]"))
    if kind == "VARCHAR":
        dtype = f"S{rows.aggregate('coalesce(max(strlen(value)), 1)').fetchall()[0][0] or 1}"
        rows = rows.select("encode(value)")
    elif kind.endswith("[]"):
        shape += rows.aggregate("coalesce(max(len(value)), 0)").fetchall()[0]
    array = np.lib.format.open_memmap(path.with_suffix(".npy"), "w+", dtype, shape)
    start = 0
    for batch in rows.to_arrow_reader(BATCH_ROWS):
        column = batch[0].flatten() if len(shape) > 1 else batch[0]
        end = start + batch.num_rows
        array[start:end] = column.to_numpy(zero_copy_only=False).reshape(-1, *shape[1:])
        start = end
    array.flush()
