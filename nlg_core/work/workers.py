"""Worker processes that keep to one core, are replaced if killed, and die with their parent."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection
from typing import Self, TypeVar

from nlg_core.errors import PhrasemillError
from nlg_core.work.cores import use_one_thread

Item = TypeVar("Item")
Result = TypeVar("Result")

ATTEMPTS = 3

_TURN = threading.RLock()


def in_turn(function: Callable[[Item], Result], item: Item) -> Result:
    """Run `function(item)` here, one thread at a time: a process has one tagger and one writer."""
    with _TURN:
        return function(item)


class WorkerLostError(PhrasemillError):
    """A worker process died in the middle of its work."""


class Workers:
    """A pool of `count` processes, started on first use. With one, work stays in this process."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()
        # A worker ends when this pipe closes, which it also does if this process is killed.
        self._lifeline, self._held = multiprocessing.Pipe(duplex=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_details: object) -> None:
        """End the processes: after an error or Ctrl-C, without waiting for their work."""
        with self._lock:
            if error:
                self._held.close()
        self.release()
        self._held.close()
        self._lifeline.close()

    def release(self) -> None:
        """End the processes, and so free what they have loaded. The next call starts new ones."""
        with self._lock:
            if self._pool:
                self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def call(self, function: Callable[[Item], Result], item: Item) -> Result:
        """Run `function(item)` on a worker, and wait for it. Threads may call this side by side."""
        if self.count == 1:
            return in_turn(function, item)
        pool = self._running_pool()
        try:
            return _submit(pool, function, item).result()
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
            if self._held.closed:
                raise PhrasemillError("The run was stopped.")
            if self._pool is None:
                # A fork hangs once FAISS, LightGBM or PyTorch has started its threads.
                context = multiprocessing.get_context("spawn")
                self._pool = ProcessPoolExecutor(
                    self.count, context, _start_worker, (self._lifeline,)
                )
            return self._pool


def _submit(
    pool: ProcessPoolExecutor, function: Callable[[Item], Result], item: Item
) -> Future[Result]:
    """A pool that breaks while it starts a process trips on its own closed pipes."""
    try:
        return pool.submit(function, item)
    except (OSError, ValueError):
        pool.submit(int)  # raises BrokenProcessPool, if that was the cause
        raise


def _start_worker(lifeline: Connection) -> None:
    def end_with_parent() -> None:
        lifeline.poll(None)
        os._exit(1)

    use_one_thread()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=end_with_parent, daemon=True).start()
