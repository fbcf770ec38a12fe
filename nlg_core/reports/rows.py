"""Save rows as a Parquet file."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

TEXT, WHOLE, FLAG, TEXTS = pa.string(), pa.int32(), pa.bool_(), pa.list_(pa.string())


def write_rows(
    path: Path, columns: Mapping[str, pa.DataType], rows: Iterable[Sequence[object]]
) -> None:
    """Save tuples as a file that has its columns even without rows."""
    cells = list(zip(*rows, strict=True)) or [()] * len(columns)
    arrays = [pa.array(column, kind) for column, kind in zip(cells, columns.values(), strict=True)]
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(arrays, list(columns)), path)
