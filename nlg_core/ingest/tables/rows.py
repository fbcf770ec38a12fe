"""The rows of formats that are read one row at a time, and the cells that aren't plain values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Any

from nlg_core.ingest import limits

Row = tuple[int, tuple[str, ...], Sequence[Any], str | None]
"""Its number as the user's editor shows it, the column names, the cells, and what is wrong."""


@dataclass(frozen=True, slots=True)
class Unusable:
    """A cell whose value can't be known. Its row fails."""

    reason: str


@dataclass(frozen=True, slots=True)
class Interval:
    """A length of time. Months have no fixed number of days."""

    months: int
    rest: timedelta


class Percentage(Decimal):
    """A fraction that a spreadsheet shows as a percentage."""


NO_DATE = Unusable("it holds a date that is infinite, or not in the years 1 to 9999")


def object_row(number: int, value: object) -> Row:
    """The row of a JSON object or the like. `{"a": {"b": 1}}` has the column `a_b`."""
    if not isinstance(value, dict | Mapping):
        return number, (), (), "it is not an object with named fields"
    cells = list(value.values())
    if dict in map(type, cells):
        try:
            value = flatten(value)
        except ValueError as error:
            return number, tuple(value), cells, str(error)
        cells = list(value.values())
    return number, tuple(value), cells, None


def flatten(value: Mapping[Any, Any], prefix: str = "", depth: int = 1) -> dict[str, Any]:
    """An object without objects inside it."""
    if depth > limits.NESTING:
        raise ValueError(f"it is nested past the limit of {limits.NESTING} levels")
    flat: dict[str, Any] = {}
    for name, cell in value.items():
        if isinstance(cell, dict):
            flat |= flatten(cell, f"{prefix}{name}_", depth + 1)
        else:
            flat[f"{prefix}{name}"] = cell
    return flat
