"""How much of a record can still be said, so that a plan never walks into a dead end."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

_MOST_STATES = 5000  # past this the search is greedy
_ALWAYS_EXACT = 12  # names, which can't make so many states


def bits_of(mask: int) -> Iterator[int]:
    """Each bit of a mask, from the lowest."""
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit


class Reach:
    """A search for the templates that cover the most names, with sets as bit masks."""

    def __init__(self, templates: Iterable[int], wanted: int, once: int) -> None:
        """`once` marks the names that may not be said twice."""
        self._wanted, self._once = wanted, once
        self._masks = sorted(templates, key=int.bit_count, reverse=True)
        self._alone = sum(set(self._masks).intersection(bits_of(wanted)))
        self._saying: dict[int, list[int]] = {}
        self._best: dict[int, int] = {}
        self._losses: dict[tuple[int, int], int] = {}

    def after(self, said: int) -> int:
        """How many more of the wanted names can be said."""
        unsaid = self._wanted & ~said
        if not unsaid & ~self._alone:
            return unsaid.bit_count()
        if said not in self._best:
            bit, most, best = unsaid & -unsaid, unsaid.bit_count(), 0
            blocked = said & self._once
            if bit not in self._saying:
                self._saying[bit] = [mask for mask in self._masks if mask & bit]
            for mask in self._saying[bit]:
                if not mask & blocked:
                    best = max(best, (mask & unsaid).bit_count() + self.after(said | mask))
                    if best == most or len(self._best) > _MOST_STATES:
                        break
            if best < most - 1 and (not best or len(self._best) <= _MOST_STATES):
                best = max(best, self.after(said | bit))
            self._best[said] = best
        return self._best[said]

    def loss(self, said: int, says: int) -> int:
        """How many names a template puts out of reach."""
        if (loss := self._losses.get((said, says))) is None:
            gain = (says & self._wanted & ~said).bit_count()
            loss = self._losses[said, says] = self.after(said) - gain - self.after(said | says)
        return loss

    def needs_care(self, said: int) -> bool:
        """Whether some unsaid name has no template of its own."""
        return bool(self._wanted & ~said & ~self._alone)


def tangles(templates: Iterable[int], wanted: int, once: int) -> list[tuple[int, Reach]]:
    """Sets of names that no template links, each with its search. One can't block another."""
    masks = dict.fromkeys(map((wanted | once).__and__, templates))
    parts: list[int] = []
    last = 0
    for mask in sorted(masks, key=int.bit_count, reverse=True):
        if mask | last != last:
            last = mask | sum([part for part in parts if part & mask])
            parts = [part for part in parts if not part & mask] + [last]
    found = []
    for names in (part for part in parts if part & wanted):
        search = _shared if is_exact(names) else Reach
        own = tuple([mask for mask in masks if mask & names])
        found.append((names, search(own, wanted & names, once & names)))
    return found


def is_exact(names: int) -> bool:
    """Whether a search's answers can't depend on what it was asked before."""
    return names.bit_count() <= _ALWAYS_EXACT


_shared = lru_cache(maxsize=2000)(Reach)
