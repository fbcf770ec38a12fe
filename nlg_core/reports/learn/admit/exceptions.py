"""Find the usual words of which some texts say otherwise, for no reason that a field gives.

A text that leaves a word out shows nothing against it. One that denies it ("was not restored"), or
has another in its place ("by the tenant", for "by the owner"), shows it false of that record. So
far fewer of those are allowed, even where each has a different word.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.labels import Facts
from nlg_core.reports.learn.admit.usage import Usage, lemma_of
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.sentences.phrases import EDGE, key_of, keys_of
from nlg_core.reports.learn.sentences.tree import is_content, token
from nlg_core.reports.learn.sentences.units import Pattern

Frame = tuple[str, str]  # the tokens on a word's two sides
Rule = frozenset[Condition]


def _frame(words: list[Word], index: int) -> Frame:
    before, after = words[max(0, index - 1) : index], words[index + 1 : index + 2]
    return token(before[0]) if before else EDGE, token(after[0]) if after else EDGE


def _polarities(words: list[Word]) -> Iterator[tuple[int, bool]]:
    """Each word with content, and whether it stands under a "not"."""
    for index, key in enumerate(keys_of(words, flat=True)):
        if is_content(words[index]):
            yield index, key != key_of(words[index])


class Exceptions:
    """The units of one corpus that deny each word, and those with a word in each frame."""

    def __init__(self, patterns: Sequence[Pattern], usage: Usage) -> None:
        self._usage = usage
        self._denying: dict[str, list[int]] = defaultdict(list)
        self._filling: dict[Frame, list[int]] = defaultdict(list)
        for pattern in patterns:
            words, polarities = pattern.words, list(_polarities(pattern.words))
            plain = {lemma_of(words[index]) for index, denied in polarities if not denied}
            for key in {lemma_of(words[index]) for index, _ in polarities} - plain:
                self._denying[key] += pattern.units
            for frame in {_frame(words, index) for index, _ in polarities}:
                self._filling[frame] += pattern.units
        self._is_denied, self._is_replaced = cache(self._find_denied), cache(self._find_replaced)

    def denied(self, words: list[Word], facts: Facts, rule: Rule) -> Iterator[int]:
        """The words that too many texts deny, of those that meet the sentence's rule."""
        if any(lemma_of(word) in self._denying for word in words):
            for index, negated in _polarities(words):
                key = lemma_of(words[index])
                if not negated and key in self._denying and self._is_denied(key, facts, rule):
                    yield index

    def is_replaced(self, words: list[Word], index: int, facts: Facts, rule: Rule) -> bool:
        """Whether too many of them have another word in a word's place."""
        return self._is_replaced(lemma_of(words[index]), _frame(words, index), facts, rule)

    def _find_denied(self, key: str, facts: Facts, rule: Rule) -> bool:
        denying = set(self._denying[key])
        return self._are_many(denying, set(self._usage.units_with[key]) - denying, facts, rule)

    def _find_replaced(self, key: str, frame: Frame, facts: Facts, rule: Rule) -> bool:
        filling, having = set(self._filling.get(frame, ())), self._usage.units_with.get(key, ())
        return self._are_many(filling.difference(having), filling.intersection(having), facts, rule)

    def _are_many(self, against: set[int], having: set[int], facts: Facts, rule: Rule) -> bool:
        """Among the units that state all of some facts, where their records meet a rule."""
        if len(against) < thresholds.FEWEST:
            return False
        evidence, stating = self._usage.evidence, self._usage.stating_all(*facts)
        meets, rows = evidence.meet(rule), (evidence.rows(u & stating) for u in (against, having))
        wrong, right = (int(np.count_nonzero(meets[own])) for own in rows)
        share = wrong / max(1, wrong + right)
        surprise = thresholds.surprise(wrong + right, share, 1 - thresholds.EXACT)
        many = wrong >= thresholds.FEWEST and share >= thresholds.RIVAL
        return many and surprise > thresholds.NEAR_COST
