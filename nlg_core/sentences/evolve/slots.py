"""Slot configurations: the templates that each admits, found once, and damped draws from them.

A configuration is a length, a chunk tag or none, and the needs that the template must hold. With a
need that has a position, it is also the token at which the slot starts.
"""

from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.compiled import lean

UNUSABLE = 1 << 30  # among a symbol's needs: no word may fill it, so only a need can stand there
MEMO_SIZE = 1 << 15

_TAGS = 32


class Needs(NamedTuple):
    """The request's words. A set of them is an integer with a bit for each."""

    by_symbol: Array  # those that can stand for it
    by_template: Array  # those that can stand for one of its symbols
    width: Array
    at: Array
    after: Array
    chunk: Array
    pinned: int  # those with a position


class Slots(NamedTuple):
    """The bank's templates, and the configurations met so far with an alias table for each."""

    first_of_length: Array
    tags: Array
    frequency: Array
    damped: Array
    symbols: Array
    damping: float
    keys: Array  # a hash table, whose bucket numbers name the configurations
    spans: Array  # by configuration: where its templates start in `choices`, and how many
    choices: Array  # a template, and the one to take in its stead
    odds: Array  # of taking the first
    used: Array  # how many buckets and choices
    placed: Array  # scratch: the need at each token of the last template placed, or -1
    sums: Array  # scratch
    stack: Array  # scratch


@lean
def host_needs(symbols: Array, by_symbol: Array, by_template: Array) -> None:
    """Fill in which needs each template has a symbol for."""
    for template in range(len(symbols)):
        for token in range(symbols.shape[1]):
            if symbols[template, token] < 0:
                break
            by_template[template] |= by_symbol[symbols[template, token]]


@lean
def place(slots: Slots, needs: Needs, template: int, wanted: int, position: int) -> bool:
    """Whether the wanted needs fit a template that starts at a position, and so where."""
    for token in range(slots.symbols.shape[1]):
        symbol, chosen = slots.symbols[template, token], -1
        if symbol < 0:
            break
        for need in range(len(needs.at)):
            fits = (wanted & needs.by_symbol[symbol]) >> need & 1 and not needs.after[need] & wanted
            if fits and (needs.at[need] == position or (needs.at[need] < 0 and chosen < 0)):
                chosen = need
        slots.placed[token] = chosen
        if chosen >= 0:
            wanted ^= 1 << chosen
        elif needs.by_symbol[symbol] & UNUSABLE:
            return False
        position += needs.width[chosen] if chosen >= 0 else 1
    return wanted == 0


@lean
def configure(slots: Slots, needs: Needs, length: int, tag: int, wanted: int, start: int) -> int:
    """A configuration's number, or -1 if no template has it."""
    start = start if wanted & needs.pinned else 0
    key = wanted << 24 | start << 16 | (tag + 1) << 8 | length
    bucket = (key * 0x2545F4914F6CDD1D >> 40) % MEMO_SIZE
    while slots.keys[bucket] != key:
        if slots.keys[bucket] == 0:
            if slots.used[0] > MEMO_SIZE * 3 // 4:
                return -1
            slots.used[0] += 1
            slots.keys[bucket] = key
            _prune(slots, needs, bucket, length, tag, wanted, start)
        else:
            bucket = (bucket + 1) % MEMO_SIZE
    return bucket if slots.spans[bucket, 1] else -1


def read_key(key: int) -> tuple[int, int]:
    """A configuration's needs and start."""
    return key >> 24, key >> 16 & 255


@lean
def draw(slots: Slots, configuration: int) -> int:
    """A template of a configuration, by the damped distribution."""
    point = np.random.random() * slots.spans[configuration, 1]
    row = slots.spans[configuration, 0] + int(point)
    return int(slots.choices[row, 0 if point - int(point) < slots.odds[row] else 1])


@lean
def _prune(
    slots: Slots, needs: Needs, bucket: int, length: int, tag: int, wanted: int, start: int
) -> None:
    first = end = slots.used[1]
    for template in range(slots.first_of_length[length], slots.first_of_length[length + 1]):
        hosted = needs.by_template[template]
        if hosted & wanted != wanted or (tag >= 0 and slots.tags[template] != tag):
            continue
        fits = place(slots, needs, template, wanted, start) if wanted else not hosted & UNUSABLE
        if fits and end < len(slots.odds):
            slots.choices[end, 0] = slots.choices[end, 1] = template
            end += 1
    slots.used[1] = end
    slots.spans[bucket, 0], slots.spans[bucket, 1] = first, end - first
    _weigh(slots, first, end)
    _alias(slots, first, end)


@lean
def _weigh(slots: Slots, first: int, end: int) -> None:
    """Damp the tags' frequencies, then the templates' within a tag. The odds average 1."""
    sums, total = slots.sums, 0.0
    for tag in range(_TAGS):
        sums[tag, 0] = sums[tag, 1] = 0.0
    for row in range(first, end):
        template = slots.choices[row, 0]
        sums[slots.tags[template], 0] += slots.frequency[template]
        sums[slots.tags[template], 1] += slots.damped[template]
    for tag in range(_TAGS):
        if sums[tag, 0]:
            total += sums[tag, 0] ** slots.damping
            sums[tag, 0] = sums[tag, 0] ** slots.damping / sums[tag, 1]
    for row in range(first, end):
        template = slots.choices[row, 0]
        share = sums[slots.tags[template], 0] * slots.damped[template] / total
        slots.odds[row] = share * (end - first)


@lean
def _alias(slots: Slots, first: int, end: int) -> None:
    """Vose's method: top each light row up to 1 from a heavy one, so a draw takes constant time."""
    odds, stack = slots.odds, slots.stack
    light, heavy = 0, end - first
    for row in range(first, end):
        if odds[row] < 1:
            stack[light] = row
            light += 1
        else:
            heavy -= 1
            stack[heavy] = row
    while light and heavy < end - first:
        row, donor = stack[light - 1], stack[heavy]
        slots.choices[row, 1] = slots.choices[donor, 0]
        odds[donor] -= 1 - odds[row]
        if odds[donor] < 1:
            stack[light - 1] = donor
            heavy += 1
        else:
            light -= 1
