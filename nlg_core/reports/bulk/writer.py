"""A batch's reports: check, sign, plan once for each signature, and fill."""

from collections.abc import Callable, Iterator
from itertools import chain, islice

import numpy as np
import pyarrow as pa

from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.reports.bulk.checks import Checks
from nlg_core.reports.bulk.column import Column, Flags
from nlg_core.reports.bulk.figures import Figures
from nlg_core.reports.bulk.fill import Filler, Lines
from nlg_core.reports.bulk.signatures import Signatures
from nlg_core.reports.bulk.table import Table
from nlg_core.reports.fields.contract import Contract
from nlg_core.reports.outline import Outline
from nlg_core.reports.plan.plans import Plans
from nlg_core.work.coded import Coded, Groups, together


class BulkWriter:
    """Writes the best plan of records that have no items."""

    def __init__(self, plans: Plans, contract: Contract, outline: Callable[..., Outline]) -> None:
        self._plans, self._outline, self._profile = plans, outline, plans.inventory.profile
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
                flags |= [type(c) is list and (profile.by_type or type(c[0]) is dict) for c in cells]
        return flags

    def outline(self, chunk: Chunk, previous: Chunk | None) -> tuple[Table, Coded[Outline]]:
        """The rows' facts, and what each row's report is."""
        fields = {name: Column.of(cells) for name, cells in chunk.fields.items()}
        earlier = {n: Column.of(c) for n, c in (previous.fields if previous else {}).items()}
        table = Table(chunk.size, fields, earlier, self._profile)
        checked, masks = self.checks.verdicts(chunk, fields), self._signatures.sign(table)
        groups = together(chunk.size, (Groups(c.codes, len(c.values)) for c in (checked, masks)))
        rows = groups.examples()
        cases = list(zip(checked.take(rows), masks.take(rows), strict=True))
        plans = self._plans.best_of([((None, mask),) for (verdict, _), mask in cases if not verdict[0]])
        outlines = [
            self._outline(verdict, names, None if verdict[0] else next(plans))
            for (verdict, names), _ in cases
        ]
        return table, Coded(outlines, groups.codes)

    def texts(self, table: Table, outlines: Coded[Outline]) -> pa.Array:
        """Each row's text."""
        return self._filler.fill(table, outlines.map(_lines), np.arange(table.size))

    def lines(self, table: Table, outlines: Coded[Outline]) -> Iterator[list[str]]:
        """Each row's headings and paragraphs."""
        lines = outlines.map(_lines)
        counts = list(lines.map(len))
        singly = Coded(list(zip(chain.from_iterable(lines))), np.arange(sum(counts))).merged()
        rows = np.repeat(np.arange(table.size), counts)
        texts = iter(self._filler.fill(table, singly, rows).to_pylist() if len(rows) else ())
        return (list(islice(texts, count)) for count in counts)


def _lines(outline: Outline) -> Lines:
    return outline.plan.lines if outline.plan else ()
