"""Write one phrase for many rows, asking its rules about as few of them as can be."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nlg_core.reports.facts.column import Column, Flags
from nlg_core.reports.language.formats import number_format
from nlg_core.reports.language.phrases import Phrase, Single, Term
from nlg_core.reports.language.rounding import is_fair
from nlg_core.reports.write.columns.answers import ByValue
from nlg_core.reports.write.columns.digits import Digits, in_place_of
from nlg_core.reports.write.columns.ends import STEPS
from nlg_core.reports.write.columns.figures import Figures, goes_in_steps
from nlg_core.reports.write.columns.shapes import Shapes
from nlg_core.work.coded import Coded, Codes, Groups, together

Spans = tuple[str, ...]
TEXT = pa.large_string()

_MOST_REMEMBERED = 20_000  # texts of a phrase
_DOUBT = 1e-3  # of the ratio of two gaps


class Filled(NamedTuple):
    """A phrase's spans in some rows: the template's words and each value, by turns.

    With `cores`, all the rows have the one entry of `spans`, and each value goes on with its core.
    """

    places: Codes  # among the rows that were asked for
    spans: Coded[Spans]
    cores: tuple[pa.Array, ...] = ()

    def texts(self) -> tuple[Any, Codes]:
        """Some texts, in a list or an array, and the place of each row's among them."""
        if not self.cores:
            return list(map("".join, self.spans.values)), self.spans.codes
        spans, parts = self.spans.values[0], list[Any]()
        for number, core in enumerate(self.cores):
            parts += spans[2 * number] + spans[2 * number + 1], core
        return joined([*parts, spans[-1]]), np.arange(len(self.places))

    def values(self, number: int) -> tuple[Any, Codes]:
        """The same for one of its values alone."""
        starts = [spans[2 * number + 1] for spans in self.spans.values]
        if not self.cores:
            return starts, self.spans.codes
        return joined([starts[0], self.cores[number]]), np.arange(len(self.places))

    def wordings(self) -> Coded[Spans]:
        """The spans, with one mark for every value that is not empty."""
        return self.spans.map(
            lambda spans: tuple(
                "?" * bool(text or self.cores) if at % 2 else text for at, text in enumerate(spans)
            )
        )


def joined(parts: Sequence[Any]) -> pa.Array:
    """Arrays and fixed texts, end to end in each row."""
    kept = [pa.scalar(p, TEXT) if isinstance(p, str) else p.cast(TEXT) for p in parts if len(p)]
    return pc.binary_join_element_wise(*kept, pa.scalar("", TEXT)) if kept[1:] else kept[0]


