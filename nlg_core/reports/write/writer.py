"""Write reports from records with a bank."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from copy import copy
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice, repeat
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.output.columns import Columns, values_of
from nlg_core.reports.facts.periods import Calendar
from nlg_core.reports.fields.contract import Contract
from nlg_core.reports.fields.facts import View, record_facts, views
from nlg_core.reports.language.conditions import parse_condition
from nlg_core.reports.language.context import AMONG_PEERS, CONTEXT
from nlg_core.reports.language.expressions import ITEM, field_of
from nlg_core.reports.language.template import parse_parts, slots_of
from nlg_core.reports.model import fields_behind, said_names
from nlg_core.reports.write.batch import Batch
from nlg_core.reports.write.draws import Drawer, draws_of
from nlg_core.reports.write.plan.fill import Shown
from nlg_core.reports.write.plan.plans import Plan, Plans
from nlg_core.reports.write.ranker.model import Ranker
from nlg_core.reports.write.results import Outcome, Written, outcome
from nlg_core.reports.write.uncompared import mark_uncompared
from nlg_core.settings.reports import ReportSettings
from nlg_core.work.coded import Coded

if TYPE_CHECKING:
    from nlg_core.reports.facts.series import Series
    from nlg_core.reports.language.outline.nodes import Source as OutlineSource
    from nlg_core.reports.write.columns.writer import BulkWriter
    from nlg_core.reports.write.outline.plans import OutlinePlans

logger = logging.getLogger(__name__)

Source = Callable[[], Iterable[Chunk]]

BULK_ROWS = 500  # from which columns are quicker than rows
_MOST_ROWS = 75_000  # of a batch, so that a usual piece of a file is planned at once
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
    """A report bank, opened for writing. With an `outline`, that decides what is said."""

    def __init__(
        self,
        bank: Path,
        settings: ReportSettings,
        *,
        model: str = "reports",
        outline: "OutlineSource | None" = None,
    ) -> None:
        self.bank, self.settings, self.outline = bank, settings, outline
        self.folder = bank / "models" / model
        if not self.folder.is_dir():
            raise InputError(f"Bank {bank.name} is not a report bank.")
        learned = Plans(self.folder, Ranker(bank / "models"))
        self.plans: Plans | OutlinePlans = learned
        left_out = frozenset(learned.inventory.style.left_out)
        if outline:
            from nlg_core.reports.write.outline import plans

            self.plans = plans.OutlinePlans(outline, learned, settings)
            left_out = frozenset(self.plans.left_out)
        self._inventory, self._drawer = self.plans.inventory, Drawer(self.plans)
        self._profile = self._inventory.profile
        self._contract = Contract(self._profile, settings, self._fields_read)
        self._left_out = left_out - self._contract.required
        self._outcome = partial(outcome, left_out=self._left_out, by_type=self._profile.by_type)
        self._context = self._context_facts()
        self._sources: Sequence[Source] = ()
        self._turn = RLock()  # plans and checks remember their answers, so threads take turns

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

    def reading(self, names: Iterable[str]) -> Self:
        """A writer whose views also have these facts from other records."""
        writer = self.with_sources(self._sources)
        vars(writer).pop("_followed", None)
        known = (n for n in names if ITEM not in n and field_of(n) in self._profile.fields)
        writer._context = sorted({*self._context, *known})
        return writer

    def views_of(self, batch: Batch) -> list[tuple[str | None, list[View]]]:
        """For each record of a batch, why it can't be used, or else its views."""
        with self._turn:
            batch = self._completed(batch)
            others = batch.context.records() if batch.context else repeat(None)
            pairs = zip(batch.records.records(), others, strict=False)
            checked = ((self._contract.check(pair[0]).problem, pair) for pair in pairs)
            return [(problem, [] if problem else self._views(*pair)) for problem, pair in checked]

    def trial(self) -> "ReportWriter":
        """The bank's twin, which was learned without the held-out records."""
        return ReportWriter(self.bank, self.settings, model="trial", outline=self.outline)

    def expected(self, record: Record) -> list[str]:
        """The fields of a record that a report should say."""
        return [
            name
            for name in self._contract.complete([record])[0].fields
            if name not in self._left_out
        ]

    def literals(self, report: Report) -> list[str]:
        """The spans of a report's templates that no slot wrote."""
        if not self._texts.keys() >= set(report.templates):  # an outline's come as they are used
            del self._texts
        texts = (self._texts[key] for key in report.templates)
        return [part for text in texts for part in parse_parts(text) if isinstance(part, str)]

    def _fields_read(self) -> set[str]:
        """The facts that any template or section says or tests."""
        if not isinstance(self.plans, Plans):
            return self.plans.facts_read
        inventory = self._inventory
        fixed = (text for s in inventory.style.sections for text in s.texts())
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
            yield from self.reports_of(batch, options)

    def reports_of(self, batch: Batch, options: ReportOptions) -> Iterator[Report]:
        """Those of one batch."""
        columns = self.columns(batch, options, sections=True)
        rows = zip(*(values_of(columns[name]) for name in Report._fields), strict=True)
        for id_, text, status, reason, *lists, trace, sections in rows:
            unsaid, warnings, templates = map(list, lists)
            yield Report(id_, text, status, reason, unsaid, warnings, templates, trace, sections)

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
                batch = Batch(chunk, self._around(chunk, series) if series else None)
                yield from batch.split(_MOST_AS_OBJECTS if as_objects else _MOST_ROWS)

    def columns(self, batch: Batch, options: ReportOptions, *, sections: bool = False) -> Columns:
        """A batch's rows, with every field of the output. Threads may call this side by side."""
        with self._turn:
            batch = self._completed(batch)
        chunk, as_objects = batch.records, sections and options.trace
        if chunk.size >= BULK_ROWS and not as_objects:
            written = self._in_bulk(batch, options, sections)
        else:
            written = self._by_row(batch, options)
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

    def _in_bulk(self, batch: Batch, options: ReportOptions, sections: bool) -> Written:
        from nlg_core.reports.write.columns.records import Records

        records, first = Records(batch, self._profile), None
        if (unusual := records.unusual()).all():
            return self._by_row(batch, options)
        some, others = np.flatnonzero(unusual), np.flatnonzero(~unusual)
        if len(some):
            first = self._by_row(batch.take(some.tolist()), options)
            records = Records(batch.take(others.tolist()), self._profile)
        with self._turn:
            bulk, cases = self._bulk, self._bulk.cases(records, options)
        second = bulk.write(records, cases, sections, self._views_of_one if options.trace else None)
        return first.joined(second, np.argsort(np.concatenate([some, others]))) if first else second

    def _views_of_one(self, batch: Batch) -> list[View]:
        context = next(batch.context.records()) if batch.context else None
        return self._views(next(batch.records.records()), context)

    def _by_row(self, batch: Batch, options: ReportOptions) -> Written:
        with self._turn:
            return self._each_row(batch, options)

    def _each_row(self, batch: Batch, options: ReportOptions) -> Written:
        records = list(batch.records.records())
        others = batch.context.records() if batch.context else repeat(None)
        verdicts = list(map(self._contract.check, records))
        seen = [
            [] if verdict.problem else self._views(record, context)
            for record, verdict, context in zip(records, verdicts, others, strict=False)
        ]
        draws = zip(seen, draws_of(batch.records, options).codes.tolist(), strict=True)
        cases = [(self._inventory.signature(own), draw) for own, draw in draws if own]
        plans = self._drawer.plans(cases, options)
        outcomes, lines, traces = [], [], []
        for record, verdict, own in zip(records, verdicts, seen, strict=True):
            plan = next(plans) if own else None
            outcomes.append(found := self._outcome(verdict, record.fields, plan))
            lines.append([line.fill(own) for line in found.lines])
            traces.append(self._trace(plan, own, found) if plan and options.trace else None)
        return Written.of_lines(Coded(outcomes, np.arange(len(records))), lines, traces)

    def _trace(
        self, plan: Plan, seen: list[View], found: Outcome, shown: Shown | None = None
    ) -> dict[str, Any]:
        from nlg_core.reports.write.trace import trace_report

        with self._turn:
            return trace_report(self.bank, self._inventory, plan, seen, list(found.unsaid), shown)

    @cached_property
    def _bulk(self) -> "BulkWriter":
        from nlg_core.reports.write.columns.writer import BulkWriter

        return BulkWriter(self._inventory, self._drawer, self._contract, self._outcome, self._trace)

    def _around(self, chunk: Chunk, series: "Series") -> Chunk:
        return series.around(self._contract.complete_chunk(chunk)).columns(self._context)

    @cached_property
    def _series(self) -> "Series":
        """Without a batch."""
        from nlg_core.reports.facts.series import Series

        return Series(self._calendar(self._layers), self._followed, self._layers)

    def _series_with(self, chunks: Iterator[Chunk]) -> "Series":
        from nlg_core.reports.facts.series import Series

        first = list(islice(chunks, 2))
        ranks = any(name.partition("(")[0] in AMONG_PEERS for name in self._context)
        if sum(chunk.size for chunk in first) <= 1 and not ranks:
            return self._series  # a record alone adds nothing to the periods before it
        given: Iterable[Chunk] = self._trusted(chain(first, chunks))
        layers = [*self._layers, list(given) if self._profile.written else given]
        return Series(self._calendar(layers), self._followed, layers)

    def _calendar(self, layers: Sequence[Iterable[Chunk]]) -> Calendar:
        """With no corpus to show how the periods are spaced, the records given must."""
        if not self._profile.written or self._profile.period_step:
            return self._profile.calendar
        keys = (chunk._replace(fields={}, orders=[]) for layer in layers for chunk in layer)
        return Calendar.of([record for chunk in keys for record in chunk.records()])

    @cached_property
    def _layers(self) -> list[list[Chunk]]:
        """The bank's history, and then each source."""
        from nlg_core.reports.fields.stored import load_records

        if self._profile.period_step is None and not self._profile.written:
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
