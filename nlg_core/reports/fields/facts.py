"""Flatten a record into the named facts that slots and conditions read."""

import cmath
import math
import re
from collections import defaultdict
from typing import NamedTuple

from nlg_core.corpus.records import Record
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import ITEM, Fact, Facts, as_number
from nlg_core.reports.language.names import ends_a_name

Item = tuple[str, int]  # a group (ITEM for numbered columns, else the rows' field) and a number

COMMA, COMMA_AND = ",", ", and"  # the second parts `a, b and c` in three
_COMMA = re.compile(r",(?!(?<=\d,)\d{3}\b)(?![^()]*\))")


class View(NamedTuple):
    """The facts as one item sees them, or the whole record where `item` is None."""

    item: Item | None
    facts: Facts


def record_facts(record: Record, profile: Profile) -> dict[str, Fact]:
    """A record's fields, and its child rows in order."""
    facts, joined = dict[str, Fact](), profile.separators
    for name, value in record.fields.items():
        if isinstance(value, str) and name not in joined:
            facts[name] = value
            continue
        field = profile.fields.get(name)
        if isinstance(value, str):
            value = split_list(value, joined[name])
        if rows := [row for row in value if isinstance(row, dict)]:
            rows = ordered(rows, field.order_by if field else None)
            if rows:
                facts[name] = [str(number) for number in range(1, len(rows) + 1)]
            for number, row in enumerate(rows, 1):
                facts |= {f"{name}[{number}].{column}": cell for column, cell in row.items()}
        elif items := [item for item in value if isinstance(item, str)]:
            if profile.by_type:
                facts |= {f"{name}_{n}" if n > 1 else name: v for n, v in enumerate(items, 1)}
            else:
                facts[name] = items if len(items) > 1 else items[0]
    return facts


def split_list(cell: str, separator: str) -> list[str]:
    """The items in one cell. A comma in a number, in brackets or before "Inc." parts none."""
    if separator not in (COMMA, COMMA_AND):
        return [item.strip() for item in cell.split(separator) if item.strip()]
    *parts, last = _COMMA.split(cell)
    if " or " in f" {last}":  # "red, white or blue" is not all three
        return [cell]
    parts += last.rsplit(" and ", 1) if parts and separator == COMMA_AND else [last]
    items: list[str] = []
    for part in filter(None, map(str.strip, parts)):
        if items and ends_a_name(part):
            items[-1] += f", {part}"
        else:
            items.append(part.removeprefix("and "))
    return items


def can_order(rows: list[dict[str, str]], order_by: str) -> bool:
    """Whether child rows have all that it takes to put them in order."""
    column = order_by.lstrip("-")
    return len(rows) == 1 or all(column in row for row in rows)


def ordered(rows: list[dict[str, str]], order_by: str | None) -> list[dict[str, str]]:
    """Child rows by a column, descending after "-".

    If a row lacks it there are none, since nothing shows which is "the largest".
    """
    if not order_by or len(rows) == 1:
        return rows
    if not can_order(rows, order_by):
        return []
    column = order_by.lstrip("-")
    return sorted(rows, key=lambda row: order_key(row[column]), reverse=order_by[0] == "-")


def order_key(cell: str) -> tuple[float, str]:
    """What puts a child row in its place."""
    number = as_number(cell)
    return (0.0, cell) if number is None else (number, "")


def views(facts: Facts, profile: Profile) -> list[View]:
    """The whole record, then each item. To an item, `previous` is the last one with a value."""
    if not profile.has_items and not profile.places:
        return [View(None, facts)]
    items: dict[Item, dict[str, Fact]] = defaultdict(dict)
    for name, value in facts.items():
        if found := profile.item_of(name):
            items[found[0], found[1]][found[2]] = value
    if profile.places:
        facts = dict(facts)
        for name in profile.places.keys() & facts.keys():
            _add_places(facts, name, profile)
    result = [View(None, facts)]
    earlier: dict[str, dict[str, Fact]] = defaultdict(dict)
    for (group, number), own in sorted(items.items()):
        seen = {**facts, **earlier[group], **own, ITEM: str(number)}
        for name in profile.places.keys() & own.keys():
            _add_places(seen, name, profile)
        result.append(View((group, number), seen))
        earlier[group] |= {f"previous({name})": value for name, value in own.items()}
    return result


def parts_of(value: str) -> list[str]:
    """A value like `S-SW` lies between the values that it is made of. `BBB-` is one grade."""
    return re.split(r"[-/](?=\w)", value.casefold())


def place_of(value: str, places: dict[str, float]) -> int | None:
    """A category's place in a learned order, in degrees."""
    parts = parts_of(value)
    if not all(part in places for part in parts):
        return None
    return round(
        math.degrees(cmath.phase(sum(cmath.rect(1, math.radians(places[p])) for p in parts)))
    )


def _add_places(facts: dict[str, Fact], name: str, profile: Profile) -> None:
    for key in (name, f"previous({name})"):
        place = place_of(str(facts.get(key, "")), profile.places[name])
        if place is not None:
            facts[f"place({key})"] = str(place)
