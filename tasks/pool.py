"""Run pieces of work as parallel Prefect tasks, on whichever task runner applies.

On threads, a task hands its work to a worker process. Unlike Prefect's own process pool, that costs
no Prefect import in each worker, and a task whose worker is killed can be retried.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from prefect import State, Task
from prefect.client.schemas.objects import TaskRun
from prefect.context import FlowRunContext
from prefect.task_runners import TaskRunner, ThreadPoolTaskRunner

from nlg_core.settings.project import Project
from nlg_core.work.workers import ATTEMPTS, WorkerLostError, Workers, in_turn
from nlg_tasks.cluster import open_cluster, watch_workers
from nlg_tasks.graph import run_inputs, uncached

Item = TypeVar("Item")
Result = TypeVar("Result")

ShardTask = Task[[Callable[[], Any]], Any]


def shard_task(name: str, does: Callable[..., object]) -> ShardTask:
    """A task that does one shard's worth of a function, which it keeps as `fn.does`."""

    def run(work: Callable[[], Any]) -> Any:
        return work()

    run.__name__, run.__qualname__, run.__doc__ = name, name, does.__doc__
    vars(run)["does"] = does
    return uncached(run).with_options(retries=ATTEMPTS - 1, retry_condition_fn=_worker_was_lost)


def _worker_was_lost(_task: Task[..., Any], _run: TaskRun, state: State[Any]) -> bool:
    """Work is deterministic, so no other failure is worth another try."""
    return isinstance(state.data, WorkerLostError)


@dataclass(frozen=True, slots=True)
class Pool:
    """Where a flow's work runs. A task runner with processes of its own needs no `workers`."""

    tasks: TaskRunner[Any]
    workers: Workers | None

    def map(
        self,
        task: ShardTask,
        function: Callable[[Item], Result],
        items: Sequence[Item],
        upstream: Callable[[Item], list[Any]],
    ) -> Iterator[tuple[Result, State[Result]]]:
        """Run the task for each item, and give the results in order."""
        # A lone task stays in this process, where it may use every core.
        place = self.workers.call if self.workers and len(items) > 1 else in_turn
        futures = []
        for item in items:  # as `dependencies`, since a process pool can wait only for futures
            work = partial(place, function, item)
            sources = {"work": run_inputs(upstream(item))}
            futures.append(self.tasks.submit(task, {"work": work}, dependencies=sources))
        for future in futures:
            watch_workers(future)
            yield future.result(), future.state


@contextmanager
def open_pool(project: Project) -> Iterator[Pool]:
    """The running flow's task runner or, if that is Prefect's default, what `[run]` asks for."""
    with _task_runner(project) as tasks, Workers(project.workers) as workers:
        yield Pool(tasks, workers if isinstance(tasks, ThreadPoolTaskRunner) else None)


def _task_runner(project: Project) -> AbstractContextManager[TaskRunner[Any]]:
    if (flow := FlowRunContext.get()) and flow.task_runner != ThreadPoolTaskRunner():
        return nullcontext(flow.task_runner)
    if address := project.settings.run.cluster:
        return open_cluster(address)
    return ThreadPoolTaskRunner(project.workers)
