"""The templates that one record could have in one section, and which may come next."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nlg_core.reports.plan.inventory import Inventory, Signature, omission_test
from nlg_core.reports.ranker.statistics import Integers, Statistics
from nlg_core.reports.templates.model import Section, for_item, said_names

_CANDIDATES = 120  # shared among the groups of templates that say the same
_FEWEST_IN_A_GROUP = 4
_MOST_STATES = 5000


class Step(NamedTuple):
    """A template in a plan, and the view of the record (0 for the whole) that fills it."""

    template: int
    view: int


class State(NamedTuple):
    """A plan so far."""

    steps: tuple[Step, ...] = ()
    said: int = 0  # a mask of names
    score: float = 0.0


@dataclass(slots=True)
class Group:
    """Templates that say the same things of the same view."""

    says: int
    view: int
    templates: Integers  # the best first
    general: list[int]  # what they say, as rows of `Statistics.field_ranks`
    follows: list[list[str]]


class Catalogue:
    """What planning needs of a bank, worked out once."""

    def __init__(
        self, inventory: Inventory, statistics: Statistics, *, ranked: bool = True
    ) -> None:
        self.inventory, self.statistics, self.ranked = inventory, statistics, ranked
        self.names = {name: n for n, name in enumerate(said_names(inventory.templates))}
        order = np.lexsort((-statistics.prior, statistics.group))
        self._order = order[np.isfinite(statistics.prior[order])]
        self._sections: dict[str, tuple[Integers, Integers]] = {}

    def in_section(self, heading: str) -> tuple[Integers, Integers]:
        """A section's templates for the whole record, and those for an item, by group."""
        if heading not in self._sections:
            templates, for_items = self.inventory.templates, self.inventory.for_items
            usable = np.array([not t.sections or heading in t.sections for t in templates], bool)
            order = self._order[usable[self._order]]
            self._sections[heading] = order[~for_items[order]], order[for_items[order]]
        return self._sections[heading]


class Choices:
    """Names are bits here: those that the record's templates say, and those expected."""

    def __init__(self, catalogue: Catalogue, signature: Signature, section: Section) -> None:
        self.catalogue, self.section = catalogue, section
        self._items = [item for item, _ in signature]
        self.bits: dict[str, int] = {}
        self.groups = [
            group for view in range(len(signature)) for group in self._groups(signature, view)
        ]
        inventory, mask = catalogue.inventory, signature[0][1]
        omitted = inventory.style.omitted
        self.expected = self.mask(
            name
            for name in section.expected
            if name in self.bits
            and inventory.passes(mask, [f"has {side}" for side in name.split(" ~ ") if side != "0"])
            if name not in omitted
            or not inventory.passes(mask, [omission_test(name, omitted[name])])
        )
        self._subject = self.bits.get(inventory.profile.subject or "", 0)
        again = self.mask(name for name in self.bits if name in section.repeatable or " ~ " in name)
        self._once = ~(again | self._subject)
        self._best: dict[int, int] = {}

    def mask(self, names: Iterator[str] | list[str]) -> int:
        """Some names as bits."""
        bits = self.bits
        return sum({bits.get(name) or bits.setdefault(name, 1 << len(bits)) for name in names})

    def _groups(self, signature: Signature, view: int) -> Iterator[Group]:
        catalogue, (item, mask) = self.catalogue, signature[view]
        ordered = catalogue.in_section(self.section.heading)[item is not None]
        found = ordered[catalogue.inventory.eligible(mask)[ordered]] if len(ordered) else ordered
        starts = np.flatnonzero(np.diff(catalogue.statistics.group[found], prepend=-1)).tolist()
        most = (
            max(_FEWEST_IN_A_GROUP, _CANDIDATES // max(1, len(starts)))
            if catalogue.ranked
            else len(found)
        )
        for start, end in zip(starts, [*starts[1:], len(found)], strict=False):
            template = catalogue.inventory.templates[found[start]]
            says = self.mask(
                [for_item(name, item[1]) for name in template.says] if item else template.says
            )
            general = [catalogue.names[name] for name in template.says]
            yield Group(
                says, view, found[start : min(end, start + most)], general, template.follows
            )

    def following(self, state: State) -> list[Group]:
        """The groups that add an expected name, repeat nothing, and keep the most within reach."""
        said, wanted = state.said, self.expected & ~state.said
        blocked = said & self._once
        if state.steps or wanted != self._subject:
            wanted &= ~self._subject
        groups = [g for g in self.groups if g.says & wanted and not g.says & blocked]
        groups = [g for g in groups if not (g.view or g.follows) or self._can_follow(g, state)]
        if not state.steps and self.section.opens_with_subject:
            groups = [group for group in groups if group.says & self._subject] or groups
        if any(group.view for group in groups):
            first = min(group.view for group in groups if group.view)
            groups = [group for group in groups if group.view in (0, first)]
        reach = [(g.says & wanted).bit_count() + self._reach(said | g.says) for g in groups]
        most = max(reach, default=0)
        return [group for group, count in zip(groups, reach, strict=True) if count == most]

    def _can_follow(self, group: Group, state: State) -> bool:
        templates, subject = (
            self.catalogue.inventory.templates,
            self.catalogue.inventory.profile.subject,
        )
        last = state.steps[-1] if state.steps else None
        if group.follows:
            said = (
                [n for n in templates[last.template].says if n != subject and " " not in n]
                if last
                else []
            )
            return said in group.follows
        item, before = self._items[group.view], self._items[last.view] if last else None
        # Items go in order, and one after the first carries on from another.
        return bool(
            item and (item[1] == 1 or (before and before[0] == item[0] and before[1] < item[1]))
        )

    @cached_property
    def _by_name(self) -> dict[int, list[int]]:
        masks = sorted({group.says for group in self.groups}, key=lambda m: (-m.bit_count(), m))
        wanted = (bit for bit in self.bits.values() if bit & self.expected & ~self._subject)
        return {bit: found for bit in wanted if (found := [m for m in masks if m & bit])}

    @cached_property
    def _sayable(self) -> int:
        return sum(self._by_name)

    def _reach(self, said: int) -> int:
        """How many more expected names can be said without repeating any."""
        open_ = self._sayable & ~said
        if not open_:
            return 0
        if said not in self._best:
            bit, most, best = open_ & -open_, open_.bit_count(), 0
            blocked = said & self._once
            for mask in self._by_name[bit]:
                if not mask & blocked:
                    best = max(best, (mask & open_).bit_count() + self._reach(said | mask))
                    if best == most or len(self._best) > _MOST_STATES:
                        break
            if best < most - 1 and (not best or len(self._best) <= _MOST_STATES):
                best = max(best, self._reach(said | bit))
            self._best[said] = best
        return self._best[said]
