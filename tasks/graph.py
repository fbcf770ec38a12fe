"""The edges that Prefect draws between tasks.

Stages pass paths, which Prefect can't trace to the task that made them. So each folder's maker is
noted here, and a task that reads the folder is told to wait for it.
"""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from prefect import State, Task, task
from prefect.cache_policies import NO_CACHE
from prefect.client.schemas.objects import RunInput
from prefect.futures import PrefectFuture
from prefect.utilities.annotations import quote

from nlg_core.work.libraries import require_series

require_series("prefect")  # every flow and task of ours imports this module

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

# The store caches by content, and survives without Prefect, so Prefect's own cache is off.
uncached = task(cache_policy=NO_CACHE, persist_result=False)


class Graph:
    """Which task run made each path. One that reads no such path follows those of `start`."""

    def __init__(self, start: Iterable[object] = ()) -> None:
        self._start = [_finished(item) for item in start]
        self.makers: dict[Path, State[Any]] = {}

    def upstream(self, *inputs: object) -> list[object]:
        """What a task with these inputs waits for."""
        places = (place for path in _paths(inputs) for place in (path, *path.parents))
        states = (self.makers[place] for place in places if place in self.makers)
        return list({id(state): state for state in states}.values()) or self._start


def call(
    step: Task[Parameters, Result],
    upstream: list[object],
    *args: Parameters.args,
    **kwargs: Parameters.kwargs,
) -> tuple[Result, State[Result]]:
    """Run a task in this process. Arguments are quoted, or Prefect would search and copy them."""
    quoted = {name: quote(value) for name, value in kwargs.items()}
    untyped: Any = step
    state = untyped(*map(quote, args), **quoted, wait_for=upstream, return_state=True)
    return state.result(), state


def run_inputs(upstream: list[object]) -> set[RunInput]:
    """The runs that these states or results came from."""
    from prefect.utilities.engine import collect_task_run_inputs_sync  # an inner part of Prefect

    return {run for item in upstream for run in collect_task_run_inputs_sync(item, max_depth=0)}


def _finished(item: object) -> object:
    """Wait for a future, and raise its error."""
    if isinstance(item, PrefectFuture):
        item.result()
        return item.state
    return item


def _paths(value: object) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, list | tuple | Mapping):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _paths(item)
