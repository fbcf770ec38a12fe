"""The text of a slot that lists child rows, `{holdings|each:{name} ({weight}%)}`, as a column."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nlg_core.reports.facts.column import Column
from nlg_core.reports.facts.table import Table
from nlg_core.reports.language.english import enumerate_items
from nlg_core.reports.language.formats import listed_parts
from nlg_core.reports.language.names import Names
from nlg_core.reports.language.phrases import Single, Term
from nlg_core.reports.language.template import Slot
from nlg_core.reports.write.columns.figures import Figures
from nlg_core.reports.write.columns.phrases import TEXT, PhraseWriter, joined
from nlg_core.reports.write.columns.shapes import Shapes
from nlg_core.work.coded import Codes, Groups

_ITEM = "\0"


def listed_counts(table: Table, slot: Slot) -> Codes:
    """How many child rows the slot lists of each record."""
    counts = table.numbers(f"count({slot.expression})").astype(np.intp)
    return np.minimum(counts, int(limit)) if (limit := slot.step("limit")) else counts


class Listing:
    """Writes one such slot."""

    def __init__(self, slot: Slot, names: Names, figures: Figures) -> None:
        self._slot = slot
        self._parts = [
            part
            if isinstance(part, str)
            else (
                part.expression,
                PhraseWriter(Single(Term(part, landmarks=marks), names), figures),
            )
            for part, marks in listed_parts(slot)
        ]

    def column(self, table: Table, rows: Codes, shapes: Shapes) -> Column:
        """For some rows of a table, which the slot fits."""
        counts, found = listed_counts(table, self._slot)[rows], []
        for places in Groups(counts, int(counts.max()) + 1).dense().members():
            numbers = range(1, counts[places[0]] + 1)
            items = [self._item(table, number, rows[places], shapes) for number in numbers]
            found.append((places, _enumerated(items), np.arange(len(places))))
        texts = _in_order(len(rows), found).cast(pa.string())
        return Column(texts, np.arange(len(rows)))

    def _item(self, table: Table, number: int, rows: Codes, shapes: Shapes) -> pa.Array:
        parts = [pa.repeat(pa.scalar("", TEXT), len(rows))]
        for part in self._parts:
            if isinstance(part, str):
                parts.append(part)
                continue
            column = table.column(f"{self._slot.expression}[{number}].{part[0]}")
            written = part[1].write([column], rows, shapes)
            parts.append(_in_order(len(rows), ((own.places, *own.texts()) for own in written)))
        return joined(parts)


def _enumerated(items: list[pa.Array]) -> pa.Array:
    """What stands between the items goes by their count, and by whether one has a comma."""
    plain, marked = (
        enumerate_items([item] * len(items)).split(item) for item in (_ITEM, f"{_ITEM}, ")
    )
    commas = np.logical_or.reduce([pc.match_substring(item, ", ") for item in items])
    parts: list[object] = []
    for item, a, b in zip(items, plain[1:], marked[1:], strict=True):
        parts += item, pc.if_else(commas, b, a) if a != b and commas.any() else a
    return joined(parts)


def _in_order(size: int, parts: Iterable[tuple[Codes, object, Codes]]) -> pa.Array:
    """A text for each row, from sets of places, each with texts and its places' codes."""
    codes, arrays, count = np.empty(size, np.intp), [], 0
    for places, texts, own in parts:
        arrays.append(pa.array(texts, TEXT))
        codes[places], count = count + own, count + len(arrays[-1])
    return pa.concat_arrays(arrays).take(codes)
