"""The ways in which one line of an outline can be said of a record."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.outline.nodes import (
    LOOP_ENDS,
    Branch,
    Either,
    For,
    If,
    Node,
    Nodes,
    slots_in,
)
from nlg_core.reports.language.template import Part, Slot
from nlg_core.reports.write.outline.tests import Results, needs_of
from nlg_core.reports.write.plan.inventory import Signature

_MOST_READINGS = 48  # of one line; those that say the most are kept


class Reading(NamedTuple):
    """Words and slots, each with the view that fills it, and the conditions that chose them."""

    parts: tuple[tuple[Part, int], ...] = ()
    conditions: tuple[Condition, ...] = ()
    failed: tuple[str, ...] = ()  # tests; if there are any, it can't be said

    def then(self, other: "Reading") -> "Reading":
        """This, and another after it."""
        return Reading(
            self.parts + other.parts, self.conditions + other.conditions, self.failed + other.failed
        )

    def tidied(self) -> "Reading":
        """With neighbouring words joined, and without the spaces that an empty choice leaves."""
        parts: list[tuple[Part, int]] = []
        for part, view in self.parts:
            if isinstance(part, str) and parts and isinstance(before := parts[-1][0], str):
                closes = re.match(r"\s*[,.;:!?)](?!\w)", part)
                tight = before.rstrip(" ") + part.lstrip(" ")
                parts[-1] = tight if closes else before + part, parts[-1][1]
            else:
                parts.append((part, view))
        for place, (part, view) in enumerate(parts):
            if isinstance(part, str):
                part = re.sub(r"[ \t]+", " ", part if place else part.lstrip())
                parts[place] = part.rstrip() if place == len(parts) - 1 else part, view
        return self._replace(parts=tuple(found for found in parts if found[0]))


class Reader:
    """Follows an outline's tags for one signature."""

    def __init__(self, bits: Mapping[str, int], signature: Signature) -> None:
        self.signature, self.record = signature, Results(bits, signature[0][1])

    def readings(self, nodes: Nodes, results: Results) -> list[Reading]:
        """In the order that they are written, unless there are too many to keep."""
        found = [Reading()]
        for node in nodes:
            found = [first.then(last) for last in self._of(node, results) for first in found]
            if len(found) > _MOST_READINGS:
                found = sorted(found, key=_fullest)[:_MOST_READINGS]
        return found

    def branch(self, node: If, results: Results) -> tuple[Branch | None, tuple[str, ...]]:
        """The branch that is taken, and any tests whose failure rules out an `else`.

        "Behind plan" is not true of a record that has no plan.
        """
        open_tests: tuple[str, ...] = ()
        for branch in node.branches:
            if holds := results.decide(branch.conditions):
                return branch, () if branch.conditions else open_tests
            open_tests += results.undecided(branch.conditions) if holds is None else ()
        return None, ()

    def items(self, loop: For) -> Iterator[Results]:
        """The views that a loop goes through."""
        views = [
            Results(self.record.bits, mask, view)
            for view, (item, mask) in enumerate(self.signature)
            if item and item[0] == loop.group
        ]
        views = [own for own in views[: loop.limit] if own.decide(loop.conditions)]
        return (own._replace(ends=(own is views[0], own is views[-1])) for own in views)

    def _of(self, node: Node, results: Results) -> list[Reading]:
        match node:
            case str():
                return [Reading(((node, results.view),))]
            case Slot():
                return [Reading(((node, results.view),), (), results.failed(needs_of(node)))]
            case If():
                branch, failed = self.branch(node, results)
                start = Reading((), of_the_record(branch.conditions) if branch else (), failed)
                return list(map(start.then, self.readings(branch.body if branch else (), results)))
            case Either(options):
                found = [r for o in options for r in self.readings(o, results) if _is_option(r, o)]
                return [reading for reading in found if not reading.failed] or found[:1]
            case For():
                return self._of_loop(node)
        return []

    def _of_loop(self, loop: For) -> list[Reading]:
        """With no item, words that list them have no value, and would leave a stump."""
        whole, items = Reading(), list(self.items(loop))
        for results in items:
            if not (found := self.readings(loop.body, results)):
                return []
            whole = whole.then(min(found, key=_fullest))
        return [whole] if items or not slots_in(loop.body) else []


def of_the_record(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    """Without those about a loop."""
    return tuple(c for c in conditions if not any(name in LOOP_ENDS for name in c.inputs))


def _is_option(reading: Reading, option: Nodes) -> bool:
    """One that was written empty is true of any record. One that its conditions empty is not."""
    has_words = any(str(part).strip() for part, _ in reading.parts)
    return has_words or all(isinstance(node, str) for node in option)


def _fullest(reading: Reading) -> tuple[bool, int]:
    slots = sum(isinstance(part, Slot) for part, _ in reading.parts)
    return bool(reading.failed), -slots - len(reading.conditions)
