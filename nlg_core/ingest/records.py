"""Read records from a file, a folder, a glob or a query, as a stream."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from nlg_core.ingest.cells.reader import RecordReader
from nlg_core.ingest.sources import Secrets
from nlg_core.ingest.tables.formats import open_tables
from nlg_core.ingest.tables.rows import Table, object_row
from nlg_core.ingest.texts.prose import tidy
from nlg_core.records import Record
from nlg_core.settings.corpus import CorpusSettings

if TYPE_CHECKING:
    import pyarrow as pa

_DEFAULTS = CorpusSettings()
_HERE = Path()
_BATCH_ROWS = 10_000


def read_records(
    source: str | Path,
    corpus: CorpusSettings = _DEFAULTS,
    *,
    root: Path = _HERE,
    params: Mapping[str, str] | None = None,
    secrets: Secrets | None = None,
) -> Iterator[Record]:
    """The records of a source, in order. A row that can't be used has a `problem`."""
    count = 0
    for opened in open_tables(source, corpus, root, params, secrets):
        with opened as table:
            for record, _ in RecordReader(table, corpus).read(count + 1):
                count += 1
                yield record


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
    return map(itemgetter(0), RecordReader(table, corpus).read())


def read_batches(
    source: str | Path,
    corpus: CorpusSettings = _DEFAULTS,
    *,
    root: Path = _HERE,
    params: Mapping[str, str] | None = None,
    secrets: Secrets | None = None,
) -> Iterator["pa.RecordBatch"]:
    """`read_records` in batches of one schema, to be stored for parallel tasks."""
    import pyarrow as pa

    records = read_records(source, corpus, root=root, params=params, secrets=secrets)
    rows = (orjson.dumps((r.id, r.fields, r.entity, r.period, r.problem)) for r in records)
    while batch := list(islice(rows, _BATCH_ROWS)):
        yield pa.record_batch({"record": pa.array(batch, pa.large_binary())})


def to_records(batch: "pa.RecordBatch") -> Iterator[Record]:
    """The records of a batch from `read_batches`."""
    return (Record(*orjson.loads(row)) for row in batch["record"].to_pylist())


def preview(
    corpus: CorpusSettings, root: Path, limit: int = 2000, *, secrets: Secrets | None = None
) -> list[Record]:
    """See `nlg_core.ingest.pipeline.preview`."""
    from nlg_core.ingest import pipeline

    return pipeline.preview(corpus, root, limit, secrets=secrets)
