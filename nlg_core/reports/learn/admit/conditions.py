"""Gather the conditions of a template's words and slots, and keep only those that matter."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, reduce
from itertools import permutations
from operator import and_, gt, lt

import numpy as np

from nlg_core.reports.fields.pairs import in_reading_order
from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition, any_of
from nlg_core.reports.language.expressions import as_number, needed_inputs, split
from nlg_core.reports.learn.admit.unit_fields import UnitFields
from nlg_core.reports.learn.admit.usage import Usage
from nlg_core.reports.learn.admit.value_shapes import ValueShapes
from nlg_core.reports.learn.admit.values import Values
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Flags
from nlg_core.reports.learn.sentences.agreement import counts_a_fixed_plural
from nlg_core.reports.learn.sentences.tree import is_digit_slot, is_in, is_number, relation, token

_FEWEST_ROWS = 10  # that show one condition to follow from others


class Conditioner:
    """Works out the conditions of runs of judged words."""

    def __init__(self, usage: Usage, values: Values, shapes: ValueShapes) -> None:
        self._evidence = evidence = usage.evidence
        self._values, self._unsigned = values, usage.unsigned
        self._unit_fields, self._shapes = UnitFields(evidence), shapes
        self._prune = cache(self._without_implied)
        self._bits = cache(lambda condition: _as_bits(evidence.holds(condition)))
        self._everyone = _as_bits(evidence.meet(()))

    def of(self, words: list[Word], given: Iterable[Condition]) -> tuple[Condition, ...]:
        """The conditions that these words need, including those in `given`."""
        slots = [word.slot for word in words if word.slot]
        filled = {Condition(n, "is not empty") for s in slots for n in needed_inputs(s.expression)}
        firm = {*given, *self._values.conditions(words), *self._of_slots(words), *filled}
        firm.update(self._unit_fields.conditions(words), self._shapes.conditions(words))
        # A written figure keeps all its bounds, even those that no record has passed yet.
        firm.update(*(w.verdict.conditions for w in words if is_number(w) and not w.slot))
        learned = {c for word in words for c in word.verdict.conditions}
        firm |= {
            c for w in words if w.verdict.says for c in w.verdict.conditions if _is_stated(c, w)
        }
        ends = (c for w in words for c in w.verdict.conditions if _is_an_end_of_a_point(c, w))
        firm.update(self._value_or_blank(words), ends)
        merged = _merge(list(map(_plainly, self._prune(frozenset(firm), frozenset(learned)))))
        plain = [c for c in merged if not c.options]
        return tuple(c for c in merged if c not in filled and not _follows(c, plain))

    def can_hold(self, conditions: Sequence[Condition]) -> bool:
        """Whether some record has met all that is asked of each fact, one fact at a time."""
        facts = {condition.inputs for condition in conditions}
        own = ([c for c in conditions if c.inputs == inputs] for inputs in facts)
        return all(self._evidence.meet(tests).any() for tests in own)

    def _value_or_blank(self, words: list[Word]) -> Iterator[Condition]:
        """A value's phrase is not said of a blank, for which writers knew more than the record."""
        rules = {c for w in words for c in w.verdict.conditions if c.options and _is_stated(c, w)}
        for rule in rules:
            listed = [test for test in rule.tests if test.values]
            blanks = [test for test in rule.tests if test.operator == "is empty"]
            if listed and blanks:
                yield max(listed[0], blanks[0], key=lambda test: self._bits(test).bit_count())

    def _without_implied(
        self, firm: frozenset[Condition], learned: frozenset[Condition]
    ) -> set[Condition]:
        """The words of one phrase may each have a rule, of which the plainest is enough."""
        kept = set(firm | learned)
        for condition in sorted(learned - firm, key=lambda c: (-len(c.tests), c)):
            rest = reduce(and_, map(self._bits, kept - {condition}), self._everyone)
            if rest.bit_count() >= _FEWEST_ROWS and rest & self._bits(condition) == rest:
                kept.remove(condition)
        return kept

    def _of_slots(self, words: list[Word]) -> Iterator[Condition]:
        for index, word in enumerate(words):
            if not word.slot:
                continue
            name, field = word.slot.expression, self._evidence.profile.field(word.slot.expression)
            if not word.slot.step("times") and counts_a_fixed_plural(words, index):
                yield Condition(name, "!=", "1")
            if word.slot.step("plus"):
                continue
            if word.slot.step("abs") is not None:
                yield Condition(name, "<", "0")
            elif name in self._unsigned or (is_digit_slot(word) and _is_amount(words, index)):
                yield Condition(name, ">=", "0")
            if field and field.type == "list" and name[-1] != ")" and _agrees(words, index):
                yield from self._of_agreement(words, index, name)

    def _of_agreement(self, words: list[Word], index: int, name: str) -> tuple[Condition, ...]:
        """A plural verb needs several items, or one that writers take for several: "8-12"."""
        if not any(token(word) in ("are", "were") for word in words):
            return (Condition(f"count({name})", "=", "1"),)
        options = [Condition(f"count({name})", ">", "1")]
        if shapes := self._shapes.usual(words, index):
            options.append(Condition(f"shape({name})", "in", values=shapes))
        return any_of(zip(options))


