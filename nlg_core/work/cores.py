"""How many cores a process may use, so that parallel stages don't oversubscribe the machine."""

import os

# Numeric libraries read these once, as they load.
_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "NUMBA_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def cores() -> int:
    """The cores that this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def threads() -> int:
    """The threads that a stage may start: one in a worker, else one for each core."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, int(limit)) if limit.isdigit() else cores()


def use_one_thread() -> None:
    """Hold this process to one core. Call it before importing NumPy."""
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, "1"))
