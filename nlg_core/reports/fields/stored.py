"""Keep records, with or without a text, in a Parquet file."""

import json
from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from nlg_core.corpus.records import Record

_SCHEMA = pa.schema(dict.fromkeys(("id", "entity", "period", "fields", "text"), pa.string()))


def save_records(path: Path, rows: Iterable[tuple[Record, str]]) -> None:
    """Save records and their texts."""
    cells = [(r.id, r.entity, r.period, json.dumps(r.fields), text) for r, text in rows]
    table = pa.Table.from_pylist([dict(zip(_SCHEMA.names, c, strict=True)) for c in cells], _SCHEMA)
    pq.write_table(table, path)


def load_records(path: Path) -> list[tuple[Record, str]]:
    """The inverse of `save_records`."""
    return [
        (Record(row["id"], json.loads(row["fields"]), row["entity"], row["period"]), row["text"])
        for row in pq.read_table(path).to_pylist()
    ]
