"""The Scope test for a sentence that writers give to one of several columns: "The north led".

If that column was always the greatest of them, or the least, the sentence may well say so. No rule
shows it, since a rule has three tests and there may be ten regions.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.usage import Usage, lemma_of
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Rows
from nlg_core.reports.learn.sentences.tree import is_content


class Ranks:
    """The numeric fields that each word of one corpus stands beside."""

    def __init__(self, usage: Usage) -> None:
        self._evidence, fields = usage.evidence, usage.evidence.profile.fields
        self._units: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for (key, fact), units in usage.beside.items():
            name = fact.strip("{}").partition("|")[0]
            if name in fields and fields[name].type == "number":
                self._units[key][name] += units
        self._of_word = cache(self._for_word)

    def conditions(self, words: list[Word]) -> Iterator[Condition]:
        """How each of its figures stood against those that writers passed over."""
        keys = {lemma_of(word) for word in words if is_content(word) and not word.verdict.declared}
        for key, name in product(keys, {word.slot.expression for word in words if word.slot}):
            if name in self._units.get(key, ()):
                yield from self._of_word(key, name)

    def _for_word(self, key: str, name: str) -> list[Condition]:
        evidence, uses = self._evidence, self._units[key]
        rows, everyone = evidence.rows(uses[name]), evidence.present[name]
        if evidence.support(rows) < thresholds.FEWEST_TRIALS:
            return []
        others = [other for other in uses if self._is_passed_over(other, uses[other], rows)]
        for form, sign in product(("{}", "abs({})"), (">", "<")) if others else ():
            tests = [Condition(form.format(name), f"{sign}=", form.format(n)) for n in others]
            held = [c for c in tests if evidence.holds(c)[rows].mean() >= thresholds.EXACT]
            usual = evidence.meet(held)[everyone].mean()
            if 2 * len(held) > len(tests) and (
                thresholds.surprise(evidence.support(rows), 1, usual) > thresholds.FAR_COST
            ):
                return held
        return []

    def _is_passed_over(self, name: str, units: list[int], rows: Rows) -> bool:
        """Whether some rows have a field, and the word stands beside it only in other texts."""
        evidence = self._evidence
        both = np.isin(rows, evidence.rows(units)).mean()
        having = np.isfinite(evidence.numbers(name)[rows]).mean()
        return bool(both < thresholds.RIVAL and having >= thresholds.EXACT)
