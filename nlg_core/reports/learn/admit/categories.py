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
from nlg_core.reports.learn.admit.claims import own_words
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


def widen(words: list[Word], statement: Statement, run: list[int]) -> tuple[Statement, list[int]]:
    """With the content words that stand against it, and state nothing else: "mostly sunny"."""
    wide = set(run)
    for edge, step in ((run[0], -1), (run[-1], 1)):
        for index in range(edge + step, -1 if step < 0 else len(words), step):
            word = words[index]
            if word.slot or word.verdict.says or not (is_content(word) or token(word) == "of"):
                break
            if word.tag == "IN" and token(word) != "of":
                break
            if is_content(word):
                wide.add(index)
    return _statement(words, statement.fact, sorted(wide))


def _statement(words: list[Word], fact: str, run: list[int]) -> tuple[Statement, list[int]]:
    return Statement(fact, tuple(lemma_of(words[index]) for index in run)), run


class Categories:
    """The statements of one corpus."""

    def __init__(self, patterns: Sequence[Pattern], usage: Usage) -> None:
        self._usage, self._evidence = usage, usage.evidence
        units: dict[Statement, list[int]] = defaultdict(list)
        self._terse: set[Statement] = set()
        for pattern in patterns:
            for statement, run in statements_of(pattern.words):
                for own in {statement, widen(pattern.words, statement, run)[0]}:
                    units[own] += pattern.units
                    self._terse.update([own] * pattern.flat)
        self.rows = {statement: self._evidence.rows(own) for statement, own in units.items()}
        self._of_fact: dict[str, list[Statement]] = defaultdict(list)
        for statement in self.rows:
            self._of_fact[statement.fact].append(statement)
        self._having, self._is_of = cache(self._find_having), cache(self._find_is_of)
        self._usual = cache(self._is_usual)
        self.where_usual = cache(self._where_usual)

    def _where_usual(
        self, statement: Statement, conditions: frozenset[Condition]
    ) -> tuple[Condition, ...] | None:
        """The further conditions under which it is the table's entry, or None if it never is."""
        name, evidence = statement.fact[1:-1], self._evidence
        field = evidence.profile.fields.get(name)
        if not field or (
            field.type != "category" and not any(c.values for c in conditions if c.left == name)
        ):
            return () if self._is_usual(statement, conditions) else None
        # Enough tests make any phrase the usual one, so a table has one more at most.
        own = frozenset(c for c in conditions if c.inputs == (name,))
        rules = [own, *(own | {c} for c in conditions - own if c.values)]
        values = tuple(
            value
            for value in sorted(field.values)
            if any(
                self._usual(statement, rule | {Condition(name, "in", values=(value,))})
                for rule in rules
            )
        )
        entry = Condition(name, "in", values=values)
        # A rival for the same few values is only noise to each of them alone.
        contested = len(values) > 1 and self._has_rival(statement, conditions | {entry})
        return (entry,) if values and not contested else None

    def _has_rival(self, statement: Statement, conditions: frozenset[Condition]) -> bool:
        """Whether the records that meet some conditions often have quite another phrase."""
        chances = self._evidence.meet(conditions)
        own = self._evidence.flags(self.rows[statement]) & chances
        others = self._of_fact[statement.fact]
        return any(self._is_rival(statement, other, own, chances) for other in others)

    def _is_rival(self, statement: Statement, other: Statement, own: Flags, chances: Flags) -> bool:
        """ "A warning" and "an advisory" of the same records are a choice that no field makes."""
        ours, theirs = (set(s.keys) - own_words(statement.fact) for s in (statement, other))
        inside = chances[self.rows[other]]
        if ours <= theirs or theirs <= ours or inside.mean() < thresholds.ALWAYS:
            return False
        instead = (inside & ~own[self.rows[other]]).sum()
        return bool(instead >= max(thresholds.FEWEST, thresholds.SLIP * own.sum()))

    def _is_usual(self, statement: Statement, conditions: frozenset[Condition]) -> bool:
        """Whether it is the table's entry for the records that meet its conditions."""
        evidence, rows = self._evidence, self.rows.get(statement)
        chances = evidence.meet(conditions)
        if rows is None or evidence.support(rows[chances[rows]]) < thresholds.FEWEST:
            return False
        chances &= (kinds := np.isin(evidence.kinds, evidence.kinds[rows]))
        expected = self._expected(statement.fact, chances, kinds) + 1
        # The field's own name is true of any value, so what counts is the rest of the phrase.
        labels = own_words(statement.fact)
        keys = [key for key in statement.keys if key not in labels]
        if not self._is_stated(statement, chances, len(keys) < len(statement.keys)):
            return False
        having = [self._having(key) & chances for key in keys]
        named = 0 < len(keys) < len(statement.keys)
        own = np.logical_and.reduce(having) if named else evidence.flags(rows) & chances
        # A word of it that is mostly about this fact counts by itself too: "cloudy".
        telling = (
            flags
            for key, flags in zip(keys, having, strict=True)
            if named or self._is_of(key, statement.fact)
        )
        nearby = np.logical_or.reduce([own, *telling])
        for other in self._of_fact[statement.fact]:
            inside = chances[self.rows[other]]
            # "Sunny" is in "mostly sunny", which says more. A phrase that is mostly used for other
            # values is the writers' noise, as where a scale has no sharp edges.
            noise = inside.mean() < thresholds.ALWAYS and labels.isdisjoint(other.keys)
            in_its_place = own[self.rows[other]].sum() <= thresholds.RIVAL * own.sum()
            if self._is_rival(statement, other, own, chances):
                return False
            if (noise and in_its_place) or set(keys or statement.keys) & set(other.keys):
                nearby[self.rows[other][inside]] = True
        usual = own.sum() >= thresholds.USUAL * expected
        return bool(usual and (own | nearby).sum() >= thresholds.CUE * expected)

    def _is_stated(self, statement: Statement, chances: Flags, labelled: bool) -> bool:
        """Whether writers put the fact in words as a rule, unless the phrase names its field.

        Else a phrase that some texts add is all that was taken to state it, and so seems usual:
        "from behind" for a car that was going straight. Terse texts leave out more.
        """
        share = self._evidence.flags(self._usage.rows(statement.fact))[chances].mean()
        least = thresholds.USUAL if statement in self._terse else thresholds.CUE
        return bool(share >= least) or (labelled and " ~ " not in statement.fact)

    def _find_is_of(self, key: str, fact: str) -> bool:
        rows = [self.rows[other] for other in self._of_fact[fact] if key in other.keys]
        return bool(len(np.unique(np.concatenate(rows))) >= self._having(key).sum() / 2)

    def _find_having(self, key: str) -> Flags:
        return self._evidence.flags(self._evidence.rows(self._usage.units_with.get(key, ())))

    def _expected(self, fact: str, chances: Flags, kinds: Flags) -> float:
        """How many of some texts state a fact, counting phrases too rare to have been noticed."""
        evidence = self._evidence
        stating = evidence.flags(self._usage.rows(fact))
        having = evidence.meet(Condition(name, "is not empty") for name in fields_of(fact))
        others = having & kinds & ~chances
        rate = stating[others].mean() if others.any() else 1.0
        return float(max(stating[chances].sum(), rate * chances.sum()))
