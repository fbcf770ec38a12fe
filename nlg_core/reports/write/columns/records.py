"""A batch's records as a table of facts."""

from collections.abc import Mapping
from functools import partial

from nlg_core.corpus.records import Record
from nlg_core.reports.facts.column import Column
from nlg_core.reports.facts.table import Table
from nlg_core.reports.fields.facts import record_facts, views
from nlg_core.reports.fields.profile import Profile


def table_of(
    size: int, fields: Mapping[str, Column], context: Mapping[str, Column], profile: Profile
) -> Table:
    """For records without items, so that each has one view."""
    columns = {**fields, **context}
    given = _table(size, dict(columns))
    for name, column in fields.items():
        if column.has_lists or name in profile.separators or name in profile.places:
            columns |= _read(name, given, profile)
    return _table(size, columns)


def _table(size: int, columns: dict[str, Column]) -> Table:
    return Table(size, {name: partial(columns.__getitem__, name) for name in columns})


def _read(name: str, given: Table, profile: Profile) -> dict[str, Column]:
    """The facts from a field that is not just its cell: a list, or a place in an order."""
    names = name, f"previous({name})"
    groups, found = given.alike(names), []
    for cells in given.facts(names, groups.examples()):
        own = Record("", {name: cells.pop(name)} if name in cells else {})
        found.append(views(record_facts(own, profile) | cells, profile)[0].facts)
    return {
        fact: Column.of([facts.get(fact) for facts in found]).take(groups.codes)
        for fact in {name}.union(*found)
    }
