"""Write reports from records with a bank."""

import json
import random
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from copy import copy
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice, repeat
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.output.columns import Columns, values_of
from nlg_core.reports.batch import Batch
from nlg_core.reports.fields.contract import Contract
from nlg_core.reports.fields.facts import View, is_comparable, record_facts, views
from nlg_core.reports.language.conditions import parse_condition
from nlg_core.reports.language.template import parse_parts, slots_of
from nlg_core.reports.model import fields_behind, said_names
from nlg_core.reports.outline import Outline, Written, outline
from nlg_core.reports.plan.plans import Plan, Plans
from nlg_core.reports.ranker.model import Ranker
from nlg_core.settings.reports import ReportSettings
from nlg_core.work.coded import Coded

if TYPE_CHECKING:
    from nlg_core.reports.bulk.writer import BulkWriter
    from nlg_core.reports.previous import Earlier

Source = Callable[[], Iterable[Chunk]]

BULK_ROWS = 500  # from which columns are quicker than rows
_MOST_ROWS = 50_000  # of a batch
_MOST_AS_OBJECTS = 5000  # of one whose reports are Python's objects


@dataclass(frozen=True)
class ReportOptions:
    """How to choose among the templates that are true of a record."""

    pick: str = "rank"  # or "random", the unranked baseline
    variety: float = 0.0  # from 0 (always the best plan) to 1
    seed: int = 0
    trace: bool = False

    def __post_init__(self) -> None:
        if self.pick not in ("rank", "random"):
            raise InputError(f"pick must be 'rank' or 'random', not '{self.pick}'.")
        if not 0 <= self.variety <= 1:
            raise InputError(f"variety must be from 0 to 1, not {self.variety}.")

    @property
    def picks_best(self) -> bool:
        """Whether nothing is left to chance."""
        return self.pick == "rank" and not self.variety


class Report(NamedTuple):
    """One record's result."""

    id: str
    text: str
    status: str  # "ok", "partial" or "failed"
    reason: str | None
    unsaid: list[str]
    warnings: list[str]
    templates: list[str]
    trace: dict[str, Any] | None
    sections: list[tuple[str, list[str]]]  # each heading, or "", and its paragraphs


