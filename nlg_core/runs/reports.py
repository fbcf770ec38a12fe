"""A run of reports from records."""

import hashlib
import logging
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar

import orjson

from nlg_core.banks.known_fields import known_fields
from nlg_core.corpus.records import Record
from nlg_core.ingest.records import read_columns, read_records
from nlg_core.ingest.sources import parse_source
from nlg_core.output import destinations
from nlg_core.output.paths import fill, placeholders
from nlg_core.output.tables import Columns
from nlg_core.reports.writer import Report, ReportOptions, ReportWriter
from nlg_core.runs.keys import only_period, refuse_duplicates
from nlg_core.runs.periods import bind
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
    keys: tuple[str, ...]

    noun: ClassVar[str] = "report"
    batch_rows: ClassVar[int] = 1000
    shard_rows: ClassVar[int] = 50_000

    @property
    def writer(self) -> ReportWriter:
        return _writer(self.bank, self.settings.model_dump_json())

    def pack(self, item: Record) -> bytes:
        return _pack(item)

    def unpack(self, packed: bytes) -> Record:
        return Record(*orjson.loads(packed))

    def write(self, items: list[Record]) -> Columns:
        rows = self.writer.write(items, self.options)
        columns: Columns = dict(zip(Report._fields, zip(*rows, strict=True), strict=True))
        columns |= {key: [getattr(record, key) for record in items] for key in self.keys}
        return columns | {"bank": [self.bank.name] * len(items)}


def _pack(record: Record) -> bytes:
    return orjson.dumps((record.id, record.fields, record.entity, record.period, record.problem))


@lru_cache(maxsize=1)
def _writer(bank: Path, settings: str) -> ReportWriter:
    """A worker loads a bank, and makes each plan, once for all its shards."""
    return ReportWriter(bank, ReportSettings.model_validate_json(settings))


@contextmanager
def open_report_run(
    project: Project, call: ReportCall, secrets: Callable[[str], str] | None = None
) -> Iterator[Run]:
    """The run for a call. Its bank is fixed from here on, whatever becomes current meanwhile."""
    project.require("reports")
    settings, delivery = project.settings, project.settings.delivery
    values = bind(settings, call.scheduled, call.period, call.params)
    period = values["period"] if _has_one_period(project, call) else None
    keys = tuple(key for key in ("entity", "period") if getattr(settings.corpus, key))
    place, part = parse_source(call.records)
    source = fill(place, values) + f"#{part}" * bool(part)
    reading: dict[str, Any] = {"root": call.base, "params": values, "secrets": secrets}

    destination = _destination(call, values, period, keys)
    corpus = (
        project.root / (path or "") for path in (settings.corpus.path, settings.corpus.records)
    )
    destinations.refuse_overwriting(destination, call.base / place, *corpus)
    with project.store.open(call.version, kind="reports") as bank:
        author = ReportAuthor(bank.path, settings.reports, call.options, keys)
        warnings = author.writer.check_columns(read_columns(source, settings.corpus, **reading))
        for warning in warnings:
            logger.warning("%s", warning)
        manifest: dict[str, Any] = {"bank": bank.version, "input": {"source": source}}
        manifest |= {"period": period}
        manifest |= {"params": {name: values[name] for name in {**delivery.params, **call.params}}}
        manifest |= {name: getattr(call.options, name) for name in ("seed", "pick", "variety")}
        records = read_records(source, settings.corpus, known=known_fields(bank.path), **reading)
        if os.path.isfile(path := call.base / source):  # noqa: PTH113  # a query is too long a name
            manifest["input"]["sha256"] = hash_file(path)
        else:
            records = _hashed(records, manifest["input"])
        if period and "period" in keys and not _chooses_its_period(call.records):
            records = only_period(records, period)
        if len(keys) == 2:
            records = refuse_duplicates(records)
        min_rows = delivery.min_rows if call.min_rows is None else call.min_rows
        gate = min_rows, call.fail_on or delivery.fail_on
        yield Run(author, records, destination, manifest, *gate, warnings)


def _has_one_period(project: Project, call: ReportCall) -> bool:
    """Whether the run is for one period, or else for whatever periods its records have."""
    per_record = destinations.is_documents(call.out) and project.settings.corpus.period
    return bool(
        call.period
        or "period" in call.params
        or (call.scheduled and project.settings.delivery.period)
        or "{period}" in call.records
        or "$period" in call.records
        or ("period" in placeholders(call.out or "") and not per_record)
    )


def _chooses_its_period(records: str) -> bool:
    source = parse_source(records)
    return "{period}" in source.place or "$period" in source.part or bool(source.query_file)


def _destination(
    call: ReportCall, values: dict[str, str], period: str | None, keys: tuple[str, ...]
) -> destinations.Destination:
    names = ["id", *keys, "text", "status", "reason", "unsaid", "warnings", "templates", "bank"]
    names += ["trace"] * call.options.trace
    known = {name: value for name, value in values.items() if name != "period" or period}
    return destinations.choose(
        call.out and fill(call.out, known), call.base, names, period or "run"
    )


def _hashed(records: Iterator[Record], note: dict[str, str]) -> Iterator[Record]:
    """Pass on the records of a query or of several files, and note their hash at the end."""
    digest = hashlib.sha256()
    for record in records:
        digest.update(_pack(record))
        yield record
    note["sha256"] = digest.hexdigest()
