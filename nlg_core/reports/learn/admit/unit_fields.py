"""Where a field holds the unit or the currency, a written one is said only of its own records.

No rule need show it: every record of the history may have been in dollars.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.units import quantities_of
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Evidence

_REACH = 2  # words from a figure to its unit: "5 million dollars"


class UnitFields:
    """The value that a field of units had wherever writers gave each unit."""

    def __init__(self, evidence: Evidence) -> None:
        fields = {
            name: frozenset[int]().union(*map(quantities_of, field.values))
            for name, field in evidence.profile.fields.items()
            if field.type == "category" and field.values and all(map(quantities_of, field.values))
        }
        seen: dict[tuple[str, str], Counter[object]] = defaultdict(Counter)
        for unit in evidence.units if fields else ():
            for word in _units_in(unit.words):
                for name in (name for name in fields if fields[name] & quantities_of(word.text)):
                    seen[word.lemma, name][evidence.facts[unit.view].get(name)] += 1
        self._held: dict[str, list[Condition]] = {}
        for (lemma, name), values in seen.items():
            value, count = values.most_common(1)[0]
            if isinstance(value, str) and count >= thresholds.ALWAYS * values.total():
                self._held.setdefault(lemma, []).append(Condition(name, "in", values=(value,)))

    def conditions(self, words: Sequence[Word]) -> Iterator[Condition]:
        """What the units among some words need."""
        for word in _units_in(words) if self._held else ():
            yield from self._held.get(word.lemma, ())


def _units_in(words: Sequence[Word]) -> Iterator[Word]:
    for at, word in enumerate(words):
        near = words[max(0, at - _REACH) : at + _REACH + 1]
        if not word.slot and quantities_of(word.text) and any(other.slot for other in near):
            yield word
