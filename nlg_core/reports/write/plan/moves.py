"""Which kinds of template may come next. A set of kinds is a number, with a bit for each."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.fields.facts import Item
from nlg_core.reports.model import Section
from nlg_core.reports.write.plan.catalogue import Catalogue, Kind
from nlg_core.reports.write.plan.reach import bits_of, is_exact, tangles

Table = NDArray[np.float64]
"""A row for each move: the group; how many names it says, and how many are said with it; and for
the ranker, how many were unsaid, the share of those that it says, how many unexpected ones it says,
and how usual it is for one of its fields to come before all that is unsaid."""

GROUP, SAYS, SAID, UNSAID, EARLINESS = 0, 1, 2, 3, 6

_OUT_OF_ORDER = 0.35  # how much less usual than the most usual a next field may be
_NO_MOVES: Table = np.empty((0, EARLINESS + 1))


class Moves:
    """For a section and some groups of templates. Records that have the same groups share it."""

    def __init__(
        self,
        catalogue: Catalogue,
        section: Section,
        groups: Sequence[tuple[Kind, int]],
        items: Sequence[Item | None],
        omitted: int,
    ) -> None:
        """`groups` has each one's kind and view, and `items` each view's item."""
        self._catalogue, self._opens_with_subject = catalogue, section.opens_with_subject
        self.groups, self._items, self._omitted = groups, items, omitted
        self.says = [kind.says for kind, _ in groups]
        saying, in_view, bound, group = defaultdict[int, int](int), [0] * len(items), 0, 1
        for kind, view in groups:
            for name in kind.names:
                saying[name] |= group
            in_view[view] |= group
            if view or kind.follows or kind.needs:  # it can't stand just anywhere
                bound |= group
            group <<= 1
        self._saying, self._in_view, self._bound = saying, in_view, bound
        index, self._sayable = catalogue.index(section), sum(self._saying)
        self.expected = index.expected & self._sayable & ~omitted
        if not self.expected & ~catalogue.subject & ~catalogue.remarks:
            self.expected |= catalogue.mask(section.spare) & self._sayable
        self._once = ~(catalogue.comparisons | index.repeatable)
        found = tangles(self.says, self.expected & ~catalogue.subject, self._once)
        self._tangles = [(names, reach, self._having(names)) for names, reach in found]
        self.can_be_shared = all(is_exact(names) for names, _ in found)
        # Items have their own order.
        names = reduce(or_, (kind.says for kind, view in groups if not view), 0)
        names &= ~catalogue.subject if catalogue.ranked else 0
        due = names & self.expected
        self._before = {name: catalogue.firmly_before(name, due) for name in bits_of(names)}
        self._ordered = sum(name for name, earlier in self._before.items() if earlier)
        self._known: dict[tuple[int, int, int], Table] = {}

    def after(self, said: int, last: int, view: int) -> Table:
        """The groups that add an expected name, repeat nothing, and keep the most within reach.

        `last` has the own fields of the template before, or is -1, and `view` is that one's.
        """
        if (table := self._known.get((said, last, view))) is None:
            table = self._known[said, last, view] = self._find(said, last, view)
        return table

    def _find(self, said: int, last: int, view: int) -> Table:
        wanted, subject, is_first = self.expected & ~said, self._catalogue.subject, last < 0
        if not is_first or wanted != subject:
            wanted &= ~subject
        if not wanted:
            return _NO_MOVES
        found = self._having(wanted) & ~self._having(said & self._once)
        for group in bits_of(found & self._bound):
            if not self._can_follow(group.bit_length() - 1, said, max(last, 0), view):
                found ^= group
        if is_first and self._opens_with_subject:
            found = found & self._having(subject) or found
        if len(self._items) > 1:
            found &= self._in_view[0] | next((own for own in self._in_view[1:] if own & found), 0)
        found = self._losing_least(found, said)
        if self._omitted:
            plain = found & ~self._having(self._omitted)
            others = sum(name for name in bits_of(wanted) if not self._saying[name] & plain)
            found = plain | found & self._having(others) or found
        found = self._overtaking_least(found, said, wanted & ~subject)
        return self._in_order(found, said, wanted & ~subject) if found else _NO_MOVES

    def _having(self, names: int) -> int:
        groups, names = 0, names & self._sayable
        while names:
            groups |= self._saying[name := names & -names]
            names ^= name
        return groups

    def _losing_least(self, found: int, said: int) -> int:
        losing, safe = defaultdict[int, int](int), found
        for names, reach, groups in self._tangles:
            if found & groups and reach.needs_care(own := said & names):
                for group in bits_of(found & groups):
                    if loss := reach.loss(own, self.says[group.bit_length() - 1] & names):
                        losing[loss] |= group
                        safe ^= group
        if safe:
            losing[0] = safe
        return losing[min(losing)] if losing else 0

    def _overtaking_least(self, found: int, said: int, wanted: int) -> int:
        """A sentence does not come early for one name, if its others have their place later."""
        late = {name: self._before[name] & wanted for name in bits_of(self._ordered & ~said)}
        overtaking = defaultdict[int, int](int)
        for group in bits_of(found & self._having(sum(name for name in late if late[name]))):
            kind = self.groups[group.bit_length() - 1][0]
            passed = reduce(or_, (late.get(name, 0) for name in kind.names)) & ~kind.says
            overtaking[passed.bit_count()] |= group
            found ^= group
        return found | overtaking[0] or overtaking[min(overtaking.keys() - {0}, default=0)]

    def _in_order(self, found: int, said: int, wanted: int) -> Table:
        """Where the corpus has a firm order, only the groups that keep to it."""
        cells: list[float] = []
        expected, unsaid = self.expected, self.expected & ~said
        count, ranked = unsaid.bit_count(), self._catalogue.ranked
        for earliness, name in (*self._catalogue.by_earliness(wanted), (0.0, 0)):
            if not found or (cells and ranked and earliness < cells[EARLINESS] - _OUT_OF_ORDER):
                break
            own = found & self._saying[name] if name else found
            found ^= own
            for group in bits_of(own):
                says = self.says[number := group.bit_length() - 1]
                cells += number, says.bit_count(), (said | says).bit_count(), count
                cells += (
                    (says & unsaid).bit_count() / count,
                    (says & ~expected).bit_count(),
                    earliness,
                )
        return np.array(cells).reshape(-1, EARLINESS + 1)

    def _can_follow(self, group: int, said: int, last: int, last_view: int) -> bool:
        kind, view = self.groups[group]
        if kind.needs & ~said or (kind.follows and last not in kind.follows):
            return False
        item, before = self._items[view], self._items[last_view]
        # Items go in order, and one after the first carries on from another.
        return not item or item[1] == 1 or bool(before and before[0] == item[0] and before < item)
