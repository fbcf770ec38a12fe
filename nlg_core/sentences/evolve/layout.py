"""From a sentence's constraints to a random configuration for each of its slots."""

from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.compiled import lean
from nlg_core.sentences.evolve.slots import Needs, Slots, configure

_LENGTH, _TAG, _WANTED, _WIDTH, _CLAIMED = range(5)
_TRIES = 4


class Layout(NamedTuple):
    """The constraints on the sentence as a whole."""

    tokens: tuple[int, int]  # in templates, where a phrase takes one symbol
    chunk_count: tuple[int, int]
    longest: int
    chunk_tag: Array
    chunk_at: Array
    chunks_ordered: bool
    pin_order: Array  # the needs with a position, from the left
    plan: Array  # scratch, by slot
    chunk_slot: Array  # scratch


@lean
def between(least: int, most: int) -> int:
    """A random integer, with both bounds included."""
    return least + int(np.random.random() * (most - least + 1))


@lean
def lay_out(layout: Layout, slots: Slots, needs: Needs, configurations: Array) -> int:
    """Draw a layout and return its number of slots, or 0 if this draw can't be filled."""
    count = _divide(layout)
    if not (
        count
        and _place_chunks(layout, count)
        and _place_free_needs(layout, slots, needs, count)
        and _place_pinned_needs(layout, needs, count)
    ):
        return 0
    plan, start, seen = layout.plan, 0, 0
    for slot in range(count):
        wanted = plan[slot, _WANTED]
        seen |= wanted
        for need in range(len(needs.after) if wanted else 0):
            if wanted >> need & 1 and needs.after[need] & ~seen:
                return 0
        length, tag = plan[slot, _LENGTH], plan[slot, _TAG]
        configurations[slot] = configure(slots, needs, length, tag, wanted, start)
        if configurations[slot] < 0:
            return 0
        start += plan[slot, _WIDTH]
    return count


@lean
def _divide(layout: Layout) -> int:
    """Choose the numbers of tokens and slots, and deal the tokens out."""
    tokens = between(layout.tokens[0], layout.tokens[1])
    least = max(layout.chunk_count[0], len(layout.chunk_at), -(-tokens // layout.longest))
    most = min(layout.chunk_count[1], tokens)
    if least > most:
        return 0
    count, plan = between(least, most), layout.plan
    for slot in range(count):
        plan[slot, _LENGTH] = plan[slot, _WIDTH] = 1
        plan[slot, _TAG], plan[slot, _WANTED], plan[slot, _CLAIMED] = -1, 0, 0
    while tokens > count:
        slot = between(0, count - 1)
        if plan[slot, _LENGTH] < layout.longest:
            plan[slot, _LENGTH] += 1
            plan[slot, _WIDTH] += 1
            tokens -= 1
    return count


@lean
def _place_chunks(layout: Layout, count: int) -> bool:
    earliest, chunks = 0, len(layout.chunk_at)
    for chunk in range(chunks):
        slot = layout.chunk_at[chunk]
        if slot < 0:
            latest = count - (chunks - chunk if layout.chunks_ordered else 1)
            slot = between(earliest, max(earliest, latest))
        if not earliest <= slot < count or layout.plan[slot, _CLAIMED]:
            return False
        layout.plan[slot, _CLAIMED], layout.plan[slot, _TAG] = 1, layout.chunk_tag[chunk]
        layout.chunk_slot[chunk] = slot
        earliest = slot + 1 if layout.chunks_ordered else 0
    return True


@lean
def _place_free_needs(layout: Layout, slots: Slots, needs: Needs, count: int) -> bool:
    plan, earliest = layout.plan, 0
    for need in range(len(needs.at)):
        if needs.at[need] >= 0:
            continue
        slot = -1 if needs.chunk[need] < 0 else layout.chunk_slot[needs.chunk[need]]
        for _ in range(_TRIES if slot < 0 else 0):
            tried = between(0, count - 1)
            if needs.after[need] or _followers(needs, need):
                tried = _ordered_slot(earliest, count, _followers(needs, need))
            wanted = plan[tried, _WANTED] | 1 << need
            if configure(slots, needs, plan[tried, _LENGTH], plan[tried, _TAG], wanted, 0) >= 0:
                slot = tried
                break
        if slot < 0:
            return False
        plan[slot, _WANTED] |= 1 << need
        plan[slot, _WIDTH] += needs.width[need] - 1
        earliest = slot
    return True


@lean
def _followers(needs: Needs, need: int) -> int:
    followers = 0
    for other in range(need + 1, len(needs.after)):
        followers += needs.after[other] >> need & 1
    return followers


@lean
def _ordered_slot(earliest: int, count: int, followers: int) -> int:
    """The first of as many random slots as there are words still to come, this one included."""
    slot = count - 1
    for _ in range(followers + 1):
        slot = min(slot, between(earliest, count - 1))
    return slot


@lean
def _place_pinned_needs(layout: Layout, needs: Needs, count: int) -> bool:
    plan, slot, start = layout.plan, 0, 0
    for need in layout.pin_order:
        while slot < count and start + plan[slot, _WIDTH] <= needs.at[need]:
            start += plan[slot, _WIDTH]
            slot += 1
        chunk = needs.chunk[need]
        if slot == count or (chunk >= 0 and layout.chunk_slot[chunk] != slot):
            return False
        plan[slot, _WANTED] |= 1 << need
        plan[slot, _WIDTH] += needs.width[need] - 1
    return True
