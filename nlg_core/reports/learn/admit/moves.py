"""The Scope test for "from 3.1 to 3.2", whose ends must differ as printed, and not only exactly."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Evidence, Rows
from nlg_core.reports.learn.sentences.tree import is_digit_slot, token

_MOST_BETWEEN = 3  # words, as in "percent to up"


def visible_moves(words: list[Word], rows: Rows, evidence: Evidence) -> Iterator[Condition]:
    """The least gap between two ends that are rounded alike, if `rows` seldom print the same."""
    slots = [(index, word.slot) for index, word in enumerate(words) if word.slot]
    for number, ((a, first), (b, second)) in enumerate(pairwise(slots)):
        before, between = words[slots[number - 1][0] if number else 0 : a], words[a + 1 : b]
        spans = "from" in map(token, before) and "to" in map(token, between)
        places = first.step("round")
        if not spans or len(between) > _MOST_BETWEEN or not places:
            continue
        if places != second.step("round") or not all(is_digit_slot(words[n]) for n in (a, b)):
            continue
        if any(slot.step("scaled") is not None for slot in (first, second)):
            continue  # its places are of millions in one record, and of billions in the next
        ends, step = (_as_printed(first), _as_printed(second)), 10.0 ** -int(places)
        exact = [evidence.numbers(end) for end in ends]
        shown = [np.round(numbers, int(places)) for numbers in exact]
        rounded = [
            not np.allclose(*pair, equal_nan=True) for pair in zip(exact, shown, strict=True)
        ]
        if any(rounded) and (shown[0] == shown[1])[rows].mean() < thresholds.SELDOM:
            gap = step if all(rounded) else step / 2
            yield Condition(f"abs(difference({ends[0]}, {ends[1]}))", ">", f"{gap:g}")


def _as_printed(slot: Slot) -> str:
    """Its expression, in the unit that it prints."""
    factor = slot.step("times")
    return f"product({slot.expression}, {factor})" if factor else slot.expression
