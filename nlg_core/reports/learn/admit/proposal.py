"""What the judge is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.reasons import Fault, Reason


class Cut(Enum):
    """What lay between two pieces."""

    SPAN = auto()  # any words
    ADJUNCT = auto()  # a phrase that the parse makes optional
    TAIL = auto()  # a whole comparison, at the end
    GLOSS = auto()  # the words that only label a time: "eastern daylight time", "today"
    OPENING = auto()  # an adjunct but for its last phrase: "[when it hit a pole] near Ames"
    SWAP = auto()  # nothing: the second piece is from another sentence


class Join(NamedTuple):
    """A place where two pieces meet that did not meet in the source."""

    at: int  # the index of the first word after it
    cut: Cut
    gone: tuple[Word, ...] = ()


class Proposal(NamedTuple):
    """Words and slots that might make a template."""

    words: list[Word]
    source: list[Word]  # the sentence that they are from
    flat: bool  # its tree means little
    origin: str = "sentence"  # or "trimmed", "clause", "shortened", "recombined"
    joins: tuple[Join, ...] = ()


class Admission(NamedTuple):
    """The result of all five tests."""

    conditions: tuple[Condition, ...]  # where it may be used
    faults: tuple[Fault, ...]  # the first for each test that it fails
    doubts: Mapping[int, Reason]  # the words at fault, by index
    sources: Sequence[int]  # the units that gave it, and whose records meet its conditions
