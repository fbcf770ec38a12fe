"""Columns whose values recur, and groups of rows that are alike."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Generic, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.intp]
T = TypeVar("T")
U = TypeVar("U")

_WIDEST_KEY = 1 << 62


class Groups(NamedTuple):
    """Each row's group, as a number below `size`. A group may have no rows."""

    codes: Codes
    size: int

    @classmethod
    def of(cls, flags: NDArray[np.bool_]) -> Self:
        """Two groups."""
        return cls(flags.astype(np.intp), 2)

    def take(self, rows: Codes) -> "Groups":
        """The groups of some rows."""
        return Groups(self.codes[rows], self.size)

    def dense(self) -> "Groups":
        """The same groups, less those without rows."""
        if self.size > 8 * len(self.codes):
            import pyarrow as pa

            hashed = pa.array(self.codes).dictionary_encode()
            return Groups(hashed.indices.to_numpy().astype(np.intp), len(hashed.dictionary))
        numbers = np.zeros(self.size, np.intp)
        numbers[self.codes] = 1
        used = np.flatnonzero(numbers)
        numbers[used] = np.arange(len(used))
        return Groups(numbers[self.codes], len(used))

    def members(self) -> list[Codes]:
        """The rows of each group that has some, in order."""
        order = np.argsort(self.codes.astype(np.min_scalar_type(self.size)), kind="stable")
        ends = np.cumsum(np.bincount(self.codes)).tolist()
        return [order[start:end] for start, end in pairwise([0, *ends]) if start < end]

    def examples(self) -> Codes:
        """A row of each group, which must all have one."""
        rows = np.empty(self.size, np.intp)
        rows[self.codes] = np.arange(len(self.codes))
        return rows


def together(rows: int, parts: Iterable[Groups]) -> Groups:
    """The groups of rows that are alike in every part. Each has a row."""
    joint = Groups(np.zeros(rows, np.intp), 1)
    for part in parts:
        if part.size > 1:
            joint = joint.dense() if joint.size * part.size > _WIDEST_KEY else joint
            joint = Groups(joint.codes * part.size + part.codes, joint.size * part.size)
    return joint.dense()


@dataclass(frozen=True, slots=True, eq=False)
class Coded(Sequence[T], Generic[T]):
    """A column, as a few values and the place of each row's value among them."""

    values: Sequence[T]
    codes: Codes

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, row: Any) -> Any:
        return self.values[self.codes[row]]

    def __iter__(self) -> Iterator[T]:
        return map(self.values.__getitem__, self.codes.tolist())

    def take(self, rows: Codes) -> "Coded[T]":
        """Some rows."""
        return Coded(self.values, self.codes[rows])

    def map(self, function: Callable[[T], U]) -> "Coded[U]":
        """A function of each row, called once for each value."""
        return Coded(list(map(function, self.values)), self.codes)

    def merged(self) -> "Coded[T]":
        """The same column, with no value twice."""
        numbers: dict[T, int] = {}
        places = [numbers.setdefault(value, len(numbers)) for value in self.values]
        return Coded(list(numbers), np.array(places, np.intp)[self.codes])

    def groups(self) -> Groups:
        """The rows that have the same value."""
        merged = self.merged()
        return Groups(merged.codes, len(merged.values))


def count(column: Iterable[Hashable]) -> Counter[Any]:
    """How many rows have each value, in the order that the values first come."""
    if not isinstance(column, Coded):
        return Counter(column)
    merged = column.merged()
    counts = np.bincount(merged.codes, minlength=len(merged.values))
    firsts = np.zeros(len(counts), np.intp)
    firsts[merged.codes[::-1]] = np.arange(len(column))[::-1]
    order = np.argsort(firsts).tolist()
    return Counter({merged.values[at]: int(counts[at]) for at in order if counts[at]})
