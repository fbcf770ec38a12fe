"""Compute the fields that the project file defines in SQL."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

import duckdb
import pyarrow as pa

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.reports.language.expressions import as_number
from nlg_core.store.database import connect


def add_derived(
    records: Sequence[Record], derived: Mapping[str, str], types: Mapping[str, str]
) -> list[Record]:
    """The records with each expression's value. A null, or an error in one row, leaves it empty.

    An expression sees the fields, and the derived fields above it.
    """
    if not derived or not records:
        return list(records)
    columns = {
        name: _column([record.fields.get(name) for record in records], kind)
        for name, kind in types.items()
        if name not in derived and kind not in ("rows", "list")
    }
    results: dict[str, list[str | None]] = {}
    with connect() as connection:
        connection.execute("SET enable_external_access = false")
        for name, sql in derived.items():
            try:
                rows = connection.from_arrow(pa.table(columns))
                # A filter refuses aggregates and windows, which would read other records.
                rows.filter(duckdb.SQLExpression(sql).isnull()).limit(0).fetchall()
                safe = duckdb.SQLExpression(f"try({sql})")
                columns[name] = rows.select(safe).to_arrow_table().column(0)
            except duckdb.Error as error:
                raise InputError(f"Can't compute reports.derived.{name}: {error}") from error
            results[name] = [_spell(value) for value in columns[name].to_pylist()]
    return [
        replace(record, fields=record.fields | {k: v for k in derived if (v := results[k][row])})
        for row, record in enumerate(records)
    ]


def _column(values: list[object], kind: str) -> pa.Array:
    cells = [value if isinstance(value, str) else None for value in values]
    if kind == "number":
        return pa.array([as_number(cell) for cell in cells], pa.float64())
    return pa.array(cells, pa.string())


def _spell(value: object) -> str | None:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float | Decimal):
        number = Decimal(f"{value:.15g}")
        return format(number, "f") if number.is_finite() else None
    return None if value is None else str(value)
