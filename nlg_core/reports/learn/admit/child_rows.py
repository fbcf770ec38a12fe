"""The Phrase test for child rows: what is said of one row must be predicted of that row.

"Obi led the Owls" may be in every text, and still be true of one player in sixteen. Where writers
say it of only some rows, a rule must tell which they take.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

import numpy as np

from nlg_core.reports.fields.facts import Item
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.conditions import Condition, parse_conditions, write_conditions
from nlg_core.reports.language.expressions import ITEM, inputs
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.admit.contests import Needed
from nlg_core.reports.learn.admit.labels import Labels
from nlg_core.reports.learn.admit.phrase import Support
from nlg_core.reports.learn.admit.proposal import Proposal
from nlg_core.reports.learn.admit.usage import Usage, lemma_of
from nlg_core.reports.learn.bind.texts import Word
from nlg_core.reports.learn.rules.evidence import Rows
from nlg_core.reports.learn.rules.rules import Population, RuleFinder
from nlg_core.reports.learn.sentences.tree import is_content, is_digit_slot, relation, token
from nlg_core.reports.learn.sentences.units import Unit
from nlg_core.reports.model import for_item

_MOST_VALUES = 8  # in one test; a longer list is of names


def _rows_in(words: Sequence[Word], unit: Unit, profile: Profile) -> set[Item]:
    """The child rows that some words of a unit name."""
    names = (name for word in words if word.slot for name in inputs(word.slot.expression))
    items = (unit.item if ITEM in name else profile.item_of(name) for name in names)
    return {(item[0], item[1]) for item in items if item and item[0] != ITEM}


def _gives_a_figure(words: list[Word], index: int) -> bool:
    """Whether a word is the unit of a row's figure, or the verb that has it: "scored 20 points"."""
    for place, word in enumerate(words):
        if word.slot and is_digit_slot(word) and "]." in word.slot.expression:
            noun = word.head if relation(word) == "nummod" else place
            if index == noun or (index == words[noun].head and relation(words[noun]) == "obj"):
                return True
    return False


