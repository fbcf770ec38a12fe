"""Find the names of a grid's columns, below any title and above any row of units."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from nlg_core.ingest.cells.names import field_name
from nlg_core.ingest.cells.numbers import parse_number
from nlg_core.ingest.cells.stand_ins import EMPTY

Line = tuple[int, Sequence[Any]]
"""A row's number and its cells."""

_SYMBOL = r"[(\[].*[)\]]|.{0,3}[%$€£¥#].{0,9}"
_UNIT = re.compile(rf"\D{{1,16}}|{_SYMBOL}|(?:\D{{1,4}} )?'?000s?|\D{{1,6}}[23]")
_FIRST_UNIT = re.compile(rf"{_SYMBOL}|units?:?", re.I)
_YEAR = re.compile(r"(?:19|20)\d\d")


def find_header(top: Sequence[Line], id_name: str) -> tuple[list[str], int]:
    """The names, and where among a grid's first filled rows its body starts."""
    rows = [[str(cell).strip() for cell in cells] for _, cells in top]
    at = _find_names(rows, id_name)
    names = rows[at]
    # A row that names the id column is no group's part.
    for upper in (at,) if id_name in map(field_name, names) else (at, at - 1):
        adjacent = 0 <= upper < len(top) - 1 and top[upper][0] + 1 == top[upper + 1][0]
        if adjacent and _are_tiers(rows[upper], rows[upper + 1], rows[upper + 2 :]):
            names, at = _join_tiers(rows[upper], rows[upper + 1]), upper + 1
            break
    while not names[-1]:
        names.pop()
    return names, at + 1 + (at + 2 < len(rows) and _is_units(rows[at + 1], rows[at + 2 :]))


def _find_names(rows: list[list[str]], id_name: str) -> int:
    """The first row that names the id column, or is nearly as full as the full rows."""
    counts = [len(cells) - cells.count("") for cells in rows]
    full = sorted(counts)[len(counts) * 3 // 4]
    enough = min(full, max(3, full * 3 // 4))
    for index, (cells, count) in enumerate(zip(rows, counts, strict=True)):
        unnamed_index = cells[0] == "" and count > 1 and count == len(cells) - 1  # as pandas writes
        if count + unnamed_index >= enough or id_name in map(field_name, cells):
            return index
    return 0


def holds_numbers(cells: Sequence[str]) -> bool:
    """Whether most of the filled cells are numbers."""
    filled = [cell for cell in cells if cell and cell not in EMPTY]
    return 2 * sum(parse_number(cell) is not None for cell in filled) > len(filled)


def _column(rows: list[list[str]], at: int) -> list[str]:
    return [cells[at] for cells in rows if at < len(cells) and cells[at] not in ("", *EMPTY)]


def _are_tiers(upper: list[str], lower: list[str], body: list[list[str]]) -> bool:
    """Whether one row has groups, each over several columns, and the next has their parts."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    spanned = [
        at
        for at, (above, name) in enumerate(pairs[1:], 1)
        if name and pairs[at - 1][1] and any(upper[:at]) and above in ("", pairs[at - 1][0])
    ]
    named = [at for at, name in enumerate(lower) if name and name not in EMPTY]
    if not spanned or any(
        parse_number(lower[at]) and not _YEAR.fullmatch(lower[at]) for at in named
    ):
        return False
    over_numbers = any(holds_numbers(_column(body, at)) for at in named if not lower[at].isdigit())
    below_key = bool(upper[0]) and not lower[0] and len(upper) - upper.count("") > 1
    return over_numbers or (below_key and all(cells[0] for cells in body[:3]))


def _join_tiers(upper: list[str], lower: list[str]) -> list[str]:
    """The lower names where they do by themselves, and else each after its group's."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    own = [name for above, name in pairs if above or name]
    distinct = len(set(map(field_name, own))) == len(own)
    if (all(own) and distinct and not any(map(str.isdigit, own))) or not any(upper[1:]):
        return lower
    names, group = [], ""
    for above, name in pairs:
        group = (above or group) if name else ""
        names.append(f"{group} {name}".strip() if name and name != group else above or name)
    return names


def _is_units(cells: list[str], body: list[list[str]]) -> bool:
    """Whether a row has no key, and only a unit above each of some columns of numbers."""
    units = {at: cell for at, cell in enumerate(cells) if cell and cell not in EMPTY}
    if 0 in units and (parse_number(units[0]) or not _FIRST_UNIT.fullmatch(units.pop(0))):
        return False
    columns = {at: _column(body, at) for at in units}
    return any(map(holds_numbers, columns.values())) and all(
        _UNIT.fullmatch(unit)
        and (not parse_number(unit) or (unit.endswith("000") and not re.search("[1-9]", unit)))
        and (holds_numbers(columns[at]) or not columns[at] or re.fullmatch(_SYMBOL, unit))
        for at, unit in units.items()
    )
