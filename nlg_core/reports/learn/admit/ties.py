"""The Scope test's other half: where the history can't tell two explanations apart, both must hold.

In a hundred texts, "Request 1" may go with `towed = 'yes'` just as well as with `kind = 'urgent'`.
A record that has only one of the two is a case that no writer has met.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.usage import Usage, lemma_of
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Flags, Rows
from nlg_core.reports.learn.rules.features import Feature


class Ties:
    """The categories and the families of columns of one corpus."""

    def __init__(self, usage: Usage, features: Sequence[Feature]) -> None:
        self._usage, self._evidence = usage, usage.evidence
        self._categories = [feature for feature in features if feature.kind == "value"]
        self._cost = thresholds.NEAR_COST + math.log(len(self._categories) + 1)
        self._families: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for name, field in self._evidence.profile.fields.items():
            parts = re.findall(r"[^\W_]+", name) if field.type == "number" else []
            for place in range(len(parts)) if len(parts) > 1 else ():
                self._families[*parts[:place], "*", *parts[place + 1 :]].append(name)
        self._of_word, self._of_slot = cache(self._for_word), cache(self._for_slot)

    def conditions(self, words: list[Word]) -> Iterator[Condition]:
        """What must hold besides the rule of each word, and the formula of each slot."""
        for word in words:
            if word.slot:
                yield from self._of_slot(word.slot.key, word.slot.expression)
            elif word.verdict.predicted and word.verdict.conditions and not word.verdict.declared:
                yield from self._of_word(lemma_of(word), word.verdict.conditions)

    def narrower(self, rows: Rows, among: Rows) -> list[Condition]:
        """The values that all of some rows have, where too few of the others do for chance."""
        found = []
        for feature, used in self._used(rows):
            share = used[feature.codes[among]].mean()
            if thresholds.surprise(self._evidence.support(rows), 1, share) > self._cost:
                found += feature.conditions(used)
        return found

    def _used(self, rows: Rows) -> Iterator[tuple[Feature, Flags]]:
        for feature in self._categories if len(rows) >= thresholds.FEWEST else ():
            used = np.bincount(feature.codes[rows], minlength=feature.size) > 0
            if not used[1:].all() and not used[0]:
                yield feature, used

    def _for_word(self, key: str, rule: tuple[Condition, ...]) -> list[Condition]:
        """The categories that pick out a word's texts as well as its rule does."""
        evidence = self._evidence
        rows, claimed = evidence.rows(self._usage.units_with.get(key, ())), evidence.meet(rule)
        return [
            condition
            for feature, used in self._used(rows[claimed[rows]])
            if not claimed.all() and claimed[used[feature.codes]].mean() >= thresholds.EXACT
            for condition in feature.conditions(used)
        ]

    def _for_slot(self, key: str, name: str) -> list[Condition]:
        """A column that was always its family's largest or least may have been meant as that."""
        evidence, rows = self._evidence, self._usage.rows(key)
        said = {fact[1:-1].partition("|")[0] for fact in self._usage.stating}
        families = (own for own in self._families.values() if said.intersection(own) == {name})
        ends = (f"{end}({', '.join(own)})" for own in families if own[1:] for end in ("max", "min"))
        return [
            Condition(name, "=", end)
            for end in ends
            if (evidence.numbers(end)[rows] == evidence.numbers(name)[rows]).all()
        ]
