"""Numba's compiler, with its cache on disk wherever there is a place for one."""

import logging
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

from nlg_core.work.libraries import require_series

logger = logging.getLogger(__name__)

_Function = TypeVar("_Function", bound=Callable[..., Any])

require_series("numba")


def jit(function: _Function, **options: Any) -> _Function:
    """Compile a function on its first call.

    The temporary folder is no place to fall back on: Numba runs what it finds in its cache, and
    other users can write there.
    """
    from numba import njit

    try:
        return cast(_Function, njit(cache=True, **options)(function))
    except RuntimeError:  # neither the install nor the home folder can be written to
        _warn_once()
        return cast(_Function, njit(**options)(function))


@cache
def _warn_once() -> None:
    logger.warning(
        "Numba has no folder for its cache, so each process compiles the search anew. "
        "Set NUMBA_CACHE_DIR to a writable folder."
    )
