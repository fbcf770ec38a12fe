"""A batch's records as tables of facts: one of the whole records, and one for each item."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from nlg_core.corpus.records import Record
from nlg_core.reports.facts.column import Column, Flags
from nlg_core.reports.facts.table import Table
from nlg_core.reports.fields.facts import Item, record_facts, views
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import ITEM
from nlg_core.reports.model import MOST_ROWS
from nlg_core.reports.write.batch import Batch
from nlg_core.reports.write.columns.children import Children, has_children
from nlg_core.reports.write.columns.shapes import Shapes
from nlg_core.work.coded import Codes

Stored = dict[str, Callable[[], Column]]


class ItemTable(NamedTuple):
    """The records that have one item, as it sees them."""

    table: Table
    rows: Codes  # each record's row in the table, or -1


class Records:
    """The columns of a batch. As `record_facts` and `views` give them, but for all rows at once."""

    def __init__(self, batch: Batch, profile: Profile) -> None:
        self.batch, self.size, self._profile = batch, len(batch), profile
        cells, self.shapes = batch.records.fields, Shapes(profile.names)
        self.children = {name: Children(own) for name, own in cells.items() if has_children(own)}
        self.fields = {n: Column.of(own) for n, own in cells.items() if n not in self.children}

    def unusual(self) -> Flags:
        """Marks the records that these tables can't hold, which are written one by one."""
        found = np.zeros(self.size, bool)
        found[list(self.batch.records.problems)] = True
        for name, children in self.children.items():
            field, most = self._profile.fields.get(name), 0 if self._profile.by_type else MOST_ROWS
            found |= children.others | (children.counts > most)
            if field and field.order_by:
                found |= children.lacking(field.order_by.lstrip("-"))
        for column in self.fields.values() if self._profile.by_type else ():
            if column.has_lists:
                found |= np.array([isinstance(own, list) for own in column.values])[column.codes]
        return found

    @cached_property
    def table(self) -> Table:
        """The records as wholes."""
        context, profile = self.batch.context.fields if self.batch.context else {}, self._profile
        stored: Stored = {name: partial(self.fields.__getitem__, name) for name in self.fields}
        stored |= {name: partial(Column.of, cells) for name, cells in context.items()}
        given = Table(self.size, dict(stored))
        for name, column in self.fields.items():
            if column.has_lists or name in profile.separators or name in profile.places:
                stored |= _read(name, given, profile)
        for name, children in self.children.items():
            field = profile.fields.get(name)
            stored |= children.facts(name, field.order_by if field else None)
        return Table(self.size, stored)

    @cached_property
    def items(self) -> dict[Item, ItemTable]:
        """In the order of a record's views."""
        whole, profile = self.table, self._profile
        cells: dict[Item, dict[str, str]] = defaultdict(dict)
        for name in whole.names if profile.has_items or profile.places else ():
            if found := profile.item_of(name):
                cells[found[0], found[1]][found[2]] = name
        tables, earlier = {}, defaultdict[str, dict[str, list[str]]](dict)
        for (group, number), own in sorted(cells.items()):
            present = np.logical_or.reduce(list(map(whole.filled, own.values())))
            if len(rows := np.flatnonzero(present)):
                table = self._of_item(number, rows, own, earlier[group])
                tables[group, number] = ItemTable(
                    table, np.where(present, present.cumsum() - 1, -1)
                )
            for general, name in own.items():
                earlier[group][general] = [*earlier[group].get(general, ()), name]
        return tables

    def _of_item(
        self, number: int, rows: Codes, own: Mapping[str, str], earlier: Mapping[str, list[str]]
    ) -> Table:
        whole = self.table

        def taken(name: str) -> Column:
            return whole.column(name) if len(rows) == whole.size else whole.column(name).take(rows)

        def latest(names: list[str]) -> Column:
            filled = np.array([whole.filled(name)[rows] for name in names])
            last = (filled * np.arange(1, len(names) + 1)[:, None]).max(axis=0)
            return Column.pick(list(map(taken, names)), last - 1)

        stored: Stored = {name: partial(taken, name) for name in whole.names}
        stored |= {f"previous({name})": partial(latest, names) for name, names in earlier.items()}
        stored |= {general: partial(taken, name) for general, name in own.items()}
        stored[ITEM] = partial(Column.of([str(number)]).take, np.zeros(len(rows), np.intp))
        for name in self._profile.places.keys() & own.keys():
            stored |= _read(name, Table(len(rows), dict(stored)), self._profile)
        return Table(len(rows), stored)


def _read(name: str, given: Table, profile: Profile) -> Stored:
    """The facts from a field that is not just its cell: a list, or a place in an order."""
    names = name, f"previous({name})"
    groups, found = given.alike(names), []
    for cells in given.facts(names, groups.examples()):
        own = Record("", {name: cells.pop(name)} if name in cells else {})
        found.append(views(record_facts(own, profile) | cells, profile)[0].facts)
    return {
        fact: partial(Column.of([facts.get(fact) for facts in found]).take, groups.codes)
        for fact in {name}.union(*found)
    }
