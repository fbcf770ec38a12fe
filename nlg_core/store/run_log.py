"""The log of delivered runs: a Parquet file for each, and the views that SQL reads them through.

No file is ever changed, and each appears by one rename. So runs need no lock, and a killed one
leaves nothing behind.
"""

import glob
import json
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import duckdb

from nlg_core.errors import PhrasemillError
from nlg_core.store import database
from nlg_core.store.bank import Bank
from nlg_core.store.disk import draft_folder, flush, writing_in
from nlg_core.store.store import Store

logger = logging.getLogger(__name__)


def append(store: Store, entry: Mapping[str, object]) -> None:
    """Add a run, with the keys of `runs/entry.sql`. It has been delivered, so this never fails."""
    name = f"{entry['run_id']}.parquet"
    try:
        with writing_in(store.runs):
            store.runs.mkdir(exist_ok=True)
        with draft_folder(store.runs) as draft, database.connect() as connection:
            copy = f"COPY ({database.query('runs/entry')}) TO $path"
            connection.execute(copy, {"entry": json.dumps(entry), "path": str(draft / name)})
            flush(draft / name)
            (draft / name).replace(store.runs / name)
    except (PhrasemillError, OSError, duckdb.Error) as error:
        logger.warning("The run was delivered, but is not in the log of runs. %s", error)


@contextmanager
def connect_with_runs(store: Store, bank: Bank) -> Iterator[duckdb.DuckDBPyConnection]:
    """A bank's tables, read-only, with the store's runs as views beside them."""
    with database.connect(bank.database, read_only=True) as connection:
        if any(store.runs.glob("*.parquet")):
            pattern = f"{glob.escape(str(store.runs))}/*.parquet"
            connection.execute("SET VARIABLE run_files = $pattern", {"pattern": pattern})
            database.run(connection, "runs/files")
        else:
            nothing = database.query("runs/entry").replace("$entry", "NULL")
            connection.execute(f"CREATE TEMP MACRO logged_runs() AS TABLE {nothing}")
        database.run(connection, "runs/views")
        yield connection
