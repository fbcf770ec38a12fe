"""The records that the compiled beam reads and writes."""

from typing import Any, NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array

Row = Any  # one record of an array, whose fields compiled code reads as attributes

AWAITED = -1  # as a relation: the preposition that awaits its noun


def _record(small: str, large: str = "", real: str = "") -> np.dtype:
    kinds = ((small, "i4"), (large, "i8"), (real, "f8"))
    return np.dtype([(name, kind) for names, kind in kinds for name in names.split()], align=True)


ARC = np.dtype(
    [
        *((name, "i4") for name in ("target", "first", "end", "choice", "tie_count")),
        ("ties", "i4", (2, 3)),
        *((name, "i4") for name in ("remembers", "needs_flags", "bars_flags", "flips_flags")),
        ("agreement", "i8"),
        *((name, "i4") for name in ("new_clause", "closes", "opens")),
        ("cost", "f8"),
    ],
    align=True,
)
OFFER = _record("phrase", "agreement")
PHRASE = _record(
    "first end entry plural link is_preposition", "content linking", "cost closed open"
)
TOKEN = _record("word needs starts_chunk chunks")
HYPOTHESIS = _record(
    "parent arc phrase state mood subject verb noun plural link before last "
    "needs chunks_met chunks rivalry",
    "agreement content linking",
    "score links",
)


class Network(NamedTuple):
    """What a sentence can be made of."""

    arcs: Array
    first_arcs: Array
    offers: Array
    phrases: Array
    tokens: Array
    affinity: Array
    end_state: int
    end_word: int
    repeat_cost: float
