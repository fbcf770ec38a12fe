"""The Scope test for synonyms: one that writers keep for some records says which they are.

The entailment model takes "edged past" for "beat", and "signed {player}" for any way to name one.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache

import numpy as np

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.usage import Usage, lemma_of
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.rules import Population, RuleFinder
from nlg_core.reports.learn.sentences.tree import is_digit_slot
from nlg_core.reports.sampling import sample

_SAMPLE = 100  # of a word's sentences, which show the figures that it goes with


class NarrowSynonyms:
    """The classes of record and the sizes of figure that each synonym of one corpus had."""

    def __init__(self, usage: Usage, finder: RuleFinder) -> None:
        self._usage, self._evidence, self._finder = usage, usage.evidence, finder
        self._costs = np.where([f.kind == "value" for f in finder.features], finder.far, np.inf)
        self._of_word, self._of_fact = cache(self._for_word), cache(self._for_fact)

    def conditions(
        self, words: list[Word], synonyms: Mapping[int, tuple[str, ...]]
    ) -> Iterator[Condition]:
        """`synonyms` has the facts of each, by its index. A figure counts even if it was cut."""
        for index, facts in synonyms.items():
            yield from self._of_word(key := lemma_of(words[index]))
            yield from (c for fact in facts for c in self._of_fact(key, fact))

    def _for_fact(self, key: str, fact: str) -> list[Condition]:
        evidence = self._evidence
        uses = evidence.rows(self._usage.beside.get((key, fact), ()))
        population = Population(evidence.flags(self._usage.rows(fact)), self._finder)
        split = self._finder.best_split(uses, population, self._costs, needed=True)
        exact = split and split.passing[uses].mean() >= thresholds.EXACT
        return list(split.feature.conditions(split.admitted)) if split and exact else []

    def _for_word(self, key: str) -> list[Condition]:
        evidence, units = self._evidence, self._usage.units_with.get(key, [])
        some = [evidence.units[n].words for n in sample(units, _SAMPLE)]
        figures = Counter(
            name
            for own in some
            for name in {w.slot.expression for w in own if w.slot and is_digit_slot(w)}
        )
        usual = {name for name, count in figures.items() if count >= thresholds.RIGHT * len(some)}
        sizes = {f"abs({n})" if (evidence.numbers(n) < 0).any() else n: n for n in sorted(usual)}
        pairs = (f for f in self._finder.features if {f.left, f.right} <= usual)
        sizes |= {f"abs(difference({pair.left}, {pair.right}))": pair.left for pair in pairs}
        return [c for size, name in sizes.items() for c in self._bounds(size, name, units)]

    def _bounds(self, size: str, name: str, units: list[int]) -> Iterator[Condition]:
        """Of a figure's size, or its gap from another, among the sentences that print it."""
        evidence, printing = self._evidence, self._usage.printing[name]
        rows = evidence.rows(set(units).intersection(printing))
        own, every = (evidence.numbers(size)[some] for some in (rows, evidence.rows(printing)))
        for sign, bound in ((1, own.max()), (-1, own.min())) if np.isfinite(own).all() else ():
            share = float(np.mean(sign * every <= sign * bound))
            unlikely = thresholds.surprise(evidence.support(rows), 1, share) > thresholds.FAR_COST
            if unlikely and share < thresholds.USUAL:
                yield Condition(size, "<=" if sign > 0 else ">=", f"{bound:.12g}")
