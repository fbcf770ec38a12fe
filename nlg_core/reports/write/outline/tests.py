"""The tests that an outline puts to a record, and what their results make of its conditions."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from nlg_core.reports.language.conditions import Condition, write_conditions
from nlg_core.reports.language.expressions import inputs
from nlg_core.reports.language.outline.nodes import LOOP_ENDS, Nodes, conditions_in, slots_in
from nlg_core.reports.language.template import Slot
from nlg_core.reports.model import Template
from nlg_core.reports.write.plan.requirements import slot_tests, template_tests


def tests_of(nodes: Nodes, given: Sequence[Condition]) -> Iterator[str]:
    """All that some words ask of a record, where they stand under the conditions `given`."""
    slots, conditions = slots_in(nodes), [*given, *conditions_in(nodes)]
    for slot in slots:
        yield from needs_of(slot)
    for test in (test for condition in conditions for test in condition.tests):
        if test.left not in LOOP_ENDS:
            yield from (f"if {test}", *_sides_of(test))
    for condition in conditions:
        own = [s for s in slots if set(inputs(s.expression)) <= set(condition.inputs)]
        for pair in combinations_with_replacement(own, 2):
            yield from guards_of(pair, (condition,))


@cache
def needs_of(slot: Slot) -> tuple[str, ...]:
    """The tests that a slot has a value."""
    return tuple(slot_tests(str(slot)))


@cache
def guards_of(slots: tuple[Slot, ...], conditions: tuple[Condition, ...]) -> tuple[str, ...]:
    """The tests that rounding hides no difference which the conditions speak of."""
    text, when = "".join(map(str, slots)), write_conditions(conditions)
    tests = template_tests(Template(template_id="", text=text, conditions=when))
    return tuple(test for test in tests if test.startswith(("differ ", "shows ")))


def _sides_of(test: Condition) -> list[str]:
    """The tests that a comparison has both its values."""
    sides = (test.left, test.right) if test.right else ()
    return [f"if {side} is not empty" for side in sides if inputs(side)]


class Results(NamedTuple):
    """Those of one view of a record."""

    bits: Mapping[str, int]
    mask: int
    view: int = 0
    ends: tuple[bool, bool] = (False, False)  # whether it is the first of a loop, and the last

    def failed(self, tests: Sequence[str]) -> tuple[str, ...]:
        """Those that it fails."""
        return tuple(test for test in tests if not self.mask & self.bits[test])

    def decide(self, conditions: Sequence[Condition]) -> bool | None:
        """Whether all hold. As in SQL, that is None if it turns on a comparison without a value."""
        found = set(map(self._decide, conditions))
        return False if False in found else None if None in found else True

    def undecided(self, conditions: Sequence[Condition]) -> tuple[str, ...]:
        """The tests whose failure leaves some conditions open."""
        tests = (t for c in conditions for t in c.tests if t.left not in LOOP_ENDS)
        return self.failed([side for test in tests for side in _sides_of(test)])

    def _decide(self, condition: Condition) -> bool | None:
        if condition.options:
            found = set(map(self.decide, condition.options))
            return True if True in found else None if None in found else False
        if condition.left in LOOP_ENDS:
            end = self.ends[LOOP_ENDS.index(condition.left)]
            return condition.holds({condition.left: "yes" if end else "no"})
        if self.mask & self.bits[f"if {condition}"]:
            return True
        return None if self.failed(_sides_of(condition)) else False
