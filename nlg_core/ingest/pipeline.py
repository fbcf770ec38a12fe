"""Ingest a corpus: from the user's files or query to shards of paragraphs with their records."""

import tempfile
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.ingest import snapshot, stages
from nlg_core.ingest.files import suffix
from nlg_core.ingest.sharding import cut
from nlg_core.ingest.sources import Secrets, find_files, parse_source
from nlg_core.ingest.tables.formats import TABLE_FORMATS, open_tables
from nlg_core.ingest.texts.formats import CORPUS_FORMATS
from nlg_core.settings.corpus import CorpusSettings
from nlg_core.store.disk import draft_folder
from nlg_core.work.stages import Runner

# The bytes of files that one task reads.
_GROUP_BYTES = 4 << 20


class Corpus(NamedTuple):
    """An ingested corpus."""

    shards: list[Path]
    summary: Path
    """A folder to publish: the unmatched documents, counts and warnings."""
    records: Path | None = None
    """Every row of the table that the texts are joined to, where the rows have periods."""


class _Inputs(NamedTuple):
    files: dict[str, Path]
    skipped: int
    records: Path | None


def ingest(
    runner: Runner, corpus: CorpusSettings, root: Path, *, secrets: Secrets | None = None
) -> Corpus:
    """Read the corpus. Paths are relative to `root`."""
    if not corpus.path:
        return Corpus([], runner.run(stages.sum_up_corpus, [], 0))
    # Queries run here and not in a stage, whose inputs are logged and whose output is cached.
    with draft_folder(runner.memo("queries").path) as scratch:
        files, skipped, records = _gather(corpus, root, scratch, secrets)
        groups = cut(files.items(), lambda file: (file[0], file[1].stat().st_size), _GROUP_BYTES)
        alone = _is_one_file(corpus.path, root)
        folders = runner.map(stages.read_files, list(map(dict, groups)), records, corpus, alone)
        kept = runner.run(stages.keep_records, records) if records and corpus.period else None
    summary = runner.run(stages.sum_up_corpus, [out / stages.NOTES for out in folders], skipped)
    shards = [shard for out in folders for shard in sorted(out.glob("shards/*"))]
    return Corpus(shards, summary, kept and kept / stages.RECORDS)


def preview(
    corpus: CorpusSettings, root: Path, limit: int = 2000, *, secrets: Secrets | None = None
) -> list[Record]:
    """The records of the corpus's first texts. It raises what `ingest` would about those."""
    losses = stages.Losses()
    with tempfile.TemporaryDirectory() as scratch:
        files, _, records = _gather(corpus, root, Path(scratch), secrets)
        texts = stages.read_texts(
            files, records, corpus, _is_one_file(corpus.path or "", root), losses
        )
        found = [text.record for _, text in islice(texts, limit)]
    if not found:
        raise stages.empty_corpus([stages.describe_losses(losses)])
    return found


def _is_one_file(path: str, root: Path) -> bool:
    source = parse_source(path)
    return source.is_database or (root / Path(source.place).expanduser()).is_file()


def _gather(corpus: CorpusSettings, root: Path, scratch: Path, secrets: Secrets | None) -> _Inputs:
    source, records = parse_source(corpus.path or ""), None
    if source.is_database:
        files, skipped = {"query": scratch / f"texts{snapshot.SUFFIX}"}, 0
        tables = open_tables(corpus.path or "", corpus, root, secrets=secrets)
        snapshot.save_texts(files["query"], tables, corpus)
    else:
        files, skipped = find_files(source.place, root, CORPUS_FORMATS)
    has_columns = source.is_database or any(suffix(p) in TABLE_FORMATS for p in files.values())
    if corpus.records:
        table = (root / parse_source(corpus.records).place).resolve()
        files = {name: path for name, path in files.items() if path.resolve() != table}
        if not files:
            raise InputError("The corpus and `records` are the same file. Leave `records` out.")
        records = scratch / "records.parquet"
        snapshot.save_records(
            records, open_tables(corpus.records, corpus, root, secrets=secrets), corpus
        )
    elif (corpus.entity or corpus.period) and not (corpus.pattern or has_columns):
        raise InputError(
            "Documents have no columns for `entity` or `period`. Under [corpus], join them to "
            'a table with `records` and `on`, or set a `pattern` like "{fund}_{period}".'
        )
    return _Inputs(files, skipped, records)
