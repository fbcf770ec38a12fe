"""Which of a column's numbers a format writes alike."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from nlg_core.reports.facts.column import Column
from nlg_core.reports.language.numbers import NumberFormat
from nlg_core.reports.language.rounding import clear_of, finer_formats, is_fair
from nlg_core.reports.write.columns.answers import ByStep, ByValue
from nlg_core.work.coded import Coded, Codes

Reading = tuple[str, float]  # a figure's text, and the number that a reader takes from it

_NOISE = 1e-6  # far more than a float's error, as a share of a figure or of a ratio


def goes_in_steps(style: NumberFormat) -> bool:
    """Whether the numbers of one sign that it writes alike have no other between them.

    "one" lies between two that are "1.0", and a multiple of a step may be spelt in its own way.
    An exact figure loses its hedge.
    """
    plain = not (style.words or style.ordinal or style.clock or style.step or style.plus)
    return plain and style.rounds and not style.hedge


def takes_any_number(style: NumberFormat) -> bool:
    """Whether there is no number that it can't write."""
    return not (style.ordinal or style.clock or style.hedge == "nearly")


class Figures:
    """Writes columns of numbers. It remembers each format's steps."""

    def __init__(self) -> None:
        self._readers: dict[tuple[NumberFormat, tuple[str, ...]], ByValue[Reading | None]] = {}

    def read(
        self, column: Column, style: NumberFormat, landmarks: tuple[str, ...] = ()
    ) -> Coded[Reading | None]:
        """Each row's figure, where the format fits it."""
        if (style, landmarks) not in self._readers:
            write = clear_of(style, landmarks)

            def read(value: Any) -> Reading | None:
                text = write(value) if isinstance(value, str) else None
                return None if text is None else (text, float(style.as_read(value)))

            self._readers[style, landmarks] = (ByStep if goes_in_steps(style) else ByValue)(read)
        return self._readers[style, landmarks](column)

    def compared(
        self, columns: tuple[Column, Column], styles: tuple[NumberFormat, NumberFormat], marks: Any
    ) -> Iterator[tuple[Codes, Coded[Any]]]:
        """Rows, with a key that settles how the first figure is written beside the second.

        The key is the number of extra digits and the figure with them. A row is left out where
        floats are too coarse to tell how many it gets.
        """
        a, b = (_in_unit(c, style) for c, style in zip(columns, styles, strict=True))
        given = [column.numbers[column.codes] for column in columns]
        exact = columns[0].exact[columns[0].codes] & columns[1].exact[columns[1].codes]
        if len(equal := np.flatnonzero(exact & (given[0] == given[1]) & (a == b))):
            yield equal, self.read(columns[0].take(equal), styles[0], marks).map(lambda f: (0, f))
        size = abs(a) + abs(b) + abs(float(styles[0].plus or 0))
        rows = np.flatnonzero(abs(a - b) > _NOISE * size)
        for extra, finer in enumerate(zip(*map(finer_formats, styles), strict=True)):
            if not len(rows):
                return
            first = self.read(columns[0].take(rows), finer[0], marks)
            second = self.read(columns[1].take(rows), finer[1], marks)
            ratio = (_as_read(first) - _as_read(second)) / (a - b)[rows]
            low, high = is_fair(ratio * (1 - _NOISE)), is_fair(ratio * (1 + _NOISE))
            keys = [(extra, figure) for figure in first.values]
            yield rows[low & high], Coded(keys, first.codes[low & high])
            rows = rows[~(low | high | np.isnan(ratio))]


def _in_unit(column: Column, style: NumberFormat) -> Any:
    """About what `NumberFormat.exact` gives."""
    numbers = column.numbers * float(style.times or 1) + float(style.plus or 0)
    return (abs(numbers) if style.abs else numbers)[column.codes]


def _as_read(figures: Coded[Reading | None]) -> Any:
    return np.array([figure[1] if figure else np.nan for figure in figures.values])[figures.codes]
