"""Read records from a file, a folder, a glob, a query or a table in memory, as a stream."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from pathlib import Path
from typing import Any, TypedDict, Unpack

from nlg_core.corpus.records import Record
from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.ingest.cells.known import Known, nothing_known
from nlg_core.ingest.cells.reader import RecordReader
from nlg_core.ingest.sources import ArrowStream, Secrets
from nlg_core.ingest.tables.blocks import Table, to_blocks
from nlg_core.ingest.tables.formats import open_tables
from nlg_core.ingest.tables.rows import object_row
from nlg_core.ingest.texts.prose import tidy
from nlg_core.settings.corpus import CorpusSettings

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


def read_chunks(
    source: Records, corpus: CorpusSettings = _DEFAULTS, **reading: Unpack[Reading]
) -> Iterator[Chunk]:
    """The records of a source, in order and column by column. Chunks may differ in their fields."""
    count = 0
    for opened in _tables(source, corpus, reading):
        with opened as table:
            reader = RecordReader(table, corpus, reading.get("known", nothing_known))
            for chunk in reader.read(count + 1):
                count += len(chunk.ids)
                yield chunk


def read_records(
    source: Records, corpus: CorpusSettings = _DEFAULTS, **reading: Unpack[Reading]
) -> Iterator[Record]:
    """The records of a source, in order. A row that can't be used has a `problem`."""
    return chain.from_iterable(map(Chunk.records, read_chunks(source, corpus, **reading)))


def make_records(
    rows: Iterable[Mapping[str, Any]],
    corpus: CorpusSettings = _DEFAULTS,
    known: Known = nothing_known,
) -> Iterator[Record]:
    """Records from dictionaries, spelt as they would be from a file."""
    return read_records(rows, corpus, known=known)


def read_columns(
    source: Records, corpus: CorpusSettings = _DEFAULTS, **reading: Unpack[Reading]
) -> list[str]:
    """The fields that a source has columns for. In JSON, those of its first rows."""
    names: list[str] = []
    for opened in _tables(source, corpus, reading):
        with opened as table:
            names += RecordReader(table, corpus).fields
    return list(dict.fromkeys(names))


def read_references(
    source: Records, corpus: CorpusSettings = _DEFAULTS, **reading: Unpack[Reading]
) -> Iterator[tuple[Record, str]]:
    """The usable records that have a text, each with it."""
    for opened in _tables(source, corpus, reading):
        with opened as table:
            reader = RecordReader(table, corpus, reading.get("known", nothing_known))
            for record, text in reader.read_texts(f"{table.label}:"):
                if text := tidy(text):
                    yield record, text


def _tables(
    source: Records, corpus: CorpusSettings, reading: Reading
) -> Iterable[AbstractContextManager[Table]]:
    if isinstance(source, str | Path):
        root = reading.get("root", Path())
        return open_tables(source, corpus, root, reading.get("params"), reading.get("secrets"))
    if isinstance(source, ArrowStream):
        from nlg_core.ingest.tables.columnar import open_table_in_memory

        return [open_table_in_memory(source)]
    rows = (object_row(number, row) for number, row in enumerate(source, 1))
    return [nullcontext(Table("records", to_blocks(rows)))]
