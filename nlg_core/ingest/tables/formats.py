"""Choose a table's reader. Each is imported when it is needed, to keep a small run quick."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from nlg_core.ingest.cells.names import field_name
from nlg_core.ingest.files import suffix
from nlg_core.ingest.sources import Secrets, find_files, parse_source
from nlg_core.ingest.tables.blocks import Table
from nlg_core.ingest.tables.delimited import open_delimited
from nlg_core.ingest.tables.objects import open_objects
from nlg_core.ingest.tables.partitions import partitions_of, with_partitions
from nlg_core.settings.corpus import CorpusSettings

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_TEXT_TABLES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson")
TABLE_FORMATS = (*_TEXT_TABLES, ".arrows", ".parquet", ".xlsx", ".xlsm")


def open_table(path: Path, part: str, corpus: CorpusSettings) -> AbstractContextManager[Table]:
    """The table of one file."""
    ending, id_name = suffix(path), field_name(corpus.id or "id")
    if ending in (".arrows", ".parquet"):
        from nlg_core.ingest.tables.columnar import open_arrow_file, open_parquet

        return open_parquet(path) if ending == ".parquet" else open_arrow_file(path)
    if ending in (".xlsx", ".xlsm"):
        from nlg_core.ingest.tables.workbook import open_workbook

        return open_workbook(path, part, id_name)
    if "json" in ending:
        return open_objects(path, part, corpus.encoding)
    return open_delimited(path, corpus.encoding, id_name)


def open_tables(
    source: str | Path,
    corpus: CorpusSettings,
    root: Path,
    params: Mapping[str, str] | None = None,
    secrets: Secrets | None = None,
    connection: "DuckDBPyConnection | None" = None,
    wanted: Callable[[str], bool] = bool,
) -> Iterator[AbstractContextManager[Table]]:
    """The tables of a source, in order. `wanted` says which columns to take from its path."""
    parsed = parse_source(source)
    if parsed.is_database:
        from nlg_core.ingest.tables.databases import open_query

        yield open_query(parsed, root, params or {}, secrets, connection)
        return
    # Excel names its tab-separated files .txt, which among other files would be prose.
    named = (root / parsed.place).is_file()
    files, _ = find_files(parsed.place, root, TABLE_FORMATS + (".txt",) * named)
    for name, path in files.items():
        values = partitions_of(parsed.place, name, wanted)
        yield with_partitions(open_table(path, parsed.part, corpus), values)
