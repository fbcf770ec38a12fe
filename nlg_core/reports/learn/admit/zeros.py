"""The Scope test for zero, which writers put in other words: a storm at 0 mph "is stationary".

Zeros are too few for a rule to find, and a short history may have none.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from nlg_core.reports.language.conditions import Condition, any_of
from nlg_core.reports.language.expressions import ITEM, needed_inputs
from nlg_core.reports.language.formats import slot_writer
from nlg_core.reports.language.units import quantities_of
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.usage import Usage, lemma_of
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Flags
from nlg_core.reports.learn.sentences.tree import (
    children,
    is_content,
    is_digit_slot,
    relation,
    token,
)
from nlg_core.reports.learn.sentences.units import Pattern


def _measured_verbs(words: list[Word]) -> Iterator[tuple[str, str]]:
    """Each verb, with a figure for how fast, how far or how many did it. Not "fell to 0"."""
    for index, word in enumerate(words):
        if not word.slot or not is_digit_slot(word) or word.head < 0:
            continue
        doers = relation(word) == "nummod" and words[word.head].relation == "nsubj"
        top = word.head if doers or quantities_of(words[word.head].text) else index
        verb, cases = words[words[top].head], children(words, top, "case")
        if (
            (doers or relation(words[top]) in ("obl", "obj"))
            and verb.tag.startswith("VB")
            and is_content(verb)
            and not any(token(words[case]) in ("to", "from") for case in cases)
        ):
            yield lemma_of(verb), word.slot.expression


class Zeros:
    """What the writers of one corpus say where a field is zero."""

    def __init__(self, patterns: Sequence[Pattern], usage: Usage) -> None:
        self._usage, self._evidence = usage, usage.evidence
        self._seldom_zero = [
            name
            for name, field in usage.evidence.profile.fields.items()
            if field.type == "number"
            and ITEM not in name
            and 0 < self._zero(name).sum() < thresholds.SLIP * len(self._evidence.facts)
        ]
        self._measures: dict[str, Counter[str]] = defaultdict(Counter)  # of each verb
        for pattern in patterns:
            for verb, name in set(() if pattern.flat else _measured_verbs(pattern.words)):
                self._measures[verb][name] += len(pattern.units)
        self._is_unshown = cache(lambda name: self._is_near(name) and not self._is_printed(name))
        self._of_slot, self._of_verb = cache(self._for_slot), cache(self._for_verb)

    def conditions(self, words: list[Word]) -> Iterator[Condition]:
        """The fields that must not be zero, whether these words print them or were cut short."""
        printed = {word.slot.expression for word in words if word.slot}
        names = {name for slot in printed for name in self._of_slot(slot)}
        for word in words:
            if not word.verdict.declared and lemma_of(word) in self._measures:
                names.update(self._of_verb(lemma_of(word)))
        names.update(name for _, name in _measured_verbs(words) if self._is_unshown(name))
        for name in names:
            some, blank = Condition(name, "!=", "0"), Condition(name, "is empty")
            yield from (some,) if name in printed else any_of([[some], [blank]])

    def _is_a_number(self, name: str) -> bool:
        """Whether it is a numeric field, or such a cell of a child row."""
        field = self._evidence.profile.field(name) if "(" not in name else None
        return field is not None and field.type == "number"

    def _zero(self, name: str) -> Flags:
        return np.asarray(self._evidence.numbers(name) == 0)

    def _for_slot(self, slot: str) -> list[str]:
        """Its own zero, if never printed, and others for which writers leave it out."""
        evidence = self._evidence
        said = evidence.flags(evidence.rows(self._usage.printing[slot]))
        having = evidence.meet(Condition(name, "is not empty") for name in needed_inputs(slot))
        having &= np.isin(evidence.kinds, evidence.kinds[said])
        others = (name for name in self._seldom_zero if name != slot)
        found = [name for name in others if self._is_left_out(said, having, name)]
        return found + [slot] * (self._is_a_number(slot) and self._is_unprinted(slot, said))

    def _is_left_out(self, said: Flags, having: Flags, name: str) -> bool:
        """Whether writers give something as a rule, but not at a zero: a heading at no speed."""
        zero = self._zero(name)
        at_zero, elsewhere = said[having & zero], said[having & ~zero]
        if not len(at_zero) or not len(elsewhere) or at_zero.mean() > thresholds.SELDOM:
            return False
        chances = self._evidence.support(np.flatnonzero(having & zero))
        surprise = thresholds.surprise(chances, 1 - at_zero.mean(), 1 - elsewhere.mean())
        cost = thresholds.FAR_COST + math.log(len(self._seldom_zero))
        return bool(elsewhere.mean() >= thresholds.MOSTLY and surprise > cost)

    def _is_unprinted(self, name: str, said: Flags) -> bool:
        """Whether writers had cause to print a zero and never did: "gusts of 0 mph"."""
        evidence, zero = self._evidence, self._zero(name)
        others = abs(evidence.numbers(name)) > 0
        rate = (others & said).sum() / max(1, int(others.sum()))
        chances = evidence.support(np.flatnonzero(zero)) * rate
        return bool(chances >= 2) and not self._is_printed(name)

    def _is_printed(self, name: str) -> bool:
        evidence, zero = self._evidence, self._zero(name)
        return any(
            slot_writer(word.slot, evidence.profile.names)(evidence.facts[unit.view]) == word.text
            for unit in (evidence.units[n] for n in self._usage.printing[name])
            if zero[unit.view]
            for word in unit.words
            if word.slot and word.slot.expression == name
        )

    def _is_near(self, name: str) -> bool:
        """Zero is a figure like any other among negative ones, and no case far from them all."""
        numbers = self._evidence.numbers(name)
        if not self._is_a_number(name) or np.isnan(numbers).all():
            return False
        return bool(0 <= np.nanmin(numbers) <= thresholds.SLIP * np.nanmax(numbers))

    def _for_verb(self, verb: str) -> list[str]:
        """A verb takes for granted that its measure is not zero, until writers show otherwise."""
        usage, evidence = self._usage, self._evidence
        used = evidence.flags(evidence.rows(usage.units_with.get(verb, ())))
        found = []
        for name, uses in self._measures[verb].items():
            if not self._is_near(name) or uses < thresholds.SLIP * usage.words[verb]:
                continue
            numbers, zero = evidence.numbers(name), self._zero(name)
            if used[zero].sum() <= thresholds.SLIP * zero.sum() * used[numbers > 0].mean():
                found.append(name)
        return found
