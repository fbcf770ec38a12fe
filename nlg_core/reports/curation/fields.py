"""Hold a person's template to the fields that the project has."""

import difflib
import re
from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse, repeat

from nlg_core.errors import InputError
from nlg_core.reports.curation.model import Entry
from nlg_core.reports.fields.profile import Field, Profile
from nlg_core.reports.language.conditions import Condition, parse_conditions
from nlg_core.reports.language.context import context_fact
from nlg_core.reports.language.expressions import ITEM, field_of, inputs, split
from nlg_core.reports.language.formats import slot_writer
from nlg_core.reports.language.functions import FUNCTIONS
from nlg_core.reports.language.template import Slot, slots_of
from nlg_core.reports.model import is_remark
from nlg_core.settings.reports import FieldType, ReportSettings

_NUMERIC = frozenset({"abs", "times", "scaled", "round", "digits", "commas", "ordinal", "plural"})
_NUMERIC |= {"plus", "step", "hedge", "point", "bands"}
_NAME = re.compile(r"[^\W\d][\w#]*(\[(#|\d+)\]\.\w+)?")


class Fields:
    """A bank's fields. With no corpus and none declared, its templates bring them."""

    def __init__(self, profile: Profile, settings: ReportSettings, *, learned: bool) -> None:
        self.profile, self._learned = profile, learned
        self._ignored = {name for name, field in settings.fields.items() if field.ignored}
        self._declared = {*settings.fields, *settings.derived, *settings.entities}
        self._open = not learned and not settings.fields

    def admit(self, entry: Entry) -> None:
        """Raise `InputError` unless a record could fill it. New fields join the profile."""
        said = filterfalse(is_remark, chain(entry.says or (), entry.needs, *entry.after))
        try:
            uses: list[Slot | Condition] = [*slots_of(entry.text), *_tests(entry)]
            for use in uses:
                self.admit_use(use)
            for side in (side for name in said for side in name.split(" ~ ")):
                self.admit_use(Slot(side))
        except InputError as error:
            raise InputError(f'The template "{entry.text}" is refused. {error}') from None

    def admit_use(self, use: Slot | Condition) -> None:
        """The same for one slot, or one plain test."""
        if isinstance(use, Slot):
            slot_writer(use, self.profile.names)
        for name, kind in self._uses(use):
            if name != ITEM:
                self._admit(name, kind)

    def doubts(self, tests: Iterable[Condition]) -> Iterator[str]:
        """Values in some tests that the corpus never had, which may be slips."""
        for condition in (test for found in tests for test in found.tests):
            field = self.profile.field(condition.left)
            known = field.values if field else []
            for value in condition.values if known else ():
                if value.casefold() not in map(str.casefold, known):
                    yield f"No record had {condition.left} = '{value}'.{_hint(value, known)}"

    def _uses(self, use: Slot | Condition) -> Iterator[tuple[str, FieldType]]:
        """Each fact that it reads, and the type that this needs."""
        if isinstance(use, Slot):
            yield from _reads(use.expression, _type_for(use))
            for column in slots_of(use.step("each") or ""):
                yield f"{use.expression}[{ITEM}].{column.expression}", _type_for(column)
            return
        sides = list(filter(None, (use.left, use.right)))
        kind: FieldType = "text"
        if use.operator[0] in "<>":
            kind = "date" if any(map(self._is_date, sides)) else "number"
            other = self.profile.field(sides[0]) if kind == "date" else None
            if other and other.type == "number" and self._learned:
                raise InputError(f"It compares {sides[0]}, which is a number, with a date.")
        for side in sides:
            yield from _reads(side, kind)

    def _is_date(self, expression: str) -> bool:
        field = self.profile.field(expression)
        return expression.startswith("'") or bool(field and field.type == "date")

    def _admit(self, name: str, kind: FieldType) -> None:
        self.profile.take_as_items(field_of(name))
        general, fields = self.profile.general(name), self.profile.fields
        parent = general.partition("[")[0]
        if parent in self._ignored:
            raise InputError(f"The project file ignores the field '{parent}'.")
        if general not in fields:
            declared = general in self._declared or (parent in self._declared and not self._learned)
            if not (declared or (self._open and _NAME.fullmatch(name) and name.islower())):
                raise InputError(self._unknown(field_of(name)))
            fields[general] = Field(type=kind, usual=general == parent and not self._learned)
            fields.setdefault(parent, Field(type="rows"))
        field = fields[general]
        # Without a corpus, a type may be only what an earlier template's plain slot implied.
        if kind not in ("text", field.type) and self._learned and not self._may_hold(field, kind):
            raise InputError(f"It takes {name} as {kind}, but the field's type is {field.type}.")

    def _may_hold(self, field: Field, kind: FieldType) -> bool:
        if kind == "number":
            return self.profile.by_type or field.type == "list" or _has_digits(field)
        return kind == "date" and field.type != "boolean"

    def _unknown(self, name: str) -> str:
        if self._open:
            return f"'{name}' can't be a field. Write a field's name in lower case."
        known = sorted({*self.profile.fields, *self._declared} - self._ignored)
        values = {v.casefold() for field in self.profile.fields.values() for v in field.values}
        if name.casefold() in values:
            return f"There is no field '{name}'. A value stands in quotation marks: '{name}'."
        listed = f" The fields are: {', '.join(known[:30])}{' and more' * (len(known) > 30)}."
        return f"There is no field '{name}'.{_hint(name.lower(), known) or listed}"


def _tests(entry: Entry) -> list[Condition]:
    return [test for condition in parse_conditions(entry.when) for test in condition.tests]


def _has_digits(field: Field) -> bool:
    return field.type in ("text", "category") and any(v[:1].isdigit() for v in field.values)


def _hint(word: str, known: list[str]) -> str:
    close = difflib.get_close_matches(word, known, 1)
    return f" Did you mean '{close[0]}'?" if close else ""


def _reads(expression: str, kind: FieldType) -> Iterator[tuple[str, FieldType]]:
    function, arguments = split(expression)
    if (fact := context_fact(expression)) and fact.function not in ("previous", "year_ago"):
        yield expression, "number"
    elif not function:
        yield from (
            (name, "text" if "place(" in name or name != expression else kind)
            for name in inputs(expression)
        )
    kinds: Iterable[FieldType]
    kinds = FUNCTIONS[function].arguments if function else ()
    kinds = repeat("number") if function and FUNCTIONS[function].many else kinds
    for argument, wanted in zip(arguments, kinds, strict=False):
        yield from _reads(argument, wanted)


def _type_for(slot: Slot) -> FieldType:
    steps = {step.partition(":")[0] for step in slot.steps}
    if "each" in steps:
        return "rows"
    return "date" if "date" in steps else "number" if steps & _NUMERIC else "text"