class PhraseWriter:
    """Finds the rows for which one phrase has the same text, or the same but for a core."""

    def __init__(self, phrase: Phrase, figures: Figures) -> None:
        self._phrase, self._figures = phrase, figures
        self._term = phrase.term if isinstance(phrase, Single) else None
        self._style = self._term and number_format(self._term.slot)
        self._by_value = ByValue(phrase.spans)
        self._known: dict[Any, Spans] = {}

    def write(self, columns: Sequence[Column], rows: Codes, shapes: Shapes) -> Iterator[Filled]:
        """Some rows of the columns of the phrase's expressions."""
        left = np.ones(len(rows), bool)
        if shapes.pay(columns, rows):
            values = [column.codes[rows] for column in columns]
            by_shape = self._by_digits if self._writes_figures(columns) else self._by_ends
            for filled in by_shape(columns, values, shapes):
                left[filled.places] = False
                yield filled
        if len(places := np.flatnonzero(left)):
            yield Filled(places, self._by_text([column.take(rows[places]) for column in columns]))

    def _writes_figures(self, columns: Sequence[Column]) -> bool:
        """Whether the words beside its values go by no more than a figure's shape."""
        terms = self._phrase.terms
        worded = any(term.before.bare or term.before.role not in ("", "article") for term in terms)
        return not worded and bool(columns[0].exact.any())

    def _by_digits(
        self, columns: Sequence[Column], values: list[Codes], shapes: Shapes
    ) -> Iterator[Filled]:
        terms = self._phrase.terms
        slots = [*(term.slot for term in terms), *filter(None, [terms[0].partner])][: len(columns)]
        whole = [shapes.digits(*pair) for pair in zip(columns, slots, strict=True)]
        found = [own.take(at) for own, at in zip(whole, values, strict=True) if own]
        if len(found) < len(columns) or not len(sure := np.flatnonzero(_are_sure(terms, found))):
            return
        found = [digits.take(sure) for digits in found[: len(terms)]]
        parts = (
            groups
            for term, digits in zip(terms, found, strict=True)
            for groups in digits.shapes(
                spoken=term.before.role == "article" or term.slot.step("a") is not None
            )
        )
        for members, spans in self._examples(columns, values, sure, together(len(sure), parts)):
            same = np.zeros(len(members), np.intp)
            if terms[0].slot.step("plural") and not any(map(str.isdigit, spans[1])):
                yield Filled(sure[members], Coded([spans], same))
                continue
            cores = [
                in_place_of(text, int(digits.shown[members[0]]), digits.shown[members])
                for text, digits in zip(spans[1::2], found, strict=True)
            ]
            if all(core is not None for core in cores):
                words = tuple("" if at % 2 else text for at, text in enumerate(spans))
                yield Filled(sure[members], Coded([words], same), tuple(cores))

    def _by_ends(
        self, columns: Sequence[Column], values: list[Codes], shapes: Shapes
    ) -> Iterator[Filled]:
        term = self._term
        if not term or term.partner or term.before.currency or columns[0].has_lists:
            return
        if not STEPS.issuperset(term.slot.steps) and not term.slot.step("each"):
            return
        ends = shapes.ends(columns[0])
        if not len(plain := np.flatnonzero(ends.plain(term, values[0]))):
            return
        groups = together(len(plain), ends.shapes(term, values[0][plain]))
        for members, (before, text, after) in self._examples(columns, values, plain, groups):
            own = values[0][plain[members]]
            for cores in (ends.values, ends.heads):
                if text.endswith(core := cores[own[0]].as_py()):
                    spans: Spans = before, text.removesuffix(core), after
                    same = Coded([spans], np.zeros(len(own), np.intp))
                    yield Filled(plain[members], same, (cores.take(own),))
                    break

    def _examples(
        self, columns: Sequence[Column], values: list[Codes], places: Codes, groups: Groups
    ) -> Iterator[tuple[Codes, Spans]]:
        """The members of each group of some places that is not tiny, and its first one's spans."""
        large = [members for members in groups.members() if len(members) >= Shapes.FEWEST_ALIKE]
        firsts = places[[members[0] for members in large]]
        given = (column.python(own[firsts]) for column, own in zip(columns, values, strict=True))
        return zip(large, map(self._phrase.spans, *given), strict=True)

    def _by_text(self, columns: list[Column]) -> Coded[Spans]:
        codes, texts = np.full(len(columns[0].codes), -1), list[Spans]()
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

    def _texts(self, columns: list[Column], rows: Codes, keys: Coded[Any]) -> Coded[Spans]:
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        groups = Groups(keys.codes, len(keys.values)).dense()
        examples, known = groups.examples(), self._known
        used = list(map(keys.values.__getitem__, keys.codes[examples].tolist()))
        if new := [place for place, key in enumerate(used) if key not in known]:
            texts = self._ask(columns, rows[examples[new]])
            known.update(zip(map(used.__getitem__, new), texts, strict=True))
        return Coded(list(map(known.__getitem__, used)), groups.codes)

    def _ask(self, columns: list[Column], rows: Codes) -> list[Spans]:
        return list(map(self._phrase.spans, *(c.python(c.codes[rows]) for c in columns)))


def _are_sure(terms: Sequence[Term], found: list[Digits]) -> Flags:
    """Marks the figures that get no more digits, as a landmark or as one of two that are close."""
    sure = np.logical_and.reduce([digits.sure for digits in found])
    for term, digits in zip(terms, found, strict=False):
        for landmark in term.landmarks:
            sure &= landmark == "0" or np.abs(digits.read) != float(landmark)
    if len(found) > 1:
        a, b = found
        with np.errstate(all="ignore"):
            ratio = (a.read - b.read) / (gap := a.exact - b.exact)
        fair = is_fair(ratio * (1 - _DOUBT)) & is_fair(ratio * (1 + _DOUBT))
        fair &= np.abs(gap) > 1e-9 * np.abs(a.exact)
        sure &= fair if any(term.partner for term in terms) else a.read != b.read
    return np.asarray(sure)
