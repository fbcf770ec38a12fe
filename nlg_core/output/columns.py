"""A batch of output rows, column by column."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import orjson

from nlg_core.settings.corpus import CorpusSettings
from nlg_core.work.coded import Coded

if TYPE_CHECKING:
    import pyarrow as pa

Columns = dict[str, Any]
"""The values of each output field: a sequence, which may be `Coded`, or an Arrow array of text."""


def is_arrow(column: Any) -> bool:
    """Found without importing Arrow."""
    return not isinstance(column, Sequence)


def values_of(column: Any) -> Sequence[Any]:
    """A column as Python's values."""
    found: Sequence[Any] = column.to_pylist() if is_arrow(column) else column
    return found


def to_arrow(column: Any, kind: "pa.DataType") -> "pa.Array":
    """A column as an Arrow array."""
    import pyarrow as pa

    if isinstance(column, Coded):
        return pa.array(column.values, kind).take(column.codes)
    return column.cast(kind) if is_arrow(column) else pa.array(column, kind)


def report_fields(corpus: CorpusSettings, trace: bool) -> list[str]:
    """The output fields of a project's reports."""
    keys = [key for key in ("entity", "period") if getattr(corpus, key)]
    names = ["id", *keys, "text", "status", "reason", "unsaid", "warnings", "templates", "bank"]
    return names + ["trace"] * trace


def schema_of(names: Sequence[str]) -> "pa.Schema":
    """The types of some output fields."""
    import pyarrow as pa

    types = dict.fromkeys(("unsaid", "warnings", "templates"), pa.list_(pa.string()))
    types |= {"score": pa.float64(), "confidence": pa.float64(), "rank": pa.int32()}
    return pa.schema([(name, types.get(name, pa.string())) for name in names])


def record_batch(columns: Columns, names: Sequence[str]) -> "pa.RecordBatch":
    """Some of the columns in Arrow. A trace becomes JSON."""
    import pyarrow as pa

    if "trace" in names:
        traces = [orjson.dumps(trace).decode() if trace else None for trace in columns["trace"]]
        columns = columns | {"trace": traces}
    schema = schema_of(names)
    return pa.record_batch([to_arrow(columns[f.name], f.type) for f in schema], schema=schema)
