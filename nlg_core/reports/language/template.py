"""Templates and their written syntax: `{company} sold {units|commas} {units|plural:car,cars}.`"""

import hashlib
import re
from dataclasses import dataclass
from functools import cache, cached_property

from nlg_core.errors import InputError
from nlg_core.reports.language.conditions import Condition, write_conditions
from nlg_core.reports.language.expressions import inputs


@dataclass(frozen=True, order=True)
class Slot:
    """An expression and the steps that format its value."""

    expression: str
    steps: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "{" + "|".join((self.expression, *self.steps)) + "}"

    @property
    def conversion(self) -> tuple[str, ...]:
        """The steps that change what is said, and not only how: another unit, zone or scale."""
        return _conversion(self.steps)

    @cached_property
    def token(self) -> str:
        """The slot without any steps."""
        return f"{{{self.expression}}}"

    @cached_property
    def key(self) -> str:
        """The slot with only its conversion."""
        return str(Slot(self.expression, self.conversion))

    def step(self, name: str) -> str | None:
        """The argument of a step: "" if it has none, and None if the slot lacks the step."""
        return _arguments(self.steps).get(name)

    def with_step(self, name: str, argument: str) -> "Slot":
        """The slot with another argument for one of its steps."""
        steps = (f"{name}:{argument}" if s.partition(":")[0] == name else s for s in self.steps)
        return Slot(self.expression, tuple(steps))


@cache
def _arguments(steps: tuple[str, ...]) -> dict[str, str]:
    return dict(step.partition(":")[::2] for step in reversed(steps))


@cache
def _conversion(steps: tuple[str, ...]) -> tuple[str, ...]:
    changes = ("times", "plus", "step", "hedge", "zone", "zone_name", "compass", "point", "bands")
    scales = re.compile(r"times:(10*|0\.0*1)")
    return tuple(s for s in steps if s.partition(":")[0] in changes and not scales.fullmatch(s))


Part = str | Slot


def escape(text: str) -> str:
    """Literal text as it is written in a template."""
    return re.sub(r"[\\{}|]", r"\\\g<0>", text)


def write_parts(parts: tuple[Part, ...]) -> str:
    """The inverse of `parse_parts`."""
    return "".join(escape(part) if isinstance(part, str) else str(part) for part in parts)


@cache
def parse_parts(text: str) -> tuple[Part, ...]:
    """Read a template's literal spans and slots. A backslash makes the next character literal."""
    parts: list[Part] = []
    pieces, depth = [""], 0
    for token in re.findall(r"\\.|[{}|]|[^\\{}|]+|\\", text, re.DOTALL):
        depth += (token == "{") - (token == "}")
        if depth < 0:
            break
        if token == "{" and depth == 1:
            parts.append(pieces[0])
            pieces = [""]
        elif token == "}" and depth == 0:
            inputs(pieces[0].strip())  # refuses a malformed expression
            parts.append(Slot(pieces[0].strip(), tuple(pieces[1:])))
            pieces = [""]
        elif token == "|" and depth == 1:
            pieces.append("")
        else:
            pieces[-1] += token[-1] if token[0] == "\\" and not depth else token
    if depth:
        raise InputError(f'The braces don\'t match in "{text}". Write a literal one as \\{{.')
    return tuple(part for part in (*parts, pieces[0]) if part)


def slots_of(text: str) -> list[Slot]:
    """The slots of a template, in order."""
    return [part for part in parse_parts(text) if isinstance(part, Slot)]


def template_id(text: str, conditions: tuple[Condition, ...]) -> str:
    """An id that depends on content alone, so that it survives rebuilds."""
    content = f"{text}\n{write_conditions(conditions)}"
    return "t" + hashlib.sha256(content.encode()).hexdigest()[:12]
