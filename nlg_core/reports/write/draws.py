"""Choose each record's plan: the best, or one of those that are drawn for its signature."""

import random
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any
from zlib import crc32

import numpy as np

from nlg_core.ingest.cells.chunk import Chunk, coded, is_nested, values_in
from nlg_core.reports.write.plan.inventory import Signature
from nlg_core.reports.write.plan.plans import Plan, Plans
from nlg_core.work.coded import Groups

if TYPE_CHECKING:
    from nlg_core.reports.write.outline.plans import OutlinePlans
    from nlg_core.reports.write.writer import ReportOptions

DRAWS = 32  # for each signature

_PADDING = "0."  # a reader keeps 21.0 or trims it, by the other cells of its column
_MOST_REMEMBERED = 400_000


def draws_of(chunk: Chunk, options: "ReportOptions") -> Groups:
    """Each record's draw. It goes by the values, since an id may be only a row's number."""
    if options.picks_best:
        return Groups(np.zeros(chunk.size, np.intp), 1)
    total = np.full(chunk.size, crc32(str(options.seed).encode()), np.uint64)
    for name, cells in chunk.fields.items():
        if is_nested(cells):
            import pyarrow.compute as pc

            cells = values_in(pc.list_slice(cells, 0, 1))
        if isinstance(cells, list) and list in map(type, cells):
            cells = list(map(_first, cells))
        column, start = coded(cells, chunk.size), crc32(name.encode())
        sums = [
            crc32(value.rstrip(_PADDING).encode(errors="replace"), start) if value else 0
            for value in column.values
        ]
        total += np.array(sums, np.uint64)[column.codes]
    for _ in range(2):  # as SplitMix64 spreads each bit over all the others
        total = (total ^ (total >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    return Groups(((total >> np.uint64(32)) % np.uint64(DRAWS)).astype(np.intp), DRAWS)


def _first(cell: Any) -> str | None:
    """A list counts by its first item."""
    first = cell[0] if isinstance(cell, list) else cell
    return (
        "".join(sorted(cell.rstrip(_PADDING) for cell in first.values()))
        if isinstance(first, dict)
        else first
    )


class Drawer:
    """Remembers the plan of each signature and draw."""

    def __init__(self, plans: "Plans | OutlinePlans") -> None:
        self._plans = plans
        self._drawn: dict[ReportOptions, dict[tuple[Signature, int], Plan]] = {}

    def plans(
        self, cases: Sequence[tuple[Signature, int]], options: "ReportOptions"
    ) -> Iterator[Plan]:
        """For some signatures, each with a draw."""
        if options.picks_best:
            return self._plans.best_of([signature for signature, _ in cases])
        if sum(map(len, self._drawn.values())) > _MOST_REMEMBERED:
            self._drawn.clear()
        drawn = self._drawn.setdefault(options, {})
        new = [case for case in dict.fromkeys(cases) if case not in drawn]
        signatures = [own for own, _ in new]
        chances = (random.Random(abs(options.seed) * DRAWS + draw) for _, draw in new)
        if options.pick == "random":
            found: Iterator[Plan] = map(self._plans.unranked, signatures, chances)
        else:
            found = self._plans.varied(signatures, options.variety, chances)
        drawn.update(zip(new, found, strict=True))
        return map(drawn.__getitem__, cases)
