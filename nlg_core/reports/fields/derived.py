"""Compute the fields that the project file defines in SQL."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC
from decimal import Decimal
from functools import cache, partial

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.reports.facts.column import Column, as_texts
from nlg_core.reports.language.context import context_fact
from nlg_core.reports.language.dates import date_parts
from nlg_core.reports.language.expressions import field_of
from nlg_core.reports.language.times import read_time
from nlg_core.store.database import connect
from nlg_core.work.coded import Groups, together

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
    """The records with the values of `derived_columns`."""
    if not derived or not records:
        return list(records)
    found = derived_columns(Chunk.of(records), derived, types, untyped, strict=strict)
    rows = Chunk([""] * len(records), None, None, found, {}).records()
    return [replace(r, fields=r.fields | own.fields) for r, own in zip(records, rows, strict=True)]


def derived_columns(
    chunk: Chunk,
    derived: Mapping[str, str],
    types: Mapping[str, str],
    untyped: Collection[str] = (),
    *,
    strict: bool = False,
) -> dict[str, pa.Array]:
    """Each expression's values. A null, or an error in one row, leaves it empty.

    An expression sees the fields, and the derived fields above it. The facts of `context_of` must
    be among the fields. An `untyped` field is a number in the rows where it looks like one. If
    `strict`, an error in every row is raised.
    """
    read = {name for names in inputs_of(derived).values() for name in names} - derived.keys()
    kinds = {n: types[n] for n in sorted(read & types.keys()) if types[n] not in ("rows", "list")}
    kinds |= {name: _type_in_context(name, types) for name in context_of(derived)}
    untyped = sorted(read.intersection(untyped) - types.keys())
    given = {n: Column.of(as_texts(chunk.fields.get(n), chunk.size)) for n in (*kinds, *untyped)}
    worded = {n: (given[n].filled & np.isnan(given[n].numbers))[given[n].codes] for n in untyped}
    groups = together(chunk.size, map(Groups.of, worded.values())).members()
    found: dict[str, list[pa.Array]] = {name: [] for name in derived}
    failures = dict[str, duckdb.Error | None]()
    with connect() as connection:
        connection.execute("SET enable_external_access = false")
        for rows in groups:
            guessed = {name: "text" if worded[name][rows[0]] else "number" for name in untyped}
            own = {name: (given[name].take(rows), kind) for name, kind in (kinds | guessed).items()}
            plain = {name: _plain(*pair) for name, pair in own.items()}
            typed = {name: _as_typed(*pair) for name, pair in own.items()}
            plain[_NOTHING] = typed[_NOTHING] = pa.nulls(len(rows))
            for name, written in derived.items():
                compute = partial(_compute, connection, name, _in_plain_sql(written), bool(guessed))
                try:
                    values, error = compute(typed)
                except InputError:  # it takes a date or a yes as text: substr(day, 1, 4)
                    values, error = compute(plain)
                plain[name] = typed[name] = values
                found[name].append(_spell_all(values))
                if values.null_count < len(rows):
                    failures[name] = None
                elif error:
                    failures.setdefault(name, error)
    for name, error in failures.items():
        if error and strict:
            raise InputError(f"Can't compute reports.derived.{name} for any record: {error}")
    order = np.argsort(np.concatenate(groups))
    return {name: pa.concat_arrays(parts).take(order) for name, parts in found.items()}


def _compute(
    connection: duckdb.DuckDBPyConnection,
    name: str,
    sql: str,
    guessed: bool,
    columns: Mapping[str, pa.Array],
) -> tuple[pa.Array, duckdb.Error | None]:
    """The values and, if there are none, the error that may be the cause."""
    rows = connection.from_arrow(pa.table(columns))
    try:
        # A filter refuses aggregates and windows, which would read other records.
        rows.filter(duckdb.SQLExpression(sql).isnull()).limit(0).fetchall()
        values = (
            rows.select(duckdb.SQLExpression(f"try({sql})")).to_arrow_table()[0].combine_chunks()
        )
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


def _plain(column: Column, kind: str) -> pa.Array:
    """Numbers as such, and all else as text."""
    values = pa.array(column.numbers, from_pandas=True) if kind == "number" else column.values
    return values.cast(pa.float64() if kind == "number" else pa.string()).take(column.codes)


def _as_typed(column: Column, kind: str) -> pa.Array:
    """Also days, months and timestamps as such, and a yes or no as a boolean."""
    cells = _plain(column, kind)
    if kind == "boolean":
        return pc.equal(cells, "yes")
    texts = column.python() if kind == "date" else []
    if not texts or not all(text is None or "MM" in date_parts(text) for text in texts):
        return cells
    times = [text and read_time(text + "-01" * (len(text) == 7)) for text in texts]
    times = [
        when.astimezone(UTC).replace(tzinfo=None) if when and when.tzinfo else when
        for when in times
    ]
    stamps = pa.array(times, pa.timestamp("s")).take(column.codes)
    return stamps if any(len(text or "") > 10 for text in texts) else stamps.cast(pa.date32())


def _spell_all(values: pa.Array) -> pa.Array:
    """A number that Arrow spells shortly and plainly is spelt as `_spell` would."""
    if pa.types.is_integer(values.type) or pa.types.is_float64(values.type):
        texts = values.cast(pa.string())
        odd = pc.match_substring_regex(texts, "[a-z]|.{16}").fill_null(False)
        spelt = pa.array(map(_spell, values.filter(odd).to_pylist()), pa.string())
        return pc.replace_with_mask(texts, odd, spelt)
    if values.type.num_fields or values.null_count == len(values):
        return pa.array([_spell(value) or None for value in values.to_pylist()], pa.string())
    encoded = values.dictionary_encode()
    spelt = [_spell(value) or None for value in encoded.dictionary.to_pylist()]
    return pa.array(spelt, pa.string()).take(encoded.indices)


def _spell(value: object) -> str | None:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float | Decimal):
        number = Decimal(f"{value:.15g}")
        return format(number, "f") if number.is_finite() else None
    return None if value is None else str(value)
