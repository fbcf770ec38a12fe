"""A task that runs in the flow's own process, on the flow's own objects."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.utilities.annotations import quote

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def step(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Make a task of a function. Arguments are quoted, or Prefect would search and copy them."""
    as_task: Any = task(cache_policy=NO_CACHE, persist_result=False)(function)

    @wraps(function)
    def call(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        result: Result = as_task(*map(quote, args), **{k: quote(v) for k, v in kwargs.items()})
        return result

    return call
