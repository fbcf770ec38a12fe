"""Take an even sample of a corpus that may repeat itself.

Every fourth figure of texts that go through four regions would be of one region only.
"""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Item = TypeVar("Item")


def sample_indices(size: int, most: int) -> NDArray[np.intp]:
    """One index from each of up to `most` stretches of equal length. The same every time."""
    stride = size // most + 1
    starts = np.arange(0, size, stride)
    return starts + np.random.default_rng(0).integers(np.minimum(stride, size - starts))


def sample(items: Sequence[Item], most: int) -> list[Item]:
    """The items at those indices, or all of them if they are few."""
    if len(items) < most:
        return list(items)
    return [items[index] for index in sample_indices(len(items), most).tolist()]
