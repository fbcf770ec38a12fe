"""The phrases that put a field's value in words: "mostly cloudy", "kid friendly", "by evening".

Such a phrase can hold only for some records and still say too much. "A dog" holds only where
`crash_with = 'Animal'`, but the other texts have a cat or a deer. So it must be what writers
mostly say of that value, and what they say otherwise must be the phrase of another value.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.usage import Usage, fields_of, lemma_of
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Flags
from nlg_core.reports.learn.sentences.roles import facts_of
from nlg_core.reports.learn.sentences.tree import is_content, token
from nlg_core.reports.learn.sentences.units import Pattern
from nlg_core.reports.model import is_remark


class Statement(NamedTuple):
    """A run of words that states a fact."""

    fact: str
    keys: tuple[str, ...]  # of its content words


def statements_of(words: list[Word]) -> Iterator[tuple[Statement, list[int]]]:
    """Each statement in some words, with the indices of its content words."""
    runs: dict[str, list[int]] = {}
    for index, word in enumerate(words):
        if word.slot or is_content(word) or token(word) in (",", "and"):
            facts = () if word.slot else facts_of(word, None)
            for fact in [fact for fact in runs if fact not in facts]:
                yield _statement(words, fact, runs.pop(fact))
            for fact in (fact for fact in facts if not is_remark(fact)):
                runs.setdefault(fact, []).append(index)
    yield from (_statement(words, fact, run) for fact, run in runs.items())


def _statement(words: list[Word], fact: str, run: list[int]) -> tuple[Statement, list[int]]:
    return Statement(fact, tuple(lemma_of(words[index]) for index in run)), run


class Categories:
    """The statements of one corpus."""

    def __init__(self, patterns: Sequence[Pattern], usage: Usage) -> None:
        self._usage, self._evidence = usage, usage.evidence
        units: dict[Statement, list[int]] = defaultdict(list)
        for pattern in patterns:
            for statement, _ in statements_of(pattern.words):
                units[statement] += pattern.units
        self.rows = {statement: self._evidence.rows(own) for statement, own in units.items()}
        self._of_fact: dict[str, list[Statement]] = defaultdict(list)
        for statement in self.rows:
            self._of_fact[statement.fact].append(statement)
        self.is_usual = cache(self._is_usual)

    def _is_usual(self, statement: Statement, conditions: frozenset[Condition]) -> bool:
        """Whether it is the table's entry for the records that meet its conditions."""
        evidence, rows = self._evidence, self.rows.get(statement)
        if rows is None or evidence.support(rows) < thresholds.FEWEST:
            return False
        kinds = np.isin(evidence.kinds, evidence.kinds[rows])
        chances = evidence.meet(conditions) & kinds
        expected = self._expected(statement.fact, chances, kinds) + 1
        own, nearby = evidence.flags(rows) & chances, np.zeros_like(chances)
        for other in self._of_fact[statement.fact]:
            inside = chances[self.rows[other]]
            # "Sunny" is in "mostly sunny", which says more. A phrase that is mostly used for other
            # values is the writers' noise, as where a scale has no sharp edges.
            if inside.mean() < thresholds.ALWAYS or set(statement.keys) & set(other.keys):
                nearby[self.rows[other][inside]] = True
        usual = own.sum() >= thresholds.USUAL * expected
        return bool(usual and (own | nearby).sum() >= thresholds.CUE * expected)

    def _expected(self, fact: str, chances: Flags, kinds: Flags) -> float:
        """How many of some texts state a fact, counting phrases too rare to have been noticed."""
        evidence = self._evidence
        stating = evidence.flags(self._usage.rows(fact))
        having = evidence.meet(Condition(name, "is not empty") for name in fields_of(fact))
        others = having & kinds & ~chances
        rate = stating[others].mean() if others.any() else 1.0
        return float(max(stating[chances].sum(), rate * chances.sum()))
