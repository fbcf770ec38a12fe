"""The series of a build: the corpus's records, and the rows of its table that have no text."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.reports.facts.periods import Calendar
from nlg_core.reports.facts.series import Context, Series
from nlg_core.reports.fields.contract import derive_fields
from nlg_core.reports.fields.derived import context_of
from nlg_core.reports.language.expressions import field_of
from nlg_core.settings.reports import ReportSettings


def without_a_text(rows: Sequence[Record], records: Sequence[Record]) -> list[Record]:
    """The dated rows of a table whose entity and period none of some records has."""
    taken = {(record.entity, record.period) for record in records}
    return [row for row in rows if row.period and (row.entity, row.period) not in taken]


def context_in(
    known: Sequence[Record], records: Sequence[Record], calendar: Calendar, names: Collection[str]
) -> Context:
    """The places of some records among all that are known, for facts about the named fields."""
    return Series(calendar, names, [[Chunk.of(known)]]).around(Chunk.of(records))


def derive_in_series(
    records: Sequence[Record], others: Sequence[Record], settings: ReportSettings
) -> tuple[list[Record], list[Record]]:
    """Some records, and others of their series, with their defaults and derived fields."""
    names = context_of(settings.derived)
    known = derive_fields([*records, *others], settings, typical=len(records))
    if names:
        fields = sorted(set(map(field_of, names)))
        if not any(record.period for record in records):
            raise InputError(f"{names[0]} in a derived field needs a `period` under [corpus].")
        for name in fields:
            if name in settings.fields and settings.fields[name].ignored:
                raise InputError(f"A derived field reads {name} in other records: don't ignore it.")
        found = context_in(known, known, Calendar.of(known), fields).columns(names).records()
        given = [
            replace(r, fields=r.fields | own.fields) for r, own in zip(known, found, strict=True)
        ]
        known = [
            replace(r, fields={n: value for n, value in r.fields.items() if n not in names})
            for r in derive_fields(given, settings, typical=len(records))
        ]
    return known[: len(records)], known[len(records) :]
