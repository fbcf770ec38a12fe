"""What LightGBM's rankers can be given."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

QUERY_ROWS = 10_000  # LightGBM refuses to train if a query has more


def cap_query(rows: NDArray[Any], grades: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """A query that fits: its candidates, thinned evenly from the best graded to the worst."""
    if len(grades) <= QUERY_ROWS:
        return rows, grades
    places = np.linspace(0, len(grades) - 1, QUERY_ROWS).round().astype(np.int64)
    kept = np.sort(np.argsort(-grades, kind="stable")[places])
    return rows[kept], grades[kept]
