"""Reports as Arrow data, for a DataFrame or a query."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from threading import Lock
from typing import Any

import duckdb
import orjson
import pyarrow as pa
from duckdb.func import FunctionNullHandling, PythonUDFType

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.reports.writer import Report

Write = Callable[[Iterable[Record]], Iterator[Report]]

_TYPES = dict.fromkeys(("text", "status", "reason"), pa.string())
_TYPES |= dict.fromkeys(("unsaid", "warnings", "templates"), pa.list_(pa.string()))
_BATCH_ROWS = 20_000


def report_table(
    records: Iterator[Record], write: Write, keys: Sequence[str], bank: str, trace: bool
) -> pa.Table:
    """The rows that a run writes to Parquet. `keys` has `entity` and `period`, where set."""
    types = dict.fromkeys(("id", *keys), pa.string()) | _TYPES | {"bank": pa.string()}
    schema = pa.schema(types | ({"trace": pa.string()} if trace else {}))
    batches = []
    while some := list(islice(records, _BATCH_ROWS)):
        reports = list(write(some))
        columns = {key: [getattr(record, key) for record in some] for key in ("id", *keys)}
        columns |= {name: [getattr(report, name) for report in reports] for name in _TYPES}
        columns["bank"] = [bank] * len(some)
        if trace:
            columns["trace"] = [report.trace and orjson.dumps(report.trace) for report in reports]
        batches.append(pa.record_batch(columns, schema))
    return pa.Table.from_batches(batches, schema)


def register_function(
    connection: duckdb.DuckDBPyConnection, name: str, table_of: Callable[[pa.Table], pa.Table]
) -> None:
    """Add a function from a row to its report, in place of any that Python added by that name."""
    types = _TYPES | {"bank": pa.string()}
    turn = Lock()  # DuckDB calls from several threads

    def report(*arguments: Any) -> pa.Array:
        if len(arguments) != 1 or not pa.types.is_struct(arguments[0].type):
            raise InputError(f"{name} takes a whole row: SELECT {name}(r).text FROM records r")
        with turn:
            table = table_of(pa.Table.from_struct_array(arguments[0]))
        return table.select(list(types)).to_struct_array().combine_chunks()

    returns = {n: "VARCHAR[]" if pa.types.is_list(kind) else "VARCHAR" for n, kind in types.items()}
    with suppress(duckdb.InvalidInputException):
        connection.remove_function(name)
    connection.create_function(
        name,
        report,
        None,
        duckdb.struct_type(returns),
        type=PythonUDFType.ARROW,
        null_handling=FunctionNullHandling.SPECIAL,
    )
