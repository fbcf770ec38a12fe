"""The records that the compiled beam reads and writes."""

from typing import Any, NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam.agreement import FREE

Row = Any  # one record of an array, whose fields compiled code reads as attributes

FRAMES = ("active", "passive", "transitive", "further", "next")
AFTER_PASSIVE, FURTHER = FRAMES.index("passive"), FRAMES.index("further")
NEXT = FRAMES.index("next")  # the frame of a noun's choices
KEEP, NONE = -2, -1  # as a phrase's frame: the one before it holds, or no verb has a choice left
ACTIVE, PASSIVE = 1, 2  # the voice of a verb that shares the subject
NEW_CLAUSE, RELATIVE, REDUCED = 1, 2, 3  # how a phrase changes the subject


def _record(small: str, large: str = "", real: str = "") -> np.dtype:
    kinds = ((large, "i8"), (small, "i4"), (real, "f4"))
    return np.dtype([(name, kind) for names, kind in kinds for name in names.split()], align=True)


# Heads are rows of the link tables, and `column`, `doer`, `undergoer` and `sequel` are columns.
# A clause's first verb sets its `aspect`. One joined by "and" needs the same, and has it negated.
# A phrase with `by` is the subject of a passive verb before it.
NODE = _record(
    "start end governor becomes frame choice opening voice aspect by "
    "entry head column doer undergoer sequel once above previous persons",
    "agreement linking",
    "cost trust hope",
)
TOKEN = _record("word needs starts_chunk chunks is_content", "bits")
HYPOTHESIS = _record(
    "parent node state frame voice subject verb noun early previous before last "
    "needs chunks_met chunks rivalry aspect",
    "agreement content linking",
    "score",
)
# A link that a sentence makes: `known` is the phrase's trust, or 0 if it was spliced on.
TIE = _record("head column node", real="known")
MOST_TIES = 3  # of one phrase


class Route(NamedTuple):
    """A sentence, as the state that it starts from and its nodes."""

    start: int
    nodes: list[int]


def first_hypothesis(state: int, begin_word: int) -> Array:
    """A sentence of which nothing has been said."""
    start = np.zeros(1, HYPOTHESIS)
    for name in ("parent", "frame", "subject", "verb", "noun", "early", "previous"):
        start[name] = -1
    start["state"], start["agreement"] = state, FREE
    start["before"] = start["last"] = begin_word
    return start


class Network(NamedTuple):
    """What a sentence can be made of."""

    nodes: Array  # those of one slot together
    firsts: Array  # where each slot's begin
    tokens: Array
    following: Array  # by state and slot
    shape_costs: Array
    gains: Array  # by head and column
    foreign: Array  # what a link also costs where the phrase didn't have that head
    choices: Array  # by head, frame and choice
    reward: Array  # by number of tokens
    end_state: int
    begin_word: int
    end_word: int
