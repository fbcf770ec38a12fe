"""Write reports from records with a bank."""

import json
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.reports.fields.contract import Contract
from nlg_core.reports.fields.facts import View, record_facts, views
from nlg_core.reports.fields.periods import History
from nlg_core.reports.fields.stored import load_records
from nlg_core.reports.language.template import parse_parts
from nlg_core.reports.plan.plans import Plan, Plans
from nlg_core.reports.ranker.model import Ranker
from nlg_core.reports.trace import trace_report
from nlg_core.settings.reports import ReportSettings

_BATCH = 5000
_BY_TYPE = "the bank was learned without records, so it can't know what role each value has"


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
        self._contract = Contract(self._profile, settings)
        self._left_out = frozenset(self._inventory.style.left_out) - self._contract.required
        self._compares = any("previous(" in test for test in self._inventory.tests)

    @cached_property
    def _history(self) -> History:
        records = (record for record, _ in load_records(self.bank / "models" / "history.parquet"))
        return History(records, self._profile.period_step)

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

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {template.template_id: template.text for template in self._inventory.templates}

    def check_columns(self, names: Iterable[str]) -> list[str]:
        """Warnings of usual columns that the records lack. A required one raises `InputError`."""
        return self._contract.check_columns(names, self._left_out)

    def write(
        self, records: Iterable[Record], options: ReportOptions | None = None
    ) -> Iterator[Report]:
        """One report for each record, in order. No report depends on the other records."""
        options, records = options or ReportOptions(), iter(records)
        while batch := list(islice(records, _BATCH)):
            for record in self._contract.complete(batch):
                yield self._report(record, options)

    def views(self, record: Record) -> list[View]:
        """The facts of a completed record, as a whole and item by item."""
        previous = self._history.before(record) if self._compares else None
        return views(record_facts(record, self._profile, previous), self._profile)

    def _report(self, record: Record, options: ReportOptions) -> Report:
        problem, warnings = self._contract.check(record)
        if problem:
            return Report(record.id, "", "failed", problem, [], warnings, [], None, [])
        seen = self.views(record)
        plan = self._plan(record, seen, options)
        sections = [
            (heading.fill(seen) if heading else "", [line.fill(seen) for line in lines])
            for heading, lines in plan.sections
        ]
        settled, left_out = plan.settled, self._left_out
        unsaid = [name for name in record.fields if name not in settled and name not in left_out]
        trace = (
            trace_report(self.bank, self._inventory, plan, seen, unsaid) if options.trace else None
        )
        if self._profile.by_type:
            warnings = [*warnings, _BY_TYPE]
        if not sections or not (plan.steps or any(settled.intersection(record.fields) - left_out)):
            reason = "no template is true of this record; --trace says why, field by field"
            return Report(record.id, "", "failed", reason, unsaid, warnings, [], trace, [])
        text = "\n\n".join(
            [part for heading, lines in sections for part in (heading, *lines) if part]
        )
        status = "partial" if unsaid else "ok"
        return Report(
            record.id, text, status, None, unsaid, warnings, plan.template_ids[:], trace, sections
        )

    def _plan(self, record: Record, seen: list[View], options: ReportOptions) -> Plan:
        signature = self._inventory.signature(seen)
        if options.pick == "rank" and not options.variety:
            return self.plans.best(signature)
        # Seeded by the values, since an id may be only a row's number in its batch.
        chance = random.Random(json.dumps([options.seed, record.fields], sort_keys=True))
        if options.pick == "random":
            return self.plans.unranked(signature, chance)
        return self.plans.varied(signature, options.variety, chance)
