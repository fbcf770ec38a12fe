"""A batch's reports: check, sign, plan once for each signature, and fill."""

from collections.abc import Callable, Hashable
from itertools import chain, islice
from threading import local
from typing import TYPE_CHECKING

import numpy as np

from nlg_core.output.columns import Json
from nlg_core.reports.fields.contract import Contract, Verdict
from nlg_core.reports.fields.facts import View
from nlg_core.reports.language.names import Names
from nlg_core.reports.write.batch import Batch
from nlg_core.reports.write.columns.checks import Checks
from nlg_core.reports.write.columns.figures import Figures
from nlg_core.reports.write.columns.fill import Filler
from nlg_core.reports.write.columns.records import Records
from nlg_core.reports.write.columns.signatures import Signatures
from nlg_core.reports.write.columns.traces import Trace, Tracer
from nlg_core.reports.write.draws import Drawer, draws_of
from nlg_core.reports.write.plan.inventory import Inventory
from nlg_core.reports.write.results import Case, Outcome, Written
from nlg_core.work.coded import Coded, Groups, together
from nlg_core.work.memory import without_collection

if TYPE_CHECKING:
    from nlg_core.reports.write.writer import ReportOptions

_PASSED = Verdict()
_MOST_REMEMBERED = 300_000  # cases, or scripts and their fixed texts


class _PerThread(local):
    """A filler and its tracer, which remember their answers. Each thread has its own."""

    def __init__(self, names: Names, trace: Trace) -> None:
        self._names, self._trace = names, trace
        self.forget()

    def forget(self) -> None:
        self.filler = Filler(Figures(), self._names)
        self.tracer = Tracer(self.filler, self._trace)


class BulkWriter:
    """Writes what the same rules would, record by record."""

    def __init__(
        self,
        inventory: Inventory,
        drawer: Drawer,
        contract: Contract,
        outcome: Callable[..., Outcome],
        trace: Trace,
    ) -> None:
        self._drawer, self._outcome = drawer, outcome
        self._per_thread = _PerThread(inventory.profile.names, trace)
        self.checks, self._signatures = Checks(contract), Signatures(inventory, Figures())
        self._cases: dict[ReportOptions, dict[Hashable, Case]] = {}

    def write(
        self,
        records: Records,
        cases: Coded[Case],
        in_lines: bool,
        views: Callable[[Batch], list[View]] | None,
    ) -> Written:
        """The reports. With `views`, which reads a batch of one record, their traces too.

        Threads may call this side by side.
        """
        outcomes, rows = cases.map(lambda case: case.outcome), np.arange(records.size)
        if self._per_thread.filler.size > _MOST_REMEMBERED:
            self._per_thread.forget()
        if in_lines:
            return Written.of_lines(outcomes, self._lines(records, cases))
        filler, tracer = self._per_thread.filler, self._per_thread.tracer
        scripts = cases.map(lambda case: filler.of_lines(case.outcome.lines, case.items))
        texts = filler.fill(records, scripts, rows)
        if not views:
            return Written(outcomes, texts)
        traces = tracer.traces(records, cases, lambda n: views(records.batch.take([n])))
        return Written(outcomes, texts, traces=Json(traces))

    @without_collection()
    def cases(self, records: Records, options: "ReportOptions") -> Coded[Case]:
        """Check, sign and plan some records that are not `unusual`."""
        checked, signatures = self.checks.verdicts(records), self._signatures.sign(records)
        parts = [Groups(own.codes, len(own.values)) for own in (checked, signatures)]
        draws = draws_of(records.batch.records, options)
        groups = together(records.size, [*parts, draws])
        rows = groups.examples()
        draw, known = draws.codes[rows].tolist(), self._known(options)
        keys = list(zip(checked.take(rows), signatures.take(rows), draw, strict=True))
        cases = list(map(known.get, keys))
        new = [keys[at] for at, case in enumerate(cases) if case is None]
        wanted = [(own, draw) for (verdict, _), own, draw in new if not verdict.problem]
        plans, made = self._drawer.plans(wanted, options), []
        for key in new:
            (verdict, names), signature, _ = key
            plan = None if verdict.problem else next(plans)
            same = key[0], signature, plan  # several draws may give one plan
            case = known.get(same) or Case.of(self._outcome(verdict, names, plan), signature, plan)
            made.append(case)
            if verdict == _PASSED:  # any other quotes a value, and won't come again
                known[key] = known[same] = case
        others = iter(made)
        found = Coded([case or next(others) for case in cases], groups.codes)
        return found.merged() if draws.size > 1 else found

    def _known(self, options: "ReportOptions") -> dict[Hashable, Case]:
        if sum(map(len, self._cases.values())) > _MOST_REMEMBERED:
            self._cases.clear()
        return self._cases.setdefault(options, {})

    def _lines(self, records: Records, cases: Coded[Case]) -> list[list[str]]:
        lines = cases.map(lambda case: [((line,), case.items) for line in case.outcome.lines])
        each, counts = list(chain.from_iterable(lines)), list(lines.map(len))
        if not each:
            return [[] for _ in counts]
        filler = self._per_thread.filler
        scripts = Coded(each, np.arange(len(each))).merged().map(lambda k: filler.of_lines(*k))
        rows = np.repeat(np.arange(records.size), counts)
        texts = iter(filler.fill(records, scripts, rows).to_pylist())
        return [list(islice(texts, count)) for count in counts]
