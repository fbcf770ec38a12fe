"""The Scope test's other half: where the history can't tell two explanations apart, both must hold.

In a hundred texts, "Request 1" may go with `towed = 'yes'` just as well as with `kind = 'urgent'`.
A record that has only one of the two is a case that no writer has met.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import permutations, product

import numpy as np

from nlg_core.reports.fields.pairs import name_words
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.context import context_fact
from nlg_core.reports.language.english import COMPARISONS, DOWN, UP
from nlg_core.reports.language.expressions import ITEM, as_number, field_of, inputs, split
from nlg_core.reports.language.names import is_code
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.claims import goes_by_size
from nlg_core.reports.learn.admit.usage import Usage, lemma_of
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Flags, Rows
from nlg_core.reports.learn.rules.features import Feature
from nlg_core.reports.learn.sentences.tree import is_content, is_digit_slot, is_in, is_number

_KIN_COST = 1.0  # one chance in three


def _is_the_gap(size: Feature, rows: Rows, figures: set[str]) -> bool:
    """Whether the size of a gap was one of some figures in each of some rows, once rounded."""
    gaps = size.numbers[rows] * (100 if "change(" in size.left else 1)
    for text in figures:
        number = as_number(text.replace(",", ""))
        reach = 0.5 * 10.0 ** -len(text.partition(".")[2])
        if number is not None and np.mean(abs(gaps - number) <= reach) >= thresholds.RIGHT:
            return True
    return False


class Ties:
    """The categories and the families of columns of one corpus."""

    def __init__(self, usage: Usage, features: Sequence[Feature]) -> None:
        self._usage, self._evidence = usage, usage.evidence
        self._categories = [feature for feature in features if feature.kind == "value"]
        self._sizes = [feature for feature in features if feature.is_ordered]
        self._marks = [feature for feature in features if feature.kind == "mark"]
        self._pairs = [
            f for f in features if f.kind == "sign" and not any(map(context_fact, f.reads))
        ]
        self._cost = thresholds.NEAR_COST + math.log(len(self._categories) + 1)
        self._printed = {w.slot.expression for u in usage.evidence.units for w in u.words if w.slot}
        self._families: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for name, field in self._evidence.profile.fields.items():
            parts = (
                re.findall(r"[^\W_]+", name) if field.type == "number" and "[" not in name else []
            )
            for place in range(len(parts)) if len(parts) > 1 else ():
                self._families[*parts[:place], "*", *parts[place + 1 :]].append(name)
        self._twins, self._of_move = cache(self._find_twins), cache(self._for_move)
        self._of_rule, self._of_slot = cache(self._for_rule), cache(self._for_slot)
        self._of_item, self._of_code = cache(self._for_item), cache(self._for_code)

    def conditions(self, words: list[Word]) -> Iterator[Condition]:
        """What must hold besides the rule of each word, and the formula of each slot."""
        for word in words:
            if word.slot:
                yield from self._of_slot(word.slot.key, word.slot.expression)
            elif word.verdict.predicted and word.verdict.conditions and not word.verdict.declared:
                yield from self._of_rule(word.verdict.conditions)
                yield from self._of_code(word.text, lemma_of(word)) if is_code(word.text) else ()

    def _for_code(self, text: str, key: str) -> list[Condition]:
        """A code may be made of several fields' values, whichever predicts it: "B2x"."""
        rows = self._evidence.rows(self._usage.units_with.get(key, ()))
        own = (f.conditions(used) for f, used in self._used(rows) if used.sum() == 1)
        return [c for tests in own for c in tests if c.values and c.values[0] in text]

    def narrower(self, rows: Rows, among: Rows, rule: Sequence[Condition]) -> list[Condition]:
        """The values that all of some rows have, where too few of the others do for chance.

        A field that is named like those of the wording's `rule` needs little to be suspected.
        """
        tested = {word for condition in rule for word in name_words(condition.left)}
        found: list[Condition] = []
        for feature, used in self._used(rows):
            share = used[feature.codes[among]].mean()
            # Any rows have only some of many values, so each such choice counts as a test.
            choices = math.comb(len(np.unique(feature.codes[among])), int(used.sum())) or 1
            cost = self._cost + math.log(choices)
            cost = cost if tested.isdisjoint(name_words(feature.left)) else _KIN_COST
            if thresholds.surprise(self._evidence.support(rows), 1, share) > cost:
                found += feature.conditions(used)
        return found

    def other_zeros(self, rows: Rows, rule: Sequence[Condition]) -> Iterator[Condition]:
        """A denial may cover a kindred count too: "no injuries", for minor and serious ones."""
        zeros = {c.left for c in rule if c.right == "0" and c.operator in ("=", "<=")}
        tested = {word for name in zeros for word in name_words(name)}
        for pair in (pair for pair in self._pairs if pair.right == "0" and pair.left not in zeros):
            zero = Condition(pair.left, "=", "0")
            holds = self._evidence.holds(zero)
            if not tested.isdisjoint(name_words(pair.left)) and len(rows) and holds[rows].all():
                yield zero

    def as_seen(self, words: list[Word], rows: Rows) -> Iterator[Condition]:
        """One or two texts can't show which of some kindred fields their wording goes by."""
        tested = {
            c.left
            for w in words
            if not w.verdict.declared
            for c in w.verdict.conditions
            if c.values
        }
        parts = {part for name in tested for part in name_words(name)}
        for feature in self._categories if tested and len(rows) < thresholds.FEWEST else ():
            used = np.bincount(feature.codes[rows], minlength=feature.size) > 0
            if feature.left not in tested and not parts.isdisjoint(name_words(feature.left)):
                yield from feature.conditions(used)

    def item_numbers(self, words: list[Word]) -> Iterator[Condition]:
        """A word that keeps to one of some numbered columns may be its name: "booster", "final"."""
        return (c for word in words if is_content(word) for c in self._of_item(lemma_of(word)))

    def _for_item(self, key: str) -> list[Condition]:
        evidence = self._evidence
        numbers, later = evidence.numbers(ITEM), evidence.kinds == 2
        rows = evidence.rows(self._usage.units_with.get(key, ()))
        if not len(own := numbers[rows[evidence.kinds[rows] > 0]]):
            return []
        number = np.bincount(own.astype(int)).argmax()
        share, usual = (float(np.mean(some == number)) for some in (own, numbers[later]))
        bound = thresholds.surprise(len(own), share, usual) > _KIN_COST
        return [Condition(ITEM, "=", str(number))] if share >= thresholds.RIGHT and bound else []

    def shared_figures(self, words: list[Word], rows: Rows) -> Iterator[Condition]:
        """A figure may speak for a field that the words only test: "A and B each lost {a}"."""
        evidence, slots = self._evidence, [w.slot for w in words if w.slot and w.tag == "CD"]
        printed = {slot.expression for slot in slots}
        tests = (c for w in words if not w.verdict.declared for c in w.verdict.conditions)
        tested = {field_of(name) for c in tests for name in c.inputs if not context_fact(name)}
        for name, other in product(printed, tested - printed):
            if (evidence.numbers(name)[rows] == evidence.numbers(other)[rows]).all():
                yield Condition(min(name, other), "=", max(name, other))

    def written_figures(self, words: list[Word], rows: Rows) -> Iterator[Condition]:
        """A figure in the wording keeps to the values that this very sentence had.

        Its rule is from all its uses, and "1-1/4" may end one range and start the next. It has no
        rule at all if a rate never moved by more than "0.1 point".
        """
        tested = {c.left for w in words if goes_by_size(w) for c in w.verdict.conditions}
        figures = {w.text for w in words if not w.slot and not w.verdict.declared and is_number(w)}
        facts = self._usage.facts(words) if figures else set()
        for feature in self._sizes if figures else ():
            compared = feature.fact in facts and feature.kind == "size"
            if feature.left in tested or (compared and _is_the_gap(feature, rows, figures)):
                yield from feature.bounds(rows)

    def other_sides(self, words: list[Word], rows: Rows) -> Iterator[Condition]:
        """A comparison may be of a field's twin, or of the sum that the sentence gives for it.

        "Net sales of $5, which beat the target" says nothing of gross sales.
        """
        printed = {word.slot.expression for word in words if word.slot}
        sums = [name for name in printed if split(name)[0] in ("sum", "difference")]
        tests = {c for w in words if not w.verdict.declared for c in w.verdict.conditions}
        pairs = {c.inputs for c in tests if c.inputs == (c.left, c.right) and c.operator != "!="}
        for side, other in (ends for pair in pairs for ends in permutations(pair)):
            own = (name for name in sums if side in inputs(name) and other not in inputs(name))
            for name in {*own, *self._twins(side)} - {other} if side not in printed else ():
                orders = (Condition(name, sign, other) for sign in "<=>")
                held = (
                    c for c in orders if self._evidence.holds(c)[rows].mean() >= thresholds.RIGHT
                )
                yield from held

    def yardsticks(self, words: list[Word], rows: Rows) -> Iterator[Condition]:
        """In "9, ahead of 7 last year and 5 on average", one word compares 9 with both figures."""
        figures = [(n, w.slot) for n, w in enumerate(words) if w.slot and is_digit_slot(w)]
        for (at, figure), (later, other) in product(figures[:1], figures[1:]):
            last = next((w for w in reversed(words[at:later]) if is_in(w, COMPARISONS)), None)
            compares = last and last.verdict.conditions and last.tag in ("IN", "RB", "JJR")
            pair = figure.expression, other.expression
            if last and compares and pair[0] != pair[1]:
                known = any(feature.reads == set(pair) for feature in self._pairs)
                signs = "<>" if known else ">" * is_in(last, UP) + "<" * is_in(last, DOWN)
                orders = (Condition(pair[0], sign, pair[1]) for sign in signs)
                holds = self._evidence.holds
                yield from (c for c in orders if holds(c)[rows].mean() >= thresholds.RIGHT)

    def other_moves(self, words: list[Word]) -> Iterator[Condition]:
        """A figure may have moved from either of two others, if it always did from both.

        "Will climb to {tomorrow}" may go by yesterday's forecast, and be meant of today's reading.
        """
        for word in (w for w in words if is_in(w, UP | DOWN) and not w.verdict.declared):
            for test in word.verdict.conditions:
                if test.operator in ("<", ">") and test.inputs == (test.left, test.right):
                    yield from self._of_move(lemma_of(word), test)

    def _for_move(self, key: str, test: Condition) -> list[Condition]:
        evidence, found = self._evidence, list[Condition]()
        rows, meets = evidence.rows(self._usage.units_with.get(key, ())), evidence.holds(test)
        rows = rows[meets[rows]]
        others = (name for pair in self._pairs if test.left in pair.reads for name in pair.reads)
        for other in sorted(set(others) - set(test.inputs)) if len(rows) else ():
            holds = evidence.holds(same := replace(test, right=other))
            share, usual = holds[rows].mean(), holds[meets].mean()
            surprise = thresholds.surprise(evidence.support(rows), share, usual)
            if share >= thresholds.EXACT and surprise > thresholds.NEAR_COST:
                found.append(same)
        return found

    def _find_twins(self, name: str) -> list[str]:
        """The fields that mostly equal a figure: a rate as first published, and as revised."""
        evidence, found = self._evidence, []
        own = evidence.numbers(name)
        for other, field in evidence.profile.fields.items():
            if field.type == "number" and other != name:
                given = abs(own * evidence.numbers(other)) > 0
                same = (own == evidence.numbers(other))[given]
                found += [other] * bool(len(same) and thresholds.CUE <= same.mean() < 1)
        return found

    def _used(self, rows: Rows) -> Iterator[tuple[Feature, Flags]]:
        for feature in self._categories if len(rows) >= thresholds.FEWEST else ():
            used = np.bincount(feature.codes[rows], minlength=feature.size) > 0
            if not used[1:].all() and not used[0]:
                yield feature, used

    def _for_rule(self, rule: tuple[Condition, ...]) -> list[Condition]:
        """The categories that pick out the same texts as a rule, but for a slip.

        Where it reads the series, so may a comparison of the record's own, with a revised figure.
        Where it asks for a zero, so may another field's zero. A move on a scale always may.
        """
        followed = {field_of(name) for c in rule for name in c.inputs if context_fact(name)}
        pairs = [pair for pair in self._pairs if not followed.isdisjoint(pair.reads)]
        pairs += (pair for pair in self._pairs if pair.left.startswith("turn("))
        if any(c.right == "0" and c.operator in ("=", "<=") for c in rule):
            pairs += (pair for pair in self._pairs if pair.right == "0")
        claimed, found = self._evidence.meet(rule), list[Condition]()
        fewer = min(np.count_nonzero(claimed), np.count_nonzero(~claimed))
        slips = max(1, (1 - thresholds.EXACT) * fewer)
        for feature in (
            (*self._categories, *self._marks, *pairs) if fewer >= 2 * thresholds.FEWEST else ()
        ):
            inside, outside = (
                np.bincount(feature.codes[own], minlength=feature.size)
                for own in (claimed, ~claimed)
            )
            if np.minimum(inside, outside).sum() <= slips:
                found += feature.conditions(inside > outside)
        return found

    def _for_slot(self, key: str, name: str) -> list[Condition]:
        """A column that was always its family's largest or least may have been meant as that."""
        evidence, rows = self._evidence, self._usage.rows(key)
        families = (
            own for own in self._families.values() if self._printed.intersection(own) == {name}
        )
        ends = (f"{end}({', '.join(own)})" for own in families if own[1:] for end in ("max", "min"))
        return [
            Condition(name, "=", end)
            for end in ends
            if (evidence.numbers(end)[rows] == evidence.numbers(name)[rows]).mean()
            >= thresholds.PREDICTED
        ]
