"""Read records from a file, a folder, a glob, a query or a table in memory, as a stream."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from nlg_core.corpus.records import Record
from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.ingest.cells.header import key_columns
from nlg_core.ingest.cells.known import Known, nothing_known
from nlg_core.ingest.cells.reader import RecordReader, describe_left_out
from nlg_core.ingest.sources import ArrowStream, Secrets, parse_source
from nlg_core.ingest.tables.blocks import Table, to_blocks
from nlg_core.ingest.tables.formats import open_tables
from nlg_core.ingest.tables.rows import object_row
from nlg_core.ingest.texts.prose import tidy
from nlg_core.settings.corpus import CorpusSettings

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

logger = logging.getLogger(__name__)

Records = str | Path | ArrowStream | Iterable[Mapping[str, Any]]
"""A source's name, a table in memory, or a mapping for each record."""

_DEFAULTS = CorpusSettings()


class Reading(TypedDict, total=False):
    """What reading a source may need, besides the project's settings."""

    root: Path
    """Where relative paths start."""
    params: Mapping[str, str] | None
    secrets: Secrets | None
    known: Known
    """The fields of the bank that the records are for."""
    connection: "DuckDBPyConnection | None"
    """A user's own, which may have the source's file open."""
    left_out: Counter[str]
    """Gets the count of what is passed over, by reason."""


def read_chunks(
    source: Records, corpus: CorpusSettings = _DEFAULTS, **reading: Unpack[Reading]
) -> Iterator[Chunk]:
    """The records of a source, in order and column by column. Chunks may differ in their fields."""
    return _chunks(tables_of(source, corpus, reading), corpus, reading, [])


def read_with_columns(
    source: str | Path, corpus: CorpusSettings, **reading: Unpack[Reading]
) -> tuple[list[str], Iterator[Chunk]]:
    """The columns of a source's fields and texts, and its records. A query is sent only once.

    In JSON, the columns are those of the first rows.
    """
    names: list[str] = []
    if parse_source(source).is_database:
        chunks = _chunks(tables_of(source, corpus, reading), corpus, reading, names)
        first = list(islice(chunks, 1))
        return names, chain(first, chunks)
    for opened in tables_of(source, corpus, reading):
        with opened as table:
            names += RecordReader(table, corpus).columns
    return list(dict.fromkeys(names)), read_chunks(source, corpus, **reading)


def to_records(chunks: Iterable[Chunk]) -> Iterator[Record]:
    """The records of some chunks."""
    return chain.from_iterable(map(Chunk.records, chunks))


def read_records(
    source: Records, corpus: CorpusSettings = _DEFAULTS, **reading: Unpack[Reading]
) -> Iterator[Record]:
    """The records of a source, in order. A row that can't be used has a `problem`."""
    return to_records(read_chunks(source, corpus, **reading))


def make_records(
    rows: Iterable[Mapping[str, Any]],
    corpus: CorpusSettings = _DEFAULTS,
    known: Known = nothing_known,
) -> Iterator[Record]:
    """Records from dictionaries, spelt as they would be from a file."""
    return read_records(rows, corpus, known=known)


def read_references(
    source: Records, corpus: CorpusSettings = _DEFAULTS, **reading: Unpack[Reading]
) -> Iterator[tuple[Record, str]]:
    """The usable records that have a text, each with it."""
    for opened in tables_of(source, corpus, reading):
        with opened as table:
            reader = RecordReader(table, corpus, reading.get("known", nothing_known))
            for record, text in reader.read_texts(f"{table.label}:"):
                if text := tidy(text):
                    yield record, text
            tell_left_out(table, reader, reading)


def _chunks(
    tables: Iterable[AbstractContextManager[Table]],
    corpus: CorpusSettings,
    reading: Reading,
    fields: list[str],
) -> Iterator[Chunk]:
    """`fields` gets the columns of each table as it is opened."""
    count = 0
    for opened in tables:
        with opened as table:
            reader = RecordReader(table, corpus, reading.get("known", nothing_known))
            fields += reader.columns
            for chunk in reader.read(count + 1):
                count += len(chunk.ids)
                yield chunk
            tell_left_out(table, reader, reading)


def tell_left_out(table: Table, reader: RecordReader, reading: Reading) -> None:
    """Count and warn of what a reader has passed over."""
    reading.get("left_out", Counter()).update(counts := reader.left_out())
    for note in describe_left_out(table.label, counts):
        logger.warning("%s", note)


def tables_of(
    source: Records, corpus: CorpusSettings, reading: Reading
) -> Iterable[AbstractContextManager[Table]]:
    """The tables of a source, to be opened one by one."""
    if isinstance(source, str | Path):
        known, keys = reading.get("known"), key_columns(corpus)
        return open_tables(
            source,
            corpus,
            reading.get("root", Path()),
            reading.get("params"),
            reading.get("secrets"),
            connection=reading.get("connection"),
            wanted=lambda name: not known or name in keys or bool(known(name)),
        )
    if isinstance(source, ArrowStream):
        from nlg_core.ingest.tables.columnar import open_table_in_memory

        return [open_table_in_memory(source)]
    rows = (object_row(number, row) for number, row in enumerate(source, 1))
    return [nullcontext(Table("records", to_blocks(rows)))]
