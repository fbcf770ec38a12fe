"""The Scope test for synonyms: one that writers keep for large or small figures says so.

The entailment model takes "edged past" for "beat", and too few texts may have it for a rule.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.usage import Usage, lemma_of
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.tree import is_digit_slot
from nlg_core.reports.sampling import sample

_SAMPLE = 100  # of a word's sentences, which show the figures that it goes with


class Degrees:
    """The sizes of the figures beside each synonym of one corpus."""

    def __init__(self, usage: Usage) -> None:
        self._usage, self._evidence = usage, usage.evidence
        self._of_word = cache(self._for_word)

    def conditions(self, words: list[Word], synonyms: Iterable[int]) -> Iterator[Condition]:
        """Whether or not the figure is still in these words."""
        return (c for index in synonyms for c in self._of_word(lemma_of(words[index])))

    def _for_word(self, key: str) -> list[Condition]:
        evidence, units = self._evidence, self._usage.units_with.get(key, [])
        some = [evidence.units[n].words for n in sample(units, _SAMPLE)]
        figures = Counter(
            name
            for own in some
            for name in {w.slot.expression for w in own if w.slot and is_digit_slot(w)}
        )
        usual = (name for name, count in figures.items() if count >= thresholds.RIGHT * len(some))
        return [c for name in usual for c in self._bounds(name, units)]

    def _bounds(self, name: str, units: list[int]) -> Iterator[Condition]:
        evidence, printing = self._evidence, self._usage.printing[name]
        size = f"abs({name})" if (evidence.numbers(name) < 0).any() else name
        rows = evidence.rows(set(units).intersection(printing))
        own, every = (evidence.numbers(size)[some] for some in (rows, evidence.rows(printing)))
        for sign, bound in ((1, own.max()), (-1, own.min())) if np.isfinite(own).all() else ():
            share = float(np.mean(sign * every <= sign * bound))
            unlikely = thresholds.surprise(evidence.support(rows), 1, share) > thresholds.FAR_COST
            if unlikely and share < thresholds.USUAL:
                yield Condition(size, "<=" if sign > 0 else ">=", f"{bound:.12g}")
