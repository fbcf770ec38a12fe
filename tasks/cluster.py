"""A Dask cluster as a task runner, and a word in the log when it has no worker."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from prefect.futures import PrefectFuture
from prefect.task_runners import TaskRunner

from nlg_core.errors import InputError

logger = logging.getLogger("nlg_core.cluster")

_FIRST_WORKER_SECONDS = 120
_CHECK_SECONDS = 5


@contextmanager
def open_cluster(address: str) -> Iterator[TaskRunner[Any]]:
    """The task runner of a scheduler, once that has a worker."""
    try:
        from prefect_dask.task_runners import DaskTaskRunner
    except ImportError:
        raise InputError("`cluster` under [run] needs Phrasemill's `dask` extra.") from None
    with DaskTaskRunner(address=address) as runner:
        try:
            if not runner.client.nthreads():
                message = "The Dask cluster at %s has no worker yet. Waiting up to %d s for one."
                logger.warning(message, address, _FIRST_WORKER_SECONDS)
            runner.client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
        except OSError as error:
            raise InputError(
                f"No Dask worker answers at {address}, the `cluster` under [run]: {error}"
            ) from None
        yield runner


def watch_workers(future: PrefectFuture[Any]) -> None:
    """If a task is on Dask, wait for it, and say when the cluster has no worker to run it."""
    dask = sys.modules.get("prefect_dask.task_runners")  # an extra, which is slow to import
    if not (dask and isinstance(future, dask.PrefectDaskFuture)):
        return
    remote, had_workers = future.wrapped_future, True
    while not remote.done():
        future.wait(_CHECK_SECONDS)
        has_workers = remote.done() or bool(remote.client.nthreads())
        if had_workers and not has_workers:
            message = "The Dask cluster at %s has no worker left. The run waits until one joins."
            logger.warning(message, remote.client.scheduler.address)
        elif has_workers and not had_workers:
            logger.info("The Dask cluster has a worker again.")
        had_workers = has_workers
