"""Find the condition that writers keep a wording to."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.check.backtest.history import PastText
from nlg_core.reports.facts.kinds import are_comparable
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import ITEM, getter, inputs

Flags = NDArray[np.bool_]

_SLIPS = 0.03  # of a wording's uses
_CHANCE = 0.001
_CLAIM_CHANCE = 0.01
_LEAST_RATE = 0.6  # of the texts that meet a condition on another field, those with the wording
_LEAST_OWN_RATE = 0.25
_MOST_VALUES = 60
_MOST_KINDS = 16  # a field with more names things, and a wording goes with those by habit


class Rule(NamedTuple):
    """A condition, and the texts whose records have its values and fail it."""

    condition: Condition
    outside: Flags


class RuleSearch:
    """Over some texts. `learned` has the tests that the bank's templates carry."""

    def __init__(
        self, texts: Sequence[PastText], profile: Profile, learned: Iterable[Condition]
    ) -> None:
        self._facts, self._profile = [text.facts for text in texts], profile
        self._learned = sorted({t for t in learned if not t.operator.startswith("is")})
        self._sides, self._values = cache(self._find_sides), cache(self._find_values)

    def own_tests(self, expressions: Iterable[str], tests: Iterable[Condition]) -> list[Condition]:
        """The comparisons among the figures that a line gives, and those that it makes itself."""
        shown, profile = list(dict.fromkeys(expressions)), self._profile
        names = dict.fromkeys(name for expression in shown for name in inputs(expression))
        numbers = [n for n in names if n in profile.fields and profile.fields[n].type == "number"]
        pairs = [(test.left, test.right) for test in tests if test.right]
        pairs += [pair for pair in combinations(numbers, 2) if are_comparable(*pair, profile)]
        pairs += [(name, f"previous({name})") for name in numbers]
        pairs += [(expression, "0") for expression in shown]
        found = (Condition(a, sign, b) for a, b in dict.fromkeys(pairs) for sign in "><=")
        return [test for test in found if all(map(np.any, self._sides(test)))]

    def rule_of(
        self,
        used: Flags,
        stated: Flags,
        own: Sequence[Condition],
        fields: Iterable[str],
        *,
        is_claim: bool = False,
    ) -> Rule | None:
        """Writers have a wording in `used`, of the texts that are `stated` to be about its facts.

        A wording that `is_claim` compares, so less evidence will do for a comparison of its fields.
        """
        uses, named, found = int(used.sum()), set(fields), []
        others = [(test, len(self._learned)) for test in self._learned]
        tried = [(test, len(own)) for test in own] + others + list(self._sets(used, stated, named))
        for test, rivals in tried if uses else ():
            inside, outside = (side & stated for side in self._sides(test))
            hits, slips = int((used & inside).sum()), int((used & outside).sum())
            if not hits or slips > _SLIPS * uses or not outside.any():
                continue
            is_own = test in own or named.issuperset(test.inputs)
            explains = is_claim and bool(test.right) and not named.isdisjoint(test.inputs)
            least = 0 if explains else _LEAST_OWN_RATE if is_own else _LEAST_RATE
            chance = _log_chance(hits, slips, int(inside.sum()), int(outside.sum()))
            bar = math.log(_CLAIM_CHANCE if explains else _CHANCE / rivals)
            if hits >= least * inside.sum() and chance < bar:
                found.append((round(chance - bar), test not in own, len(str(test)), test))
        return Rule(best := min(found)[-1], self._sides(best)[1]) if found else None

    def _sets(self, used: Flags, stated: Flags, named: set[str]) -> Iterator[tuple[Condition, int]]:
        """For each category, the wording's values, and how many such sets there are."""
        for name in self._categories:
            values, codes = self._values(name)
            seen = np.bincount(codes[used], minlength=len(values) + 1)[1:]
            chances = np.bincount(codes[stated], minlength=len(values) + 1)[1:]
            kept = (seen > 0) & (seen >= _SLIPS * chances)
            if kept.any() and (name in named or len(values) <= _MOST_KINDS):
                own = tuple(value for value, keep in zip(values, kept, strict=True) if keep)
                sets = math.comb(int((chances > 0).sum()), len(own)) * len(self._categories)
                yield Condition(name, "in", values=own), max(1, sets)

    @cached_property
    def _categories(self) -> list[str]:
        fields = self._profile.fields.items()
        kinds = ((name, f) for name, f in fields if f.type in ("category", "boolean"))
        return [name for name, f in kinds if ITEM not in name and len(f.values) <= _MOST_VALUES]

    def _find_values(self, name: str) -> tuple[list[str], NDArray[np.intp]]:
        """Its values, and each text's place among them, from 1. An empty one has 0."""
        cells = [cell if isinstance(cell := facts.get(name), str) else "" for facts in self._facts]
        values = sorted(set(cells) - {""})
        numbers = {value: number for number, value in enumerate(values, 1)}
        return values, np.array([numbers.get(cell, 0) for cell in cells], np.intp)

    def _find_sides(self, test: Condition) -> tuple[Flags, Flags]:
        """The texts that meet a test, and those that fail it with all its values there."""
        if test.operator == "in" and test.left in self._categories:
            values, codes = self._values(test.left)
            holds = np.array([False, *(test.holds({test.left: v}) for v in values)])[codes]
            return holds, (codes > 0) & ~holds
        getters = [getter(side) for side in (test.left, test.right) if side]
        known = np.array([all(get(f) is not None for get in getters) for f in self._facts], bool)
        holds = np.array([test.holds(facts) for facts in self._facts], bool)
        return holds, known & ~holds


def _log_chance(hits: int, slips: int, inside: int, outside: int) -> float:
    """That so many of a wording's uses fall inside by chance: Fisher's test, by its first term."""
    ways = _log_choices(inside, hits) + _log_choices(outside, slips)
    return (
        ways - _log_choices(inside + outside, hits + slips)
        if hits * outside > slips * inside
        else 0
    )


def _log_choices(count: int, taken: int) -> float:
    return math.lgamma(count + 1) - math.lgamma(taken + 1) - math.lgamma(count - taken + 1)
