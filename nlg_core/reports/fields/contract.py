"""Hold records to the contract in the project file, and to what the history was like."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple

from nlg_core.corpus.records import Record, Value
from nlg_core.errors import InputError
from nlg_core.ingest.cells.chunk import Chunk, values_in
from nlg_core.ingest.tables.blocks import Cells
from nlg_core.reports.fields.doubts import doubt_of, is_cut_off, is_free_text, is_out_of_scale
from nlg_core.reports.fields.facts import can_order
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.fields.types import has_type, infer_types
from nlg_core.reports.language.expressions import ITEM, as_number
from nlg_core.settings.reports import FieldSettings, ReportSettings

_NO_CONTRACT = FieldSettings()
_TYPE_NAMES = {"boolean": "yes or no", "rows": "a list of rows", "category": "text", "text": "text"}


class Verdict(NamedTuple):
    """What the checks find in a record, or in one value."""

    problem: str | None = None
    """Why its row fails."""
    warnings: tuple[str, ...] = ()
    if_said: tuple[tuple[str, str], ...] = ()
    """Fields, each with why the row fails if its report says that field."""

    @classmethod
    def of(cls, parts: Sequence["Verdict"]) -> "Verdict":
        """The verdict on several values."""
        if problem := next((part.problem for part in parts if part.problem), None):
            return cls(problem)
        warnings = tuple(warning for part in parts for warning in part.warnings)
        return cls(None, warnings, tuple(pair for part in parts for pair in part.if_said))


_PASSED = Verdict()


def apply_defaults(record: Record, settings: ReportSettings) -> Record:
    """The record with the declared meaning of its empty cells."""
    empty = {n: field.empty for n, field in settings.fields.items() if field.empty is not None}
    added = {name: value for name, value in empty.items() if name not in record.fields}
    return replace(record, fields=record.fields | added)


def drop_ignored(record: Record, settings: ReportSettings) -> Record:
    """The record without its ignored fields. Derived fields may read them first."""
    ignored = {name for name, field in settings.fields.items() if field.ignored}
    return replace(record, fields={n: v for n, v in record.fields.items() if n not in ignored})


def derive_fields(
    records: Sequence[Record], settings: ReportSettings, typical: int
) -> list[Record]:
    """A history with its defaults and derived fields. Its first `typical` records give the types.

    An ignored field has no learned type.
    """
    from nlg_core.reports.fields.derived import add_derived

    records = [apply_defaults(record, settings) for record in records]
    declared = {name: field.type for name, field in settings.fields.items() if field.type}
    types = infer_types([drop_ignored(record, settings) for record in records[:typical]]) | declared
    return add_derived(records, settings.derived, types, settings.fields, strict=True)


class Contract:
    """Checks the records of a report run."""

    def __init__(
        self,
        profile: Profile,
        settings: ReportSettings,
        facts_read: Callable[[], Iterable[str]] | None = None,
    ) -> None:
        """`facts_read` gives what the bank's templates say or test. By default, every field."""
        self._profile, self._settings = profile, settings
        self._facts_read = facts_read or profile.fields.keys
        self.required = {name for name, field in settings.fields.items() if field.required}
        self._amends = any(f.ignored or f.empty is not None for f in settings.fields.values())
        self._types = {
            name: str(field.type) for name, field in profile.fields.items() if ITEM not in name
        }
        self._types |= {name: field.type for name, field in settings.fields.items() if field.type}
        # Without a corpus, a type may be only what a template's plain slot implied.
        declared = {name: field.type for name, field in settings.fields.items() if field.type}
        self._sure_types = declared if profile.written else self._types
        self._inputs = [name for names in profile.derived_from.values() for name in names]
        self._untyped = {*settings.fields, *(self._inputs if profile.written else ())}
        self._flags = {name for name, kind in self._types.items() if kind == "boolean"}

    @cached_property
    def _read(self) -> set[str]:
        """The fields that a text may depend on. No other is worth a warning."""
        names = {self._profile.general(fact) for fact in self._facts_read()}
        names.update(*(self._profile.derived_from.get(name, ()) for name in list(names)))
        return names

    def _is_read(self, name: str) -> bool:
        """A sum over child rows is known to read only the rows, so that stands for each column."""
        return not self._read.isdisjoint((self._profile.general(name), name.partition("[")[0]))

    def complete(self, records: Sequence[Record]) -> Sequence[Record]:
        """The records with their defaults and derived fields."""
        if self._amends:
            records = [apply_defaults(record, self._settings) for record in records]
        if self._settings.derived:
            from nlg_core.reports.fields.derived import add_derived

            records = add_derived(records, self._settings.derived, self._sure_types, self._untyped)
        if self._amends:
            records = [drop_ignored(record, self._settings) for record in records]
        return records

    def check(self, record: Record) -> Verdict:
        """Whether a completed record can be written up."""
        if record.problem:
            return Verdict(record.problem)
        if self.required and (missing := sorted(self.required - record.fields.keys())):
            return Verdict(f"{missing[0]} is required, but is empty")
        found = [
            verdict
            for name, value in record.fields.items()
            if name not in self._flags or value not in ("yes", "no")
            if (verdict := self._check_value(name, value)) is not _PASSED
        ]
        return Verdict.of(found) if found else _PASSED

    def _check_value(self, name: str, value: Value) -> Verdict:
        contract = self._settings.fields.get(name, _NO_CONTRACT)
        field = self._profile.fields.get(name) or self._profile.field(name)
        kind = contract.type or (field.type if field else None)
        if kind and not has_type(value, kind):
            wanted = _TYPE_NAMES.get(kind, f"a {kind}")
            return Verdict(f"{name} must be {wanted}, but is {str(value)[:80]!r}")
        if isinstance(value, list):
            rows = [row for row in value if isinstance(row, dict)]
            items = (self._check_text(name, item) for item in value if isinstance(item, str))
            order_by = field.order_by if field else None
            return Verdict.of([*items, self._check_rows(name, rows, order_by)])
        bounds = contract.range or self._shared_range(name)
        if bounds and (number := as_number(value)) is not None:
            low, high = bounds
            if low <= number <= high:
                return _PASSED
            return Verdict(f"{name} is {value}, outside its range {low:g} to {high:g}")
        expected = contract.type == "text" or value == contract.empty
        doubt = None if expected else doubt_of(name, value, self._profile)
        if not doubt or not self._is_read(name):
            return self._check_text(name, value)
        if not (field and is_out_of_scale(value, field)):
            return Verdict.of([Verdict(None, (doubt,)), self._check_text(name, value)])
        remedy = f"Check its unit, or set `range` under [reports.fields.{_setting_key(name)}]"
        return Verdict(None, (doubt,), ((name.partition("[")[0], f"{doubt}. {remedy}"),))

    def _check_text(self, name: str, value: str) -> Verdict:
        if not is_cut_off(value) or self._settings.fields.get(name, _NO_CONTRACT).type == "text":
            return _PASSED
        problem = f"{name} is {value[:80]!r}, which leaves a bracket or a quotation open"
        remedy = f'If it is not cut off, set type = "text" under [reports.fields.{name}]'
        hint = "Is it cut off?" if "[" in name else remedy
        return Verdict(None, (), ((name.partition("[")[0], f"{problem}. {hint}"),))

    def _shared_range(self, name: str) -> tuple[float, float] | None:
        """That of a column of child rows, which is declared for `holdings[].weight`."""
        if "[" not in name:
            return None
        return self._settings.fields.get(_setting_key(name).strip('"'), _NO_CONTRACT).range

    def _check_rows(self, name: str, rows: list[dict[str, str]], order_by: str | None) -> Verdict:
        checks = [
            self._check_value(f"{name}[{number}].{column}", cell)
            for number, row in enumerate(rows, 1)
            for column, cell in row.items()
        ]
        if order_by and not can_order(rows, order_by):
            doubt = f"{name} can't be put in order, as a row has no {order_by.lstrip('-')}"
            checks.append(Verdict(None, (doubt,)))
        return Verdict.of(checks)

    def complete_chunk(self, chunk: Chunk) -> Chunk:
        """As `complete`, column by column."""
        declared, derived = self._settings.fields, self._settings.derived
        if not (self._amends or derived):
            return chunk
        added = [name for name, field in declared.items() if field.empty is not None] + [*derived]
        fields = dict(chunk.fields)
        for name, field in declared.items():
            if field.empty is not None:
                fields[name] = _otherwise(fields.get(name), [field.empty] * chunk.size)
        if derived and chunk.size:
            from nlg_core.reports.fields.derived import derived_columns

            given = chunk._replace(fields=fields)
            found = derived_columns(given, derived, self._sure_types, self._untyped)
            fields |= {name: _otherwise(own, fields.get(name)) for name, own in found.items()}
        kept = {
            n: cells for n, cells in fields.items() if not declared.get(n, _NO_CONTRACT).ignored
        }
        orders = {
            order: [name for name in dict.fromkeys([*order, *added]) if name in kept]
            for order in set(map(tuple, chunk.orders))
        }
        return chunk._replace(fields=kept, orders=[orders[tuple(own)] for own in chunk.orders])

    def takes_any_text(self, name: str) -> bool:
        """Whether every value of a field passes, unless it is a list or is cut off."""
        general, known = self._general(name), self._profile.field(name)
        free = known is None or is_free_text(general, self._profile)
        textual = self._type_of(name) in ("text", "category", "list")
        ranged = self._settings.fields.get(name, _NO_CONTRACT).range or self._shared_range(name)
        return free and textual and not ranged

    def has_bounds_alone(self, name: str) -> bool:
        """Whether a number passes if it lies between two of its sign that do."""
        field, contract = self._profile.field(name), self._settings.fields.get(name)
        exempt = as_number(contract.empty) if contract else None
        return self._type_of(name) == "number" and not exempt and not (field and field.low is None)

    def takes_rows(self, name: str) -> bool:
        """Whether child rows are what a field may hold."""
        return self._type_of(name, "rows") == "rows"

    def _general(self, name: str) -> str:
        return name if name in self._profile.fields else self._profile.general(name)

    def _type_of(self, name: str, otherwise: str = "text") -> str:
        field = self._profile.fields.get(self._general(name))
        return self._types.get(name) or (field.type if field else otherwise)

    def passes(self, name: str, value: Value) -> bool:
        """Whether a value neither fails its row nor gives it a warning."""
        return self._check_value(name, value) == _PASSED

    def check_columns(self, columns: Iterable[str], left_out: frozenset[str]) -> list[str]:
        """Warn of usual columns that the records lack, and refuse the lack of a required one."""
        given = set(columns)
        usual = [
            n for n, field in self._profile.fields.items() if field.usual and n not in left_out
        ]
        warnings = []
        for name in dict.fromkeys([*sorted(self.required), *usual, *self._inputs]):
            contract = self._settings.fields.get(name, _NO_CONTRACT)
            if name in given or name in self._settings.derived or contract.ignored:
                continue
            if not (contract.required or self._is_read(name)):
                continue
            close = get_close_matches(name, sorted(given - self._types.keys()), 1)
            message = f"The records have no column '{name}'"
            hint = f" Is '{close[0]}' meant?" if close else ""
            if contract.required:
                raise InputError(f"{message}, which the project file requires.{hint}")
            warnings.append(f"{message}.{hint}")
        return warnings


def _otherwise(cells: Cells | None, others: Cells | None) -> Cells:
    """A column, with another's cells where it has none."""
    if cells is None or others is None:
        return others if cells is None else cells
    if not isinstance(cells, list) and not cells.null_count:
        return cells
    return [a or b for a, b in zip(values_in(cells), values_in(others), strict=True)]


def _setting_key(name: str) -> str:
    """A field as the project file names it: `"holdings[].weight"` for `holdings[2].weight`."""
    return '"' + re.sub(r"\[\d+\]", "[]", name) + '"' if "[" in name else name
