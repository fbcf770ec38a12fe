"""Write many figures from one example of each shape, by putting in their own digits.

"$52,931" shows how every positive figure of five digits is written. Where floats can't be sure of
a figure's digits, or its digits may decide more than they show, the format is asked itself.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from nlg_core.reports.facts.column import Column, Computed, Flags, Numbers
from nlg_core.reports.language.formats import number_format
from nlg_core.reports.language.numbers import NumberFormat
from nlg_core.reports.language.template import Slot
from nlg_core.work.coded import Codes, Groups

Wholes = NDArray[np.int64]

_POWERS = 10 ** np.arange(19, dtype=np.int64)
_MOST_DIGITS = 15
_COMPUTED_PLACES = 6  # a computed number with more is left to its format
_ERROR = 1e-15  # of a product of floats, with room to spare
_HARMLESS = frozenset({"plural", "a", "capital", "upper", "lower"})


class Digits(NamedTuple):
    """For each value of a column, what a format shows: 1234 and 2 places for 12.34."""

    shown: Wholes
    places: Wholes
    exact: Numbers  # in the unit that it is written in
    lengths: Wholes  # of the value's text, where that is written as it stands
    sure: Flags

    def take(self, values: Codes) -> "Digits":
        """Those of some values."""
        return Digits._make(own[values] for own in self)

    @property
    def read(self) -> Numbers:
        """The numbers that a reader takes from the figures."""
        return np.asarray(np.copysign(self.shown / _POWERS[self.places], self.exact))

    def shapes(self, *, spoken: bool) -> list[Groups]:
        """Figures of one shape differ only in digits. If `spoken`, not in the first two."""
        count = _POWERS.searchsorted(self.shown, "right")
        lead = self.shown // _POWERS[np.maximum(count - 2, 0)] if spoken else self.shown == 1
        sizes = ((count, 20), (self.places, 20), (self.lengths, 64), (lead, 100))
        return [Groups.of(self.exact < 0), *(Groups(own, size) for own, size in sizes)]


def digits_of(column: Column, slot: Slot) -> Digits | None:
    """None if the slot writes more than a number's plain digits."""
    style = number_format(slot) or NumberFormat()
    others = {step.partition(":")[0] for step in set(slot.steps) - set(style.steps())}
    unusual = style.step or style.hedge or style.scaled or style.digits or style.ordinal
    converted = (style.times or style.plus) and not style.round
    unusual = unusual or style.clock or style.trim == "whole"
    if unusual or converted or column.has_lists or not others <= _HARMLESS:
        return None
    plus, lengths = float(style.plus or 0), np.zeros(column.size, np.int64)
    exact = np.where(column.exact, column.numbers, 0) * float(style.times or 1) + plus
    size, trim = np.abs(exact), style.trim
    if style.round:
        places = np.full(column.size, int(style.round))
    elif isinstance(column, Computed):
        places, trim = np.where(size % 1, _COMPUTED_PLACES, 0), True
    else:
        lengths = np.minimum(pc.binary_length(column.values).fill_null(0).to_numpy(), 63)
        point = pc.find_substring(column.values, ".").fill_null(-1).to_numpy()
        places = np.where(point < 0, 0, np.clip(lengths - point - 1, 0, 18))
    shown = np.rint(scaled := size * _POWERS[places])
    sure = column.exact & (shown > 0) & (shown < _POWERS[_MOST_DIGITS]) & (lengths < 63)
    if style.round:
        sure &= np.abs(scaled - shown) < 0.5 - 8 * _ERROR * (size + abs(plus)) * _POWERS[places]
    else:
        sure &= shown / _POWERS[places] == size
    if isinstance(column, Computed):  # others are spelt with an exponent
        sure &= bool(style.round) | ((size >= 1e-4) & (size < 1e12))
    sure &= size >= int(style.words) + 1 if style.words else True
    digits = np.where(sure, shown, 1).astype(np.int64)
    while trim and (zero := (digits % 10 == 0) & (places > 0)).any():
        digits, places = np.where(zero, digits // 10, digits), places - zero
    return Digits(digits, places, size if style.abs else exact, lengths, sure)


def in_place_of(example: str, own: int, shown: Wholes) -> pa.Array | None:
    """Some figures, in the shape of an example. None if its digits are not its `own`."""
    template = np.frombuffer(example.encode(), np.uint8)
    holes = np.flatnonzero((template >= ord("0")) & (template <= ord("9")))
    if not len(holes) or int(template[holes].tobytes()) != own:
        return None
    texts = np.tile(template, (len(shown), 1))
    for hole in holes[::-1].tolist():
        rest = shown // 10
        texts[:, hole], shown = shown - 10 * rest + ord("0"), rest
    offsets = np.arange(len(texts) + 1, dtype=np.int64) * len(template)
    return pa.LargeStringArray.from_buffers(len(texts), pa.py_buffer(offsets), pa.py_buffer(texts))
