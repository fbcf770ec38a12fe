"""Progress on standard error: bars at a terminal, and a line for each step in a log."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from nlg_core.work.progress import Advance, Progress

logger = logging.getLogger("nlg_core.work.progress")


def show_progress() -> Progress:
    """The display that suits standard error."""
    return Bars() if sys.stderr.isatty() else Lines()


def _took_a_while(seconds: float, total: int | None) -> bool:
    """A step with no total is a run's only one, and its output says enough unless it was long."""
    return seconds >= (1 if total else 5)


class Lines:
    """Logs each step that took a while, and now and then how far it has come."""

    @contextmanager
    def step(self, name: str, total: int | None) -> Iterator[Advance]:
        start = last = time.monotonic()
        done = 0

        def advance(units: int) -> None:
            nonlocal done, last
            done += units
            if (now := time.monotonic()) - last > 30 and done != total:
                logger.info("%s: %s%s", name, f"{done:,}", f" of {total:,}" if total else "")
                last = now

        yield advance
        if _took_a_while(seconds := time.monotonic() - start, total):
            logger.info("%s: %sdone in %.0f s", name, f"{done:,} " * (total != 1), seconds)


class Bars:
    """Draws a bar for each step. One that took a while stays on the screen."""

    @contextmanager
    def step(self, name: str, total: int | None) -> Iterator[Advance]:
        from rich import progress
        from rich.console import Console

        label = progress.TextColumn("{task.description:<28}")
        columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn()
        start = time.monotonic()
        with progress.Progress(
            label, *columns, console=Console(stderr=True), redirect_stdout=False, transient=True
        ) as bars:
            bar = bars.add_task(name, total=total)
            yield lambda units: bars.advance(bar, units)
            bars.update(bar, total=bars.tasks[0].completed)
            bars.live.transient = not _took_a_while(time.monotonic() - start, total)
