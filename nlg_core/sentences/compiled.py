"""How the searches' inner loops are compiled.

Numba's cache on disk notices a change only in the file of the function that it compiled. After
editing a compiled function that others call, delete the `__pycache__` folders under this package.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from nlg_core.work.jit import jit

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    """Compile a function that may make arrays."""
    return jit(function, error_model="numpy")


def lean(function: _Function) -> _Function:
    """Compile a function that makes no array, so that it counts no references, and inline it.

    Its arguments are tuples of many arrays, and passing those would cost more than its work.
    """
    options: dict[str, Any] = {"_nrt": False, "forceinline": True, "no_cfunc_wrapper": True}
    return jit(function, error_model="numpy", **options)


def _prefetch(_context: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], kind)
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])  # read, keep, data

    return types.void(array, index), emit


# In compiled code, `prefetch(array, index)` starts to load an element without waiting for it.
prefetch: Callable[[Any, int], None] = cast(Any, intrinsic(_prefetch))
