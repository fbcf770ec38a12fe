"""How long work tells its caller where it stands."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol

Advance = Callable[[int], None]


class Progress(Protocol):
    """Shows the steps of a run."""

    def step(self, name: str, total: int | None) -> AbstractContextManager[Advance]:
        """A step of `total` units, if that is known. Call its value as units finish."""


class Silent:
    """Shows nothing."""

    @contextmanager
    def step(self, name: str, total: int | None) -> Iterator[Advance]:
        yield lambda _units: None
