"""Worker processes that keep to one core, are replaced if killed, and die with their parent."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Self, TypeVar

from nlg_core.cores import use_one_thread
from nlg_core.errors import PhrasemillError

Item = TypeVar("Item")
Result = TypeVar("Result")

ATTEMPTS = 3


class WorkerLostError(PhrasemillError):
    """A worker process died in the middle of its work."""


class Workers:
    """A pool of `count` processes, started on first use. With one, work stays in this process."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        """End the processes. The next call starts new ones."""
        with self._lock:
            pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(cancel_futures=True)

    def call(self, function: Callable[[Item], Result], item: Item) -> Result:
        """Run `function(item)` on a worker, and wait for it. Threads may call this side by side."""
        if self.count == 1:
            return function(item)
        pool = self._running_pool()
        try:
            return pool.submit(function, item).result()
        except BrokenProcessPool:
            with self._lock:
                if self._pool is pool:
                    self._pool = None
            raise WorkerLostError(
                "A worker process was killed, most often for lack of memory. "
                "Lower `workers` under [run] and run again: finished shards are kept."
            ) from None

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """The results in order, reading only a few items ahead. A killed call is tried again."""
        if self.count == 1:
            yield from map(function, items)
            return
        threads = ThreadPoolExecutor(self.count)
        running: deque[Future[Result]] = deque()
        try:
            for item in items:
                running.append(threads.submit(self._retry, function, item))
                if len(running) > 2 * self.count:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def _retry(self, function: Callable[[Item], Result], item: Item) -> Result:
        for _ in range(ATTEMPTS - 1):
            try:
                return self.call(function, item)
            except WorkerLostError:
                continue
        return self.call(function, item)

    def _running_pool(self) -> ProcessPoolExecutor:
        with self._lock:
            if self._pool is None:
                # A fork hangs once FAISS, LightGBM or PyTorch has started its threads.
                context = multiprocessing.get_context("spawn")
                self._pool = ProcessPoolExecutor(self.count, context, _start_worker)
            return self._pool


def _start_worker() -> None:
    use_one_thread()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker without a traceback
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
