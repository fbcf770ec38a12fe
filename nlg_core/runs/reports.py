"""A run of reports from records."""

import hashlib
import logging
import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, ClassVar

import orjson

from nlg_core.banks.known_fields import known_fields
from nlg_core.banks.open_bank import open_bank
from nlg_core.banks.outline_file import read_outline
from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.ingest.records import read_with_columns
from nlg_core.ingest.sources import parse_source
from nlg_core.output import destinations
from nlg_core.output.columns import Columns, report_fields
from nlg_core.output.paths import fill, placeholders
from nlg_core.reports.language.outline.nodes import Source
from nlg_core.reports.write.batch import Batch
from nlg_core.reports.write.writer import ReportOptions, ReportWriter
from nlg_core.runs.keys import only_period, refuse_duplicates
from nlg_core.runs.periods import bind
from nlg_core.runs.previous import PreviousSource, previous_sources
from nlg_core.runs.run import Run
from nlg_core.settings.operations import FailOn
from nlg_core.settings.project import Project
from nlg_core.settings.reports import ReportSettings
from nlg_core.store.hashing import hash_file

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class ReportCall:
    """What a report run is asked for. Relative paths start from `base`."""

    records: str
    out: str | None
    base: Path
    options: ReportOptions = field(default_factory=ReportOptions)
    version: str | None = None
    period: str | None = None
    params: Mapping[str, str] = field(default_factory=dict)
    fail_on: Sequence[FailOn] = ()
    min_rows: int | None = None
    scheduled: datetime | None = None


@dataclass(frozen=True, slots=True)
class ReportAuthor:
    bank: Path
    settings: ReportSettings
    options: ReportOptions
    sections: bool  # the destination needs each report's headings and paragraphs
    outline: Source | None = None

    noun: ClassVar[str] = "report"
    shard_rows: ClassVar[int] = 50_000

    @property
    def threads(self) -> int:
        """Arrow and NumPy do most of a table's work. Documents are Python's."""
        return 1 if self.sections else 2

    @property
    def writer(self) -> ReportWriter:
        return _writer(self.bank, self.settings.model_dump_json(), self.outline)

    def template_texts(self) -> dict[str, str]:
        return {t.template_id: t.text for t in self.writer.plans.inventory.templates}

    def pack(self, batch: Batch) -> bytes:
        return batch.pack()

    def unpack(self, packed: bytes) -> Batch:
        return Batch.unpack(packed)

    def write(self, batch: Batch) -> Columns:
        return self.writer.columns(batch, self.options, sections=self.sections)


@lru_cache(maxsize=1)
def _writer(bank: Path, settings: str, outline: Source | None) -> ReportWriter:
    """A worker loads a bank, and makes each plan, once for all its shards."""
    return ReportWriter(bank, ReportSettings.model_validate_json(settings), outline=outline)


