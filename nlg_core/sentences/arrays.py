"""A bank's tables as NumPy files, a column to a file, which processes share by mapping them."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nlg_core.store.npy import map_array

Array = NDArray[Any]
Columns = dict[str, Array]


def load(folder: Path) -> Columns:
    """Map the columns of one table."""
    return {path.stem: map_array(path) for path in folder.glob("*.npy")}


def rows_of(column: Array, value: str | int) -> range:
    """The rows of a sorted column that hold a value."""
    key = value.encode() if isinstance(value, str) else value
    if isinstance(key, bytes) and len(key) > column.itemsize:
        return range(0)
    needle = np.array(key, column.dtype)  # in any other type, NumPy would convert the whole column
    return range(column.searchsorted(needle), column.searchsorted(needle, "right"))
