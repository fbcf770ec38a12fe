"""The records that the compiled beam reads and writes."""

from typing import Any, NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam.agreement import FREE

Row = Any  # one record of an array, whose fields compiled code reads as attributes

FRAMES = ("active", "passive")  # the relations of a verb's choice of what follows it
AFTER_PASSIVE = FRAMES.index("passive")
KEEP, NONE = -2, -1  # as a phrase's frame: the one before it holds, or no verb has a choice left
ACTIVE, PASSIVE = 1, 2  # the voice of a verb that shares the subject
RELATIONS = ("subject", "object", "then")  # the first in every table of links
DOER, UNDERGOER, SEQUEL = range(3)
NEW_CLAUSE, RELATIVE, REDUCED = 1, 2, 3  # how a phrase changes the subject


def _record(small: str, large: str = "", real: str = "") -> np.dtype:
    kinds = ((large, "i8"), (small, "i4"), (real, "f4"))
    return np.dtype([(name, kind) for names, kind in kinds for name in names.split()], align=True)


# A phrase. Its `entry` is the word that its governor is linked to, by `relation`, and its `head`
# the one that later phrases depend on. A clause's first verb sets its `aspect`. One joined by "and"
# needs the same, and has it negated. A phrase with `by` is the subject of a passive verb before it.
NODE = _record(
    "slot start end governor becomes frame choice opening voice aspect by sequel "
    "entry head relation once persons",
    "agreement",
    "cost",
)
TOKEN = _record("needs starts_chunk chunks is_content", "bits")
# A sentence in progress. `LINKS` and `choice` are the cells of the tables that its last phrase
# paid for, or -1, and `shape` is that phrase's feature.
LINKS = ("governor_link", "subject_link", "early_link")
HYPOTHESIS = _record(
    "parent node state frame voice subject verb noun early previous "
    f"needs chunks_met chunks rivalry aspect choice {' '.join(LINKS)}",
    "agreement content",
    "score shape",
)


def first_hypothesis(state: int) -> Array:
    """A sentence of which nothing has been said."""
    start = np.zeros(1, HYPOTHESIS)
    for name in ("parent", "frame", "subject", "verb", "noun", "early", "previous"):
        start[name] = -1
    start["state"], start["agreement"] = state, FREE
    return start


class Network(NamedTuple):
    """What a sentence can be made of, and what each part adds to its score."""

    nodes: Array  # those of one slot together
    firsts: Array  # where each slot's begin
    tokens: Array
    starts: Array  # the states that a sentence can start from
    following: Array  # by state and slot
    shapes: Array  # the feature `shape`, by state and slot
    links: Array  # by head, relation and dependent, flattened, and then a 0 for no link
    choices: Array  # the same by head, frame and choice
    sizes: tuple[int, int, int]  # the number of lexemes, of relations and of choices
    shape_weight: float
    end_state: int
