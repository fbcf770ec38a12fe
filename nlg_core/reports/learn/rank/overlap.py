"""How much of a template's wording is in the texts of records that could have had it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from nlg_core.reports.write.plan.inventory import Inventory

ORDERS = 4
_SAMPLE = 500  # texts for each set of requirements


class Grams:
    """Numbers for the 1- to 4-grams of the templates."""

    def __init__(self, templates: Sequence[Sequence[str]]) -> None:
        self._ids: dict[tuple[str, ...], int] = {}
        found = [[self._ids.setdefault(g, len(self._ids)) for g in self._of(t)] for t in templates]
        self.templates = self._matrix(found)
        self.orders = np.array([len(gram) - 1 for gram in self._ids], dtype=np.int64)

    @staticmethod
    def _of(tokens: Sequence[str]) -> list[tuple[str, ...]]:
        padded = (*tokens, ".")
        return [padded[i : i + n] for n in range(1, ORDERS + 1) for i in range(len(padded) - n + 1)]

    def _matrix(self, rows: list[list[int]]) -> sparse.csr_array:
        rows = [sorted(set(row)) for row in rows]
        starts = np.cumsum([0, *map(len, rows)])
        columns = np.array([gram for row in rows for gram in row], dtype=np.int64)
        shape = len(rows), len(self._ids)
        return sparse.csr_array((np.ones(len(columns), np.float32), columns, starts), shape=shape)

    def in_texts(self, texts: Sequence[Sequence[Sequence[str]]]) -> sparse.csr_array:
        """Marks the n-grams in each text, which is a list of sentences."""
        ids = self._ids
        return self._matrix(
            [[ids[g] for s in text for g in self._of(s) if g in ids] for text in texts]
        )

    def means(self, values: NDArray[np.floating]) -> NDArray[np.float32]:
        """For each template and order, the mean of values given for each template's n-grams."""
        rows = np.repeat(np.arange(self.templates.shape[0]), np.diff(self.templates.indptr))
        cells = rows * ORDERS + self.orders[self.templates.indices]
        size = self.templates.shape[0] * ORDERS
        sums, counts = np.bincount(cells, values, size), np.bincount(cells, minlength=size)
        return (sums / np.maximum(counts, 1)).reshape(-1, ORDERS).astype(np.float32)


def expected_overlap(
    inventory: Inventory,
    grams: Grams,
    texts: sparse.csr_array,
    signatures: Sequence[int],
    writers: float,
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Each template's overlap by order, and the number of texts that could have used it.

    An n-gram counts by the chance that at least one of a record's writers would use it.
    """
    width = inventory.requires.shape[1]
    passed = np.frombuffer(b"".join(s.to_bytes(8 * width, "little") for s in signatures), "<u8")
    failed = np.ascontiguousarray(~passed.reshape(-1, width).T)
    alike: dict[bytes, list[int]] = defaultdict(list)
    for number, row in enumerate(inventory.requires):
        alike[row.tobytes()].append(number)
    shares = np.zeros(grams.templates.nnz, np.float32)
    chances = np.zeros(len(inventory.templates), np.float32)
    starts, columns = grams.templates.indptr, grams.templates.indices
    for members in alike.values():
        needed = inventory.requires[members[0]]
        blocked = np.bitwise_or.reduce(failed[needed > 0] & needed[needed > 0, None], axis=0)
        rows = np.flatnonzero(blocked == 0)
        chances[members] = len(rows)
        rows = rows[:: len(rows) // _SAMPLE + 1]
        counts = np.bincount(texts[rows].indices, minlength=texts.shape[1])
        for number in members:
            cells = slice(starts[number], starts[number + 1])
            # Less its own source, and shrunk, or a template with narrow conditions would win.
            shares[cells] = np.maximum(counts[columns[cells]] - 0.9, 0) / (
                len(rows) + writers**2 / 2
            )
    return grams.means(1 - (1 - shares) ** writers), chances
