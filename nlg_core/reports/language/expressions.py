"""What a slot or a condition refers to: a field, a constant, or a function of them.

An expression is kept as its text, such as `change(sales, previous(sales))`. `previous(x)` and
the others that read other records are names of facts of their own, like any field.
"""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache

from nlg_core.errors import InputError
from nlg_core.reports.language.context import CONTEXT, KINDS, context_fact
from nlg_core.reports.language.dates import date_parts
from nlg_core.reports.language.functions import OF_VALUES
from nlg_core.reports.language.numbers import NUMBER

Fact = str | list[str]
Facts = Mapping[str, Fact]
Getter = Callable[[Facts], Fact | None]

ITEM = "#"  # stands for the item's number in `speed_#` and `holdings[#].name`, and is that number

_NAME = re.compile(rf"[\w#.\[\]]+|{CONTEXT.pattern}|place\(.+\)")
_CALL = re.compile(r"(\w+)\((.*)\)")

FUNCTIONS: dict[str, Callable[..., float]] = {
    "abs": abs,
    "difference": lambda a, b: a - b,
    "change": lambda a, b: (a - b) / b if b > 0 else math.nan,  # no percentage of a loss
    "product": lambda a, b: a * b,
    "ratio": lambda a, b: a / b if b else math.nan,
    "max": lambda *values: max(values, default=math.nan),
    "min": lambda *values: min(values, default=math.nan),
    "sum": lambda *values: sum(values) if values else math.nan,
    "turn": lambda a, b: (a - b + 180) % 360 - 180,  # between two places on a circle
}
_OVER_MANY = ("max", "min", "sum")  # of any number of fields, or of a column of child rows
_SKIP_EMPTY = ("max", "min")


def as_number(value: Fact | None) -> float | None:
    """The value as a number, if it is one."""
    return _read_number(value) if isinstance(value, str) else None


@lru_cache(maxsize=20_000)
def _read_number(text: str) -> float | None:
    return float(text) if NUMBER.fullmatch(text) else None


def constant(expression: str) -> str | None:
    """The value of a number, or of a date in quotes."""
    if expression[:1] == expression[-1:] == "'" and date_parts(expression[1:-1]):
        return expression[1:-1]
    return expression if NUMBER.fullmatch(expression) else None


@cache
def split(expression: str) -> tuple[str, tuple[str, ...]]:
    """A call's function and arguments. A name or a constant has no function."""
    if _NAME.fullmatch(expression) or constant(expression):
        return "", ()
    call = _CALL.fullmatch(expression)
    if call and call[1] in KINDS:
        raise InputError(
            f"In '{expression}', {call[1]} takes a field's name, as in {call[1]}(sales)."
        )
    if not call or (call[1] not in FUNCTIONS and call[1] not in OF_VALUES):
        known = ", ".join(sorted([*FUNCTIONS, *OF_VALUES, *KINDS]))
        raise InputError(f"'{expression}' is not a field or a call of one of: {known}.")
    arguments, depth = [""], 0
    for character in call[2]:
        depth += (character == "(") - (character == ")")
        if character == "," and not depth:
            arguments.append("")
        else:
            arguments[-1] += character
    function = OF_VALUES.get(call[1])
    wanted = len(function.arguments) if function else 1 if call[1] == "abs" else 2
    spare = function.optional if function else 0
    if not wanted - spare <= len(arguments) <= wanted and call[1] not in _OVER_MANY:
        raise InputError(f"In '{expression}', {call[1]} takes {wanted} argument(s).")
    return call[1], tuple(argument.strip() for argument in arguments)


@cache
def inputs(expression: str) -> tuple[str, ...]:
    """The names of the facts that an expression reads."""
    function, arguments = split(expression)
    if not function:
        return () if constant(expression) else (expression.partition("[].")[0],)
    return tuple(dict.fromkeys(name for argument in arguments for name in inputs(argument)))


@cache
def needed_inputs(expression: str) -> tuple[str, ...]:
    """The facts without which an expression has no value."""
    function, arguments = split(expression)
    if not function or function in _SKIP_EMPTY:
        return () if function else inputs(expression)
    return tuple(dict.fromkeys(name for argument in arguments for name in needed_inputs(argument)))


def field_of(name: str) -> str:
    """The field behind a fact: `sales` for `previous(sales)`."""
    if fact := context_fact(name):
        return fact.field
    return name.rpartition("(")[2].rstrip(")")


@cache
def getter(expression: str) -> Getter:
    """A function from facts to the expression's value, which is None where it has none."""
    function, arguments = split(expression)
    if not function:
        if value := constant(expression):
            return lambda facts: value
        if "[]." in expression:
            return lambda facts: _column(facts, expression)
        return lambda facts: facts.get(expression)
    getters = [getter(argument) for argument in arguments]

    def of_values(facts: Facts) -> Fact | None:
        values = [get(facts) for get in getters]
        return (
            None if None in values and function != "count" else OF_VALUES[function].apply(*values)
        )

    def call(facts: Facts) -> str | None:
        values = [get(facts) for get in getters]
        if function in _OVER_MANY:
            values = [
                v for found in values for v in (found if isinstance(found, list) else [found])
            ]
        numbers = list(map(as_number, values))
        has_text = any(v and number is None for v, number in zip(values, numbers, strict=True))
        return None if has_text else calculate(function, numbers)

    return of_values if function in OF_VALUES else call


def calculate(function: str, numbers: Sequence[float | None]) -> str | None:
    """A function's value, if it has one. None stands for an empty argument."""
    if None in numbers:
        if function not in _SKIP_EMPTY:
            return None
        numbers = [number for number in numbers if number is not None]
    result = FUNCTIONS[function](*numbers)
    # Twelve digits hide binary noise: 0.3 - 0.1 is 0.2.
    return f"{result:.12g}" if math.isfinite(result) else None


def _column(facts: Facts, name: str) -> list[str] | None:
    """`holdings[].weight`: the cell of each child row, where "" stands for an empty one."""
    rows = facts.get(name.partition("[].")[0], [])
    return [str(facts.get(name.replace("[]", f"[{row}]"), "")) for row in rows] or None
