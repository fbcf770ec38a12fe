"""Compute the fields that the project file defines in SQL."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC
from decimal import Decimal
from functools import cache

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.reports.language.context import context_fact
from nlg_core.reports.language.dates import date_parts
from nlg_core.reports.language.expressions import as_number, field_of
from nlg_core.reports.language.times import read_time
from nlg_core.store.database import connect

_CALL = re.compile(r"""'[^']*'|(?P<call>\b\w+\(\s*"?\w+"?\s*(?:,\s*\d+\s*)?\))(?!\s*(?i:over)\b)""")
_NOTHING = "no value"  # a column that gives the table its length, whatever the SQL reads


def add_derived(
    records: Sequence[Record],
    derived: Mapping[str, str],
    types: Mapping[str, str],
    untyped: Collection[str] = (),
    *,
    strict: bool = False,
) -> list[Record]:
    """The records with each expression's value. A null, or an error in one row, leaves it empty.

    An expression sees the fields, and the derived fields above it. The facts of `context_of` must
    be among the fields. An `untyped` field is a number in the rows where it looks like one. If
    `strict`, an error in every row is raised.
    """
    if not derived or not records:
        return list(records)
    read = {name for names in inputs_of(derived).values() for name in names} - derived.keys()
    context = {name: _type_in_context(name, types) for name in context_of(derived)}
    known, untyped = read & types.keys(), read.intersection(untyped) - types.keys()
    groups: dict[tuple[tuple[str, str], ...], list[int]] = defaultdict(list)
    for row, record in enumerate(records):
        groups[tuple((n, _type_of(record, n)) for n in sorted(untyped))].append(row)
    completed, failures = list(records), dict[str, duckdb.Error | None]()
    with connect() as connection:
        connection.execute("SET enable_external_access = false")
        for guessed, rows in groups.items():
            kinds = {n: types[n] for n in sorted(known) if types[n] not in ("rows", "list")}
            columns = {_NOTHING: pa.nulls(len(rows))} | {
                name: _column([records[row].fields.get(name) for row in rows], kind)
                for name, kind in (kinds | dict(guessed) | context).items()
            }
            for name, written in derived.items():
                sql = _in_plain_sql(written)
                typed = columns | {
                    n: _as_typed(columns[n], k) for n, k in (kinds | context).items()
                }
                try:
                    columns[name], error = _compute(connection, name, sql, typed, bool(guessed))
                except InputError:  # it takes a date or a yes as text: substr(day, 1, 4)
                    columns[name], error = _compute(connection, name, sql, columns, bool(guessed))
                if columns[name].null_count < len(rows):
                    failures[name] = None
                elif error:
                    failures.setdefault(name, error)
                for row, value in zip(rows, map(_spell, columns[name].to_pylist()), strict=True):
                    if value:
                        fields = completed[row].fields | {name: value}
                        completed[row] = replace(completed[row], fields=fields)
    for name, error in failures.items():
        if error and strict:
            raise InputError(f"Can't compute reports.derived.{name} for any record: {error}")
    return completed


def _compute(
    connection: duckdb.DuckDBPyConnection,
    name: str,
    sql: str,
    columns: Mapping[str, pa.Array],
    guessed: bool,
) -> tuple[pa.Array, duckdb.Error | None]:
    """The values and, if there are none, the error that may be the cause."""
    rows = connection.from_arrow(pa.table(columns))
    try:
        # A filter refuses aggregates and windows, which would read other records.
        rows.filter(duckdb.SQLExpression(sql).isnull()).limit(0).fetchall()
        values = rows.select(duckdb.SQLExpression(f"try({sql})")).to_arrow_table().column(0)
    except duckdb.Error as error:
        if guessed:  # these rows have text where the others have numbers
            return columns[_NOTHING], error
        raise InputError(f"Can't compute reports.derived.{name}: {error}") from error
    try:
        if values.null_count == len(values):
            rows.select(duckdb.SQLExpression(sql)).fetchall()
    except duckdb.Error as error:
        return values, error
    return values, None


@cache
def _columns(name: str, sql: str) -> tuple[str, ...]:
    with connect() as connection:
        (parsed,) = connection.execute(
            "SELECT json_serialize_sql(?)", [f"SELECT {_in_plain_sql(sql)}"]
        ).fetchall()
    if (tree := json.loads(parsed[0]))["error"]:
        raise InputError(f"Can't compute reports.derived.{name}: {tree['error_message']}")
    return tuple(dict.fromkeys(_references(tree)))


def _references(node: object) -> Iterator[str]:
    if isinstance(node, dict) and node.get("class") == "COLUMN_REF":
        yield node["column_names"][0]
    for child in (
        node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()
    ):
        yield from _references(child)


def inputs_of(derived: Mapping[str, str]) -> dict[str, list[str]]:
    """The fields behind each derived one, through those above it."""
    found: dict[str, list[str]] = {}
    for name, sql in derived.items():
        own = [field_of(column.casefold()) for column in _columns(name, sql)]
        found[name] = sorted({read for column in own for read in (column, *found.get(column, ()))})
    return found


def context_of(derived: Mapping[str, str]) -> list[str]:
    """The facts from other records that some derived fields read."""
    found, reaching, behind = list[str](), set[str](), inputs_of(derived)
    for name, sql in derived.items():
        own = [column.casefold() for column in _columns(name, sql) if context_fact(column)]
        if twice := [fact for fact in own if field_of(fact) in reaching]:
            raise InputError(
                f"Can't compute reports.derived.{name}: in {twice[0]}, the field itself reads "
                "other records. Write it out with previous(field, n)."
            )
        if own or not reaching.isdisjoint(behind[name]):
            reaching.add(name)
        found += own
    return list(dict.fromkeys(found))


def _in_plain_sql(sql: str) -> str:
    """A fact from other records is a column by that name. `lag(x)` is `previous(x)`."""

    def quoted(match: re.Match[str]) -> str:
        name = re.sub(r"^lag\(", "previous(", re.sub(r'[\s"]', "", match[0].lower()))
        return f'"{name}"' if match["call"] and context_fact(name) else match[0]

    return _CALL.sub(quoted, sql)


def _type_in_context(name: str, types: Mapping[str, str]) -> str:
    fact = context_fact(name)
    if fact and fact.function in ("previous", "year_ago"):
        return types.get(fact.field, "number")
    return {"flag": "boolean", "period": "date"}.get(fact.kind if fact else "", "number")


def _as_typed(cells: pa.Array, kind: str) -> pa.Array:
    """Days, months and timestamps as such, and a yes or no as a boolean."""
    if kind == "boolean":
        return pc.equal(cells, "yes")
    texts = cells.to_pylist() if kind == "date" else []
    if not texts or not all(text is None or "MM" in date_parts(text) for text in texts):
        return cells
    times = [text and read_time(text + "-01" * (len(text) == 7)) for text in texts]
    times = [
        when.astimezone(UTC).replace(tzinfo=None) if when and when.tzinfo else when
        for when in times
    ]
    stamps = pa.array(times, pa.timestamp("s"))
    return stamps if any(len(text or "") > 10 for text in texts) else stamps.cast(pa.date32())


def _type_of(record: Record, name: str) -> str:
    value = record.fields.get(name)
    return "text" if isinstance(value, str) and as_number(value) is None else "number"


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
