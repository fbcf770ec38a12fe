"""Write reports from records with a bank."""

import json
import logging
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from copy import copy
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice, repeat
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.output.columns import Columns, values_of
from nlg_core.reports.fields.contract import Contract
from nlg_core.reports.fields.facts import View, record_facts, views
from nlg_core.reports.language.conditions import parse_condition
from nlg_core.reports.language.context import AMONG_PEERS, CONTEXT
from nlg_core.reports.language.expressions import ITEM, field_of
from nlg_core.reports.language.template import parse_parts, slots_of
from nlg_core.reports.model import fields_behind, said_names
from nlg_core.reports.write.batch import Batch
from nlg_core.reports.write.plan.plans import Plan, Plans
from nlg_core.reports.write.ranker.model import Ranker
from nlg_core.reports.write.results import Outcome, Written, outcome
from nlg_core.reports.write.uncompared import mark_uncompared
from nlg_core.settings.reports import ReportSettings
from nlg_core.work.coded import Coded

if TYPE_CHECKING:
    from nlg_core.reports.facts.series import Series
    from nlg_core.reports.write.columns.writer import BulkWriter

logger = logging.getLogger(__name__)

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
        self._outcome = partial(outcome, left_out=self._left_out, by_type=self._profile.by_type)
        self._context = self._context_facts()
        self._sources: Sequence[Source] = ()
        self._turn = Lock()  # plans and checks remember their answers, so threads take turns

    def _context_facts(self) -> list[str]:
        """Those from other records. To an item, such as `speed_#`, the previous is in its own."""
        names = set(CONTEXT.findall(" ".join(self._inventory.tests)))
        names = {n for n in names if ITEM not in n and field_of(n) in self._profile.fields}
        if self.settings.derived:
            from nlg_core.reports.fields.derived import context_of

            names.update(context_of(self.settings.derived))
        return sorted(names)

    def with_sources(self, sources: Sequence[Source]) -> Self:
        """A writer whose series has more records, read when they are first needed."""
        writer = copy(self)
        for kept in ("_layers", "_series"):
            vars(writer).pop(kept, None)
        writer._sources = sources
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

    def batches(
        self, chunks: Iterable[Chunk], *, as_objects: bool, apart: bool = False
    ) -> Iterator[Batch]:
        """The records in batches, none of which needs another. `as_objects` makes them small.

        Records that are `apart` don't join the series.
        """
        with ExitStack() as stack:
            series = None
            if self._context and (apart or self.settings.previous == "bank"):
                series = self._series
            elif self._context:
                from nlg_core.reports.write.given import read_twice

                read = stack.enter_context(read_twice(chunks))
                series, chunks = self._series_with(read()), read()
            for chunk in chunks:
                batch = Batch(chunk, series and self._around(chunk, series))
                yield from batch.split(_MOST_AS_OBJECTS if as_objects else _MOST_ROWS)

    def columns(self, batch: Batch, options: ReportOptions, *, sections: bool = False) -> Columns:
        """A batch's rows, with every field of the output."""
        with self._turn:
            return self._columns(batch, options, sections)

    def _columns(self, batch: Batch, options: ReportOptions, sections: bool) -> Columns:
        batch = self._completed(batch)
        chunk, careful = batch.records, np.ones(len(batch), bool)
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
        written = mark_uncompared(written, batch, self._profile.always_compared)
        keys = dict(zip(("id", "entity", "period"), chunk[:3], strict=True))
        nothing = Coded([None], np.zeros(chunk.size, np.intp))
        columns = (
            keys | written.columns(sections) | {"bank": Coded([self.bank.name], nothing.codes)}
        )
        return {name: nothing if cells is None else cells for name, cells in columns.items()}

    def views(self, record: Record) -> list[View]:
        """The facts of a completed record, as a whole and item by item."""
        found = self._around(Chunk.of([record]), self._series) if self._context else None
        return self._views(record, found and next(found.records()))

    def _views(self, record: Record, context: Record | None) -> list[View]:
        facts = record_facts(record, self._profile)
        if context:
            facts |= {name: str(value) for name, value in context.fields.items()}
        return views(facts, self._profile)

    def _completed(self, batch: Batch) -> Batch:
        """With defaults and derived fields, which may read the facts from other records."""
        chunk, context = batch.records, batch.context
        if self._context and not context:
            context = self._around(chunk, self._series)
        others = context.fields if context else {}
        chunk = self._contract.complete_chunk(chunk._replace(fields=chunk.fields | others))
        fields = {name: cells for name, cells in chunk.fields.items() if name not in others}
        return Batch(chunk._replace(fields=fields), context)

    def _by_row(self, batch: Batch, options: ReportOptions) -> Written:
        records = list(batch.records.records())
        others = batch.context.records() if batch.context else repeat(None)
        verdicts = list(map(self._contract.check, records))
        seen = [
            [] if verdict.problem else self._views(record, context)
            for record, verdict, context in zip(records, verdicts, others, strict=False)
        ]
        plans = self._plan([pair for pair in zip(records, seen, strict=True) if pair[1]], options)
        outcomes, lines, traces = [], [], []
        for record, verdict, own in zip(records, verdicts, seen, strict=True):
            plan = next(plans) if own else None
            outcomes.append(found := self._outcome(verdict, record.fields, plan))
            lines.append([line.fill(own) for line in found.lines])
            traces.append(self._trace(plan, own, found) if plan and options.trace else None)
        return Written.of_lines(Coded(outcomes, np.arange(len(records))), lines, traces)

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

    def _trace(self, plan: Plan, seen: list[View], found: Outcome) -> dict[str, Any]:
        from nlg_core.reports.write.trace import trace_report

        return trace_report(self.bank, self._inventory, plan, seen, list(found.unsaid))

    @cached_property
    def _bulk(self) -> "BulkWriter":
        from nlg_core.reports.write.columns.writer import BulkWriter

        return BulkWriter(self.plans, self._contract, self._outcome)

    def _around(self, chunk: Chunk, series: "Series") -> Chunk:
        return series.around(self._contract.complete_chunk(chunk)).columns(self._context)

    @cached_property
    def _series(self) -> "Series":
        """Without a batch."""
        from nlg_core.reports.facts.series import Series

        return Series(self._profile.calendar, self._followed, self._layers)

    def _series_with(self, chunks: Iterator[Chunk]) -> "Series":
        from nlg_core.reports.facts.series import Series

        first = list(islice(chunks, 2))
        ranks = any(name.partition("(")[0] in AMONG_PEERS for name in self._context)
        if sum(chunk.size for chunk in first) <= 1 and not ranks:
            return self._series  # a record alone adds nothing to the periods before it
        layers = [*self._layers, self._trusted(chain(first, chunks))]
        return Series(self._profile.calendar, self._followed, layers)

    @cached_property
    def _layers(self) -> list[list[Chunk]]:
        """The bank's history, and then each source."""
        from nlg_core.reports.fields.stored import load_records

        if self._profile.period_step is None:
            logger.warning("No record has a previous period: the history has fewer than two.")
        history = [record for record, _ in load_records(self.bank / "models" / "history.parquet")]
        return [[Chunk.of(history)], *(list(self._trusted(read())) for read in self._sources)]

    @cached_property
    def _followed(self) -> list[str]:
        return sorted(set(map(field_of, self._context)))

    def _trusted(self, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
        from nlg_core.reports.write.given import trusted

        for chunk in map(self._contract.complete_chunk, chunks):
            yield trusted(chunk, self._followed, self._bulk.checks)
