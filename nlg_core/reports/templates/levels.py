"""A field as a few levels that wording can go with: its values, or bands of a number."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import as_number
from nlg_core.reports.templates.evidence import Evidence, Rows, usual_range

Flags = NDArray[np.bool_]

_BANDS = 12
_RIVAL_RATE = 0.25  # of the best level's rate; rarer uses are writers' slips


@dataclass(frozen=True, eq=False)
class Levels:
    """Each row's level in one field, or -1."""

    name: str
    codes: Rows
    attribute: bool  # an entity keeps its value, so its records are one piece of evidence
    values: tuple[str, ...] = ()
    edges: tuple[float, ...] = ()  # the least value of each band
    ranked: bool = False  # its values are numbers, in order
    numbers: NDArray[np.float64] | None = None  # for bands: each row's value

    @property
    def size(self) -> int:
        """How many levels there are."""
        return len(self.values or self.edges)

    def count(self, rows: Rows | Flags) -> Rows:
        """How many of some rows have each level."""
        return np.bincount(self.codes[rows] + 1, minlength=self.size + 1)[1:]

    def having(self, admitted: Flags) -> Flags:
        """Marks the rows at some levels."""
        return np.asarray(np.append(admitted, False)[self.codes])

    def admit(self, uses: Rows, everyone: Rows) -> Flags:
        """The levels at which a wording is in real use. Bands must be in one run."""
        rates = uses / (everyone + 3 + 0.02 * everyone.sum())
        admitted = np.asarray(rates >= _RIVAL_RATE * rates.max())
        if not self.edges:
            return admitted
        runs = np.cumsum(~admitted)
        return np.asarray(admitted & (runs == np.bincount(runs, uses * admitted).argmax()))

    def conditions(self, admitted: Flags, rows: Rows) -> tuple[Condition, ...]:
        """That a record is at one of these levels, and for bands within the values of some rows."""
        chosen = np.flatnonzero(admitted).tolist()
        if self.numbers is not None:
            own = self.numbers[rows[self.having(admitted)[rows]]]
            if not len(own):
                return ()
            low, high, _ = usual_range(own)
            sides = ((">=", low, admitted[0]), ("<=", high, admitted[-1]))
            return tuple(
                Condition(self.name, operator, f"{bound:.12g}")
                for operator, bound, is_open in sides
                if not is_open
            )
        # An open end lets new counts fit too.
        if self.ranked and chosen and len(chosen) == chosen[-1] - chosen[0] + 1 > 1:
            if admitted[-1] and not admitted[0]:
                return (Condition(self.name, ">=", self.values[chosen[0]]),)
            if admitted[0] and not admitted[-1]:
                return (Condition(self.name, "<=", self.values[chosen[-1]]),)
        return (Condition(self.name, "in", values=tuple(sorted(self.values[n] for n in chosen))),)


def find_levels(evidence: Evidence) -> list[Levels]:
    """The levels of every field that has few values or is a number, except the record's keys."""
    found = []
    for name, field in evidence.profile.fields.items():
        if name not in evidence.present or evidence.is_key(name):
            continue
        attribute = evidence.is_attribute(name)
        if len(field.values) > 1:
            ranked = field.type == "number"
            values = (
                sorted(field.values, key=lambda value: as_number(value) or 0)
                if ranked
                else field.values
            )
            places = {value.casefold(): code for code, value in enumerate(values)}
            codes = [places.get(str(facts.get(name)).casefold(), -1) for facts in evidence.facts]
            found.append(Levels(name, np.array(codes), attribute, tuple(values), ranked=ranked))
        elif field.type == "list":
            numbers = np.minimum(evidence.numbers(f"count({name})"), 2)
            counts = numbers.astype(np.int64) - 1
            found.append(Levels(f"count({name})", counts, attribute, edges=(1, 2), numbers=numbers))
        elif field.type == "number" and len(evidence.present[name]) >= 5 * _BANDS:
            numbers = evidence.numbers(name)
            edges = np.unique(np.nanquantile(numbers, np.arange(_BANDS) / _BANDS, method="lower"))
            bands = np.where(np.isnan(numbers), -1, np.searchsorted(edges, numbers, "right") - 1)
            found.append(Levels(name, bands, attribute, edges=tuple(edges), numbers=numbers))
    return found