def _plainly(condition: Condition) -> Condition:
    """A comparison of two facts in one form, so that it stands once: not `difference(a, b) > 0`."""
    sides, sign = (condition.left, condition.right), condition.operator
    if condition.right == "0" and split(condition.left)[0] in ("difference", "change"):
        first, second = split(condition.left)[1]
        sides = first, second
    if sides != condition.inputs:
        return condition
    if in_reading_order(*sides):
        return Condition(sides[0], sign, sides[1])
    return Condition(sides[1], sign.translate(str.maketrans("<>", "><")), sides[0])


def _as_bits(flags: Flags) -> int:
    """A bit for each row, which Python intersects ten times as fast as NumPy does flags."""
    return int.from_bytes(np.packbits(flags).tobytes())


def _agrees(words: list[Word], index: int) -> bool:
    """Whether a verb takes its number from a word: its subject, or what follows "is"."""
    after_be = index > 0 and token(words[index - 1]) in ("is", "are", "was", "were")
    return after_be or relation(words[index]) in ("nsubj", "root")


def _is_stated(condition: Condition, word: Word) -> bool:
    """Whether a condition is about nothing but what its word says."""
    said = {side for fact in word.verdict.says for side in fact.split(" ~ ")}
    return len(condition.tests) <= 2 and (
        said >= set(condition.inputs) or "place(" in condition.left
    )


def _is_an_end_of_a_point(condition: Condition, word: Word) -> bool:
    """Whether it keeps a word to one value, which may be the most that the history has had."""
    other = {"<=": ">=", ">=": "<="}.get(condition.operator)
    return bool(other and replace(condition, operator=other) in word.verdict.conditions)


def direction_before(words: list[Word], index: int) -> bool:
    """Whether a figure measures a word of rise or fall: "fell by $3"."""
    before = next((w for w in words[:index][::-1] if token(w) not in ("by", "$", "£", "€")), None)
    moves = before and before.verdict.conditions and is_in(before, english.UP | english.DOWN)
    return bool(moves and before and before.tag[:2] in ("VB", "RB", "RP"))


def _is_amount(words: list[Word], index: int) -> bool:
    """Whether a figure says how far something rose or fell, which is never negative."""
    near = {token(word) for word in words[max(0, index - 2) : index + 2]}
    return bool(near & {"by", "%"}) and direction_before(words, index)


def _follows(condition: Condition, plain: list[Condition]) -> bool:
    """Whether some plain conditions already settle one of an `or`'s options."""

    def is_given(test: Condition) -> bool:
        narrower = (c for c in plain if (c.left, c.operator) == (test.left, "in"))
        listed = test.operator == "in" and any(set(c.values) <= set(test.values) for c in narrower)
        return listed or test in plain

    return any(all(map(is_given, option)) for option in condition.options)


def _merge(conditions: list[Condition]) -> tuple[Condition, ...]:
    """One condition for each field's values, and only the tightest of each kind of bound."""
    merged = {condition for condition in conditions if not condition.values}
    for strict in [condition for condition in merged if condition.operator in ("<", ">")]:
        merged -= {replace(strict, operator=sign) for sign in ("!=", f"{strict.operator}=")}
    bounds = {c: n for c in merged if (n := as_number(c.right)) is not None}
    for a, b in permutations(bounds, 2):
        tighter = {">": gt, "<": lt}.get(a.operator[0])
        if tighter and (a.left, a.operator[0]) == (b.left, b.operator[0]):
            closer = tighter(bounds[a], bounds[b]) or (
                bounds[a] == bounds[b] and len(a.operator) == 1
            )
            merged -= {b} if closer else set()
    for least in [c for c in merged if c.operator == ">=" and replace(c, operator="<=") in merged]:
        merged -= {least, replace(least, operator="<=")}
        merged.add(replace(least, operator="="))
    for name in {condition.left for condition in conditions if condition.values}:
        own = [condition for condition in conditions if condition.left == name]
        refused = {v for c in own if c.operator == "not in" for v in c.values}
        admitted = [set(c.values) for c in own if c.operator == "in"]
        values = set.intersection(*admitted) - refused if admitted else refused
        # Words that disagree keep their own conditions, which no record meets.
        joint = Condition(name, "in" if admitted else "not in", values=tuple(sorted(values)))
        merged.update([joint] if values else (condition for condition in own if condition.values))
        merged.discard(Condition(name, "is not empty"))
    return tuple(sorted(merged))
