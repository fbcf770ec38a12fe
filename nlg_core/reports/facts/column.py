"""One fact of every row, as its distinct values."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from nlg_core.ingest.cells.chunk import is_nested, values_in
from nlg_core.ingest.tables.blocks import Cells
from nlg_core.ingest.tables.patterns import Lines
from nlg_core.reports.language.expressions import DIGITS, as_number, spell_result
from nlg_core.work.coded import Codes, Groups

Numbers = NDArray[np.float64]
Flags = NDArray[np.bool_]

_DECIMAL = r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?"
_STARTS_A_NUMBER = r"[-+.\p{Nd}]"
_FLOAT_DIGITS = 15  # no two decimals of so many digits are the same float
_POWERS = np.array([float(10**n) for n in range(23)])  # those that a float holds exactly


class Column:
    """`values` is an Arrow array of text, or a list where some are lists. None is an empty cell."""

    def __init__(
        self, values: Cells, codes: Codes, origin: "tuple[Column, Codes] | None" = None
    ) -> None:
        self._values, self.codes = values, codes
        self._origin = origin  # the column that it was taken from, and its values' places there

    @classmethod
    def of(cls, cells: Cells) -> Self:
        """From a cell for each row."""
        cells = values_in(cells) if is_nested(cells) else cells
        if isinstance(cells, list) and list in map(type, cells):
            numbers: dict[str, int] = {}
            codes = np.array([numbers.setdefault(repr(cell), len(numbers)) for cell in cells])
            return cls([cells[row] for row in Groups(codes, len(numbers)).examples()], codes)
        array = pa.array(cells, pa.string()) if isinstance(cells, list) else cells
        array = array if array.type == pa.string() else pa.concat_arrays([array]).cast(pa.string())
        encoded = array.dictionary_encode(null_encoding="encode")
        return cls(encoded.dictionary, encoded.indices.to_numpy().astype(np.intp))

    @staticmethod
    def pick(columns: Sequence["Column"], numbers: Codes) -> "Column":
        """Each row's value in the column with some number, and none for -1."""
        starts = np.cumsum([1, *(column.size for column in columns)])
        codes = np.zeros(len(numbers), np.intp)
        for number, column in enumerate(columns):
            codes = np.where(numbers == number, starts[number] + column.codes, codes)
        if any(column.has_lists for column in columns):
            return Column([None, *(value for own in columns for value in own.python())], codes)
        values = pa.concat_arrays([pa.nulls(1, pa.string()), *(own.values for own in columns)])
        return Column.of(values.take(codes))

    @property
    def values(self) -> Cells:
        """Each value once."""
        return self._values

    @property
    def size(self) -> int:
        """How many values it has."""
        return len(self._values)

    @property
    def groups(self) -> Groups:
        """The rows that have the same value."""
        return Groups(self.codes, self.size)

    @property
    def has_lists(self) -> bool:
        """Whether some values may be lists."""
        return isinstance(self._values, list)

    def distinct(self) -> "Column":
        """A row for each value."""
        places = np.arange(self.size)
        return self._like(self._values, places, places)

    def take(self, rows: Codes) -> "Column":
        """Some rows, with only their values."""
        codes = self.codes[rows]
        groups = Groups(codes, self.size).dense()
        used = codes[groups.examples()]
        values = self.python(used) if self.has_lists else self._values.take(used)
        return self._like(values, groups.codes, used)

    def _like(self, values: Cells, codes: Codes, places: Codes) -> "Column":
        return type(self)(values, codes, (self, places))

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

    @cached_property
    def folded(self) -> list[str | None]:
        """For each value, its text without regard to case. A list has none."""
        return [value.casefold() if isinstance(value, str) else None for value in self.python()]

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
        plain = hopeful = _flags(values.is_valid())
        if not (lines := Lines(values)).all_are(_DECIMAL):
            if not lines.any_starts(_STARTS_A_NUMBER):
                return np.full(len(values), np.nan), np.zeros(len(values), bool)
            plain, hopeful = (
                _flags(lines.starting(pattern).fill_null(False))
                for pattern in (f"{_DECIMAL}$", _STARTS_A_NUMBER)
            )
        decimals = values if plain.all() else values.filter(plain)
        numbers, exact = np.full(len(values), np.nan), plain.copy()
        numbers[plain] = decimals.cast(pa.float64()).to_numpy()
        others = np.flatnonzero(hopeful & ~plain)
        numbers[others] = np.array(list(map(as_number, self.python(others))), float)
        if (pc.max(pc.binary_length(decimals)).as_py() or 0) > _FLOAT_DIGITS:
            digits = pc.replace_substring(pc.ascii_ltrim(decimals, "-0."), ".", "")
            exact[plain] = pc.binary_length(digits).to_numpy() <= _FLOAT_DIGITS
        return numbers, exact


class Computed(Column):
    """Its values are kept as floats, and are spelt only where their text is asked for."""

    @classmethod
    def of(cls, cells: Numbers) -> Self:
        """From a number for each row, as `as_spelt` gives it."""
        encoded = pa.array(np.where(np.isnan(cells), np.inf, cells)).dictionary_encode()
        numbers = encoded.dictionary.to_numpy()
        codes = encoded.indices.to_numpy().astype(np.intp)
        return cls(np.where(np.isinf(numbers), np.nan, numbers), codes)

    @cached_property
    def values(self) -> Cells:
        """Each value once, as text."""
        return pa.array(self.python(), pa.string())

    def python(self, places: Codes | None = None) -> Sequence[Any]:
        """The values at some places among them, or all."""
        numbers = self._values if places is None else self._values[places]
        return list(map(spell_result, numbers.tolist()))

    @cached_property
    def filled(self) -> Flags:
        """For each value, whether it is not empty."""
        return np.asarray(~np.isnan(self._values))

    @cached_property
    def _figures(self) -> tuple[Numbers, Flags]:
        return self._values, self.filled


def as_spelt(numbers: Numbers) -> Numbers:
    """The numbers that `spell_result` would give. It is asked only where floats can't tell."""
    with np.errstate(all="ignore"):
        places = DIGITS - 1 - np.floor(np.log10(np.abs(numbers)))
        plain = (places >= 0) & (places < len(_POWERS))
        scale = _POWERS[np.where(plain, places, 0).astype(np.intp)]
        whole = np.rint(scaled := numbers * scale)
        plain &= np.abs(scaled - whole) < 0.499
    found = whole / scale + 0.0
    others = np.flatnonzero(~plain & (numbers != 0) & ~np.isnan(numbers))
    found[others] = np.array([as_number(spell_result(n)) for n in numbers[others].tolist()], float)
    return np.asarray(found)


def _flags(array: pa.Array) -> Flags:
    return np.asarray(array.to_numpy(zero_copy_only=False), bool)


def as_texts(cells: object, size: int) -> pa.Array:
    """A column in Arrow. A list is not a value to compare with."""
    if cells is None or is_nested(cells):
        return pa.nulls(size, pa.large_string())
    if isinstance(cells, list):
        cells = [cell if isinstance(cell, str) else None for cell in cells]
    return pa.array(cells, pa.large_string())
