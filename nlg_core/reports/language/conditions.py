"""A condition on a record, in the written syntax."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from nlg_core.errors import InputError
from nlg_core.reports.language.expressions import Facts, as_number, getter, inputs

_ORDERS: dict[str, Callable[[float, float], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_QUOTED = r"'(?:[^']|'')*'"
_CONDITION = re.compile(
    r"([^']+?)\s*(<=|>=|!=|=|<|>|\bnot in\b|\bin\b|\bis not empty$|\bis empty$)\s*(.*)", re.DOTALL
)
_VALUES = re.compile(rf"{_QUOTED}|\(\s*{_QUOTED}(?:\s*,\s*{_QUOTED})*\s*\)")
_AND = re.compile(rf"(?:{_QUOTED}|(?!\s+and\s)[^'])+")


@dataclass(frozen=True, slots=True, order=True)
class Condition:
    """`left operator right`. It is false where a value that it compares is missing."""

    left: str
    operator: str  # a key of _ORDERS, "in", "not in", "is empty" or "is not empty"
    right: str = ""  # an expression
    values: tuple[str, ...] = ()  # for "in" and "not in"

    def __str__(self) -> str:
        if not self.values:
            return f"{self.left} {self.operator} {self.right}".rstrip()
        quoted = ", ".join("'" + value.replace("'", "''") + "'" for value in self.values)
        if len(self.values) == 1:
            return f"{self.left} {'=' if self.operator == 'in' else '!='} {quoted}"
        return f"{self.left} {self.operator} ({quoted})"

    @property
    def inputs(self) -> tuple[str, ...]:
        """The facts that it reads."""
        return tuple(dict.fromkeys(inputs(self.left) + (inputs(self.right) if self.right else ())))

    def holds(self, facts: Facts) -> bool:
        """Whether it is true of a record. Text is compared without regard to case."""
        left = getter(self.left)(facts)
        if self.operator == "is empty":
            return left is None
        if left is None or self.operator == "is not empty":
            return left is not None
        if self.values:
            found = isinstance(left, str) and left.casefold() in _folded(self.values)
            return found == (self.operator == "in")
        right = getter(self.right)(facts)
        a, b = as_number(left), as_number(right)
        if a is not None and b is not None:
            return _ORDERS[self.operator](a, b)
        if right is None or self.operator not in ("=", "!="):
            return False
        return (str(left).casefold() == str(right).casefold()) == (self.operator == "=")


@cache
def _folded(values: tuple[str, ...]) -> frozenset[str]:
    return frozenset(value.casefold() for value in values)


@cache
def parse_condition(text: str) -> Condition:
    """Read one condition, such as `rating in ('buy', 'hold')` or `sales > target`."""
    match = _CONDITION.fullmatch(text.strip())
    left, sign, right = match.groups() if match else ("", "", "")
    if sign in ("=", "!=", "in", "not in") and _VALUES.fullmatch(right):
        values = {value[1:-1].replace("''", "'") for value in re.findall(_QUOTED, right)}
        sign = "in" if sign in ("=", "in") else "not in"
        condition = Condition(left, sign, values=tuple(sorted(values)))
    elif sign.startswith("is") or (sign in _ORDERS and right):
        condition = Condition(left, sign, right)
    else:
        raise InputError(
            f'Can\'t read the condition "{text}". Write it like sales > target, '
            "rating in ('buy', 'hold'), open = 'yes' or note is empty."
        )
    if not condition.inputs:
        raise InputError(f'The condition "{text}" names no field.')
    return condition


def parse_conditions(text: str) -> tuple[Condition, ...]:
    """Read conditions joined by `and`."""
    parts = (re.sub(r"^\s*and\s", "", part).strip() for part in _AND.findall(text))
    return tuple(sorted({parse_condition(part) for part in parts if part}))


def write_conditions(conditions: tuple[Condition, ...]) -> str:
    """The inverse of `parse_conditions`."""
    return " and ".join(map(str, conditions))
