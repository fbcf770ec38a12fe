"""The records behind a corpus's units, as arrays that wording can be tested against."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.facts.table import Table
from nlg_core.reports.fields.facts import views
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import Facts
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Text
from nlg_core.reports.learn.sentences.units import Unit

Rows = NDArray[np.int64]
Flags = NDArray[np.bool_]

_FEW = 100  # numbers, which are sorted sooner than counted
_BUNCHED = 0.45  # of the entities or periods that uses would reach if they were spread at random


def distinct(numbers: Rows) -> Rows:
    """As `np.unique`, which is many times slower on small whole numbers."""
    if len(numbers) < _FEW:
        return np.array(sorted(set(numbers.tolist())), np.int64)
    return np.flatnonzero(np.bincount(numbers))


def _codes(values: Iterable[object]) -> Rows:
    seen: dict[object, int] = {}
    return np.array([seen.setdefault(value, len(seen)) for value in values], dtype=np.int64)


class Evidence:
    """One row for each text, and one for each item of its record. Sets each unit's `view`."""

    def __init__(self, texts: Sequence[Text], units: Sequence[Unit], profile: Profile) -> None:
        self.profile, self.units = profile, units
        found = [(n, view) for n, text in enumerate(texts) for view in views(text.facts, profile)]
        self.views = {(n, view.item): row for row, (n, view) in enumerate(found)}
        for unit in units:
            unit.view = self.views[unit.text, unit.item]
        self.facts: list[Facts] = [view.facts for _, view in found]
        self.texts = [texts[n] for n, _ in found]
        # The whole record, a first item and a later item are worded apart.
        self.kinds = np.array([min(v.item[1], 2) if v.item else 0 for _, v in found], np.int64)
        records = [text.record for text in self.texts]
        self.records = _codes((record.id, record.period) for record in records)
        self.periods = _codes(record.period for record in records)
        self.has_entities = any(record.entity for record in records)
        self.entities = _codes(
            text.record.entity or str(text.facts.get(profile.subject or "", text.record.id))
            for text in self.texts
        )
        self.unit_rows = np.array([unit.view for unit in units], dtype=np.int64)
        self._holds: dict[Condition, Flags] = {}
        self.table = Table.of(self.facts)

    def rows(self, units: Iterable[int]) -> Rows:
        """The distinct rows of some units."""
        return distinct(self.unit_rows[np.fromiter(units, np.int64)])

    def flags(self, rows: Rows) -> Flags:
        """Marks some rows."""
        return np.asarray(np.bincount(rows, minlength=len(self.facts)) > 0)

    def support(self, rows: Rows) -> int:
        """How many distinct records some rows are."""
        return len(distinct(self.records[rows]))

    @cached_property
    def present(self) -> dict[str, Rows]:
        """The rows that have each fact."""
        found: dict[str, list[int]] = defaultdict(list)
        for row, facts in enumerate(self.facts):
            for name in facts:
                found[name].append(row)
        return {name: np.array(rows, dtype=np.int64) for name, rows in found.items()}

    def numbers(self, expression: str) -> NDArray[np.float64]:
        """An expression's value in each row, or NaN."""
        return self.table.numbers(expression)

    def is_key(self, name: str) -> bool:
        """Whether a field only identifies the record: its subject, entity or period."""
        samples = [(self.facts[r][name], self.texts[r].record) for r in self.present[name][:50]]
        keys = sum(value in (record.entity, record.period) for value, record in samples)
        return name == self.profile.subject or keys == len(samples)

    def is_tied(
        self,
        rows: Rows,
        population: Rows,
        *,
        strictly: bool = True,
        bunched: float = _BUNCHED,
        fewest: int = thresholds.FEWEST,
    ) -> bool:
        """Whether the rows gather in few of the population's entities or periods.

        Where no column names the entity, the subject stands for it, and counts only `strictly`.
        """
        for codes, counts in ((self.periods, True), (self.entities, strictly or self.has_entities)):
            sizes = np.bincount(codes[population])
            found, possible = len(distinct(codes[rows])), np.count_nonzero(sizes)
            expected = float((1 - (1 - sizes / len(population)) ** self.support(rows)).sum())
            if found < max(min(fewest, math.ceil(possible / 2)), bunched * expected * counts):
                return True
        return False

    def meet(self, conditions: Iterable[Condition]) -> Flags:
        """Marks the rows that meet all of some conditions."""
        flags = np.ones(len(self.facts), dtype=bool)
        for condition in conditions:
            flags &= self.holds(condition)
        return flags

    def holds(self, condition: Condition) -> Flags:
        """Marks the rows that meet a condition."""
        if condition not in self._holds:
            if condition.options:
                flags = np.logical_or.reduce([self.meet(option) for option in condition.options])
            else:
                flags = self.table.holds(condition)
            self._holds[condition] = flags
        return self._holds[condition]