@contextmanager
def open_report_run(
    project: Project, call: ReportCall, secrets: Callable[[str], str] | None = None
) -> Iterator[Run]:
    """The run for a call. Its bank is fixed from here on, whatever becomes current meanwhile."""
    project.require("reports")
    settings, delivery = project.settings, project.settings.delivery
    values = bind(settings, call.scheduled, call.period, call.params)
    period = values["period"] if has_one_period(project, call) else None
    destination = report_destination(project, call, values)
    keys = tuple(key for key in ("entity", "period") if getattr(settings.corpus, key))
    place, part = parse_source(call.records)
    source = fill(place, values) + f"#{part}" * bool(part)
    reading: dict[str, Any] = {"root": call.base, "params": values, "secrets": secrets}

    with open_bank(project, call.version) as bank:
        outline = read_outline(project)
        documents = destinations.is_documents(call.out)
        author = ReportAuthor(bank.path, settings.reports, call.options, documents, outline)
        reading |= {"known": known_fields(bank.path), "left_out": Counter()}
        columns, chunks = read_with_columns(source, settings.corpus, **reading)
        warnings = author.writer.check_columns(columns)
        for warning in warnings:
            logger.warning("%s", warning)
        manifest: dict[str, Any] = {"bank": bank.version, "input": {"source": source}}
        manifest |= {"period": period}
        if outline:
            manifest["outline"] = {"sha256": hashlib.sha256(outline.text.encode()).hexdigest()}
        manifest |= {"params": {name: values[name] for name in {**delivery.params, **call.params}}}
        manifest |= {name: getattr(call.options, name) for name in ("seed", "pick", "variety")}
        manifest["left_out"] = reading["left_out"]
        if os.path.isfile(path := call.base / source):  # noqa: PTH113  # a query is too long a name
            chunks = _with_file_hash(chunks, path, manifest["input"])
        else:
            chunks = _hashed(chunks, manifest["input"])
        sources = previous_sources(project, bank.path, values, secrets).items()
        writer = author.writer.with_sources([partial(_noted, *own, manifest) for own in sources])
        batches = writer.batches(chunks, as_objects=documents or call.options.trace)
        if period and "period" in keys and not chooses_its_period(call):
            batches = only_period(batches, period)
        if len(keys) == 2:
            batches = refuse_duplicates(batches)
        min_rows = delivery.min_rows if call.min_rows is None else call.min_rows
        gate = min_rows, call.fail_on or delivery.fail_on
        yield Run(author, batches, destination, manifest, project.store, *gate, warnings)


def report_destination(
    project: Project, call: ReportCall, values: Mapping[str, str]
) -> destinations.Destination:
    """Where a call with these values delivers. Raises `InputError` if it can't."""
    corpus, one_period = project.settings.corpus, has_one_period(project, call)
    known = {name: value for name, value in values.items() if name != "period" or one_period}
    names = report_fields(corpus, call.options.trace)
    destination = destinations.choose(call.out, call.base, names, known)
    sources = (project.settings.reports.previous, corpus.path or "", corpus.records or "")
    destinations.refuse_overwriting(
        destination,
        call.base / fill(parse_source(call.records).place, values),
        *(project.root / fill(parse_source(source).place, values) for source in sources),
    )
    return destination


def has_one_period(project: Project, call: ReportCall) -> bool:
    """Whether the run is for one period, or else for whatever periods its records have."""
    per_record = destinations.is_documents(call.out) and project.settings.corpus.period
    return bool(
        call.period
        or "period" in call.params
        or (call.scheduled and project.settings.delivery.period)
        or (not parse_source(call.records).query_file and chooses_its_period(call))
        or ("period" in placeholders(call.out or "") and not per_record)
    )


def chooses_its_period(call: ReportCall) -> bool:
    """Whether the period is in the records' path or their query."""
    source = parse_source(call.records)
    if "period" in placeholders(source.place):
        return True
    if not source.is_database:
        return False
    from nlg_core.ingest.tables.databases import query_parameters

    return "period" in query_parameters(source, call.base)


def _noted(key: str, source: PreviousSource, manifest: dict[str, Any]) -> Iterator[Chunk]:
    manifest[key] = {"source": source.name}
    return _hashed(source.read(), manifest[key])


def _with_file_hash(chunks: Iterator[Chunk], path: Path, note: dict[str, str]) -> Iterator[Chunk]:
    """Pass on a file's records, while another thread hashes it."""
    with ThreadPoolExecutor(1) as pool:
        digest = pool.submit(hash_file, path)
        yield from chunks
        note["sha256"] = digest.result()


def _hashed(chunks: Iterator[Chunk], note: dict[str, str]) -> Iterator[Chunk]:
    """Pass on the records of a query or of several files, and note their hash at the end."""
    digest = hashlib.sha256()
    for chunk in chunks:
        for r in chunk.records():
            digest.update(orjson.dumps((r.id, r.fields, r.entity, r.period, r.problem)))
        yield chunk
    note["sha256"] = digest.hexdigest()
