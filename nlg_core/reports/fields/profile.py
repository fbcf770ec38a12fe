"""What a bank knows about its fields."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import permutations

import numpy as np
from pydantic import BaseModel

from nlg_core.corpus.records import Record, Value
from nlg_core.ingest.cells.stand_ins import is_stand_in
from nlg_core.reports.facts.periods import Calendar
from nlg_core.reports.fields.types import MOST_CATEGORIES, infer_type
from nlg_core.reports.language.dates import date_parts
from nlg_core.reports.language.expressions import ITEM, as_number, field_of
from nlg_core.reports.language.names import Names
from nlg_core.settings.reports import FieldType, ReportSettings

BARE = "no unit"  # of a field whose figures writers give without one

_NUMBERED = re.compile(r"(.+?_?)(\d{1,2})")
_CHILD = re.compile(r"(.+)\[(\d+)\](\..+)")
_PICKED = re.compile(r"(?:max_by|min_by|lookup|winner|loser)\(([^,()]+),")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|^[A-Z]Y ?\d\d$")
_ITEM = re.compile(r" ?[A-Z\d]\S*(?: \S+){0,5} ?")  # a name in a list, and not a clause of prose
_RARE = 0.02  # the chance of a new value, under which a set of values is closed
_NEARLY_ALL = 0.9
_FEWEST = 20  # records, from which to say what a field is always like
_MOST_LEVELS = 12  # a number with so few values, such as an hour, also works as a category


class Field(BaseModel):
    """One field. Numbered columns and child rows have one entry for all their items."""

    type: FieldType
    usual: bool = False  # most records have it
    values: list[str] = []  # where they are few
    closed: bool | None = None  # no other value is to be expected; older banks don't say
    low: float | None = None
    high: float | None = None
    typical: float | None = None  # the median size
    years: tuple[int, int] | None = None  # of the first date and the last
    below: list[str] = []  # the fields that it was always less than, as a range's lower end is
    separator: str | None = None  # between the items of a list that is kept in one cell
    order_by: str | None = None  # child rows
    # Older banks have none of these.
    count: int | None = None  # of its values in the history
    had_gaps: bool | None = None  # some record lacked it
    had_zero: bool = False
    places: list[int] = []  # the counts of decimal places that its numbers had, from the least
    days_alone: bool | None = None  # its dates had no time of day
    stand_ins: list[str] = []  # words like "none" that are real values of it, in lower case

    @cached_property
    def folded_values(self) -> frozenset[str]:
        """Its values, without regard to case."""
        return frozenset(value.casefold() for value in self.values)

    @property
    def is_whole(self) -> bool:
        """Whether its numbers had no decimal places. An older bank shows only some of them."""
        if self.places or self.low is None or self.high is None:
            return self.places == [0]
        return self.low.is_integer() and self.high.is_integer() and "." not in "".join(self.values)

    @property
    def may_be_closed(self) -> bool:
        """Whether it has a few values, and they are not years or named for one."""
        few = 0 < len(self.values) <= _MOST_LEVELS
        return few and not all(map(_YEAR.search, self.values))


class Profile(BaseModel):
    """The fields, under their general names: `speed_#` for `speed_2`."""

    fields: dict[str, Field] = {}
    subject: str | None = None  # the field that names what a text is about
    derived_from: dict[str, list[str]] = {}  # a derived field -> the fields that its SQL reads
    written: bool = False  # there is no corpus, so the templates brought the fields
    by_type: bool = False  # the corpus had no records, so fields are entity types
    period_step: float | None = None  # the usual gap between periods
    weekdays: bool = False  # the periods skip weekends
    peers: int = 0  # the entities that a period has when it is whole
    always_compared: list[str] = []  # facts from other records that nearly every text uses
    names: Names = Names()
    units: dict[str, str] = {}  # field -> the unit or currency that writers give it
    places: dict[str, dict[str, float]] = {}  # field -> value -> degrees in a learned order

    @property
    def calendar(self) -> Calendar:
        """How the periods are spaced."""
        return Calendar(self.period_step, self.weekdays, self.peers)

    @cached_property
    def closed(self) -> frozenset[str]:
        """The fields that have a small set of values, so that a new one is a surprise."""
        return frozenset(
            name
            for name, field in self.fields.items()
            if name != self.subject and field.may_be_closed
            if (field.type == "category" if field.closed is None else field.closed)
        )

    @cached_property
    def has_items(self) -> bool:
        """Whether there are numbered columns or child rows."""
        return any(ITEM in name for name in self.fields)

    @cached_property
    def separators(self) -> dict[str, str]:
        """Of the lists that are kept in one cell."""
        return {name: field.separator for name, field in self.fields.items() if field.separator}

    def item_of(self, name: str) -> tuple[str, int, str] | None:
        """The group, item number and general name of `speed_2` or `holdings[2].name`."""
        if child := _CHILD.fullmatch(name):
            return child[1], int(child[2]), f"{child[1]}[{ITEM}]{child[3]}"
        numbered = _NUMBERED.fullmatch(name)
        if numbered and numbered[1] + ITEM in self.fields:
            return ITEM, int(numbered[2]), numbered[1] + ITEM
        return None

    def take_as_items(self, name: str) -> None:
        """Make `scope_#` a field, where a person writes it and `scope_1` is a field of its own."""
        numbered = filter(None, map(_NUMBERED.fullmatch, self.fields))
        own = [self.fields[match[0]] for match in numbered if match[1] + ITEM == name]
        if own and name not in self.fields:
            self.fields[name] = Field(type=own[0].type)
            vars(self).pop("has_items", None)

    def general(self, name: str) -> str:
        """The name under which `fields` has a fact."""
        item = self.item_of(field_of(name))
        return item[2] if item else field_of(name)

    def field(self, name: str) -> Field | None:
        """The entry for a fact, or for the column that a function picks a value from."""
        if picked := _PICKED.match(name):
            name = picked[1].replace("[]", f"[{ITEM}]")
        return self.fields.get(name) or self.fields.get(self.general(name))


def profile_fields(records: Sequence[Record], settings: ReportSettings, by_type: bool) -> Profile:
    """Describe the fields of distinct records."""
    groups = set() if by_type else _numbered_groups(records)
    values: dict[str, list[Value]] = defaultdict(list)
    declared = {name: field.type for name, field in settings.fields.items()}
    for record in records:
        for name, value in record.fields.items():
            numbered = _NUMBERED.fullmatch(name)
            values[numbered[1] + ITEM if numbered and numbered[1] in groups else name].append(value)
            for row in value if isinstance(value, list) else ():
                for column, cell in row.items() if isinstance(row, dict) else ():
                    values[f"{name}[{ITEM}].{column}"].append(cell)
    fields = {
        name: _describe(found, "text" if by_type else declared.get(name) or infer_type(found))
        for name, found in values.items()
    }
    for name, field in fields.items():
        field.usual = len(values[name]) > len(records) / 2 and ITEM not in name and not by_type
        field.count, field.had_gaps = len(values[name]), len(values[name]) < len(records)
        field.stand_ins = _stand_ins(values[name])
        field.closed = field.may_be_closed and _is_settled(values[name], field)
        field.closed &= not _follows_the_period(name, records)
    for name, kind in declared.items():
        if kind and name not in fields and name.rstrip("0123456789") not in groups:
            fields[name] = Field(type=kind)
    profile = Profile(fields=fields, by_type=by_type)
    for low, high in _always_less(records, profile):
        profile.fields[low].below.append(high)
    return profile


def _stand_ins(values: list[Value]) -> list[str]:
    items = (item for value in values for item in ([value] if isinstance(value, str) else value))
    cells = {item for item in items if isinstance(item, str)}
    return sorted({cell.casefold() for cell in cells if is_stand_in(cell)})


def _is_settled(values: list[Value], field: Field) -> bool:
    """Whether the history has had time to show every value."""
    counts = Counter(str(value).casefold() for value in values)
    if field.type == "number":  # a scale from 1 is well used to its top, where a count tails off
        top = sum(n for value, n in counts.items() if as_number(value) == field.high)
        return field.low == 1 and top >= max(_MOST_LEVELS, len(values) / len(counts) / 2)
    # The share of values seen once is the chance that the next is new (Good and Turing).
    return len(values) >= _FEWEST and sum(n == 1 for n in counts.values()) <= _RARE * len(values)


def _follows_the_period(name: str, records: Sequence[Record]) -> bool:
    """Whether each value belongs to one period, as "Week 12" does: the next brings another."""
    pairs = {(str(r.fields[name]), r.period) for r in records if name in r.fields and r.period}
    return bool(pairs) and len(pairs) == len({value for value, _ in pairs})


def _always_less(records: Sequence[Record], profile: Profile) -> list[tuple[str, str]]:
    """The pairs of numeric fields that were in one order in every record."""
    numeric = [n for n, f in profile.fields.items() if f.low is not None and ITEM not in n]
    columns = {
        name: np.array([as_number(_cell(r.fields.get(name))) for r in records], dtype=float)
        for name in numeric
    }
    return [
        (low, high)
        for low, high in permutations(numeric, 2)
        if not (columns[low] >= columns[high]).any()
        and (columns[low] < columns[high]).sum() >= _FEWEST
    ]


def _cell(value: Value | None) -> str | None:
    return value if isinstance(value, str) else None


def _describe(values: list[Value], kind: FieldType) -> Field:
    cells = [value for value in values if isinstance(value, str)]
    distinct = sorted({cell.casefold(): cell for cell in sorted(cells)}.values())
    for separator in ";|" if kind in ("text", "category", "list") else "":
        joined = [cell for cell in cells if separator in cell and not cell.endswith(".")]
        names = sum(all(map(_ITEM.fullmatch, cell.split(separator))) for cell in joined)
        if joined and (len(joined) >= 0.15 * len(cells) or names >= max(3, 0.9 * len(joined))):
            return Field(type="list", separator=separator)
    if kind == "date" and (years := [int(cell[:4]) for cell in cells if date_parts(cell)]):
        days_alone = not any(":" in cell for cell in distinct)
        return Field(type=kind, years=(min(years), max(years)), days_alone=days_alone)
    if kind != "number":
        few = kind in ("category", "boolean") and len(distinct) <= MOST_CATEGORIES
        return Field(type=kind, values=distinct if few else [])
    numbers = sorted(number for number in map(as_number, cells) if number is not None)
    if not numbers:
        return Field(type=kind)
    few = len(distinct) <= min(_MOST_LEVELS, len(cells) / 8)
    typical = sorted(map(abs, numbers))[len(numbers) // 2]
    return Field(
        type=kind,
        values=distinct if few else [],
        low=numbers[0],
        high=numbers[-1],
        typical=typical,
        had_zero=0 in numbers,
        places=sorted({len(cell.partition(".")[2]) for cell in distinct}),
    )


def _numbered_groups(records: Sequence[Record]) -> set[str]:
    """The stems of numbered columns that are a sequence of like items, as long as a record needs.

    Columns that are filled together (`team_1`, `scope_3`) are roles, and so are those numbered like
    them. Where any may be blank, or they start at 0, the numbers name classes: `ef0`, `ef3`.
    """
    filled: dict[str, Counter[int]] = defaultdict(Counter)
    owned = []
    for record in records:
        matches = filter(None, map(_NUMBERED.fullmatch, record.fields))
        owned.append([(match[1], int(match[2])) for match in matches])
        for stem, number in owned[-1]:
            filled[stem][number] += 1
    stems = {s: n for s, n in filled.items() if len(n) > 1 and min(n) in (1, 2) and max(n) < 25}
    having = Counter(stem for row in owned for stem in dict(row))
    roles = [set(n) for s, n in stems.items() if min(n.values()) >= _NEARLY_ALL * having[s]]
    groups = {stem for stem, n in stems.items() if not any(set(n) <= own for own in roles)}
    numbers = [own for row in owned if (own := {n for stem, n in row if stem in groups})]
    first = min(map(min, numbers), default=1)
    unbroken = sum(len(own) > max(own) - first for own in numbers)
    return groups if unbroken >= _NEARLY_ALL * len(numbers) else set()
