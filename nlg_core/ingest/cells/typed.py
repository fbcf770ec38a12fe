"""The one spelling of a value that a file has with a type."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

from nlg_core.ingest.cells.numbers import plain, without_noise
from nlg_core.ingest.cells.times import spell_interval, spell_time
from nlg_core.ingest.tables.rows import Interval, Unusable


def spell_typed(cell: Any, spell_moment: Callable[[datetime], str]) -> str:
    """The spelling, or "" for an empty cell. `ValueError` means that it can't be used."""
    if cell is None:
        return ""
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, int):
        return str(cell)
    if isinstance(cell, float):
        cell = Decimal(str(cell + 0.0).removesuffix(".0"))  # -0.0 + 0.0 is 0.0
    if isinstance(cell, Decimal):
        return "" if cell.is_nan() else without_noise(plain(cell))
    if isinstance(cell, Unusable):
        raise ValueError(cell.reason)
    if str(cell) in ("NaT", "<NA>"):  # as pandas has an empty cell
        return ""
    if getattr(cell, "ndim", None) == 0:
        return spell_typed(_from_numpy(cell), spell_moment)
    return _spell_other(cell, spell_moment)


def _from_numpy(cell: Any) -> Any:
    if cell.dtype.kind in "mM" and cell.dtype.name.endswith("[ns]"):  # else `item` gives a count
        return cell.astype(cell.dtype.name.replace("[ns]", "[us]")).item()
    return float(str(cell)) if cell.dtype.kind == "f" else cell.item()


def _spell_other(cell: Any, spell_moment: Callable[[datetime], str]) -> str:
    match cell:
        case datetime():
            return spell_moment(cell)
        case time():
            return spell_time(cell)
        case timedelta():
            return spell_interval(0, timedelta(cell.days, cell.seconds, cell.microseconds))
        case Interval():
            return spell_interval(cell.months, cell.rest)
        case date() | UUID():
            return str(cell)
    raise ValueError(f"it holds {type(cell).__name__}, which can't be written; cast it to text")