class ChildRows:
    """The rows of which the writers of one corpus say each word, and each field of the record."""

    def __init__(self, usage: Usage, labels: Labels, finder: RuleFinder) -> None:
        self._usage, self._labels, self._finder = usage, labels, finder
        self._evidence = evidence = usage.evidence
        self._profile = evidence.profile
        self._has_rows = any(field.type == "rows" for field in self._profile.fields.values())
        self._categories = [
            name
            for name, field in self._profile.fields.items()
            if field.type == "category" and f"[{ITEM}]" in name
        ]
        self._named = cache(
            lambda n: _rows_in(evidence.units[n].words, evidence.units[n], self._profile)
        )
        self._try, self._trials = cache(self._try_claim), cache(self._find_trials)
        self._general_bounds = cache(self._find_bounds)

    def check(
        self, words: list[Word], unit: Unit, support: Support, conditions: tuple[Condition, ...]
    ) -> Iterator[tuple[int, Needed]]:
        """The index of each claim about a row, with what it needs to be true of that row."""
        rows = _rows_in(words, unit, self._profile) if self._has_rows else set()
        for index, (group, number) in product(range(len(words)), sorted(rows)):
            key, fixed = lemma_of(words[index]), None if unit.item else number
            if self._is_a_claim(words, index, support):
                yield index, self._try(key, group, fixed, conditions)
            elif index in support.variants:
                yield index, self._bounds(key, group, fixed)

    def whole_lists(self, proposal: Proposal, units: Sequence[int]) -> Iterator[Condition]:
        """Where a sentence named all the rows in every text, it is read as naming all."""
        unit, evidence = self._evidence.units[units[0]], self._evidence
        listed = _rows_in(proposal.source, unit, self._profile) if self._has_rows else set()
        counted = {w.slot.expression for w in proposal.words if w.slot and w.slot.step("each")}
        if any(token(word) == "respectively" for word in proposal.words):  # a figure for each
            for count in (f"count({group})" for group in counted):
                most = Counter(evidence.numbers(count)[evidence.unit_rows[units]]).most_common(1)
                yield Condition(count, "=", f"{most[0][0]:g}")
        kept = _rows_in(proposal.words, unit, self._profile) if listed else set()
        for group in {group for group, _ in kept}:
            before, after = (sum(own == group for own, _ in rows) for rows in (listed, kept))
            counts = evidence.numbers(f"count({group})")[evidence.unit_rows[units]]
            if before > 1 and (counts == before).all():
                yield Condition(f"count({group})", "=", str(after))

    def kinds(self, words: list[Word], units: Sequence[int]) -> Iterator[Condition]:
        """Where a row was of one kind in every text, the wording may say so: "12 Democrats"."""
        evidence, unit = self._evidence, self._evidence.units[units[0]]
        named = _rows_in(words, unit, self._profile) if self._has_rows and not unit.item else set()
        rows = evidence.rows(units) if named else np.zeros(0, np.int64)
        printed = {self._profile.general(w.slot.expression) for w in words if named and w.slot}
        for (group, number), column in product(sorted(named), self._categories):
            name = column.replace(ITEM, str(number))
            values = {str(evidence.facts[row].get(name, "")) for row in rows.tolist()}
            if column.startswith(f"{group}[") and len(values) == 1 and all(values):
                same = Condition(name, "in", values=tuple(values))
                usual = evidence.holds(same)[evidence.present[name]].mean()
                surprise = thresholds.surprise(evidence.support(rows), 1, usual)
                if column in printed or usual >= thresholds.EXACT or surprise > thresholds.FAR_COST:
                    yield same

    def _is_a_claim(self, words: list[Word], index: int, support: Support) -> bool:
        """Whether a word says more than the row's own cells, or ties the row to another field."""
        word = words[index]
        if word.slot:
            field = self._profile.fields.get(word.slot.expression)
            apart = field is not None and field.type != "date" and "[" not in word.slot.expression
            return apart and word.slot.expression != self._profile.subject
        if not is_content(word) or word.verdict.declared or index in support.variants:
            return False
        served = tuple(sorted(support.roles.serves[index]))
        ruled = any("]." in fact for fact in word.verdict.says)
        return not (
            ruled or self._labels.has(words, index, served) or _gives_a_figure(words, index)
        )

    def _try_claim(
        self, key: str, group: str, fixed: int | None, conditions: tuple[Condition, ...]
    ) -> Needed:
        evidence, finder = self._evidence, self._finder
        tried, won = self._trials(key, group, fixed)
        bounds = self._bounds(key, group, fixed)
        # A long list of names can be fitted to any rows, so it excuses no miss.
        tests = (c for c in (*conditions, *bounds) if len(c.values) <= _MOST_VALUES)
        meeting = evidence.meet(tests)
        tried, won = (rows[meeting[rows]] for rows in (tried, won))
        if len(tried) - len(won) < 2 or len(won) >= thresholds.EXACT * len(tried):
            return bounds
        naming = [len(feature.values) > _MOST_VALUES for feature in finder.features]
        costs = np.where(naming, np.inf, finder.costs(frozenset()))
        splits = finder.needs(won, Population(evidence.flags(tried), finder), costs)
        needed = tuple(c for split in splits for c in split.feature.conditions(split.admitted, won))
        hits, size = (np.count_nonzero(evidence.meet(needed)[rows]) for rows in (won, tried))
        return bounds + needed if needed and hits >= thresholds.EXACT * size > 0 else None

    def _bounds(self, key: str, group: str, fixed: int | None) -> tuple[Condition, ...]:
        return parse_conditions(for_item(self._general_bounds(key, group), fixed))

    def _find_bounds(self, key: str, group: str) -> str:
        """What a row's own cells were wherever writers said a word of it, but not in other rows."""
        evidence, finder, won = self._evidence, self._finder, self._trials(key, group, None)[1]
        rows = [row for (_, item), row in evidence.views.items() if item and item[0] == group]
        cells = (all(n.startswith(f"{group}[{ITEM}]") for n in f.reads) for f in finder.features)
        costs = np.where(list(cells), finder.far, np.inf)
        population = Population(evidence.flags(np.array(rows, np.int64)), finder)
        splits = finder.needs(won, population, costs) if len(won) else []
        exact = (s for s in splits if s.passing[won].mean() >= thresholds.EXACT)
        tests = tuple(c for split in exact for c in split.feature.conditions(split.admitted, won))
        return write_conditions(tests)

    def _find_trials(self, key: str, group: str, fixed: int | None) -> tuple[Rows, Rows]:
        """The rows of each text that says a word of some row, and those of which it does.

        A template that names its row by a `fixed` number is tried on that row alone.
        """
        evidence = self._evidence
        said: dict[int, set[int]] = defaultdict(set)  # by text
        for unit in self._usage.units_with.get(key, ()):
            numbers = (number for own, number in self._named(unit) if own == group)
            said[evidence.units[unit].text].update(numbers)
        trials = [
            (row, number in numbers)
            for text, numbers in sorted(said.items())
            for number in range(
                1, len(evidence.texts[evidence.views[text, None]].facts.get(group, ())) + 1
            )
            if numbers
            and fixed in (None, number)
            and (row := evidence.views.get((text, None if fixed else (group, number)))) is not None
        ]
        tried = np.array([row for row, _ in trials], np.int64)
        return tried, tried[np.array([won for _, won in trials], bool)]
