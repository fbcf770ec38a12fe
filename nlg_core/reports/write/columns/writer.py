"""A batch's reports: check, sign, plan once for each signature, and fill."""

from collections.abc import Callable
from itertools import chain, islice
from operator import attrgetter

import numpy as np

from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.reports.fields.contract import Contract
from nlg_core.reports.write.batch import Batch
from nlg_core.reports.write.columns.checks import Checked, Checks
from nlg_core.reports.write.columns.column import Column, Flags
from nlg_core.reports.write.columns.figures import Figures
from nlg_core.reports.write.columns.fill import Filler, Lines
from nlg_core.reports.write.columns.signatures import Signatures
from nlg_core.reports.write.columns.table import Table
from nlg_core.reports.write.plan.plans import Plans
from nlg_core.reports.write.results import Outcome, Written
from nlg_core.work.coded import Coded, Groups, together


class BulkWriter:
    """Writes the best plan of records that have no items."""

    def __init__(self, plans: Plans, contract: Contract, outcome: Callable[..., Outcome]) -> None:
        self._plans, self._outcome, self._profile = plans, outcome, plans.inventory.profile
        figures = Figures()
        self.checks, self._filler = Checks(contract), Filler(figures)
        self._signatures = Signatures(plans.inventory, figures)

    def needs_care(self, chunk: Chunk) -> Flags:
        """The rows that it can't take: those with a problem, child rows or numbered columns."""
        flags, profile = np.zeros(chunk.size, bool), self._profile
        flags[list(chunk.problems)] = True
        for name, cells in chunk.fields.items():
            if (profile.has_items or profile.places) and profile.item_of(name):
                column = Column.of(cells)
                flags |= column.filled[column.codes]
            elif isinstance(cells, list) and list in map(type, cells):
                flags |= [
                    type(c) is list and (profile.by_type or type(c[0]) is dict) for c in cells
                ]
        return flags

    def write(self, batch: Batch, in_lines: bool) -> Written:
        """The reports of rows that need no care."""
        chunk, context = batch.records, batch.context.fields if batch.context else {}
        fields = {name: Column.of(cells) for name, cells in chunk.fields.items()}
        others = {name: Column.of(cells) for name, cells in context.items()}
        table = Table(chunk.size, fields, others, self._profile)
        outcomes = self._outcomes(self.checks.verdicts(chunk, fields), self._signatures.sign(table))
        lines = outcomes.map(attrgetter("lines"))
        if in_lines:
            return Written.of_lines(outcomes, self._lines(table, lines))
        return Written(outcomes, self._filler.fill(table, lines, np.arange(chunk.size)))

    def _outcomes(self, checked: Coded[Checked], masks: Coded[int]) -> Coded[Outcome]:
        groups = together(len(masks), (Groups(c.codes, len(c.values)) for c in (checked, masks)))
        rows = groups.examples()
        cases = list(zip(checked.take(rows), masks.take(rows), strict=True))
        plans = self._plans.best_of(
            [((None, mask),) for (verdict, _), mask in cases if not verdict[0]]
        )
        outcomes = [
            self._outcome(verdict, names, None if verdict[0] else next(plans))
            for (verdict, names), _ in cases
        ]
        return Coded(outcomes, groups.codes)

    def _lines(self, table: Table, lines: Coded[Lines]) -> list[list[str]]:
        counts = list(lines.map(len))
        each: list[Lines] = [(line,) for line in chain.from_iterable(lines)]
        singly = Coded(each, np.arange(len(each))).merged()
        rows = np.repeat(np.arange(table.size), counts)
        texts = iter(self._filler.fill(table, singly, rows).to_pylist() if len(rows) else ())
        return [list(islice(texts, count)) for count in counts]
