"""The one place that opens DuckDB and runs the queries of `nlg_sql`."""

import shutil
import tempfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import duckdb

from nlg_core.work.cores import threads

# Left on, these let a query download an extension.
_OFFLINE = {"autoinstall_known_extensions": "false", "autoload_known_extensions": "false"}


def connect(path: Path | None = None, *, read_only: bool = False) -> duckdb.DuckDBPyConnection:
    """Open an empty database in memory, or a bank's file.

    DuckDB refuses a file that someone has open for writing, or that this process has open with
    other settings. A bank never changes, so a copy of it serves as well.
    """
    try:
        return open_file(path, read_only=read_only)
    except (duckdb.IOException, duckdb.ConnectionException):
        if not (read_only and path and path.is_file()):
            raise
    with tempfile.TemporaryDirectory() as folder:  # an open file outlives its name
        return open_file(shutil.copyfile(path, Path(folder, path.name)), read_only=True)


def open_file(path: Path | None, *, read_only: bool) -> duckdb.DuckDBPyConnection:
    """Open the file itself, or fail."""
    connection = duckdb.connect(str(path or ":memory:"), read_only=read_only, config=dict(_OFFLINE))
    connection.execute(f"SET threads = {threads()}")
    return connection


@cache
def sql_folder() -> Path:
    """Where the queries are. `importlib.resources` can't find them in an editable install."""
    spec = find_spec("nlg_sql")
    if spec is None or not spec.submodule_search_locations:
        raise ModuleNotFoundError("nlg_sql")
    return Path(next(iter(spec.submodule_search_locations)))


@cache
def query(name: str) -> str:
    """The text of a query, named by its path without the ending: `reports/concepts`."""
    return (sql_folder() / f"{name}.sql").read_text(encoding="utf-8")


def run(
    connection: duckdb.DuckDBPyConnection, name: str, /, **values: object
) -> duckdb.DuckDBPyConnection:
    """Run a query with its `$name` parameters bound."""
    return connection.execute(query(name), values or None)
