"""Infer each field's type from its values."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from nlg_core.corpus.records import Record, Value
from nlg_core.ingest.cells.stand_ins import is_stand_in
from nlg_core.reports.language.dates import date_parts
from nlg_core.reports.language.numbers import NUMBER
from nlg_core.settings.reports import FieldType

MOST_CATEGORIES = 100
_USES_OF_A_CATEGORY = 4  # on average


def infer_type(values: Sequence[Value]) -> FieldType:
    """The narrowest type that all the values have. Numbers and dates may have `TBD` among them."""
    if lists := [value for value in values if isinstance(value, list)]:
        return "rows" if any(isinstance(item, dict) for v in lists for item in v) else "list"
    distinct = {str(value) for value in values}
    if distinct <= {"yes", "no"}:
        return "boolean"
    real = {value for value in distinct if not is_stand_in(value)} or distinct
    if all(NUMBER.fullmatch(value) for value in real):
        return "number"
    if all(date_parts(value) for value in real):
        return "date"
    few = len(distinct) <= min(MOST_CATEGORIES, len(values) / _USES_OF_A_CATEGORY)
    return "category" if few and max(map(len, distinct)) <= 60 else "text"


def infer_types(records: Iterable[Record]) -> dict[str, str]:
    """The type of each field. A record with several texts counts once."""
    values: dict[str, list[Value]] = defaultdict(list)
    for record in {record.id: record for record in records}.values():
        for name, value in record.fields.items():
            values[name].append(value)
    return {name: infer_type(found) for name, found in values.items()}


def has_type(value: Value, wanted: FieldType) -> bool:
    """Whether a value can stand in a field of this type."""
    if isinstance(value, list):
        rows = any(isinstance(item, dict) for item in value)
        return wanted == "rows" if rows else wanted in ("list", "text", "category")
    if wanted == "number":
        return bool(NUMBER.fullmatch(value))
    if wanted == "date":
        return bool(date_parts(value))
    return value in ("yes", "no") if wanted == "boolean" else wanted != "rows"
