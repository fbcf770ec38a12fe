"""The constraints as the compiled beam checks them, a token at a time."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam.network import Row
from nlg_core.sentences.compiled import lean
from nlg_core.sentences.constraints import ChunkNeed, Constraints, Need
from nlg_core.sentences.request import MAX_TOKENS

RIVALRIES = 509


class Goal(NamedTuple):
    """The constraints. `need_at` and `chunk_at` give what each position must hold, or -1."""

    tokens: tuple[int, int]
    chunk_count: tuple[int, int]
    need_at: Array
    need_after: Array
    free_needs: int
    chunk_at: Array
    chunk_after: Array
    free_chunks: int
    chunk_needs: Array  # by chunk: its words, which count only once it has come
    counts_chunks: bool


def make_goal(request: Constraints) -> Goal:
    """Lay the constraints out."""
    least, most = request.chunk_count
    pinned = any(chunk.at >= 0 for chunk in request.chunks)
    return Goal(
        request.tokens,
        request.chunk_count,
        *_places(request.needs),
        *_places(request.chunks),
        chunk_needs=_chunk_needs(request),
        counts_chunks=pinned or least > 3 or most < request.tokens[1],
    )


def _places(wanted: Sequence[Need | ChunkNeed]) -> tuple[Array, Array, int]:
    at = np.full(MAX_TOKENS + 1, -1)
    for i, one in enumerate(wanted):
        if one.at >= 0:
            at[one.at] = i
    after = np.array([one.after for one in wanted], np.int64)
    return at, after, sum(1 << i for i, one in enumerate(wanted) if one.at < 0)


def _chunk_needs(request: Constraints) -> Array:
    bits = np.zeros(len(request.chunks), np.int64)
    for i, need in enumerate(request.needs):
        if need.chunk >= 0:
            bits[need.chunk] |= 1 << i
    return bits


@lean
def meet(goal: Goal, new: Row, token: Row, position: int) -> bool:
    """Count the need and the chunk that a token meets. False if it is out of place, or repeats."""
    if token.starts_chunk:
        fixed = goal.chunk_at[new.chunks]
        chunk = _claim(token.chunks, new.chunks_met, fixed, goal.free_chunks, goal.chunk_after)
        if chunk >= 0:
            new.chunks_met |= 1 << chunk
        elif fixed >= 0:
            return False
        new.chunks += 1
    if token.needs or goal.need_at[position] >= 0:
        free = goal.free_needs
        for chunk in range(len(goal.chunk_needs)):
            if not new.chunks_met >> chunk & 1:
                free &= ~goal.chunk_needs[chunk]
        need = _claim(token.needs, new.needs, goal.need_at[position], free, goal.need_after)
        if need >= 0:
            new.needs |= 1 << need
        elif goal.need_at[position] >= 0 or token.is_content:
            return False
    return True


@lean
def _claim(able: int, met: int, fixed: int, free: int, after: Array) -> int:
    """The first requirement that may be met here and now, or -1."""
    able &= ~met & (1 << fixed if fixed >= 0 else free)
    for index in range(len(after) if able else 0):
        if able >> index & 1 and not after[index] & ~met:
            return index
    return -1


@lean
def ones(bits: int) -> int:
    """How many bits are set."""
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@lean
def can_finish(goal: Goal, new: Row, position: int, finished: bool) -> bool:
    """Whether a hypothesis meets the constraints, or has room left to."""
    needs = len(goal.need_after) - ones(new.needs)
    chunks = len(goal.chunk_after) - ones(new.chunks_met)
    if finished:
        sized = position >= goal.tokens[0] and new.chunks >= goal.chunk_count[0]
        return bool(sized and needs + chunks == 0 and new.chunks <= goal.chunk_count[1])
    room = goal.tokens[1] - position
    fits = max(needs, chunks, 1, goal.chunk_count[0] - new.chunks) <= room
    return bool(fits and new.chunks + max(chunks, 1) <= goal.chunk_count[1])


@lean
def rivalry(goal: Goal, new: Row, stage: int) -> int:
    """Whom a hypothesis competes with. Of many keywords, only the number met counts.

    One that has paid for its verb and its links is not lost to one at another `stage`, which has
    put them off.
    """
    needs = new.needs if len(goal.need_after) <= 5 else ones(new.needs)
    chunks = new.chunks if goal.counts_chunks else 0
    return int((needs * 4099 + new.chunks_met * 61 + chunks + 125 * stage) % RIVALRIES)
