"""Where each phrase and each slot of a corpus stands."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

from nlg_core.reports.language.expressions import inputs
from nlg_core.reports.language.template import slots_of
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.sentences.phrases import Phrase, find_phrases, is_slot, keys_of
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.sampling import sample

_SAMPLE = 40  # patterns of a phrase that show its company


def reads(key: str) -> tuple[str, ...]:
    """The facts behind a slot's key."""
    return inputs(slots_of(key)[0].expression)


class Index:
    """Patterns are known by their numbers."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self.patterns = patterns
        self.keys = [keys_of(pattern.words, pattern.flat) for pattern in patterns]
        self.slots = [tuple(set(filter(is_slot, keys))) for keys in self.keys]
        self.slot_keys = sorted(set[str]().union(*self.slots))
        self.phrases: dict[Phrase, list[int]] = defaultdict(list)
        for number, (pattern, keys) in enumerate(zip(patterns, self.keys, strict=True)):
            for phrase in dict(find_phrases(pattern.words, keys)):
                self.phrases[phrase].append(number)

    def units(self, numbers: Iterable[int]) -> list[int]:
        """The units of some patterns."""
        return list(chain.from_iterable(self.patterns[number].units for number in numbers))

    def company(self, numbers: list[int], *, words: bool = False) -> dict[str, float]:
        """The share of some patterns' units that have each slot, or each key of any kind."""
        counts, total = Counter[str](), 0
        for number in numbers if words else sample(numbers, _SAMPLE):
            total += (weight := len(self.patterns[number].units))
            for slot in set(self.keys[number]) if words else self.slots[number]:
                counts[slot] += weight
        return {slot: counts[slot] / total for slot in sorted(counts)}

    def written_together(self) -> set[tuple[str, ...]]:
        """The facts of each figure that compares, and the two sides of scores and ranges."""
        pairs: Counter[tuple[str, ...]] = Counter()
        for pattern, keys in zip(self.patterns, self.keys, strict=True):
            for a, dash, b in zip(keys, keys[1:], keys[2:], strict=False):
                if dash in ("-", "–", ":") and is_slot(a) and is_slot(b):
                    pairs[a, b] += len(pattern.units)
        usual = (
            p
            for p, n in pairs.items()
            if n >= max(thresholds.FEWEST, 0.1 * len(self.units(self.phrases[p[:1]])))
        )
        compared = (k for k in self.slot_keys if not k.startswith(("{sum(", "{max(", "{min(")))
        return {reads(a) + reads(b) for a, b in usual} | set(map(reads, compared))
