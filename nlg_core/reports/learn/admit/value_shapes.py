"""Learn which shapes of value suit the words beside a slot: "size is 8", but "sizes are 8-12"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.functions import FIGURE_MARK, SERIES, shape
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Evidence
from nlg_core.reports.learn.sentences.phrases import Phrase, contexts
from nlg_core.reports.learn.sentences.tree import token
from nlg_core.reports.learn.sentences.units import Pattern


def _shapes_of_fields(evidence: Evidence) -> Iterator[tuple[str, Counter[str]]]:
    """Each field that holds text, with how many of its values have each shape."""
    for name, field in evidence.profile.fields.items():
        if field.type in ("text", "category", "list") and name != evidence.profile.subject:
            facts = (evidence.facts[row][name] for row in evidence.present.get(name, ()))
            yield name, Counter(shape(own) for own in {str(fact): fact for fact in facts}.values())


def _is_mixed(shapes: set[str]) -> bool:
    return sum(FIGURE_MARK in own for own in shapes) > 1 or {SERIES} < shapes


class ValueShapes:
    """How many records of each shape had a slot with each of its neighbours."""

    def __init__(self, patterns: Sequence[Pattern], evidence: Evidence) -> None:
        self._evidence, self._shapes = evidence, dict(_shapes_of_fields(evidence))
        self._common = {
            name: common
            for name, values in self._shapes.items()
            if _is_mixed(common := {own for own, n in values.items() if n >= thresholds.FEWEST})
        }
        self._units: dict[tuple[str, Phrase], list[int]] = defaultdict(list)
        for pattern in patterns:
            for place in range(len(pattern.words)):
                for name, context in self._contexts(pattern.words, place):
                    self._units[name, context] += pattern.units
                    self._units[name, ()] += pattern.units
        self._uses, self._of_context = cache(self._count), cache(self._for_context)

    def conditions(self, words: list[Word]) -> Iterator[Condition]:
        """The shapes that each slot may have, where writers kept some from its neighbours."""
        for place in range(len(words)):
            for name, context in self._contexts(words, place):
                yield from self._of_context(name, context)
        for first, link, second in zip(words, words[1:], words[2:], strict=False):
            if first.slot and second.slot and token(link) == "and":  # the two would run together
                for name in (first.slot.expression, second.slot.expression):
                    if SERIES in self._shapes.get(name, ()):
                        yield Condition(f"shape({name})", "not in", values=(SERIES,))

    def usual(self, words: list[Word], place: int) -> tuple[str, ...]:
        """The shapes with figures for which writers mostly put these words around a slot."""
        if not (around := self._contexts(words, place)):
            return ()
        name, both_sides = around[-1]
        uses, printed = self._uses(name, both_sides), self._uses(name, ())
        common = (own for own, n in uses.items() if n >= thresholds.FEWEST)
        usual = (own for own in common if uses[own] >= thresholds.MOSTLY * printed[own])
        return tuple(sorted(own for own in usual if FIGURE_MARK in own))

    def _contexts(self, words: list[Word], place: int) -> list[tuple[str, Phrase]]:
        slot = words[place].slot
        if not slot or slot.expression not in self._common:
            return []
        return [(slot.expression, own) for own in contexts(list(map(token, words)), place)]

    def _count(self, name: str, context: Phrase) -> Counter[str]:
        evidence = self._evidence
        rows = evidence.rows(self._units.get((name, context), ()))
        facts = {evidence.records[row]: evidence.facts[row].get(name) for row in rows}
        return Counter(shape(fact) for fact in facts.values() if fact)

    def _for_context(self, name: str, context: Phrase) -> tuple[Condition, ...]:
        """A new shape passes only where writers often had new ones, as in an address."""
        uses, printed = self._uses(name, context), self._uses(name, ())
        if uses.total() < thresholds.FEWEST_TRIALS:
            return ()
        [(commonest, most)] = uses.most_common(1)
        rate = most / (printed[commonest] + 1)
        refused = {
            own
            for own, n in printed.items()
            if own in self._common[name]
            and uses[own] <= thresholds.RIVAL * rate * n
            and thresholds.surprise(n, 1 - uses[own] / n, 1 - rate) > thresholds.CONTEXT_COST
        }
        varied = sum(n == 1 for n in uses.values()) >= thresholds.SELDOM * uses.total()
        sign, named = ("not in", refused) if varied else ("in", uses.keys() - refused)
        return (Condition(f"shape({name})", sign, values=tuple(sorted(named))),) if refused else ()
