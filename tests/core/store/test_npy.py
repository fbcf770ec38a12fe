import gc
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from nlg_core.sentences.arrays import load


def test_two_threads_can_open_arrays_while_the_collector_runs(tmp_path):
    np.save(tmp_path / "uses.npy", np.arange(5))

    def let_the_other_thread_run(*_):
        time.sleep(1e-4)

    def total(depth):  # the fault shows only between threads at different depths
        return sum(map(total, [depth - 1])) if depth else load(tmp_path)["uses"].sum()

    threshold = gc.get_threshold()
    gc.set_threshold(5, 10**6, 10**6)
    gc.callbacks.append(let_the_other_thread_run)
    try:
        with ThreadPoolExecutor(2) as pool:
            totals = list(pool.map(total, [0, 1, 2] * 30))
    finally:
        gc.callbacks.remove(let_the_other_thread_run)
        gc.set_threshold(*threshold)
    assert totals == [10] * 90
