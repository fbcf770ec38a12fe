"""Compiled look-ups in a KenLM file."""

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.compiled import lean, prefetch
from nlg_core.sentences.ngrams.kenlm_file import KEY_FACTOR, WORD_FACTOR, Tables


@lean
def _find(model: Tables, n: int, key: np.uint64) -> int:
    """The cell of an n-gram's probability, which its backoff follows, or -1."""
    width = 3 if n == len(model.starts) else 4
    buckets = model.buckets[n - 1]
    bucket = key % buckets
    while True:
        cell = model.starts[n - 1] + width * np.int64(bucket)
        found = np.uint64(model.cells[cell]) | np.uint64(model.cells[cell + 1]) << np.uint64(32)
        if found == key:
            return int(cell + 2)
        if found == 0:
            return -1
        bucket += np.uint64(1)
        if bucket == buckets:
            bucket = np.uint64(0)


@lean
def _entry(model: Tables, ids: Array, last: int, n: int) -> int:
    if n == 1:
        return int(model.starts[0] + 2 * ids[last])
    key = np.uint64(ids[last])
    for back in range(1, n):
        key = (key * KEY_FACTOR) ^ (np.uint64(ids[last - back] + 1) * WORD_FACTOR)
    return _find(model, n, key)


@lean
def foresee(model: Tables, ids: Array, start: int, end: int) -> None:
    """Start loading what `log_probability` will read, so that the waits for memory overlap."""
    for last in range(start, end):
        key = np.uint64(ids[last])
        for back in range(1, min(len(model.starts), last + 1)):
            key = (key * KEY_FACTOR) ^ (np.uint64(ids[last - back] + 1) * WORD_FACTOR)
            width = 3 if back + 1 == len(model.starts) else 4
            prefetch(model.cells, model.starts[back] + width * np.int64(key % model.buckets[back]))


@lean
def log_probability(model: Tables, ids: Array, start: int, end: int) -> float:
    """The log 10 probability of `ids[start:end]`, given the ids before them."""
    total = 0.0
    longest = len(model.starts)
    for last in range(start, end):
        n = min(longest, last + 1)
        cell = _entry(model, ids, last, n)
        while cell < 0:
            n -= 1
            context = _entry(model, ids, last - 1, n)
            if context >= 0:
                total += model.floats[context + 1]
            cell = _entry(model, ids, last, n)
        total -= abs(model.floats[cell])
        # The next match is at most one longer, and the contexts skipped have no backoff.
        longest = min(len(model.starts), n + 1)
    return total
