"""The named index of a pandas frame, as a column.

pandas makes a column of most indexes itself. Of one that counts evenly, as the ids 2, 3, 4 do, it
saves only the start, stop and step, in the schema's metadata.
"""

from collections.abc import Iterator

import pyarrow as pa

from nlg_core.errors import InputError


def with_index(
    label: str, batches: pa.RecordBatchReader, rows: int | None = None
) -> pa.RecordBatchReader:
    """The same batches, with that column. `rows` is their length, where a file tells it."""
    schema = batches.schema
    indexes = (schema.pandas_metadata or {}).get("index_columns", [])
    index = next((index for index in indexes if isinstance(index, dict)), {})
    if index.get("name") is None or (name := str(index["name"])) in schema.names:
        return batches
    if rows is None:
        whole = batches.read_all()
        batches, rows = whole.to_reader(), len(whole)
    values = range(index["start"], index["stop"], index["step"])
    if len(values) != rows:
        raise InputError(
            f"{label} has lost its index {name!r}, which was made for {len(values):,} rows and not "
            f"these {rows:,}. Call `reset_index()` on the frame before it is cut up or saved."
        )
    field = pa.field(name, pa.int64())

    def widened() -> Iterator[pa.RecordBatch]:
        left = values
        for batch in batches:
            yield batch.append_column(field, pa.array(left[: len(batch)], field.type))
            left = left[len(batch) :]

    return pa.RecordBatchReader.from_batches(schema.append(field), widened())
