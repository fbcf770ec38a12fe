"""Fill each row's script: write each phrase for the rows that share it, and join in Arrow."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from nlg_core.reports.fields.facts import Item
from nlg_core.reports.language.names import Names
from nlg_core.reports.language.phrases import Phrase
from nlg_core.reports.write.columns.figures import Figures
from nlg_core.reports.write.columns.listing import Listing
from nlg_core.reports.write.columns.phrases import TEXT, Filled, PhraseWriter
from nlg_core.reports.write.columns.records import Records
from nlg_core.reports.write.columns.shapes import Shapes
from nlg_core.reports.write.plan.fill import Line
from nlg_core.reports.write.plan.plans import BETWEEN_LINES
from nlg_core.work.coded import Coded, Codes, Groups

Items = tuple[Item | None, ...]  # of a record's views


class Hole(NamedTuple):
    """A phrase as one item sees it: all of its text, or only one of its values."""

    phrase: Phrase
    item: Item | None
    value: int | None = None


class Filler:
    """A script numbers the parts of a text: fixed texts from 0 up, and holes from -1 down."""

    def __init__(self, figures: Figures, names: Names) -> None:
        self._figures, self._names = figures, names
        self._fixed: dict[str, int] = {}
        self._numbers: dict[Hole, int] = {}
        self._scripts: dict[tuple[tuple[Line, ...], Items], Codes] = {}
        self._writers: dict[Phrase, tuple[PhraseWriter, Listing | None]] = {}
        self._array = pa.array([], TEXT)

    @property
    def size(self) -> int:
        """How much it remembers."""
        return len(self._scripts) + len(self._fixed)

    def script(self, parts: Iterable[str | Hole]) -> Codes:
        """The script of some texts and holes."""
        numbers = [
            self._fixed.setdefault(part, len(self._fixed))
            if isinstance(part, str)
            else ~self._numbers.setdefault(part, len(self._numbers))
            for part in parts
            if part
        ]
        return np.array(numbers, np.intp)

    def of_lines(self, lines: tuple[Line, ...], items: Items) -> Codes:
        """The script of a report's lines."""
        if (script := self._scripts.get((lines, items))) is None:
            parts, before = list[str | Hole](), ""
            for line in lines:
                for fixed, phrase, view in line.parts:
                    parts += before + fixed, Hole(phrase, items[view])
                    before = ""
                before += line.tail + BETWEEN_LINES
            parts.append(before.removesuffix(BETWEEN_LINES))
            script = self._scripts[lines, items] = self.script(parts)
        return script

    def fill(
        self,
        records: Records,
        scripts: Coded[Codes],
        rows: Codes,
        escape: Callable[[pa.Array], pa.Array] | None = None,
    ) -> pa.Array:
        """A text for each entry of `scripts`, from the record at the same place in `rows`."""
        parts, counts = _laid_out(scripts)
        if len(self._array) < len(self._fixed):
            self._array = pa.array(self._fixed, TEXT)
        owners, size = np.repeat(rows, counts), len(self._array)
        texts: list[Any] = [[]]
        for hole, places in self._by_hole(parts):
            for filled in self.write(records, hole, owners[places]):
                own, codes = filled.texts() if hole.value is None else filled.values(hole.value)
                parts[places[filled.places]], size = size + codes, size + len(own)
                if isinstance(own, list):
                    texts[-1] += own
                else:
                    texts += own, []
        written = pa.concat_arrays([pa.array(own, TEXT) for own in texts])
        every = pa.concat_arrays([self._array, escape(written) if escape else written])
        # The parts now lie end to end, so a text is a wider slice of the same bytes.
        _, offsets, data = every.take(parts).buffers()
        bounds = np.frombuffer(offsets, np.int64)[np.append(0, np.cumsum(counts))]
        return pa.LargeStringArray.from_buffers(len(rows), pa.py_buffer(bounds), data)

    def holes(self, scripts: Coded[Codes]) -> Iterator[tuple[Hole, Codes, Codes]]:
        """Each hole, with the entries that have it and its place in their scripts."""
        parts, counts = _laid_out(scripts)
        owners, starts = np.repeat(np.arange(len(counts)), counts), np.cumsum(counts) - counts
        for hole, places in self._by_hole(parts):
            yield hole, owners[places], places - starts[owners[places]]

    def write(self, records: Records, hole: Hole, rows: Codes) -> Iterator[Filled]:
        """A hole's phrase, for some records."""
        phrase, table = hole.phrase, records.table
        if hole.item:
            table, own = records.items[hole.item]
            rows = own[rows]
        if phrase not in self._writers:
            slot = None if phrase.expressions else phrase.terms[0].slot
            listing = Listing(slot, self._names, self._figures) if slot else None
            self._writers[phrase] = PhraseWriter(phrase, self._figures), listing
        writer, listing = self._writers[phrase]
        if listing:
            listed = listing.column(table, rows, records.shapes)
            return writer.write([listed], listed.codes, Shapes(self._names))
        return writer.write(list(map(table.column, phrase.expressions)), rows, records.shapes)

    def _by_hole(self, parts: Codes) -> Iterator[tuple[Hole, Codes]]:
        holes: Sequence[Hole] = list(self._numbers)
        places = np.flatnonzero(parts < 0)
        numbers = ~parts[places]
        for members in Groups(numbers, len(holes)).members():
            yield holes[numbers[members[0]]], places[members]


def _laid_out(scripts: Coded[Codes]) -> tuple[Codes, Codes]:
    """The parts of all the entries end to end, and how many each has."""
    sizes = np.fromiter(map(len, scripts.values), np.intp)
    counts = sizes[scripts.codes]
    shifts = np.cumsum(sizes)[scripts.codes] - np.cumsum(counts)
    places = np.repeat(shifts, counts) + np.arange(counts.sum())
    return np.concatenate(scripts.values)[places], counts
