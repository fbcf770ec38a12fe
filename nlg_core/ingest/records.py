"""Read records from a file, a folder, a glob or a query, as a stream."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from nlg_core.corpus.records import Record
from nlg_core.ingest.cells.reader import Chunk, RecordReader
from nlg_core.ingest.sources import Secrets
from nlg_core.ingest.tables.formats import open_tables
from nlg_core.ingest.tables.rows import Table, object_row
from nlg_core.ingest.texts.prose import tidy
from nlg_core.settings.corpus import CorpusSettings

_DEFAULTS = CorpusSettings()
_HERE = Path()


def read_records(
    source: str | Path,
    corpus: CorpusSettings = _DEFAULTS,
    *,
    root: Path = _HERE,
    params: Mapping[str, str] | None = None,
    secrets: Secrets | None = None,
) -> Iterator[Record]:
    """The records of a source, in order. A row that can't be used has a `problem`."""
    return _records(_chunks(open_tables(source, corpus, root, params, secrets), corpus))


def read_columns(
    source: str | Path,
    corpus: CorpusSettings = _DEFAULTS,
    *,
    root: Path = _HERE,
    params: Mapping[str, str] | None = None,
    secrets: Secrets | None = None,
) -> list[str]:
    """The fields that a source has columns for. In JSON, those of its first rows."""
    names: list[str] = []
    for opened in open_tables(source, corpus, root, params, secrets):
        with opened as table:
            names += RecordReader(table, corpus).fields
    return list(dict.fromkeys(names))


def read_references(
    source: str | Path,
    corpus: CorpusSettings = _DEFAULTS,
    *,
    root: Path = _HERE,
    params: Mapping[str, str] | None = None,
    secrets: Secrets | None = None,
) -> Iterator[tuple[Record, str]]:
    """The usable records that have a text, each with it."""
    for opened in open_tables(source, corpus, root, params, secrets):
        with opened as table:
            prefix = f"{table.label}:"
            for record, text in RecordReader(table, corpus).read_texts(prefix):
                if text := tidy(text):
                    yield record, text


def make_records(
    rows: Iterable[Mapping[str, Any]], corpus: CorpusSettings = _DEFAULTS
) -> Iterator[Record]:
    """Records from dictionaries, spelt as they would be from a file."""
    table = Table("records", (object_row(number, row) for number, row in enumerate(rows, 1)))
    return _records(RecordReader(table, corpus).read())


def _chunks(
    tables: Iterable[AbstractContextManager[Table]], corpus: CorpusSettings
) -> Iterator[Chunk]:
    count = 0
    for opened in tables:
        with opened as table:
            for chunk in RecordReader(table, corpus).read(count + 1):
                count += len(chunk.ids)
                yield chunk


def _records(chunks: Iterable[Chunk]) -> Iterator[Record]:
    for chunk in chunks:
        yield from map(Record, *chunk)
