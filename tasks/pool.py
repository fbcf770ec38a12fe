"""Run pieces of work as parallel Prefect tasks, on this machine or on a Dask cluster.

On one machine a task is a thread that hands its work to a worker process. Unlike Prefect's own
process pool, that costs no Prefect import in each worker, and a task whose worker is killed can
be retried.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from prefect import Task, task
from prefect.cache_policies import NO_CACHE
from prefect.client.schemas.objects import State, TaskRun
from prefect.task_runners import TaskRunner, ThreadPoolTaskRunner

from nlg_core.errors import InputError
from nlg_core.settings.project import Project
from nlg_core.work.workers import ATTEMPTS, WorkerLostError, Workers

Item = TypeVar("Item")
Result = TypeVar("Result")


def _worker_was_lost(_task: Task[..., Any], _run: TaskRun, state: State[Any]) -> bool:
    """Work is deterministic, so no other failure is worth another try."""
    return isinstance(state.data, WorkerLostError)


# The store caches by content, and survives without Prefect, so Prefect's own cache is off.
@task(
    cache_policy=NO_CACHE,
    persist_result=False,
    retries=ATTEMPTS - 1,
    retry_condition_fn=_worker_was_lost,
)
def work(call: Callable[[], Any]) -> Any:
    """One stage of one shard, or one shard of a run."""
    return call()


@dataclass(frozen=True, slots=True)
class Pool:
    """Where a flow's work runs. A cluster has no `workers` of ours."""

    tasks: TaskRunner[Any]
    workers: Workers | None

    def map(
        self, name: str, function: Callable[[Item], Result], items: Sequence[Item]
    ) -> Iterator[Result]:
        """Run a task for each item, and give the results in order."""
        named = work.with_options(name=name)
        vars(named)["__name__"] = name  # what Dask calls it
        if self.workers and len(items) > 1:  # a lone task stays here, and may use every core
            function = partial(self.workers.call, function)
        futures = [self.tasks.submit(named, {"call": partial(function, item)}) for item in items]
        for future in futures:
            yield future.result()


@contextmanager
def open_pool(project: Project) -> Iterator[Pool]:
    """The pool that the project's `[run]` table asks for."""
    if address := project.settings.run.cluster:
        with _cluster(address) as cluster:
            yield Pool(cluster, None)
    else:
        threads: TaskRunner[Any] = ThreadPoolTaskRunner(project.workers)
        with threads, Workers(project.workers) as workers:
            yield Pool(threads, workers)


@contextmanager
def _cluster(address: str) -> Iterator[TaskRunner[Any]]:
    try:
        from prefect_dask.task_runners import DaskTaskRunner
    except ImportError:
        raise InputError("`cluster` under [run] needs Phrasemill's `dask` extra.") from None
    with DaskTaskRunner(address=address) as runner:
        try:
            runner.client.wait_for_workers(1, timeout=120)
        except OSError as error:
            raise InputError(
                f"No Dask worker answers at {address}, the `cluster` under [run]: {error}"
            ) from None
        yield runner
