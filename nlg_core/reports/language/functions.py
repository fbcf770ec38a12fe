"""Every function of the written syntax: what it takes, what it gives, and how it is computed."""

import calendar
import math
import operator
import re
from collections.abc import Callable
from datetime import date, timedelta
from functools import lru_cache, partial, reduce
from typing import Any, NamedTuple

import numpy as np

from nlg_core.reports.language.dates import date_parts
from nlg_core.reports.language.english import MONTHS
from nlg_core.reports.language.numbers import NUMBER
from nlg_core.reports.language.times import read_time
from nlg_core.settings.reports import FieldType

Value = str | list[str]

FIGURE_MARK = "N"
SERIES = "series"

_FIGURE = re.compile(r"\d+(?:[.,:]\d+)*")


class Function(NamedTuple):
    """`apply` takes a record's values, and gives a text or None.

    That of an `arithmetic` function takes floats, or whole columns of them, where NaN is no value.
    """

    arguments: tuple[FieldType, ...]
    apply: Callable[..., Any]
    optional: int = 0  # of the last arguments
    arithmetic: bool = False
    alike: bool = False  # its arguments must be of one kind
    gives: str | None = ""  # its kind: None for that of its arguments, and "" if it is not known
    neutral: float | None = None  # if it takes any number of arguments, one that changes nothing

    @property
    def many(self) -> bool:
        """Whether it takes any number of fields, or a column of child rows."""
        return self.neutral is not None

    @property
    def skips_empty(self) -> bool:
        """Whether it has a value where some argument has none."""
        return self.neutral is not None and math.isnan(self.neutral)


def _only(wanted: Any, numbers: Any) -> Any:
    if isinstance(wanted, np.ndarray):
        return np.where(wanted, numbers, np.nan)
    return numbers if wanted else math.nan


def _number(value: object) -> float | None:
    return float(value) if isinstance(value, str) and NUMBER.fullmatch(value) else None


def _count(value: Value | None) -> str:
    return str(len(value) if isinstance(value, list) else int(value is not None))


def _word_count(value: Value) -> str:
    """Of a list, that of its longest item."""
    return str(max(len(item.split()) for item in ([value] if isinstance(value, str) else value)))


def shape(value: Value) -> str:
    """A value with a mark for each figure: "N-N", "<N" or "N or more". Else "words", or "list".

    Words with two commas or with "or" are a "series": "flour, eggs, milk".
    """
    if isinstance(value, list):
        return shape(value[0]) if len(value) == 1 else "list"
    marked, figures = _FIGURE.subn(FIGURE_MARK, value.lower())
    several = value.count(", ") > 1 or " or " in value
    return marked if figures else SERIES if several else "words"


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


def _hours_between(start: Value, end: Value) -> str | None:
    """Of two timestamps, which must both have a zone or both lack one."""
    a, b = (read_time(value) if date_parts(value) else None for value in (str(start), str(end)))
    if not (a and b) or bool(a.tzinfo) != bool(b.tzinfo):
        return None
    return f"{(b - a) / timedelta(hours=1):.12g}"


def _hour(value: Value) -> str | None:
    """Of a timestamp, as the record has it: 14.5 for half past two."""
    time = read_time(str(value)) if date_parts(str(value)) else None
    return f"{time.hour + time.minute / 60:.4g}" if time else None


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


def _folded(step: Callable[[Any, Any], Any], neutral: float) -> Function:
    return _of_like(("number",), lambda *numbers: reduce(step, numbers), neutral=neutral)


_TWO: tuple[FieldType, ...] = ("number", "number")
_of_like = partial(Function, arithmetic=True, alike=True, gives=None)

FUNCTIONS = {
    "abs": _of_like(("number",), abs),
    "difference": _of_like(_TWO, operator.sub),
    # There is no percentage of a loss.
    "change": _of_like(_TWO, lambda a, b: (a - b) / _only(b > 0, b), gives=""),
    "turn": _of_like(_TWO, lambda a, b: (a - b + 180) % 360 - 180),  # on a circle
    "product": Function(_TWO, operator.mul, arithmetic=True),
    "ratio": Function(_TWO, lambda a, b: a / _only(b != 0, b), arithmetic=True),
    "max": _folded(np.fmax, math.nan),
    "min": _folded(np.fmin, math.nan),
    "sum": _folded(operator.add, 0.0),
    "count": Function(("text",), _count, gives="rows"),
    "word_count": Function(("text",), _word_count),
    "shape": Function(("text",), shape),
    "add_days": Function(("date", "number"), _of_date(lambda day, n: day + timedelta(n), "d")),
    "add_months": Function(("date", "number"), _add_months),
    "hour": Function(("date",), _hour),
    "hours_between": Function(("date", "date"), _hours_between),
    "iso_week": Function(("date",), _of_date(lambda day, _: day.isocalendar().week, "d")),
    "fiscal_year": Function(("date", "number"), _of_date(_fiscal_year, "M")),
    "fiscal_quarter": Function(
        ("date", "number"), _of_date(lambda day, first: (day.month - first) % 12 // 3 + 1, "M")
    ),
    "max_by": Function(("text", "number", "number"), partial(_by_size, 1), optional=1),
    "min_by": Function(("text", "number", "number"), partial(_by_size, -1), optional=1),
    "count_above": Function(
        ("number", "number"), partial(_count_beyond, 1), alike=True, gives="rows"
    ),
    "count_below": Function(
        ("number", "number"), partial(_count_beyond, -1), alike=True, gives="rows"
    ),
    "lookup": Function(("text", "text", "text", "number"), _lookup, optional=1),
    "winner": Function(("text", "text", "number", "number"), partial(_side, 1)),
    "loser": Function(("text", "text", "number", "number"), partial(_side, -1)),
}
