"""What a slot or a condition refers to: a field, a constant, or a function of them.

An expression is kept as its text, such as `change(sales, previous(sales))`. `previous(x)` and
the others that read other records are names of facts of their own, like any field.
"""

import math
import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache

from nlg_core.errors import InputError
from nlg_core.reports.language.context import CONTEXT, KINDS, OF_A_FIELD, context_fact
from nlg_core.reports.language.dates import date_parts
from nlg_core.reports.language.functions import FUNCTIONS
from nlg_core.reports.language.numbers import NUMBER

Fact = str | list[str]
Facts = Mapping[str, Fact]
Getter = Callable[[Facts], Fact | None]

ITEM = "#"  # stands for the item's number in `speed_#` and `holdings[#].name`, and is that number

DIGITS = 12  # of a computed number

_NAME = re.compile(rf"[\w#.\[\]]+|{CONTEXT.pattern}|place\(.+\)")
_CALL = re.compile(r"(\w+)\((.*)\)")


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
        example = f"{call[1]}(sales{', 4' * (call[1] not in OF_A_FIELD)})"
        raise InputError(f"In '{expression}', {call[1]} takes a field's name, as in {example}.")
    if not call or call[1] not in FUNCTIONS:
        known = ", ".join(sorted([*FUNCTIONS, *KINDS]))
        raise InputError(f"'{expression}' is not a field or a call of one of: {known}.")
    arguments, depth = [""], 0
    for character in call[2]:
        depth += (character == "(") - (character == ")")
        if character == "," and not depth:
            arguments.append("")
        else:
            arguments[-1] += character
    function = FUNCTIONS[call[1]]
    wanted = len(function.arguments)
    if not wanted - function.optional <= len(arguments) <= wanted and not function.many:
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
    if not function or FUNCTIONS[function].skips_empty:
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
    getters, own = [getter(argument) for argument in arguments], FUNCTIONS[function]

    def of_values(facts: Facts) -> Fact | None:
        values = [get(facts) for get in getters]
        return None if None in values and function != "count" else own.apply(*values)

    def of_numbers(facts: Facts) -> str | None:
        values = [get(facts) for get in getters]
        if own.many:
            values = [
                v for found in values for v in (found if isinstance(found, list) else [found])
            ]
        numbers = list(map(as_number, values))
        if not values or any(v and n is None for v, n in zip(values, numbers, strict=True)):
            return None
        return spell_result(own.apply(*(math.nan if n is None else n for n in numbers)))

    return of_numbers if own.arithmetic else of_values


def spell_result(number: float) -> str | None:
    """A computed number as a value. Twelve digits hide binary noise: 0.3 - 0.1 is 0.2."""
    return f"{number + 0.0:.{DIGITS}g}" if not number or 1e-99 < abs(number) < 1e99 else None


def _column(facts: Facts, name: str) -> list[str] | None:
    """`holdings[].weight`: the cell of each child row, where "" stands for an empty one."""
    rows = facts.get(name.partition("[].")[0], [])
    return [str(facts.get(name.replace("[]", f"[{row}]"), "")) for row in rows] or None
