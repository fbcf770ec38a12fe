"""Gather what a pipeline's stages wrote into one folder, with its `bank.duckdb`."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from nlg_core.store import database

DATABASE = "bank.duckdb"


def publishing_queries(kind: str) -> list[Path]:
    """The scripts that finish a bank's database, in the order in which they run."""
    folder = database.sql_folder() / kind
    return [*sorted(folder.glob("views/*.sql")), *folder.glob("comments.sql")]


def gather(out: Path, kind: str, folders: Sequence[Path]) -> dict[str, int]:
    """Copy the stages' tables and models to `out`, load the tables, and count their rows."""
    for folder in folders:
        for part in ("tables", "models"):
            if (folder / part).is_dir():
                shutil.copytree(folder / part, out / part, dirs_exist_ok=True)
    with database.connect() as connection:
        # Tables are copied in, since a view over Parquet breaks when the bank moves. ATTACH takes
        # no parameter. This storage version lets DuckDB read the file from 1.1.3 on.
        path = str(out / DATABASE).replace("'", "''")
        connection.execute(f"ATTACH '{path}' AS bank (STORAGE_VERSION 'v1.0.0'); USE bank")
        counts = {}
        for table in sorted(out.glob("tables/*.parquet")):
            connection.read_parquet(str(table), hive_partitioning=False).create(table.stem)
            counts[table.stem] = len(connection.table(table.stem))
        if "unmatched_documents" in counts:
            database.run(connection, "ingest/comments")
        for script in publishing_queries(kind):
            connection.execute(script.read_text(encoding="utf-8"))
        connection.execute("CHECKPOINT bank")
    return counts


def merge_manifests(folders: Sequence[Path]) -> dict[str, Any]:
    """What the stages want the manifest to say. Objects of one name merge; warnings are joined."""
    merged: dict[str, Any] = {"warnings": []}
    for path in (folder / "manifest.json" for folder in folders):
        for key, value in (json.loads(path.read_bytes()) if path.is_file() else {}).items():
            if key == "warnings":
                value = list(dict.fromkeys([*merged[key], *value]))
            elif isinstance(value, dict):
                value = {**merged.get(key, {}), **value}
            merged[key] = value
    return merged