class ReportWriter:
    """A report bank, opened for writing."""

    def __init__(self, bank: Path, settings: ReportSettings, *, model: str = "reports") -> None:
        self.bank, self.settings = bank, settings
        self.folder = bank / "models" / model
        if not self.folder.is_dir():
            raise InputError(f"Bank {bank.name} is not a report bank.")
        self.plans = Plans(self.folder, Ranker(bank / "models"))
        self._inventory = self.plans.inventory
        self._profile = self._inventory.profile
        self._contract = Contract(self._profile, settings, self._fields_read)
        self._left_out = frozenset(self._inventory.style.left_out) - self._contract.required
        self._outline = partial(outline, left_out=self._left_out, by_type=self._profile.by_type)
        # To an item, such as `speed_#`, the previous one is in its own record.
        earlier = set(re.findall(r"previous\(([^()#]+)\)", " ".join(self._inventory.tests)))
        self._compared = sorted(name for name in earlier if is_comparable(name, self._profile))
        self._source: Source | None = None
        self._turn = Lock()  # plans and checks remember their answers, so threads take turns

    def with_source(self, source: Source | None) -> Self:
        """A writer that also finds previous periods in a source, read when it is first needed."""
        writer = copy(self)
        vars(writer).pop("_earlier", None)
        writer._source = source
        return writer

    def trial(self) -> "ReportWriter":
        """The bank's twin, which was learned without the held-out records."""
        return ReportWriter(self.bank, self.settings, model="trial")

    def expected(self, record: Record) -> list[str]:
        """The fields of a record that a report should say."""
        return [
            name
            for name in self._contract.complete([record])[0].fields
            if name not in self._left_out
        ]

    def literals(self, report: Report) -> list[str]:
        """The spans of a report's templates that no slot wrote."""
        texts = (self._texts[key] for key in report.templates)
        return [part for text in texts for part in parse_parts(text) if isinstance(part, str)]

    def _fields_read(self) -> set[str]:
        """The facts that any template or section says or tests."""
        inventory = self._inventory
        fixed = (text for s in inventory.style.sections for text in (s.heading, *s.fixed))
        slots = (slot for text in {*fixed, *self._texts.values()} for slot in slots_of(text))
        names = {*said_names(inventory.templates), *(slot.expression for slot in slots)}
        tests = (parse_condition(test[3:]) for test in inventory.tests if test.startswith("if "))
        return set[str]().union(*map(fields_behind, names), *(test.inputs for test in tests))

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {template.template_id: template.text for template in self._inventory.templates}

    def check_columns(self, names: Iterable[str]) -> list[str]:
        """Warnings of usual columns that the records lack. A required one raises `InputError`."""
        return self._contract.check_columns(names, self._left_out)

    def write(
        self, records: Iterable[Record], options: ReportOptions | None = None
    ) -> Iterator[Report]:
        """One report for each record, in order."""
        stream = iter(records)
        lists = iter(lambda: list(islice(stream, _MOST_AS_OBJECTS)), [])
        return self.reports(map(Chunk.of, lists), options or ReportOptions())

    def reports(self, chunks: Iterable[Chunk], options: ReportOptions) -> Iterator[Report]:
        """The same, for records as they are read."""
        for batch in self.batches(chunks, as_objects=True):
            columns = self.columns(batch, options, sections=True)
            rows = zip(*(values_of(columns[name]) for name in Report._fields), strict=True)
            for id_, text, status, reason, *lists, trace, sections in rows:
                unsaid, warnings, templates = map(list, lists)
                yield Report(
                    id_, text, status, reason, unsaid, warnings, templates, trace, sections
                )

    def batches(self, chunks: Iterable[Chunk], *, as_objects: bool) -> Iterator[Batch]:
        """The records in batches, none of which needs another. `as_objects` makes them small."""
        earlier = None
        with ExitStack() as stack:
            if self._compared and self.settings.previous == "batch":
                from nlg_core.reports.previous import read_twice

                read = stack.enter_context(read_twice(chunks))
                earlier, chunks = self._earlier_with(read()), read()
            elif self._compared and self._source:
                earlier = self._earlier
            for chunk in chunks:
                batch = Batch(chunk, earlier.before(chunk) if earlier else None)
                yield from batch.split(_MOST_AS_OBJECTS if as_objects else _MOST_ROWS)

    def columns(self, batch: Batch, options: ReportOptions, *, sections: bool = False) -> Columns:
        """A batch's rows, with every field of the output. No row depends on the others."""
        with self._turn:
            return self._columns(batch, options, sections)

    def _columns(self, batch: Batch, options: ReportOptions, sections: bool) -> Columns:
        chunk, previous = self._contract.complete_chunk(batch.records), batch.previous
        if self._compared and not previous:
            previous = self._earlier.before(chunk)
        batch, careful = Batch(chunk, previous), np.ones(chunk.size, bool)
        if chunk.size >= BULK_ROWS and options.picks_best and not options.trace:
            careful = self._bulk.needs_care(chunk)
        if careful.all():
            written = self._by_row(batch, options)
        elif not careful.any():
            written = self._bulk.write(batch, sections)
        else:
            some, others = np.flatnonzero(careful), np.flatnonzero(~careful)
            first = self._by_row(batch.take(some.tolist()), options)
            second = self._bulk.write(batch.take(others.tolist()), sections)
            written = first.joined(second, np.argsort(np.concatenate([some, others])))
        keys = dict(zip(("id", "entity", "period"), chunk[:3], strict=True))
        nothing = Coded([None], np.zeros(chunk.size, np.intp))
        columns = (
            keys | written.columns(sections) | {"bank": Coded([self.bank.name], nothing.codes)}
        )
        return {name: nothing if cells is None else cells for name, cells in columns.items()}

    def views(self, record: Record) -> list[View]:
        """The facts of a completed record, as a whole and item by item."""
        found = self._earlier.before(Chunk.of([record])) if self._compared else None
        return self._views(record, found and next(found.records()))

    def _views(self, record: Record, previous: Record | None) -> list[View]:
        return views(record_facts(record, self._profile, previous), self._profile)

    def _by_row(self, batch: Batch, options: ReportOptions) -> Written:
        records = list(batch.records.records())
        earlier = batch.previous.records() if batch.previous else repeat(None)
        verdicts = list(map(self._contract.check, records))
        seen = [
            [] if verdict.problem else self._views(record, previous)
            for record, verdict, previous in zip(records, verdicts, earlier, strict=False)
        ]
        plans = self._plan([pair for pair in zip(records, seen, strict=True) if pair[1]], options)
        outlines, lines, traces = [], [], []
        for record, verdict, own in zip(records, verdicts, seen, strict=True):
            plan = next(plans) if own else None
            outlines.append(found := self._outline(verdict, record.fields, plan))
            lines.append([line.fill(own) for line in found.lines])
            traces.append(self._trace(plan, own, found) if plan and options.trace else None)
        return Written.of_lines(Coded(outlines, np.arange(len(records))), lines, traces)

    def _plan(
        self, cases: Sequence[tuple[Record, list[View]]], options: ReportOptions
    ) -> Iterator[Plan]:
        signatures = [self._inventory.signature(seen) for _, seen in cases]
        if options.picks_best:
            return self.plans.best_of(signatures)
        # Seeded by the values, since an id may be only a row's number in its batch.
        seeds = (json.dumps([options.seed, record.fields], sort_keys=True) for record, _ in cases)
        if options.pick == "random":
            return map(self.plans.unranked, signatures, map(random.Random, seeds))
        return self.plans.varied(signatures, options.variety, map(random.Random, seeds))

    def _trace(self, plan: Plan, seen: list[View], found: Outline) -> dict[str, Any]:
        from nlg_core.reports.trace import trace_report

        return trace_report(self.bank, self._inventory, plan, seen, list(found.unsaid))

    @cached_property
    def _bulk(self) -> "BulkWriter":
        from nlg_core.reports.bulk.writer import BulkWriter

        return BulkWriter(self.plans, self._contract, self._outline)

    @cached_property
    def _earlier(self) -> "Earlier":
        return self._earlier_with(self._source() if self._source else ())

    def _earlier_with(self, given: Iterable[Chunk]) -> "Earlier":
        from nlg_core.reports.fields.stored import load_records
        from nlg_core.reports.previous import Earlier, trusted

        names = self._compared
        history = [record for record, _ in load_records(self.bank / "models" / "history.parquet")]
        chunks = (
            trusted(self._contract.complete_chunk(chunk), names, self._bulk.checks)
            for chunk in given
        )
        return Earlier(names, self._profile.period_step, Chunk.of(history), chunks)
