"""The signature of each row. Tests that read the same facts are asked together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np

from nlg_core.reports.facts.column import Column
from nlg_core.reports.facts.table import Table
from nlg_core.reports.fields.facts import Item
from nlg_core.reports.language.conditions import parse_condition
from nlg_core.reports.language.expressions import ITEM
from nlg_core.reports.language.formats import number_format, value_writer
from nlg_core.reports.language.numbers import NumberFormat
from nlg_core.reports.language.template import Slot, slots_of
from nlg_core.reports.write.columns.answers import ByValue
from nlg_core.reports.write.columns.figures import Figures, takes_any_number
from nlg_core.reports.write.columns.listing import listed_counts
from nlg_core.reports.write.columns.records import ItemTable, Records
from nlg_core.reports.write.columns.shapes import Shapes
from nlg_core.reports.write.plan.inventory import Inventory, Signature
from nlg_core.reports.write.plan.requirements import (
    ALWAYS_FIT,
    Signer,
    as_read,
    compile_test,
    shows_something,
)
from nlg_core.work.coded import Coded, Groups, together

Family = tuple[frozenset[str], dict[int, str], Signer]  # the tests that read the same facts


class Signatures:
    """Signs tables for one bank."""

    def __init__(self, inventory: Inventory, figures: Figures) -> None:
        self._names, self._figures = inventory.profile.names, figures
        tests: dict[frozenset[str], dict[int, str]] = defaultdict(dict)
        for bit, test in enumerate(inventory.tests):
            tests[frozenset(compile_test(test, self._names)[0])][bit] = test
        self._families = [(read, own, Signer(own, self._names)) for read, own in tests.items()]
        self._writers: dict[Slot, ByValue[str | None]] = {}

    def sign(self, records: Records) -> Coded[Signature]:
        """The tests that each record passes, as a whole and as each of its items sees it."""
        of_items = [family for family in self._families if ITEM in "".join(family[0])]
        others = [family for family in self._families if ITEM not in "".join(family[0])]
        shared = self._sign(records.table, others, records.shapes)
        views: dict[Item | None, Coded[int | None]] = {}
        whole = ItemTable(records.table, np.arange(records.size))
        for item, (table, rows) in ((None, whole), *records.items.items()):
            own = self._sign(table, of_items, records.shapes)
            views[item] = Coded([*own.values, None], np.append(own.codes, len(own.values))[rows])
        parts = (Groups(own.codes, len(own.values)) for own in (shared, *views.values()))
        groups = together(records.size, parts)
        rows = groups.examples()
        if not records.items:
            pairs = zip(shared.take(rows), views[None].take(rows), strict=True)
            return Coded([((None, mask | (own or 0)),) for mask, own in pairs], groups.codes)
        signatures = [
            tuple((i, mask | m) for i, m in zip(views, own, strict=True) if m is not None)
            for mask, *own in zip(*(v.take(rows) for v in (shared, *views.values())), strict=True)
        ]
        return Coded(signatures, groups.codes)

    def _sign(self, table: Table, families: Sequence[Family], shapes: Shapes) -> Coded[Any]:
        common, found = 0, list[Coded[int]]()
        for read, tests, signer in families:
            if not table.has_any(read):
                common |= signer.sign({})
                continue
            groups = together(table.size, self._parts(table, read, list(tests.values()), shapes))
            masks = list(map(signer.sign, table.facts(read, groups.examples())))
            found.append(Coded(masks, groups.codes).merged())
        groups = together(table.size, (Groups(own.codes, len(own.values)) for own in found))
        rows, joined = groups.examples(), np.full(groups.size, common, object)
        for own in found:
            joined |= np.array(own.values, object)[own.codes[rows]]
        return Coded(joined.tolist(), groups.codes)

    def _parts(
        self, table: Table, read: frozenset[str], tests: list[str], shapes: Shapes
    ) -> Iterator[Groups]:
        """Groupings within all of which each test has one result."""
        yield from table.presence(read)
        kinds = [test.split(" ", 1) for test in tests]
        plain = [t for kind, body in kinds if kind == "if" for t in parse_condition(body).tests]
        yield from table.cases(plain)
        for kind, body in kinds:
            slots = slots_of(body) if kind not in ("has", "if") else []
            if kind == "fits":
                yield from self._fitting(table, slots[0])
            elif kind in ("shows", "differ") and not any(slot.step("each") for slot in slots):
                yield self._as_read(table, slots, shapes)
            elif slots:
                yield table.alike(read)

    def _fitting(self, table: Table, slot: Slot, expression: str = "") -> Iterator[Groups]:
        """`expression` is a child row's cell, if the slot stands in a list of them."""
        if slot.step("each"):
            counts = listed_counts(table, slot)
            yield Groups(counts, most := int(counts.max()) + 1)
            for row, inner in product(range(1, most), slots_of(slot.step("each") or "")):
                yield from self._fitting(
                    table, inner, f"{slot.expression}[{row}].{inner.expression}"
                )
            return
        style, expression = number_format(slot), expression or slot.expression
        others = {
            step.partition(":")[0] for step in set(slot.steps) - set(style.steps() if style else ())
        }
        if others <= ALWAYS_FIT and not style:
            yield Groups.of(table.filled(expression))
        elif others <= ALWAYS_FIT and style and takes_any_number(style):
            yield _numbers_alike(table, expression)
        else:
            yield self._written(table.column(expression), slot).map(lambda t: t is None).groups()

    def _as_read(self, table: Table, slots: list[Slot], shapes: Shapes) -> Groups:
        """By whether one figure reads as zero, or two read the same."""
        columns = [table.column(slot.expression) for slot in slots]
        codes, left = np.zeros(table.size, np.intp), np.arange(table.size)
        found = [shapes.digits(c, s) for c, s in zip(columns, slots, strict=True) if _is_bare(s)]
        if shapes.pay(columns, left) and len(known := list(filter(None, found))) == len(slots):
            pairs = list(zip(known, (column.codes for column in columns), strict=True))
            codes[pairs[0][0].read[pairs[0][1]] == pairs[-1][0].read[pairs[-1][1]]] = 1
            left = np.flatnonzero(~np.logical_and.reduce([own.sure[at] for own, at in pairs]))
        if not len(left):
            return Groups(codes, 2)
        texts = [self._written(c.take(left), s) for c, s in zip(columns, slots, strict=True)]
        numbers: dict[object, int] = {}
        read = [
            np.array([numbers.setdefault(as_read(t), len(numbers)) for t in own.values])[own.codes]
            for own in texts
        ]
        shows = np.array(list(map(shows_something, texts[0].values)))[texts[0].codes]
        codes[left] = 2 + (read[0] == read[1] if texts[1:] else shows)
        return Groups(codes, 4)

    def _written(self, column: Column, slot: Slot) -> Coded[str | None]:
        if (style := number_format(slot)) and _is_bare(slot) and not column.has_lists:
            return self._figures.read(column, style).map(lambda figure: figure and figure[0])
        return self._writer(slot)(column)

    def _writer(self, slot: Slot) -> ByValue[str | None]:
        if slot not in self._writers:
            write = value_writer(slot, self._names)
            self._writers[slot] = ByValue(lambda value: None if value is None else write(value))
        return self._writers[slot]


def _numbers_alike(table: Table, expression: str) -> Groups:
    """Numbers as one group, and anything else by its value."""
    numeric = ~np.isnan(table.numbers(expression))
    return table.apart(Groups.of(numeric), table.filled(expression) & ~numeric, [expression])


def _is_bare(slot: Slot) -> bool:
    """Whether it has no steps but those of a number."""
    return len((number_format(slot) or NumberFormat()).steps()) == len(slot.steps)
