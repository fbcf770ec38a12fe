"""How the searches' inner loops are compiled.

Numba's cache on disk notices a change only in the file of the function that it compiled. After
editing a compiled function that others call, delete the `__pycache__` folders under this package.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    """Compile a function that may make arrays."""
    return cast(_Function, njit(cache=True, error_model="numpy")(function))


def lean(function: _Function) -> _Function:
    """Compile a function that makes no array, so that it counts no references, and inline it.

    Its arguments are tuples of many arrays, and passing those would cost more than its work.
    """
    options: dict[str, Any] = {"_nrt": False, "forceinline": True, "no_cfunc_wrapper": True}
    return cast(_Function, njit(cache=True, error_model="numpy", **options)(function))
