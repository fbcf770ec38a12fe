"""Read texts to be checked, each with its record. They come in any form that a corpus does."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from nlg_core.corpus.records import Draft, Record
from nlg_core.errors import InputError
from nlg_core.ingest import limits, snapshot
from nlg_core.ingest.cells.known import nothing_known
from nlg_core.ingest.cells.names import field_name
from nlg_core.ingest.cells.reader import RecordReader
from nlg_core.ingest.files import suffix
from nlg_core.ingest.join import Unmatched, join_records
from nlg_core.ingest.records import Reading, Records, tables_of, tell_left_out
from nlg_core.ingest.sources import find_files, parse_source
from nlg_core.ingest.tables.blocks import Table
from nlg_core.ingest.tables.formats import TABLE_FORMATS
from nlg_core.ingest.texts.formats import CORPUS_FORMATS, read_file
from nlg_core.ingest.texts.prose import Passage, split_prose, without_soft_breaks
from nlg_core.ingest.texts.text import Text
from nlg_core.settings.corpus import CorpusSettings


def read_drafts(
    source: Records,
    corpus: CorpusSettings,
    table: str | None,
    for_all: bool,
    **reading: Unpack[Reading],
) -> list[Draft]:
    """The texts of a source, in order. One that can't be checked has a record with a `problem`.

    `table` has the records of documents, and of rows that have only the columns in `on`. With
    `for_all`, it has those of every row.
    """
    documents = _documents(source, reading)
    if documents and not table:
        raise InputError("Documents need a table of their records. Name it with --records.")
    drafts = [draft for name, path in documents.items() for draft in _document(name, path, corpus)]
    if not documents:
        tables = tables_of(source, corpus, reading)
        drafts = [draft for opened in tables for draft in _rows(opened, corpus, reading)]
    keys = set(map(field_name, corpus.on))
    apart = [n for n, draft in enumerate(drafts) if for_all or draft.record.fields.keys() <= keys]
    if table and apart:
        joined = _join([drafts[n] for n in apart], table, corpus, reading)
        for number, record in zip(apart, joined, strict=True):
            drafts[number] = drafts[number]._replace(record=record)
    return drafts


def _documents(source: Records, reading: Reading) -> dict[str, Path]:
    """The files of a source that are not tables. Where it has any, they are all that is read."""
    if not isinstance(source, str | Path) or (named := parse_source(source)).is_database:
        return {}
    files, _ = find_files(named.place, reading.get("root", Path()), CORPUS_FORMATS)
    return {name: path for name, path in files.items() if suffix(path) not in TABLE_FORMATS}


def _document(name: str, path: Path, corpus: CorpusSettings) -> Iterator[Draft]:
    drops = Counter[str]()
    try:
        passages = [
            p for text in read_file(path, name, corpus, False, drops) for p in text.passages
        ]
        problem = _unread(drops)
    except InputError as error:
        passages, problem = [], str(error)
    prose = _prose(passages)
    yield Draft(Record(name, {}, problem=problem), prose, prose)


def _rows(
    opened: AbstractContextManager[Table], corpus: CorpusSettings, reading: Reading
) -> Iterator[Draft]:
    with opened as table:
        reader = RecordReader(table, corpus, reading.get("known", nothing_known))
        for record, text in reader.read_texts(""):
            if len(text) > limits.DOCUMENT_CHARACTERS:
                yield Draft(replace(record, problem="its text is too long"), "", "")
            else:
                passages = split_prose(without_soft_breaks(text), Counter())
                yield Draft(record, text, _prose(passages))
        tell_left_out(table, reader, reading)


def _prose(passages: list[Passage]) -> str:
    return "\n\n".join(passage.text for passage in passages if passage.text)


def _unread(drops: Counter[str]) -> str | None:
    """A corpus can do without a paragraph, but a text that lacks one has not been checked."""
    lost = sorted(reason for reason in +drops if reason.startswith(("paragraph", "document")))
    return f"it can't be read whole: {', '.join(lost)}" if lost else None


def _join(
    drafts: list[Draft], table: str, corpus: CorpusSettings, reading: Reading
) -> Iterator[Record]:
    """Each keeps its own id, which for a document is its file's name."""
    texts = [(d.record.id, Text(replace(d.record, problem=None), [])) for d in drafts]
    unmatched: list[Unmatched] = []
    with tempfile.TemporaryDirectory() as scratch:
        path, known = Path(scratch, "records.parquet"), reading.get("known", nothing_known)
        snapshot.save_records(path, tables_of(table, corpus, reading), corpus, known)
        joined = join_records(texts, path, corpus, unmatched)
        found = {id(text.passages): text.record for _, text in joined}
    missed = iter(unmatched)
    for draft, (name, text) in zip(drafts, texts, strict=True):
        if record := found.get(id(text.passages)):
            yield replace(record, id=name, problem=draft.record.problem)
        else:
            _, keys, reason = next(missed)
            problem = f"it has {reason}" + f" for {keys}" * bool(keys)
            yield replace(draft.record, problem=draft.record.problem or problem)
