"""An outline as a tree. `If`, `Either` and `For` hold words inside a line, and lines outside."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from nlg_core.errors import InputError
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.template import Slot

GAP = "{???}"  # where a sentence that was held back needs a slot or other words
LOOP_ENDS = ("loop.first", "loop.last")


class Source(NamedTuple):
    """An outline's text, and what messages call it."""

    text: str
    name: str = "outline.txt"

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column of a character, from 1."""
        return self.text.count("\n", 0, offset) + 1, offset - self.text.rfind("\n", 0, offset)

    def error(self, offset: int, message: object) -> InputError:
        """An error that shows the place."""
        number, column = self.position(offset)
        start = max(0, column - 61)
        shown = self.text.split("\n")[number - 1][start : start + 96].replace("\t", " ")
        pointer = " " * (column - 1 - start) + "^"
        return InputError(
            f"{self.name}, line {number}, column {column}: {message}\n    {shown}\n    {pointer}"
        )


class Branch(NamedTuple):
    """An `if` or `elif`, or an `else`, which has no conditions."""

    conditions: tuple[Condition, ...]
    body: "Nodes"


@dataclass(frozen=True, slots=True)
class If:
    """The first branch whose conditions hold."""

    branches: tuple[Branch, ...]


@dataclass(frozen=True, slots=True)
class Either:
    """One of the options that are true of a record."""

    options: tuple["Nodes", ...]


@dataclass(frozen=True, slots=True)
class For:
    """A body for each item of a group: a field of child rows, or `#` for numbered columns."""

    group: str
    body: "Nodes"
    conditions: tuple[Condition, ...] = ()
    limit: int | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    """A line of words, or a heading."""

    number: int
    body: "Nodes"
    required: bool = False
    heading: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Concept:
    """A line that leaves its sentence to the bank."""

    number: int
    name: str
    offset: int = 0
    required: bool = False


@dataclass(frozen=True, slots=True)
class Break:
    """The end of a paragraph."""


Node = str | Slot | If | Either | For | Sentence | Concept | Break
Nodes = tuple[Node, ...]


@dataclass
class Outline:
    """`uses` has each slot and each plain test, after its offset in the source."""

    source: Source
    lines: Nodes = ()
    tables: dict[str, dict[str, str]] = field(default_factory=dict)
    uses: list[tuple[int, Slot | Condition]] = field(default_factory=list)


def walk(nodes: Nodes, given: tuple[Condition, ...] = ()) -> Iterator[tuple[Node, Branch]]:
    """Every node, outermost first, each with the conditions above it and its siblings."""
    for node in nodes:
        yield node, Branch(given, nodes)
        for conditions, body in branches_of(node):
            yield from walk(body, (*given, *conditions))


def branches_of(node: Node) -> tuple[Branch, ...]:
    """What stands directly inside a node."""
    match node:
        case If(branches):
            return branches
        case Either(options):
            return tuple(Branch((), option) for option in options)
        case For(_, body, conditions):
            return (Branch(conditions, body),)
        case Sentence(_, body):
            return (Branch((), body),)
    return ()


def slots_in(nodes: Nodes) -> list[Slot]:
    """The slots of every branch and option."""
    return list(dict.fromkeys(node for node, _ in walk(nodes) if isinstance(node, Slot)))


def conditions_in(nodes: Nodes) -> list[Condition]:
    """The conditions of every branch."""
    branches = (branch for node, _ in walk(nodes) for branch in branches_of(node))
    return list(dict.fromkeys(c for branch in branches for c in branch.conditions))
