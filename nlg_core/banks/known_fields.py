"""Tell the readers what a bank's fields are like, so that `27.7%` gets the history's scale."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Literal

from nlg_core.ingest.cells.known import Known, KnownField
from nlg_core.reports.fields.doubts import is_far
from nlg_core.reports.fields.profile import Field, Profile

_BEFORE = re.compile(r"([$€£¥]) ?$")
_AFTER = re.compile(r" ?(%|per ?cent\b|[$€£¥](?! ?$))")
_ITEM = re.compile(r"\[[^\]]*\]")


def known_fields(bank: Path) -> Known:
    """The look-up for a bank. Its files are read when a cell first needs them."""
    return partial(_look_up, bank)


def _look_up(bank: Path, name: str) -> KnownField | None:
    fields = _fields(bank)
    return fields.get(name) or fields.get(re.sub(r"\d+$", "#", name))


@lru_cache(maxsize=4)
def _fields(bank: Path) -> dict[str, KnownField]:
    profile = Profile.model_validate_json((bank / "models/reports/profile.json").read_bytes())
    named = ((_ITEM.sub("[]", name), field) for name, field in profile.fields.items())
    return {name: _BankField(bank, name, field) for name, field in named}


@dataclass(frozen=True, slots=True)
class _BankField:
    bank: Path
    name: str
    field: Field

    @property
    def is_number(self) -> bool:
        return self.field.type == "number"

    @property
    def places(self) -> Sequence[int]:
        return [0] if self.field.is_whole else self.field.places

    @property
    def symbols(self) -> Mapping[str, Decimal]:
        return _all_symbols(self.bank).get(self.name, {})

    @property
    def has_days_alone(self) -> bool | None:
        return self.field.days_alone

    @property
    def has_codes(self) -> bool | None:
        if self.field.type in ("number", "date", "boolean"):
            return False
        values = self.field.values
        return any(v.isupper() and v.isalpha() for v in values) if values else None

    def has_value(self, stand_in: str) -> bool:
        word = stand_in.casefold()
        if word in self.field.folded_values or word in self.field.stand_ins:
            return True
        return (self.name, word) in _named_values(self.bank)

    def likeness(self, number: str) -> int:
        low, high, size = self.field.low, self.field.high, float(number)
        if low is None or high is None:
            return 1
        places = len(number.partition(".")[2].rstrip("0"))
        if low <= size <= high and places <= max(self.places, default=places):
            return 2
        return 0 if is_far(size, low, high) else 1

    def dash(self, *, looks_like_zero: bool) -> Literal["zero", "empty"] | None:
        field = self.field
        if field.low is None or field.high is None:
            return "zero" if looks_like_zero else "empty"
        could_be_zero = field.low <= 0 <= field.high or (field.low == 1 and field.is_whole)
        had_zero = field.had_zero or field.low == 0
        if not could_be_zero or (field.had_gaps is not False and not had_zero):
            return "empty"
        # Where zero is the floor, it is what a count or an amount is when there is nothing to show.
        return "zero" if looks_like_zero or (field.low == 0 and field.had_gaps is False) else None


@lru_cache(maxsize=4)
def _usable_templates(bank: Path) -> list[dict[str, Any]]:
    import pyarrow.parquet as pq

    with pq.ParquetFile(bank / "tables" / "templates.parquet") as file:
        rows = file.read(["text", "conditions", "reason"]).to_pylist()
    return [row for row in rows if not row["reason"]]


@lru_cache(maxsize=4)
def _named_values(bank: Path) -> set[tuple[str, str]]:
    """Each field and value that a condition names, as a person's template may."""
    from nlg_core.reports.language.conditions import parse_conditions

    written = {row["conditions"] for row in _usable_templates(bank)}
    tests = (test for text in written for c in parse_conditions(text) for test in c.tests)
    return {(_ITEM.sub("[]", t.left), value.casefold()) for t in tests for value in t.values}


@lru_cache(maxsize=4)
def _all_symbols(bank: Path) -> dict[str, dict[str, Decimal]]:
    factors: dict[str, dict[str, set[Decimal]]] = defaultdict(lambda: defaultdict(set))
    for template in _usable_templates(bank):
        for name, symbol, factor in _symbols(template["text"]):
            factors[name][symbol].add(factor)
    return {
        name: {symbol: min(found) for symbol, found in own.items() if len(found) == 1}
        for name, own in factors.items()
    }


def _symbols(template: str, prefix: str = "") -> Iterator[tuple[str, str, Decimal]]:
    """Each field that has a symbol beside its slot, with that and the slot's factor."""
    from nlg_core.reports.language.template import Slot, parse_parts

    parts = ("", *parse_parts(template), "")
    for before, slot, after in zip(parts, parts[1:], parts[2:], strict=False):
        if not isinstance(slot, Slot):
            continue
        name = prefix + _ITEM.sub("[]", slot.expression)
        if pattern := slot.step("each"):
            yield from _symbols(pattern, f"{name}[].")
        elif found := _BEFORE.search(str(before)) or _AFTER.match(str(after)):
            symbol = found[1] if len(found[1]) == 1 else "%"
            yield name, symbol, Decimal(slot.step("times") or 1)
