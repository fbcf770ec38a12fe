"""What a bank knows of a field, which settles how a new record's figures are read."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import NamedTuple


class KnownField(NamedTuple):
    """One field of a bank."""

    is_number: bool
    is_whole: bool
    """Its history shows only whole numbers."""
    symbols: Mapping[str, Decimal]
    """Each symbol that its templates write beside it, with what they multiply it by."""


Known = Callable[[str], KnownField | None]
"""Looks a field up by its name."""


def nothing_known(_name: str) -> None:
    """For a corpus, which has no bank yet."""
