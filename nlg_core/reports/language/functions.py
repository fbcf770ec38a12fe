"""The functions of dates, of child rows and of two sides, whose values need not be numbers."""

import calendar
from collections.abc import Callable
from datetime import date, timedelta
from functools import lru_cache, partial
from typing import Any, NamedTuple

from nlg_core.reports.language.dates import date_parts
from nlg_core.reports.language.english import MONTHS
from nlg_core.reports.language.numbers import NUMBER
from nlg_core.settings.reports import FieldType

Value = str | list[str]


class Function(NamedTuple):
    """The types that it takes, of which the last few may be left out. Its value may be None."""

    arguments: tuple[FieldType, ...]
    apply: Callable[..., str | None]
    optional: int = 0


def _number(value: object) -> float | None:
    return float(value) if isinstance(value, str) and NUMBER.fullmatch(value) else None


def _count(value: Value | None) -> str:
    return str(len(value) if isinstance(value, list) else int(value is not None))


def _of_date(function: Callable[[date, int], Any], needs: str) -> Callable[..., str | None]:
    """A function of a date that has some part, and of a whole number. A month stays a month."""

    @lru_cache(maxsize=50_000)
    def apply(value: str, amount: str) -> str | None:
        parts, number = date_parts(value), _number(amount)
        if needs not in parts or number is None or number % 1:
            return None
        try:
            found = function(
                date(int(value[:4]), int(parts["M"]), int(parts.get("d", 1))), int(number)
            )
        except (ValueError, OverflowError):
            return None
        return str(found)[: 10 if "d" in parts else 7]

    return lambda value, amount="0": apply(str(value), str(amount))


def _months_on(day: date, months: int) -> date:
    year, month = divmod(12 * day.year + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


_dated_months_on = _of_date(_months_on, "M")


def _add_months(value: Value, months: Value) -> str | None:
    if value in MONTHS and (number := _number(months)) is not None:
        return MONTHS[(MONTHS.index(value) + int(number)) % 12]
    return _dated_months_on(value, months)


def _fiscal_year(day: date, first_month: int) -> int:
    """It is named for the year in which it ends."""
    return day.year + (day.month >= first_month > 1)


def _numbers(cells: Value) -> list[float] | None:
    """A column of child rows, unless some cell is not a number."""
    numbers = [_number(cell) for cell in cells] if isinstance(cells, list) else [None]
    return None if None in numbers else [number for number in numbers if number is not None]


def _by_size(sign: int, cells: Value, sizes: Value, place: Value = "1") -> str | None:
    """The cell of the row that has some place by size. Rows that tie have no place."""
    numbers, number = _numbers(sizes) or [], int(_number(place) or 0)
    if not (isinstance(cells, list) and 0 < number <= len(numbers) == len(cells)):
        return None
    size = sorted(numbers, reverse=sign > 0)[number - 1]
    return cells[numbers.index(size)] or None if numbers.count(size) == 1 else None


def _count_beyond(sign: int, cells: Value, bounds: Value) -> str | None:
    """How many rows are past a bound, which is one number or a column of the same rows."""
    numbers = _numbers(cells)
    others = _numbers(bounds if isinstance(bounds, list) else [bounds] * len(cells))
    if numbers is None or others is None or len(numbers) != len(others):
        return None
    return str(sum(sign * a > sign * b for a, b in zip(numbers, others, strict=True)))


def _lookup(cells: Value, keys: Value, key: Value, offset: Value = "0") -> str | None:
    """The cell of the one row that has a key, or of the row so many after it."""
    folded = [own.casefold() for own in keys] if isinstance(keys, list) else []
    if folded.count(wanted := str(key).casefold()) != 1 or not isinstance(cells, list):
        return None
    row = folded.index(wanted) + int(_number(offset) or 0)
    return cells[row] or None if 0 <= row < len(cells) else None


def _side(sign: int, first: Value, second: Value, score: Value, other: Value) -> str | None:
    """The first or the second value, by which score is higher. A draw has neither."""
    a, b = _number(score), _number(other)
    if a is None or b is None or a == b:
        return None
    found = first if sign * a > sign * b else second
    return found if isinstance(found, str) else None


OF_VALUES = {
    "count": Function(("text",), _count),
    "add_days": Function(("date", "number"), _of_date(lambda day, n: day + timedelta(n), "d")),
    "add_months": Function(("date", "number"), _add_months),
    "iso_week": Function(("date",), _of_date(lambda day, _: day.isocalendar().week, "d")),
    "fiscal_year": Function(("date", "number"), _of_date(_fiscal_year, "M")),
    "fiscal_quarter": Function(
        ("date", "number"), _of_date(lambda day, first: (day.month - first) % 12 // 3 + 1, "M")
    ),
    "max_by": Function(("text", "number", "number"), partial(_by_size, 1), optional=1),
    "min_by": Function(("text", "number", "number"), partial(_by_size, -1), optional=1),
    "count_above": Function(("number", "number"), partial(_count_beyond, 1)),
    "count_below": Function(("number", "number"), partial(_count_beyond, -1)),
    "lookup": Function(("text", "text", "text", "number"), _lookup, optional=1),
    "winner": Function(("text", "text", "number", "number"), partial(_side, 1)),
    "loser": Function(("text", "text", "number", "number"), partial(_side, -1)),
}
