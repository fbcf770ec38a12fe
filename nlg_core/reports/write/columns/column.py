"""One fact of every row, as its distinct values."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from nlg_core.ingest.tables.blocks import Cells
from nlg_core.ingest.tables.patterns import Lines
from nlg_core.reports.language.expressions import as_number
from nlg_core.work.coded import Codes, Groups

Numbers = NDArray[np.float64]
Flags = NDArray[np.bool_]

_DECIMAL = r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?"
_FLOAT_DIGITS = 15  # no two decimals of so many digits are the same float


class Column:
    """`values` is an Arrow array of text, or a list where some are lists. None is an empty cell."""

    def __init__(
        self, values: Cells, codes: Codes, origin: "tuple[Column, Codes] | None" = None
    ) -> None:
        self.values, self.codes = values, codes
        self._origin = origin  # the column that it was taken from, and its values' places there

    @classmethod
    def of(cls, cells: Cells) -> Self:
        """From a cell for each row."""
        if isinstance(cells, list) and list in map(type, cells):
            numbers: dict[str, int] = {}
            codes = np.array([numbers.setdefault(repr(cell), len(numbers)) for cell in cells])
            return cls([cells[row] for row in Groups(codes, len(numbers)).examples()], codes)
        array = pa.array(cells, pa.string()) if isinstance(cells, list) else cells
        encoded = array.dictionary_encode(null_encoding="encode")
        return cls(encoded.dictionary, encoded.indices.to_numpy().astype(np.intp))

    @property
    def groups(self) -> Groups:
        """The rows that have the same value."""
        return Groups(self.codes, len(self.values))

    @property
    def has_lists(self) -> bool:
        """Whether some values may be lists."""
        return isinstance(self.values, list)

    def distinct(self) -> "Column":
        """A row for each value."""
        places = np.arange(len(self.values))
        return Column(self.values, places, (self, places))

    def take(self, rows: Codes) -> "Column":
        """Some rows, with only their values."""
        codes = self.codes[rows]
        groups = Groups(codes, len(self.values)).dense()
        used = codes[groups.examples()]
        values = self.python(used) if self.has_lists else self.values.take(used)
        return Column(values, groups.codes, (self, used))

    def python(self, places: Codes | None = None) -> Sequence[Any]:
        """The values at some places among them, or all."""
        values: list[Any] = self.values
        if isinstance(values, list):
            return values if places is None else [values[place] for place in places.tolist()]
        return (values if places is None else values.take(places)).to_pylist()

    @cached_property
    def filled(self) -> Flags:
        """For each value, whether it is not empty."""
        if isinstance(self.values, list):
            return np.array([value is not None for value in self.values], bool)
        return _flags(self.values.is_valid())

    @property
    def numbers(self) -> Numbers:
        """For each value, its number or NaN."""
        return self._figures[0]

    @property
    def exact(self) -> Flags:
        """For each value, whether it is a number that no other shares its float with."""
        return self._figures[1]

    @cached_property
    def _figures(self) -> tuple[Numbers, Flags]:
        if self._origin:
            whole, places = self._origin
            return whole.numbers[places], whole.exact[places]
        values = self.values
        if isinstance(values, list):
            values = pa.array([v if isinstance(v, str) else None for v in values], pa.string())
        plain = _flags(values.is_valid())
        if not (lines := Lines(values)).all_are(_DECIMAL):
            plain = _flags(lines.starting(f"{_DECIMAL}$").fill_null(False))
        decimals = values if plain.all() else values.filter(plain)
        numbers, exact = np.full(len(values), np.nan), plain.copy()
        numbers[plain] = decimals.cast(pa.float64()).to_numpy()
        others = np.flatnonzero(self.filled & ~plain)
        numbers[others] = np.array(list(map(as_number, self.python(others))), float)
        if (pc.max(pc.binary_length(decimals)).as_py() or 0) > _FLOAT_DIGITS:
            digits = pc.replace_substring(pc.ascii_ltrim(decimals, "-0."), ".", "")
            exact[plain] = pc.binary_length(digits).to_numpy() <= _FLOAT_DIGITS
        return numbers, exact


def _flags(array: pa.Array) -> Flags:
    return np.asarray(array.to_numpy(zero_copy_only=False), bool)
