"""How many cores a process may use, so that parallel stages don't oversubscribe the machine."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Numeric libraries read these once, as they load.
_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "NUMBA_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def cores() -> int:
    """The cores that this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def threads() -> int:
    """The threads that a stage may start: one in a worker, else one for each core."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, int(limit)) if limit.isdigit() else cores()


def use_one_thread() -> None:
    """Hold this process to one core. Call it before importing NumPy."""
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, "1"))


def in_threads(
    function: Callable[[Item], Result], items: Iterable[Item], count: int
) -> Iterator[Result]:
    """The results in order. This thread reads the items, a few ahead, and does the first."""
    items = iter(items)
    yield from map(function, items if count == 1 else islice(items, 1))
    pool, running = ThreadPoolExecutor(count), deque[Future[Result]]()
    try:
        for item in items:
            running.append(pool.submit(copy_context().run, function, item))
            if len(running) > count:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
