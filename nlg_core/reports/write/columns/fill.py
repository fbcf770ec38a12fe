"""Fill each row's plan: write each phrase once for the rows that share it, and join in Arrow."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from nlg_core.reports.language.formats import number_format
from nlg_core.reports.language.phrases import Phrase, Single
from nlg_core.reports.write.columns.answers import ByValue
from nlg_core.reports.write.columns.column import Column
from nlg_core.reports.write.columns.figures import Figures, goes_in_steps
from nlg_core.reports.write.columns.table import Table
from nlg_core.reports.write.plan.fill import Line
from nlg_core.reports.write.plan.plans import BETWEEN_LINES
from nlg_core.work.coded import Coded, Codes, Groups, together

Lines = tuple[Line, ...]

_MOST_SCRIPTS = 50_000
_MOST_REMEMBERED = 20_000  # texts of a phrase


class Filler:
    """A script numbers the parts of some lines: fixed texts from 0 up, phrases from -1 down."""

    def __init__(self, figures: Figures) -> None:
        self._figures = figures
        self._forget()

    def _forget(self) -> None:
        self._scripts: dict[Lines, Codes] = {}
        self._fixed: dict[str, int] = {}
        self._numbers: dict[Phrase, int] = {}
        self._writers: list[_PhraseWriter] = []

    def fill(self, table: Table, lines: Coded[Lines], rows: Codes) -> pa.Array:
        """A text for each entry of `lines`, from the table's row at the same place in `rows`."""
        if len(self._scripts) > _MOST_SCRIPTS:
            self._forget()
        scripts = list(map(self._script, lines.values))
        sizes = np.fromiter(map(len, scripts), np.intp)
        counts = sizes[lines.codes]
        ends = np.cumsum(counts)
        shifts = np.cumsum(sizes)[lines.codes] - ends
        parts = np.concatenate(scripts)[np.repeat(shifts, counts) + np.arange(counts.sum())]
        owners, texts = np.repeat(rows, counts), list(self._fixed)
        for number, places in _by_phrase(parts):
            written = self._writers[number].write(table, owners[places])
            parts[places] = len(texts) + written.codes
            texts += written.values
        # The parts now lie end to end, so a text is a wider slice of the same bytes.
        _, offsets, data = pa.array(texts, pa.large_string()).take(parts).buffers()
        bounds = np.frombuffer(offsets, np.int64)[np.append(0, ends)]
        return pa.LargeStringArray.from_buffers(len(rows), pa.py_buffer(bounds), data)

    def _script(self, lines: Lines) -> Codes:
        if (script := self._scripts.get(lines)) is None:
            parts, before = list[int](), ""
            for line in lines:
                for fixed, phrase, _ in line.parts:
                    parts += *self._number_text(before + fixed), ~self._number(phrase)
                    before = ""
                before += line.tail + BETWEEN_LINES
            parts += self._number_text(before.removesuffix(BETWEEN_LINES))
            script = self._scripts[lines] = np.array(parts, np.intp)
        return script

    def _number_text(self, text: str) -> list[int]:
        return [self._fixed.setdefault(text, len(self._fixed))] if text else []

    def _number(self, phrase: Phrase) -> int:
        if phrase not in self._numbers:
            self._numbers[phrase] = len(self._writers)
            self._writers.append(_PhraseWriter(phrase, self._figures))
        return self._numbers[phrase]


def _by_phrase(parts: Codes) -> Iterator[tuple[int, Codes]]:
    """Each phrase's number, and its places."""
    places = np.flatnonzero(parts < 0)
    numbers = ~parts[places]
    counts = np.bincount(numbers)
    places = places[np.argsort(numbers.astype(np.min_scalar_type(len(counts))), kind="stable")]
    bounds = pairwise([0, *np.cumsum(counts).tolist()])
    return ((number, places[a:b]) for number, (a, b) in enumerate(bounds) if a < b)


class _PhraseWriter:
    """Finds the rows for which one phrase has the same text."""

    def __init__(self, phrase: Phrase, figures: Figures) -> None:
        self._phrase, self._figures = phrase, figures
        self._term = phrase.term if isinstance(phrase, Single) else None
        self._style = self._term and number_format(self._term.slot)
        self._by_value = ByValue(phrase.text)
        self._known: dict[Any, str] = {}

    def write(self, table: Table, rows: Codes) -> Coded[str]:
        columns = [table.column(expression).take(rows) for expression in self._phrase.expressions]
        codes, texts = np.full(len(rows), -1), list[str]()
        for own, keys in self._keys(columns):
            written = self._texts(columns, own, keys)
            codes[own] = len(texts) + written.codes
            texts += written.values
        if not texts and len(columns) == 1:
            return self._by_value(columns[0])
        if len(rest := np.flatnonzero(codes < 0)):
            groups = together(len(rest), (column.groups.take(rest) for column in columns))
            codes[rest] = len(texts) + groups.codes
            texts += self._ask(columns, rest[groups.examples()])
        return Coded(texts, codes)

    def _keys(self, columns: list[Column]) -> Iterator[tuple[Codes, Coded[Any]]]:
        """Rows, with a key for each that settles its text. Others go by their values."""
        term, style = self._term, self._style
        if not term or not style or any(column.has_lists for column in columns):
            return
        if term.partner and (other := number_format(term.partner)):
            pair = columns[0], columns[1]
            yield from self._figures.compared(pair, (style, other), term.landmarks)
        elif not term.partner and goes_in_steps(style):
            keys = self._figures.read(columns[0], style, term.landmarks)
            yield np.arange(len(keys)), keys

    def _texts(self, columns: list[Column], rows: Codes, keys: Coded[Any]) -> Coded[str]:
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        groups = Groups(keys.codes, len(keys.values)).dense()
        examples, known = groups.examples(), self._known
        used = list(map(keys.values.__getitem__, keys.codes[examples].tolist()))
        if new := [place for place, key in enumerate(used) if key not in known]:
            texts = self._ask(columns, rows[examples[new]])
            known.update(zip(map(used.__getitem__, new), texts, strict=True))
        return Coded(list(map(known.__getitem__, used)), groups.codes)

    def _ask(self, columns: list[Column], rows: Codes) -> list[str]:
        return list(map(self._phrase.text, *(c.python(c.codes[rows]) for c in columns)))
