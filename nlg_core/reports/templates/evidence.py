"""The records behind a corpus's units, as arrays that wording can be tested against."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.align.texts import Text
from nlg_core.reports.fields.facts import views
from nlg_core.reports.fields.pairs import find_twins
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import Facts, as_number, getter, inputs
from nlg_core.reports.templates.units import Unit

Rows = NDArray[np.int64]


@dataclass(frozen=True)
class Finding:
    """A condition that some wording carries, and the uses that it rests on."""

    wording: str
    condition: Condition
    support: int  # distinct records
    counterexamples: tuple[int, ...] = ()  # rows
    declared: bool = False


def surprise(uses: float, share: float, expected: float) -> float:
    """Minus the log of the chance that this share of the uses, or more, comes by luck."""
    if share <= expected:
        return 0.0
    expected = max(expected, 1e-3)
    rest = (1 - share) * math.log((1 - share) / (1 - expected)) if share < 1 else 0.0
    return uses * (share * math.log(share / expected) + rest)


def usual_range(values: NDArray[np.float64]) -> tuple[float, float, int]:
    """The least and greatest value, less one in 30 at each end as slips, and how many that is."""
    ordered, slips = np.sort(values), len(values) // 30
    return ordered[slips], ordered[-1 - slips], slips


def _distinct(numbers: Rows) -> Rows:
    """As `np.unique`, which is many times slower on small whole numbers."""
    return np.flatnonzero(np.bincount(numbers))


def _codes(values: Iterable[object]) -> Rows:
    seen: dict[object, int] = {}
    return np.array([seen.setdefault(value, len(seen)) for value in values], dtype=np.int64)


class Evidence:
    """One row for each text, and one for each item of its record. Sets each unit's `view`."""

    def __init__(self, texts: Sequence[Text], units: Sequence[Unit], profile: Profile) -> None:
        self.profile, self.units, self.twins = profile, units, find_twins(profile)
        found = [(n, view) for n, text in enumerate(texts) for view in views(text.facts, profile)]
        rows = {(n, view.item): row for row, (n, view) in enumerate(found)}
        for unit in units:
            unit.view = rows[unit.text, unit.item]
        self.facts: list[Facts] = [view.facts for _, view in found]
        self.texts = [texts[n] for n, _ in found]
        # The whole record, a first item and a later item are worded apart.
        self.kinds = np.array([min(view.item[1], 2) if view.item else 0 for _, view in found])
        records = [text.record for text in self.texts]
        self.has_entities = any(record.entity for record in records)
        self.records = _codes((record.id, record.period) for record in records)
        self.periods = _codes(record.period for record in records)
        self.entities = _codes(
            text.record.entity or str(text.facts.get(profile.subject or "", text.record.id))
            for text in self.texts
        )
        self._unit_rows = np.array([unit.view for unit in units], dtype=np.int64)
        self._peers: dict[bytes, NDArray[np.bool_]] = {}
        self._holds: dict[Condition, NDArray[np.bool_]] = {}
        self._groups: dict[tuple[str, ...], list[Rows]] = {}
        self._numbers: dict[str, NDArray[np.float64]] = {}

    def rows(self, units: Iterable[int]) -> Rows:
        """The distinct rows of some units."""
        return _distinct(self._unit_rows[np.fromiter(units, np.int64)])

    def peers(self, rows: Rows) -> NDArray[np.bool_]:
        """Marks the rows that could have had the same wording."""
        usual = np.bincount(self.kinds[rows], minlength=3) >= 0.1 * len(rows)
        if (key := usual.tobytes()) not in self._peers:
            self._peers[key] = usual[self.kinds]
        return self._peers[key]

    def support(self, rows: Rows) -> int:
        """How many distinct records some rows are."""
        return len(_distinct(self.records[rows]))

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
        if expression not in self._numbers:
            get = getter(expression)
            numbers = self._numbers[expression] = np.full(
                len(self.facts), as_number(get({})), float
            )
            for rows in self._alike(inputs(expression)) if inputs(expression) else ():
                numbers[rows] = as_number(get(self.facts[rows[0]]))
        return self._numbers[expression]

    def is_key(self, name: str) -> bool:
        """Whether a field only identifies the record: its subject, entity or period."""
        samples = [(self.facts[r][name], self.texts[r].record) for r in self.present[name][:50]]
        keys = sum(value in (record.entity, record.period) for value, record in samples)
        return name == self.profile.subject or keys == len(samples)

    def is_attribute(self, name: str) -> bool:
        """Whether a field keeps its value from record to record of an entity."""
        values: dict[int, set[str]] = defaultdict(set)
        for row in self.present[name]:
            values[self.entities[row]].add(str(self.facts[row][name]))
        return sum(len(found) == 1 for found in values.values()) >= 0.7 * len(values)

    def is_tied(self, rows: Rows, population: Rows, *, strictly: bool) -> str:
        """ "entity" or "period" if the rows gather in few of the population's, else ""."""
        for name, codes in (("period", self.periods), ("entity", self.entities)):
            sizes = np.bincount(codes[population])
            distinct, possible = len(_distinct(codes[rows])), np.count_nonzero(sizes)
            # How many we would see if the uses were spread at random.
            expected = float((1 - (1 - sizes / len(population)) ** self.support(rows)).sum())
            spread = name == "period" or strictly or self.has_entities
            if distinct < min(3, math.ceil(possible / 2)) or (
                spread and distinct < 0.45 * expected
            ):
                return name
        return ""

    def holds(self, condition: Condition) -> NDArray[np.bool_]:
        """Marks the rows that meet a condition."""
        if condition not in self._holds:
            flags = np.full(len(self.facts), condition.holds({}))
            for rows in self._alike(condition.inputs):
                flags[rows] = condition.holds(self.facts[rows[0]])
            self._holds[condition] = flags
        return self._holds[condition]

    def _alike(self, names: tuple[str, ...]) -> list[Rows]:
        """The rows that have the first of some facts, grouped by their values of all."""
        if names not in self._groups:
            groups: dict[str, list[int]] = defaultdict(list)
            for row in self.present.get(names[0], ()):
                groups[str([self.facts[row].get(name) for name in names])].append(row)
            self._groups[names] = [np.array(rows) for rows in groups.values()]
        return self._groups[names]

    def finding(self, wording: str, condition: Condition, rows: Rows) -> Finding:
        """Count a condition's support among the uses of some wording."""
        holds = self.holds(condition)[rows]
        known = (r for r in rows[~holds].tolist() if self.facts[r].keys() >= set(condition.inputs))
        return Finding(wording, condition, self.support(rows[holds]), tuple(known))
