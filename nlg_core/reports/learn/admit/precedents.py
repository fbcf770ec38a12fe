"""The Scope test for a value that its field's usual wording doesn't suit.

Most buildings are "located in" their place, but one is "located on" Route 83. Nothing in a record
tells which. So a value that writers kept from some common wording stays with the words that they
gave it, and is not handed to a rarer wording that was never tried on it.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit, xlogy

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.slot_links import SlotLinks
from nlg_core.reports.learn.admit.usage import Link
from nlg_core.reports.learn.admit.values import MOST_VALUES
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Flags, Rows

_ROUNDS = 15
_OWN_COST = 1.0  # the surprise that a value's own uses must give: one chance in three


def _likelihood(uses: Rows, chances: Rows, rate: float) -> NDArray[np.float64]:
    return np.asarray(xlogy(uses, rate) + xlogy(chances - uses, 1 - rate))


def kept_out(uses: Rows, chances: Rows) -> Flags:
    """Marks the values that don't take a wording, given each one's uses and chances.

    Most values are too rare to show that alone. So the counts are fitted (by EM) as a mixture of
    values that take it at one rate and values that all but never do, which must fit them far
    better than one rate for all.
    """
    found, tried = np.zeros(len(uses), bool), chances > 0
    uses, chances = uses[tried], chances[tried]
    rate, share = uses.sum() / (chances[uses > 0].sum() + 1), 0.5
    for _ in range(_ROUNDS):
        taking, never = (_likelihood(uses, chances, r) for r in (rate, thresholds.RIVAL * rate))
        weights = expit(taking - never - logit(share))
        rate, share = weights @ uses / (weights @ chances + 1), 1 - weights.sum() / (len(uses) + 1)
    mixed = np.logaddexp(never + np.log(share), taking + np.log1p(-share)).sum()
    gain = mixed - _likelihood(uses, chances, uses.sum() / chances.sum()).sum()
    if gain > thresholds.CONTEXT_COST:
        shown = (chances >= thresholds.FEWEST) & (never - taking > _OWN_COST)
        found[tried] = shown & (weights < 0.5) & (uses <= thresholds.RIVAL * rate * chances)
    return found


class _Kept(NamedTuple):
    """The values that are kept from one wording."""

    values: Flags
    usual: bool  # it is a usual wording of their field, so they are exceptions


class Precedents:
    """The values of one corpus that have wording of their own."""

    def __init__(self, links: SlotLinks) -> None:
        self._links, self._codes = links, links.values
        self._kept, self._of_link = cache(self._find_kept), cache(self._for_link)

    def conditions(self, words: list[Word]) -> Iterator[Condition]:
        """The values that are kept from these words. A new one is taken to be like most."""
        return (c for wording in self._links.of(words) for c in self._of_link(*wording))

    def _count(self, name: str, rows: Rows) -> Rows:
        values, codes = self._codes(name)
        return np.where(values != "", np.bincount(codes[rows], minlength=len(values)), 0)

    def _find_kept(self, name: str) -> dict[Link, _Kept]:
        """For each common wording of a field, the values that writers kept from it."""
        found = {}
        many = len(self._codes(name)[0]) >= MOST_VALUES  # `Values` tests the rest
        for link, using, among in self._links.common(name) if many else ():
            uses, chances = self._count(name, using), self._count(name, among)
            if uses.sum() >= thresholds.SELDOM * len(among):
                flags = kept_out(uses, chances)
                found[link] = _Kept(flags, uses.sum() >= thresholds.SLIP * len(among))
        return {link: own for link, own in found.items() if own.values.any()}

    def _for_link(self, name: str, link: Link) -> tuple[Condition, ...]:
        values = self._codes(name)[0]
        refused = np.zeros(len(values), bool)
        for other, kept in self._kept(name).items():
            if other == link:
                refused |= kept.values
            elif kept.usual and self._links.are_rivals(name, link, other):
                refused |= kept.values & (self._count(name, self._links.uses(name, link)) == 0)
        named = tuple(sorted(values[refused].tolist()))
        return (Condition(name, "not in", values=named),) if named else ()
