"""What a bank knows of a field, which settles how a new record's cells are read."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Literal, Protocol


class KnownField(Protocol):
    """One field of a bank."""

    @property
    def is_number(self) -> bool: ...

    @property
    def places(self) -> Sequence[int]:
        """The counts of decimal places that its history shows, from the least. Empty if unknown."""

    @property
    def symbols(self) -> Mapping[str, Decimal]:
        """Each symbol that its templates write beside it, with what they multiply it by."""

    @property
    def has_days_alone(self) -> bool | None:
        """Whether its history has dates without times of day. None if unknown."""

    @property
    def has_codes(self) -> bool | None:
        """Whether its values are codes in capitals. None if they are too many to be listed."""

    def has_value(self, stand_in: str) -> bool:
        """Whether a word such as `None` is one of its real values."""

    def likeness(self, number: str) -> int:
        """2 for a number like the history's, 1 for a possible one, and 0 for one far from them."""

    def dash(self, *, looks_like_zero: bool) -> Literal["zero", "empty"] | None:
        """What a dash among its figures means, given what the file suggests. None if unclear."""


Known = Callable[[str], KnownField | None]
"""Looks a field up by its name."""


def nothing_known(_name: str) -> None:
    """For a corpus, which has no bank yet."""
