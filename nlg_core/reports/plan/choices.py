"""The templates that one record could have in one section, and which may come next."""

from typing import NamedTuple

import numpy as np

from nlg_core.reports.model import Section
from nlg_core.reports.plan.catalogue import Catalogue, Kind
from nlg_core.reports.plan.inventory import Signature
from nlg_core.reports.plan.reach import Reach
from nlg_core.reports.ranker.statistics import Integers

_CANDIDATES = 60  # shared among the groups of templates that say the same
_FEWEST_IN_A_GROUP = 3
_OUT_OF_ORDER = 0.35  # how much less usual than the most usual a next field may be


class Step(NamedTuple):
    """A template in a plan, and the view of the record (0 for the whole) that fills it."""

    template: int
    view: int


class State(NamedTuple):
    """A plan so far."""

    steps: tuple[Step, ...] = ()
    said: int = 0  # a mask of names
    score: float = 0.0


class Group:
    """Templates that say the same things of the same view, the best first."""

    __slots__ = ("is_free", "kind", "says", "templates", "view")

    def __init__(self, kind: Kind, view: int, templates: list[int]) -> None:
        self.kind, self.says, self.view, self.templates = kind, kind.says, view, templates
        self.is_free = not (view or kind.follows or kind.needs)  # it can stand anywhere


class Option(NamedTuple):
    """A group that may come next."""

    group: Group
    earliness: float  # how usual it is for one of its fields to come before all that is unsaid


class Choices:
    """One record's templates for one section."""

    def __init__(self, catalogue: Catalogue, signature: Signature, section: Section) -> None:
        self.catalogue, self._section = catalogue, section
        self._items = [item for item, _ in signature]
        index, self._groups, sayable = catalogue.index(section), list[Group](), 0
        for view, (item, mask) in enumerate(signature):
            self._groups += self._find(index.for_items if item else index.for_record, view, mask)
        for group in self._groups:
            sayable |= group.says
        self._omitted = catalogue.mask(catalogue.inventory.omitted(signature[0][1]))
        self.expected = index.expected & sayable & ~self._omitted
        if not self.expected & ~catalogue.subject:
            self.expected |= catalogue.mask(section.spare) & sayable
        self._repeatable = index.repeatable
        self._once = ~(catalogue.comparisons | index.repeatable)
        wanted = self.expected & ~catalogue.subject
        self._reach = Reach({group.says for group in self._groups}, wanted, self._once)

    def _find(self, ordered: Integers, view: int, mask: int) -> list[Group]:
        catalogue, item = self.catalogue, self._items[view]
        found = ordered[catalogue.inventory.eligible(mask)[ordered]] if len(ordered) else ordered
        if not len(found):
            return []
        groups, templates = catalogue.statistics.group[found], found.tolist()
        ends = [*(np.flatnonzero(groups[1:] != groups[:-1]) + 1).tolist(), len(found)]
        most = max(_FEWEST_IN_A_GROUP, _CANDIDATES // len(ends)) if catalogue.ranked else len(found)
        kind, number = catalogue.kind, item[1] if item else 0
        return [
            Group(kind(templates[start], number), view, templates[start : min(end, start + most)])
            for start, end in zip([0, *ends], ends, strict=False)
        ]

    def following(self, state: State) -> list[Option]:
        """The groups that add an expected name, repeat nothing, and keep the most within reach."""
        said, wanted, subject = state.said, self.expected & ~state.said, self.catalogue.subject
        if state.steps or wanted != subject:
            wanted &= ~subject
        if not wanted:
            return []
        blocked = said & self._once
        groups = [g for g in self._groups if g.says & wanted and not g.says & blocked]
        last = self.catalogue.kind(state.steps[-1].template, 0).own if state.steps else 0
        groups = [g for g in groups if g.is_free or self._can_follow(g, state, last)]
        if not state.steps and self._section.opens_with_subject:
            groups = [group for group in groups if group.says & subject] or groups
        if len(self._items) > 1:
            first = min((group.view for group in groups if group.view), default=0)
            groups = [group for group in groups if group.view in (0, first)]
        after = self._reach.after
        reach = [(group.says & wanted).bit_count() + after(said | group.says) for group in groups]
        most = max(reach, default=0)
        groups = [group for group, count in zip(groups, reach, strict=True) if count == most]
        if self._omitted:
            groups = [group for group in groups if not group.says & self._omitted] or groups
        return self._in_order(groups, wanted & ~self._repeatable)

    def _in_order(self, groups: list[Group], wanted: int) -> list[Option]:
        """Where the corpus has a firm order, only the groups that keep to it."""
        options: list[Option] = []
        for earliness, bit in [*self.catalogue.by_earliness(wanted), (0.0, -1)]:
            if (
                options
                and self.catalogue.ranked
                and earliness < options[0].earliness - _OUT_OF_ORDER
            ):
                break
            options += [Option(group, earliness) for group in groups if group.says & bit]
            groups = [group for group in groups if not group.says & bit]
        return options

    def _can_follow(self, group: Group, state: State, last: int) -> bool:
        if group.kind.needs & ~state.said or (
            group.kind.follows and last not in group.kind.follows
        ):
            return False
        item, before = (
            self._items[group.view],
            self._items[state.steps[-1].view if state.steps else 0],
        )
        # Items go in order, and one after the first carries on from another.
        return not item or item[1] == 1 or bool(before and before[0] == item[0] and before < item)
