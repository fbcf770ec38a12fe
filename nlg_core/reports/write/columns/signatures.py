"""The signature of each row. Tests that read the same facts are asked together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from nlg_core.reports.language.conditions import parse_condition
from nlg_core.reports.language.formats import number_format, value_writer
from nlg_core.reports.language.template import Slot, slots_of
from nlg_core.reports.write.columns.answers import ByValue
from nlg_core.reports.write.columns.column import Flags
from nlg_core.reports.write.columns.figures import Figures, takes_any_number
from nlg_core.reports.write.columns.table import Table
from nlg_core.reports.write.plan.inventory import Inventory
from nlg_core.reports.write.plan.requirements import Signer, as_read, compile_test, shows_something
from nlg_core.work.coded import Coded, Groups, together


class Signatures:
    """Signs tables for one bank."""

    def __init__(self, inventory: Inventory, figures: Figures) -> None:
        self._names, self._figures = inventory.profile.names, figures
        tests: dict[frozenset[str], dict[int, str]] = defaultdict(dict)
        for bit, test in enumerate(inventory.tests):
            tests[frozenset(compile_test(test, self._names)[0])][bit] = test
        self._families = [(read, own, Signer(own, self._names)) for read, own in tests.items()]
        self._writers: dict[Slot, ByValue[str | None]] = {}
        self._texts: dict[Slot, Coded[str | None]] = {}

    def sign(self, table: Table) -> Coded[int]:
        """The tests that each row passes."""
        common, found = 0, list[Coded[int]]()
        for read, tests, signer in self._families:
            if not table.has_any(read):
                common |= signer.sign({})
                continue
            groups = together(table.size, self._parts(table, read, list(tests.values())))
            masks = list(map(signer.sign, table.facts(read, groups.examples())))
            found.append(Coded(masks, groups.codes).merged())
        self._texts.clear()
        groups = together(table.size, (Groups(own.codes, len(own.values)) for own in found))
        rows, joined = groups.examples(), np.full(groups.size, common, object)
        for own in found:
            joined |= np.array(own.values, object)[own.codes[rows]]
        return Coded(joined.tolist(), groups.codes)

    def _parts(self, table: Table, read: frozenset[str], tests: list[str]) -> Iterator[Groups]:
        """Groupings within all of which each test has one result."""
        yield from table.presence(read)
        kinds = [test.split(" ", 1) for test in tests]
        plain = [t for kind, body in kinds if kind == "if" for t in parse_condition(body).tests]
        listed: dict[str, set[str]] = defaultdict(set)
        for test in plain:
            listed[test.left].update(map(str.casefold, test.values))
        yield from (_among(table, expression, values) for expression, values in listed.items())
        for left, right in {(test.left, test.right) for test in plain if test.right}:
            yield _in_order(table, left, right)
        for kind, body in kinds:
            if kind not in ("has", "if"):
                yield self._by_text(table, kind, slots_of(body)) or table.alike(read)

    def _by_text(self, table: Table, kind: str, slots: list[Slot]) -> Groups | None:
        """For a test of how slots are written."""
        if any(slot.step("each") for slot in slots):
            return None
        if kind == "fits":
            return self._fitting(table, slots[0])
        texts = [self._written(table, slot) for slot in slots]
        if kind == "shows":
            return texts[0].map(shows_something).groups()
        if kind != "differ":
            return None
        numbers: dict[object, int] = {}
        first, last = (
            np.array([numbers.setdefault(as_read(text), len(numbers)) for text in own.values])
            for own in texts
        )
        return Groups.of(first[texts[0].codes] == last[texts[1].codes])

    def _fitting(self, table: Table, slot: Slot) -> Groups:
        style = number_format(slot)
        if style and takes_any_number(style) and len(style.steps()) == len(slot.steps):
            return _numbers_alike(table, slot.expression)
        return self._written(table, slot).map(lambda text: text is None).groups()

    def _written(self, table: Table, slot: Slot) -> Coded[str | None]:
        if slot not in self._texts:
            column, style = table.column(slot.expression), number_format(slot)
            if style and len(style.steps()) == len(slot.steps) and not column.has_lists:
                texts = self._figures.read(column, style).map(lambda figure: figure and figure[0])
            else:
                texts = self._writer(slot)(column)
            self._texts[slot] = texts
        return self._texts[slot]

    def _writer(self, slot: Slot) -> ByValue[str | None]:
        if slot not in self._writers:
            write = value_writer(slot, self._names)
            self._writers[slot] = ByValue(lambda value: None if value is None else write(value))
        return self._writers[slot]


def _among(table: Table, expression: str, values: set[str]) -> Groups:
    """By which of some values a row has, if any, and whether it has one at all."""
    column = table.column(expression)
    codes = column.filled.astype(np.intp)
    if values:
        numbers = {value: number for number, value in enumerate(values, 2)}
        folded = (isinstance(value, str) and value.casefold() for value in column.python())
        codes = np.maximum(codes, [numbers.get(value or None, 0) for value in folded])  # type: ignore[arg-type]
    return Groups(codes[column.codes], len(values) + 2)


def _in_order(table: Table, left: str, right: str) -> Groups:
    """Numbers by which is larger, and anything else by its values."""
    a, b = (column.numbers[column.codes] for column in map(table.column, (left, right)))
    both = table.filled(left) & table.filled(right)
    codes = 1 * (a < b) + 2 * (a == b) + 3 * (a > b)
    return _with_others(table, (left, right), Groups(codes, 4), both & (codes == 0))


def _numbers_alike(table: Table, expression: str) -> Groups:
    """Numbers as one group, and anything else by its value."""
    column = table.column(expression)
    numeric = ~np.isnan(column.numbers)[column.codes]
    others = table.filled(expression) & ~numeric
    return _with_others(table, [expression], Groups.of(numeric), others)


def _with_others(table: Table, sides: Sequence[str], groups: Groups, others: Flags) -> Groups:
    if not others.any():
        return groups
    own = together(table.size, (table.column(side).groups for side in sides))
    return Groups(np.where(others, groups.size + own.codes, groups.codes), groups.size + own.size)
