"""The Scope test for the words right beside a slot, which may keep to one value.

Such words are often too small to have rules: the "in" of "in ballast", of no other cargo.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import as_number
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Evidence
from nlg_core.reports.learn.rules.features import Feature
from nlg_core.reports.learn.sentences.phrases import Phrase, contexts
from nlg_core.reports.learn.sentences.tree import token
from nlg_core.reports.learn.sentences.units import Pattern


def _contexts(words: list[Word]) -> Iterator[tuple[str, Phrase]]:
    tokens = list(map(token, words))
    for place, word in enumerate(words):
        if word.slot:
            yield from ((word.slot.expression, context) for context in contexts(tokens, place))


class SlotContexts:
    """The records that had each slot with each of its neighbours."""

    def __init__(
        self, patterns: Sequence[Pattern], evidence: Evidence, features: Sequence[Feature]
    ) -> None:
        units: dict[Phrase, list[int]] = defaultdict(list)
        for pattern in patterns:
            for _, context in _contexts(pattern.words):
                units[context] += pattern.units
        found = (
            (c, evidence.rows(own)) for c, own in units.items() if len(own) > thresholds.FEWEST
        )
        self._rows = {c: r for c, r in found if evidence.support(r) >= thresholds.FEWEST_TRIALS}
        self._evidence, self._sizes = evidence, [f for f in features if f.is_ordered]
        self._value, self._size = cache(self._only_value), cache(self._only_size)

    def conditions(self, words: list[Word]) -> Iterator[Condition]:
        """The one value that writers had: of a slot, or of a figure whose range the words test."""
        rule = {c for word in words if not word.verdict.declared for c in word.verdict.conditions}
        bounds = [c for c in rule if as_number(c.right) not in (None, 0)]
        for name, context in (pair for pair in _contexts(words) if pair[1] in self._rows):
            yield from self._value(name, context)
            for size in self._sizes if bounds else ():
                if own := frozenset(c for c in bounds if c.left == size.left):
                    yield from self._size(size, own, context)

    def _only_value(self, name: str, context: Phrase) -> tuple[Condition, ...]:
        """A category's values have a test of their own."""
        evidence, rows = self._evidence, self._rows[context]
        field, value = evidence.profile.fields.get(name), evidence.facts[rows[0]].get(name)
        named = field and field.type in ("text", "list") and name != evidence.profile.subject
        if not named or not value or any(evidence.facts[row].get(name) != value for row in rows):
            return ()
        having = evidence.present[name]
        share = float(np.mean([evidence.facts[row][name] == value for row in having]))
        unlikely = thresholds.surprise(evidence.support(rows), 1, share) > thresholds.CONTEXT_COST
        if not unlikely or evidence.is_tied(rows, having):
            return ()
        return (Condition(name, "in", values=(value,) if isinstance(value, str) else (*value,)),)

    def _only_size(
        self, size: Feature, bounds: frozenset[Condition], context: Phrase
    ) -> tuple[Condition, ...]:
        """The "and" of "the 1st and 2nd terms" is true of two or three, but all of it of two."""
        evidence, rows = self._evidence, self._rows[context]
        level, among = size.codes[rows[0]], size.codes[evidence.meet(bounds)]
        if not len(among) or (size.codes[rows] != level).any():
            return ()
        share = float(np.mean(among == level))
        unlikely = thresholds.surprise(evidence.support(rows), 1, share) > thresholds.CONTEXT_COST
        return size.bounds(rows) if unlikely else ()
