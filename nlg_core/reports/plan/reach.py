"""How much of a record can still be said, so that a plan never walks into a dead end."""

from collections.abc import Iterable

_MOST_STATES = 5000  # past this the search is greedy


class Reach:
    """A search for the templates that cover the most names, with sets as bit masks."""

    def __init__(self, templates: Iterable[int], wanted: int, once: int) -> None:
        """`once` marks the names that may not be said twice."""
        self._wanted, self._once = wanted, once
        bits = [1 << place for place in range(wanted.bit_length()) if wanted >> place & 1]
        masks = sorted(templates, key=int.bit_count, reverse=True)
        self._saying = {bit: [mask for mask in masks if mask & bit] for bit in bits}
        self._best: dict[int, int] = {}

    def after(self, said: int) -> int:
        """How many more of the wanted names can be said."""
        unsaid = self._wanted & ~said
        if not unsaid:
            return 0
        if said not in self._best:
            bit, most, best = unsaid & -unsaid, unsaid.bit_count(), 0
            blocked = said & self._once
            for mask in self._saying[bit]:
                if not mask & blocked:
                    best = max(best, (mask & unsaid).bit_count() + self.after(said | mask))
                    if best == most or len(self._best) > _MOST_STATES:
                        break
            if best < most - 1 and (not best or len(self._best) <= _MOST_STATES):
                best = max(best, self.after(said | bit))
            self._best[said] = best
        return self._best[said]
