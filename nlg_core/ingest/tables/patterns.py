"""Patterns over a whole Arrow column of text.

A call to the matcher costs more than a short cell does, so the cells are joined as lines and tried
at once, and one by one only where that doesn't settle it.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


class Lines:
    """The cells of a column. A pattern is in RE2's syntax, and must not match a line break."""

    def __init__(self, cells: pa.Array) -> None:
        self._cells, filled = cells, cells.drop_null()
        self._joined = pc.binary_join(pa.ListArray.from_arrays([0, len(filled)], filled), "\n")
        self._count = len(filled)

    def all_are(self, pattern: str) -> bool:
        """Whether every cell is a match. One with a line break is not."""
        if not self._has(rf"^(?:{pattern})(?:\n(?:{pattern}))*$"):
            return False
        characters = np.frombuffer(self._joined[0].as_buffer(), np.uint8)
        return bool(np.count_nonzero(characters == ord("\n")) < self._count)

    def any_starts(self, pattern: str) -> bool:
        """Whether some cell, or a line in one, starts with a match."""
        return self._has(rf"(?m)^(?:{pattern})")

    def any_has(self, pattern: str) -> bool:
        """Whether some cell has a match."""
        return self._has(pattern)

    def starting(self, pattern: str) -> pa.Array:
        """Whether each cell starts with a match."""
        return pc.match_substring_regex(self._cells, f"^(?:{pattern})")

    def _has(self, pattern: str) -> bool:
        return bool(pc.match_substring_regex(self._joined, pattern)[0].as_py())


def places(flags: pa.Array) -> list[int]:
    """Where an array of booleans is true."""
    return list(pc.indices_nonzero(flags).to_pylist())
