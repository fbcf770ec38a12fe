"""Copy a source's rows to a file, so that a query is cached by its result like any other input."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import chain, islice
from pathlib import Path

import orjson
import pyarrow as pa
import pyarrow.parquet as pq

from nlg_core.corpus.records import Record
from nlg_core.ingest.cells.known import Known, nothing_known
from nlg_core.ingest.cells.reader import RecordReader, describe_left_out
from nlg_core.ingest.keys import join_key, month_key
from nlg_core.ingest.tables.blocks import Table
from nlg_core.ingest.texts.formats import read_table
from nlg_core.ingest.texts.prose import Passage
from nlg_core.ingest.texts.text import Text
from nlg_core.settings.corpus import CorpusSettings

logger = logging.getLogger(__name__)

SUFFIX = ".snapshot"

_RECORDS = pa.schema([("key", pa.string()), ("month_key", pa.string()), ("record", pa.binary())])
_BATCH_ROWS = 20_000

Tables = Iterable[AbstractContextManager[Table]]


def save_records(
    path: Path, tables: Tables, corpus: CorpusSettings, known: Known = nothing_known
) -> None:
    """Write the records that texts are joined to, with their keys."""
    rows = _keyed(tables, corpus, known)
    with pq.ParquetWriter(path, _RECORDS) as writer:
        while batch := list(islice(rows, _BATCH_ROWS)):
            writer.write_table(pa.table(list(zip(*batch, strict=True)), schema=_RECORDS))


def _keyed(
    tables: Tables, corpus: CorpusSettings, known: Known
) -> Iterator[tuple[str, str, bytes]]:
    for opened in tables:
        with opened as table:
            reader = RecordReader(table, corpus, known)
            reader.require("on", "id", "entity", "period")
            chunks = reader.read(prefix="\0")  # which marks an id as a mere row number
            for record in chain.from_iterable(chunk.records() for chunk in chunks):
                if key := join_key(record.fields, corpus.on):
                    own_id = "" if record.id.startswith("\0") else record.id
                    row = (own_id, record.fields, record.entity, record.period)
                    yield key, month_key(key), orjson.dumps(row)
            for note in describe_left_out(table.label, reader.left_out()):
                logger.warning("%s", note)


def save_texts(path: Path, tables: Tables, corpus: CorpusSettings) -> None:
    """Write a query's texts, one a line, and last what was dropped from them."""
    drops: Counter[str] = Counter()
    with path.open("wb") as file:
        for opened in tables:
            for record, passages, _ in read_table(opened, "query", corpus, drops):
                file.write(orjson.dumps([record, list(map(tuple, passages))]) + b"\n")
        file.write(orjson.dumps(drops))


def load_texts(path: Path, drops: Counter[str]) -> Iterator[Text]:
    """The texts that `save_texts` wrote."""
    with path.open("rb") as lines:
        for row in map(orjson.loads, lines):
            if isinstance(row, dict):
                drops.update(row)
            else:
                yield Text(Record(**row[0]), [Passage(*passage) for passage in row[1]])
