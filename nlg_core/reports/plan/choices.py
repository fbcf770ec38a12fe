"""The templates that one record could have in one section, and which may come next."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nlg_core.reports.plan.inventory import Inventory, Signature
from nlg_core.reports.plan.reach import Reach
from nlg_core.reports.ranker.statistics import Integers, Statistics
from nlg_core.reports.templates.model import Section, Template, for_item, own_fields, said_names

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


@dataclass(slots=True)
class Group:
    """Templates that say the same things of the same view."""

    says: int
    view: int
    templates: list[int]  # the best first
    first: Template
    is_free: bool  # it can stand anywhere


class Option(NamedTuple):
    """A group that may come next."""

    group: Group
    earliness: float  # how usual it is for one of its fields to come before all that is unsaid


class Catalogue:
    """What planning needs of a bank, worked out once. Each name has a bit of its own."""

    def __init__(
        self, inventory: Inventory, statistics: Statistics, *, ranked: bool = True
    ) -> None:
        self.inventory, self.statistics, self.ranked = inventory, statistics, ranked
        self._rows = {name: row for row, name in enumerate(said_names(inventory.templates))}
        self._bits: dict[str, int] = {}
        self.rows_of_bits: dict[int, int] = {}  # into `Statistics.field_ranks`
        self._says: dict[tuple[int, int], int] = {}
        order = np.lexsort((-statistics.prior, ~inventory.approved, statistics.group))
        self._order = order[np.isfinite(statistics.prior[order])]
        self._sections: dict[str, tuple[Integers, Integers]] = {}

    def mask(self, names: Iterable[str]) -> int:
        """Some names as bits."""
        return sum({self._bits.setdefault(name, 1 << len(self._bits)) for name in names})

    def says(self, template: int, item: int) -> int:
        """What a template says of an item, or of the record where `item` is 0."""
        if (template, item) not in self._says:
            names = self.inventory.templates[template].says
            bits = {self.mask([for_item(name, item)]): self._rows[name] for name in names}
            self.rows_of_bits |= bits
            self._says[template, item] = sum(bits)
        return self._says[template, item]

    def in_section(self, heading: str) -> tuple[Integers, Integers]:
        """A section's templates for the whole record, and those for an item, by group."""
        if heading not in self._sections:
            templates, for_items = self.inventory.templates, self.inventory.for_items
            usable = np.array([not t.sections or heading in t.sections for t in templates], bool)
            order = self._order[usable[self._order]]
            self._sections[heading] = order[~for_items[order]], order[for_items[order]]
        return self._sections[heading]


class Choices:
    """One record's templates for one section."""

    def __init__(self, catalogue: Catalogue, signature: Signature, section: Section) -> None:
        self.catalogue, self._section = catalogue, section
        self._items = [item for item, _ in signature]
        self._groups = [g for view in range(len(signature)) for g in self._find(signature, view)]
        inventory, mask = catalogue.inventory, signature[0][1]
        sayable = 0
        for group in self._groups:
            sayable |= group.says
        self._omitted = catalogue.mask(inventory.omitted(mask))
        self.expected = catalogue.mask(section.expected) & sayable & ~self._omitted
        self._subject = catalogue.mask(filter(None, [inventory.profile.subject]))
        pairs = (name for group in self._groups for name in group.first.says if " ~ " in name)
        self._repeatable = catalogue.mask(section.repeatable) | self._subject
        self._once = ~(catalogue.mask(set(pairs)) | self._repeatable)
        self._reach = Reach(
            {g.says for g in self._groups}, self.expected & ~self._subject, self._once
        )

    def _find(self, signature: Signature, view: int) -> Iterator[Group]:
        catalogue, (item, mask) = self.catalogue, signature[view]
        ordered = catalogue.in_section(self._section.heading)[item is not None]
        found = ordered[catalogue.inventory.eligible(mask)[ordered]] if len(ordered) else ordered
        starts = np.flatnonzero(np.diff(catalogue.statistics.group[found], prepend=-1)).tolist()
        most = max(_FEWEST_IN_A_GROUP, _CANDIDATES // max(1, len(starts)))
        for start, end in zip(starts, [*starts[1:], len(found)], strict=False):
            templates = found[start : min(end, start + most) if catalogue.ranked else end].tolist()
            first = catalogue.inventory.templates[templates[0]]
            says = catalogue.says(templates[0], item[1] if item else 0)
            yield Group(says, view, templates, first, not (view or first.follows or first.needs))

    def following(self, state: State) -> list[Option]:
        """The groups that add an expected name, repeat nothing, and keep the most within reach."""
        said, wanted = state.said, self.expected & ~state.said
        blocked = said & self._once
        if state.steps or wanted != self._subject:
            wanted &= ~self._subject
        groups = [g for g in self._groups if g.says & wanted and not g.says & blocked]
        groups = [group for group in groups if group.is_free or self._can_follow(group, state)]
        if not state.steps and self._section.opens_with_subject:
            groups = [group for group in groups if group.says & self._subject] or groups
        if first := min((group.view for group in groups if group.view), default=0):
            groups = [group for group in groups if group.view in (0, first)]
        reach = [(g.says & wanted).bit_count() + self._reach.after(said | g.says) for g in groups]
        most = max(reach, default=0)
        groups = [group for group, count in zip(groups, reach, strict=True) if count == most]
        groups = [group for group in groups if not group.says & self._omitted] or groups
        return self._in_order(groups, wanted & ~self._repeatable)

    def _in_order(self, groups: list[Group], wanted: int) -> list[Option]:
        """Where the corpus has a firm order, only the groups that keep to it."""
        bits = [bit for bit in self._reach.bits if bit & wanted]
        rows = [self.catalogue.rows_of_bits[bit] for bit in bits]
        firsts = self.catalogue.statistics.field_ranks[rows][:, rows].min(axis=1, initial=0.5)
        by_earliness = sorted(zip(firsts.tolist(), bits, strict=True), reverse=True)
        options = [
            Option(g, next((e for e, bit in by_earliness if bit & g.says), 0.0)) for g in groups
        ]
        least = max((option.earliness for option in options), default=0) - _OUT_OF_ORDER
        return [
            option for option in options if option.earliness >= least or not self.catalogue.ranked
        ]

    def _can_follow(self, group: Group, state: State) -> bool:
        inventory, last = self.catalogue.inventory, state.steps[-1] if state.steps else None
        if self.catalogue.mask(group.first.needs) & ~state.said:
            return False
        if group.first.follows:
            said = last and own_fields(
                inventory.templates[last.template], inventory.profile.subject
            )
            return said in group.first.follows
        item, before = self._items[group.view], self._items[last.view] if last else None
        # Items go in order, and one after the first carries on from another.
        return not item or item[1] == 1 or bool(before and before[0] == item[0] and before < item)
