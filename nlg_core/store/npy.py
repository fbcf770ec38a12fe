"""Open a bank's NumPy files, from any thread."""

import threading
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nlg_core.work.memory import without_collection

_reading = threading.Lock()


def map_array(path: Path) -> NDArray[Any]:
    """A file's array, read-only, in memory that processes share.

    NumPy reads the header with `ast.parse`. Before Python 3.11.8 that raises SystemError if a
    collection lets another thread in, and that thread parses too.
    """
    with _reading, without_collection():
        return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))
