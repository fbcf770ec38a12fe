"""A batch of output rows, column by column."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import orjson

from nlg_core.settings.corpus import CorpusSettings
from nlg_core.work.coded import Coded

if TYPE_CHECKING:
    import pyarrow as pa

Columns = dict[str, Any]
"""The values of each output field: a sequence, which may be `Coded`, or an Arrow array of text."""


@dataclass(frozen=True, slots=True)
class Json:
    """A column whose values are in JSON already."""

    texts: "pa.Array"


def as_json(column: Any) -> Any:
    """A column of objects as their texts in JSON. An empty one has none."""
    if isinstance(column, Json):
        return column.texts
    return [orjson.dumps(value).decode() if value else None for value in column]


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
    texts = [(name, pa.string()) for name in ("text", "field", "expected")]
    finding = [("kind", pa.string()), ("start", pa.int32()), ("end", pa.int32()), *texts]
    types["findings"] = pa.list_(pa.struct(finding))
    return pa.schema([(name, types.get(name, pa.string())) for name in names])


def record_batch(columns: Columns, names: Sequence[str]) -> "pa.RecordBatch":
    """Some of the columns in Arrow. A trace becomes JSON."""
    import pyarrow as pa

    if "trace" in names:
        columns = columns | {"trace": as_json(columns["trace"])}
    schema = schema_of(names)
    return pa.record_batch([to_arrow(columns[f.name], f.type) for f in schema], schema=schema)
