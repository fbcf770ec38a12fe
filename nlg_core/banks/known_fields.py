"""Tell the readers how a bank writes its figures, so that `27.7%` gets the history's scale."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from nlg_core.ingest.cells.known import Known, KnownField

_BEFORE = re.compile(r"([$€£¥]) ?$")
_AFTER = re.compile(r" ?(%|per ?cent\b|[$€£¥](?! ?$))")
_ITEM = re.compile(r"\[[^\]]*\]")


def known_fields(bank: Path) -> Known:
    """The look-up for a bank. Its tables are read when a cell first needs them."""
    return partial(_look_up, bank)


def _look_up(bank: Path, name: str) -> KnownField | None:
    fields = _fields(bank)
    return fields.get(name) or fields.get(re.sub(r"\d+$", "#", name))


@lru_cache(maxsize=4)
def _fields(bank: Path) -> dict[str, KnownField]:
    factors: dict[str, dict[str, set[Decimal]]] = defaultdict(lambda: defaultdict(set))
    for template in _rows(bank, "templates", ["text", "reason"]):
        for name, symbol, factor in () if template["reason"] else _symbols(template["text"]):
            factors[name][symbol].add(factor)
    fields = {}
    for row in _rows(bank, "fields", ["field", "type", "low", "high", "known_values"]):
        name = _ITEM.sub("[]", row["field"])
        symbols = {symbol: min(found) for symbol, found in factors[name].items() if len(found) == 1}
        fields[name] = KnownField(row["type"] == "number", _is_whole(row), symbols)
    return fields


def _rows(bank: Path, table: str, columns: list[str]) -> list[dict[str, Any]]:
    import pyarrow.parquet as pq

    with pq.ParquetFile(bank / "tables" / f"{table}.parquet") as file:
        return list(file.read(columns).to_pylist())


def _is_whole(field: dict[str, Any]) -> bool:
    if values := field["known_values"]:
        return all(value.lstrip("-").isdecimal() for value in values)
    return all(end is not None and end.is_integer() for end in (field["low"], field["high"]))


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
