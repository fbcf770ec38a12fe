"""What planning needs of a bank, worked out once. Each name that is said has a bit of its own."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np

from nlg_core.reports.model import Section, for_item, is_remark, own_fields, said_names
from nlg_core.reports.write.plan.inventory import Inventory
from nlg_core.reports.write.ranker.statistics import Integers, Statistics

_MOST_REMEMBERED = 50_000
_HARDLY_EVER = 0.02  # of the texts that say two names


class Kind(NamedTuple):
    """What the templates of a group have in common, as masks."""

    says: int
    own: int  # the fields that it is about
    needs: int
    follows: frozenset[int]  # if any: the `own` of the sentence before must be one of these
    names: tuple[int, ...]  # each bit of `says`


class SectionIndex(NamedTuple):
    """A section's templates, by group and best first, and its names as masks."""

    for_record: Integers
    for_items: Integers
    expected: int
    repeatable: int


class Catalogue:
    """An unranked catalogue keeps every template and any order, for the random baseline."""

    def __init__(
        self, inventory: Inventory, statistics: Statistics, *, ranked: bool = True
    ) -> None:
        self.inventory, self.statistics, self.ranked = inventory, statistics, ranked
        self._rows = {name: row for row, name in enumerate(said_names(inventory.templates))}
        self._bits: dict[str, int] = {}
        self._rows_of_bits: dict[int, int] = {}  # into `Statistics.field_ranks`
        self._groups: list[int] = statistics.group.tolist()
        self._kinds: dict[tuple[int, int], Kind] = {}
        self._sections: dict[str, SectionIndex] = {}
        self._orders: dict[int, list[tuple[float, int]]] = {}
        self._earlier: dict[int, tuple[int, int]] = {}  # the names tried, and those before it
        self.subject = self.mask(filter(None, [inventory.profile.subject]))
        self.comparisons = 0  # those among the kinds asked for so far
        self.moves: dict[Hashable, Any] = {}  # which records share
        # Bits break ties, so they must not depend on which records came first.
        for section in inventory.style.sections:
            self.mask([*section.expected, *section.repeatable, *section.spare])
        self.remarks = self.mask(filter(is_remark, list(self._bits)))

    def mask(self, names: Iterable[str]) -> int:
        """Some names as bits."""
        return sum({self._bits.setdefault(name, 1 << len(self._bits)) for name in names})

    def kind(self, template: int, item: int) -> Kind:
        """A template as it is for an item, or for the record where `item` is 0."""
        if found := self._kinds.get(key := (self._groups[template], item)):
            return found
        known = self.inventory.templates[template]
        bits = {self.mask([for_item(name, item)]): self._rows[name] for name in known.says}
        self._rows_of_bits |= bits
        self.comparisons |= self.mask(for_item(name, item) for name in known.says if " ~ " in name)
        own = self.mask(own_fields(known, self.inventory.profile.subject))
        follows = frozenset(map(self.mask, known.follows))
        kind = Kind(sum(bits), own, self.mask(known.needs), follows, tuple(bits))
        return self._kinds.setdefault(key, kind)

    def index(self, section: Section) -> SectionIndex:
        """Leaves out the templates that the statistics have never seen."""
        if section.heading not in self._sections:
            inventory, prior = self.inventory, self.statistics.prior
            usable = [not t.sections or section.heading in t.sections for t in inventory.templates]
            order = np.lexsort((-prior, ~inventory.approved, self.statistics.group))
            order = order[(np.array(usable, dtype=bool) & np.isfinite(prior))[order]]
            for_items = inventory.for_items[order]
            masks = self.mask(section.expected), self.mask(section.repeatable) | self.subject
            self._sections[section.heading] = SectionIndex(
                order[~for_items], order[for_items], *masks
            )
        return self._sections[section.heading]

    def firmly_before(self, name: int, others: int) -> int:
        """Those of some names that writers all but always say before one."""
        if (known := self._earlier.get(name, (0, 0)))[0] & others != others:
            ranks, rows = self.statistics.field_ranks[self._rows_of_bits[name]], self._rows_of_bits
            earlier = sum(bit for bit, row in rows.items() if ranks[row] < _HARDLY_EVER)
            known = self._earlier[name] = sum(rows), earlier
        return known[1] & others

    def by_earliness(self, names: int) -> list[tuple[float, int]]:
        """Each bit of a mask, with how usual it is for that name to come before all the others."""
        if len(self._orders) > _MOST_REMEMBERED:
            self._orders.clear()
        if names not in self._orders:
            bits = [1 << place for place in range(names.bit_length()) if names >> place & 1]
            rows = [self._rows_of_bits[bit] for bit in bits]
            firsts = self.statistics.field_ranks[rows][:, rows].min(axis=1, initial=0.5)
            self._orders[names] = sorted(zip(firsts.tolist(), bits, strict=True), reverse=True)
        return self._orders[names]
