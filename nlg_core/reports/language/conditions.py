"""A condition on a record, in the written syntax."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from nlg_core.errors import InputError
from nlg_core.reports.language.dates import compare_dates
from nlg_core.reports.language.expressions import Facts, as_number, constant, getter, inputs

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
_PIECE = re.compile(rf"{_QUOTED}|(?<=[\s)])(?:and|or)(?=[\s(])|.", re.DOTALL)
_SLIPS = {
    r'["“”]': "Text stands in single quotes: rating = 'Sell'.",
    r"\d\s*%": "Write the number as the records have it, without %: 0.3 for a fraction.",
    r"[$£€]|\d,\d{3}\b": "Write the number plainly, without a currency or separators: 1200.",
    r"==|<>|=<|=>": "The comparisons are =, !=, <, <=, > and >=.",
}


@dataclass(frozen=True, order=True)
class Condition:
    """`left operator right`, or an `or`. A test is false where a value that it needs is missing."""

    left: str
    operator: str  # a key of _ORDERS, "in", "not in", "is empty", "is not empty" or "or"
    right: str = ""  # an expression
    values: tuple[str, ...] = ()  # for "in" and "not in"
    options: tuple[tuple["Condition", ...], ...] = ()  # for "or": all of one of these must hold

    def __str__(self) -> str:
        if self.options:
            return "(" + " or ".join(" and ".join(map(str, o)) for o in self.options) + ")"
        if not self.values:
            return f"{self.left} {self.operator} {self.right}".rstrip()
        quoted = ", ".join("'" + value.replace("'", "''") + "'" for value in self.values)
        if len(self.values) == 1:
            return f"{self.left} {'=' if self.operator == 'in' else '!='} {quoted}"
        return f"{self.left} {self.operator} ({quoted})"

    @property
    def tests(self) -> tuple["Condition", ...]:
        """The plain tests that it is made of."""
        return tuple(t for o in self.options for c in o for t in c.tests) or (self,)

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        """The facts that it reads."""
        sides = (side for test in self.tests for side in (test.left, test.right) if side)
        return tuple(dict.fromkeys(name for side in sides for name in inputs(side)))

    def holds(self, facts: Facts) -> bool:
        """Whether it is true of a record. Text is compared without regard to case."""
        if self.options:
            return any(all(c.holds(facts) for c in option) for option in self.options)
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
        if right is None:
            return False
        if self.operator not in ("=", "!="):
            order = compare_dates(str(left), str(right))
            return order is not None and _ORDERS[self.operator](order, 0)
        return (str(left).casefold() == str(right).casefold()) == (self.operator == "=")


@cache
def _folded(values: tuple[str, ...]) -> frozenset[str]:
    return frozenset(value.casefold() for value in values)


def any_of(options: Iterable[Iterable[Condition]]) -> tuple[Condition, ...]:
    """The conditions that hold where all of one option do. What the options share stands once."""
    sets = {frozenset(option) for option in options}
    sets = {own for own in sets if not any(other < own for other in sets)}
    shared = frozenset.intersection(*sets)
    rest = tuple(sorted(tuple(sorted(own - shared)) for own in sets))
    return tuple(sorted([*shared, *[Condition("", "or", options=rest)] * (len(rest) > 1)]))


@cache
def parse_condition(text: str) -> Condition:
    """Read conditions as one."""
    found = parse_conditions(text)
    return found[0] if len(found) == 1 else Condition("", "or", options=(found,))


@cache
def parse_conditions(text: str) -> tuple[Condition, ...]:
    """Read tests joined by `and` and `or`, where `and` binds first and brackets group."""
    if not text.strip():
        return ()
    return any_of(
        [condition for part in split_at(option, "and") for condition in _parse_part(part)]
        for option in split_at(text, "or")
    )


def split_at(text: str, word: str) -> Iterator[str]:
    """The parts on either side of `and` or `or`, outside brackets and quotes."""
    part, depth = "", 0
    for piece in _PIECE.findall(text):
        depth += (piece == "(") - (piece == ")")
        if piece == word and not depth:
            yield part.strip()
        part = "" if piece == word and not depth else part + piece
    yield part.strip()


def _parse_part(text: str) -> tuple[Condition, ...]:
    if text.startswith("(") and text.endswith(")") and text[1:-1].strip():
        return parse_conditions(text[1:-1])
    for slip, remedy in _SLIPS.items():
        if re.search(slip, re.sub(_QUOTED, "", text)):
            raise InputError(f"Can't read the condition {text}. {remedy}")
    match = _CONDITION.fullmatch(text)
    left, sign, right = match.groups() if match else ("", "", "")
    if sign in ("=", "!=", "in", "not in") and _VALUES.fullmatch(right):
        values = {value[1:-1].replace("''", "'") for value in re.findall(_QUOTED, right)}
        sign = "in" if sign in ("=", "in") else "not in"
        condition = Condition(left, sign, values=tuple(sorted(values)))
    elif sign in _ORDERS and right.startswith("'") and constant(right) is None:
        raise InputError(
            f"Can't read the condition {text}. {sign} takes a number, a field, or a date "
            "written like '2025-05-01'."
        )
    elif sign.startswith("is") or (sign in _ORDERS and right):
        condition = Condition(left, sign, right)
    else:
        raise InputError(
            f'Can\'t read the condition "{text}". Write it like sales > target, '
            "rating in ('buy', 'hold'), open = 'yes' or note is empty."
        )
    if not condition.inputs:
        raise InputError(f'The condition "{text}" names no field.')
    return (condition,)


def write_conditions(conditions: tuple[Condition, ...]) -> str:
    """The inverse of `parse_conditions`."""
    text = " and ".join(map(str, conditions))
    return text[1:-1] if len(conditions) == 1 and conditions[0].options else text
