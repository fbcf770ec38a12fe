"""Sentence shapes: which slot may follow which, as the corpus's sentences have them.

A state is what a splice must match: the mood, the last two slots at which nothing was pending, and
all slots since. Two sentences in the same state can exchange their endings.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam.steps import Step

STATEMENT, QUESTION, END = ".", "?", "end"

LOOSE = 0  # the slot of a word that has no other, which can come wherever a sentence can end

_LOOSE = "*"

Move = tuple[str, str, str]  # a state, a slot, and the state after it


def moves(steps: Sequence[Step]) -> Iterator[Move]:
    """The moves of a sentence, as far as it is sound."""
    slots = [step.phrase.slot for step in takewhile(lambda step: step.sound, steps)]
    asks = slots[-1:] == ["end asked"]
    inverted = any(slot.startswith(("auxiliary", "subject asked")) for slot in slots)
    if asks != inverted or (not asks and any(slot.startswith("question") for slot in slots)):
        return
    state = mood = QUESTION if asks else STATEMENT
    before, last, pending = "", "", list[str]()
    for slot, step in zip(slots, steps, strict=False):
        pending.append(slot)
        if not step.pending:
            before, last, pending = [last, *pending][-2], slot, []
        after = END if step.phrase.role == END else "|".join([mood, before, last, *pending])
        if slot == "joint comma" and len(pending) < 2:  # two main clauses need more than a comma
            return
        yield state, slot, after
        state = after


def loosened(move: Move) -> Move:
    """A move that remembers one slot less, for when no closer shape meets a request."""

    def forget(state: str) -> str:
        mood, *slots = state.split("|")
        return "|".join([mood, _LOOSE, *slots[1:]]) if slots else state

    return forget(move[0]), move[1], forget(move[2])


class Shapes(NamedTuple):
    """`following[state, slot]` is the next state or -1, and `cost` minus its log probability."""

    states: dict[str, int]
    slots: dict[str, int]
    following: Array
    cost: Array
    reachable: dict[str, frozenset[str]]  # the slots that a sentence in each mood can have


def make_shapes(counted: Iterable[tuple[Move, int]]) -> Shapes:
    """Number the states and slots. Where a slot has led to several states, the commonest wins."""
    options: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    states, slots = {STATEMENT: 0, QUESTION: 1, END: 2}, {"loose": LOOSE}
    for (state, slot, after), count in counted:
        options[state, slot][after] += count
        for name, numbers in ((state, states), (after, states), (slot, slots)):
            numbers.setdefault(name, len(numbers))
    following = np.full((len(states), len(slots)), -1, np.int32)
    counts = np.zeros(following.shape)
    for (state, slot), afters in options.items():
        [(after, count)] = afters.most_common(1)
        following[states[state], slots[slot]] = states[after]
        counts[states[state], slots[slot]] = count
    cost = -np.log10(counts.clip(min=1) / counts.sum(axis=1, keepdims=True).clip(min=1))
    # A loose word stands before the closing mark, and leaves the state as it is.
    closing = (following == states[END]).any(axis=1)
    following[closing, LOOSE], cost[:, LOOSE] = np.flatnonzero(closing), 0
    reachable = {mood: _reachable(following, states[mood], slots) for mood in (STATEMENT, QUESTION)}
    return Shapes(states, slots, following, cost, reachable)


def _reachable(following: Array, start: int, slots: dict[str, int]) -> frozenset[str]:
    seen, found = {-1, start}, [start]
    while found := list(set(np.unique(following[found]).tolist()) - seen):
        seen.update(found)
    used = np.asarray((following[list(seen - {-1})] >= 0).any(axis=0))
    return frozenset(slot for slot, place in slots.items() if used[place])
