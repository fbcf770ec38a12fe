"""Columns for the functions that only compare their arguments: `max_by`, `lookup`, `winner`.

Such a function gives the same answer for all rows whose arguments compare alike, so it is asked
about one of them. It is asked which child row or side it picks, and that one's cell is then taken.
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.facts.column import Column
from nlg_core.reports.language.expressions import as_number, inputs, split
from nlg_core.work.coded import Codes, Groups, together

if TYPE_CHECKING:
    from nlg_core.reports.facts.table import Table

Arguments = tuple[str, ...]


def by_comparisons(table: "Table", expression: str) -> Column | None:
    """An expression's column, if it is a plain use of one of these functions."""
    function, arguments = split(expression)
    if function in ("winner", "loser"):
        return _side(table, function, arguments)
    lists = {inputs(argument)[0] for argument in arguments if _is_cells(argument)}
    if function not in _CASES or len(lists) != 1 or not _is_cells(arguments[0]):
        return None
    if (cases := _CASES[function](table, arguments)) is None:
        return None
    rows = lists.pop()
    groups = together(table.size, [table.column(rows).groups, *cases])
    if function.startswith("count"):
        return table.ask(expression, groups)
    picked = table.ask(f"{function}({', '.join((rows, *arguments[1:]))})", groups)
    return _pick(table, table.spread(arguments[0]), picked)


def _side(table: "Table", function: str, arguments: Arguments) -> Column | None:
    sides, (a, b) = arguments[:2], map(table.numbers, arguments[2:])
    if any(table.column(side).has_lists for side in sides):
        return None
    groups = together(table.size, [Groups.of(a > b), Groups.of(a < b)])
    picked = table.ask(f"{function}(1, 2, {', '.join(arguments[2:])})", groups)
    return _pick(table, list(sides), picked, table.filled(sides[0]) & table.filled(sides[1]))


def _pick(
    table: "Table", names: list[str], picked: Column, rows: NDArray[np.bool_] | bool = True
) -> Column:
    numbers = np.nan_to_num(picked.numbers).astype(np.intp)[picked.codes]
    return Column.pick(list(map(table.column, names)), numbers * rows - 1)


def _by_size(table: "Table", arguments: Arguments) -> list[Groups] | None:
    """Alike are those with the same child rows in the first few places, from either end."""
    place = as_number(arguments[2]) if len(arguments) > 2 else 1
    if not _is_cells(arguments[1]) or place is None:
        return None
    sizes, beyond = _matrix(table, arguments[1]), max(int(place), 0) + 1
    found = [_counts(~np.isnan(sizes))]
    for own in sizes:
        for others in (sizes > own, sizes < own):
            ahead = np.where(np.isnan(own), beyond, np.minimum(others.sum(axis=0), beyond))
            found.append(Groups(ahead, beyond + 1))
    return found


def _beyond(table: "Table", arguments: Arguments) -> list[Groups]:
    a, b = (_matrix(table, argument) for argument in arguments)
    return [_counts(a > b), _counts(a < b), _counts(a == b)]


def _by_key(table: "Table", arguments: Arguments) -> list[Groups] | None:
    if not _is_cells(arguments[1]) or _is_cells(arguments[2]) or any(map(inputs, arguments[3:])):
        return None
    if (key := table.column(arguments[2])).has_lists:
        return None
    numbers = {text: number for number, text in enumerate(key.folded) if text}

    def numbered(column: Column) -> Codes:
        return np.array([numbers.get(text or "", -1) for text in column.folded])[column.codes]

    def matches() -> Iterator[Groups]:
        wanted = numbered(key)
        yield Groups.of(wanted < 0)
        for cell in table.spread(arguments[1]):
            yield Groups.of(numbered(table.column(cell)) == wanted)

    return list(matches())


def _is_cells(argument: str) -> bool:
    return "[]." in argument and not split(argument)[0]


def _matrix(table: "Table", argument: str) -> NDArray[np.float64]:
    """A line for each child row, or one line for an argument that they share."""
    return np.array(list(map(table.numbers, table.spread(argument))))


def _counts(flags: NDArray[np.bool_]) -> Groups:
    return Groups(flags.sum(axis=0), len(flags) + 1)


_CASES: dict[str, Callable[["Table", Arguments], list[Groups] | None]] = {
    "max_by": _by_size,
    "min_by": _by_size,
    "count_above": _beyond,
    "count_below": _beyond,
    "lookup": _by_key,
}
