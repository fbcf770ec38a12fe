"""Reports inside a query."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import duckdb
import pyarrow as pa
from duckdb.func import FunctionNullHandling, PythonUDFType

from nlg_core.errors import InputError
from nlg_core.ingest.tables.columnar import in_utc
from nlg_core.output.columns import schema_of

_FIELDS = schema_of(("text", "status", "reason", "unsaid", "warnings", "templates", "bank"))


def register_function(
    connection: duckdb.DuckDBPyConnection,
    name: str,
    table_of: Callable[[pa.RecordBatchReader], pa.Table],
) -> None:
    """Add a function from a row to its report, in place of any that Python added by that name.

    DuckDB calls `table_of` from several threads at once.
    """
    types = {field.name: field.type for field in _FIELDS}

    def report(*arguments: Any) -> pa.Array:
        if len(arguments) != 1 or not pa.types.is_struct(arguments[0].type):
            raise InputError(f"{name} takes a whole row: SELECT {name}(r).text FROM records r")
        table = table_of(in_utc(pa.Table.from_struct_array(arguments[0]).to_reader()))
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
