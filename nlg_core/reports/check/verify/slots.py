"""Try a bank's slots on one record and its text, with the learner's own matching."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from nlg_core.reports.check.verify.model import SlotUsage
from nlg_core.reports.check.verify.tokens import Token
from nlg_core.reports.fields.facts import View
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import ITEM, Facts, as_number, getter
from nlg_core.reports.language.formats import Writer, number_format, slot_writer
from nlg_core.reports.language.numbers import NumberFormat
from nlg_core.reports.language.template import Slot, slots_of
from nlg_core.reports.learn.bind.mentions import Haystack, find_mentions, number_mentions
from nlg_core.reports.learn.bind.readings import find_readings

readings_in = lru_cache(maxsize=1)(find_readings)

_READINGS = ("time", "compass", "point")


class Match(NamedTuple):
    """A span that is right for a slot, in one view of the record."""

    start: int
    end: int
    key: str
    view: int
    is_whole: bool


class _Ways(NamedTuple):
    """The ways to write one value."""

    expression: str
    writers: list[Writer]
    forms: list[NumberFormat]  # how a number is converted, with and without rounding to steps
    unsigned: bool  # writers leave its sign to their words
    as_it_stands: bool
    is_reading: bool  # a time or a compass point, which is the same however it is spelt


def general(slot: Slot, profile: Profile) -> Slot:
    """The slot for any item: `{speed_#}` for `{speed_2}`."""
    item = profile.item_of(slot.expression)
    return Slot(item[2], slot.steps) if item else slot


@cache
def expression_of(key: str) -> str:
    """What a slot's key refers to."""
    return slots_of(key)[0].expression


class Slots:
    """The slots of a bank, by their keys."""

    def __init__(self, usages: Mapping[str, SlotUsage], profile: Profile) -> None:
        self._usages, self._profile = usages, profile
        self._ways = {key: self._ways_of(key, usage) for key, usage in usages.items()}

    def _ways_of(self, key: str, usage: SlotUsage) -> _Ways:
        slots = [slots_of(text)[0] for text in usage.slots]
        shown = [number_format(slot) or NumberFormat() for slot in slots]
        forms = (
            NumberFormat(times=form.times, plus=form.plus, step=step, ordinal=form.ordinal)
            for form in shown
            for step in (form.step, "")
            if "." not in step and not slots[0].step("bands")
        )
        return _Ways(
            slots[0].expression,
            [slot_writer(slot, self._profile.names) for slot in slots],
            list(dict.fromkeys(forms)) if all(map(_is_arithmetic, slots[0].conversion)) else [],
            any(form.abs for form in shown),
            not slots[0].conversion,
            any(slot.step(step) is not None for slot in slots for step in _READINGS),
        )

    def mentions(self, hay: Haystack, views: Sequence[View]) -> Iterator[Match]:
        """Every span that some slot would be right for."""
        for key, ways in self._ways.items():
            for number, view in enumerate(views):
                if (ITEM in key) == bool(view.item):
                    spans = self._spans(hay, ways, view.facts)
                    yield from (
                        Match(start, end, key, number, whole) for start, end, whole in spans
                    )

    def _spans(self, hay: Haystack, ways: _Ways, facts: Facts) -> Iterator[tuple[int, int, bool]]:
        if (value := getter(ways.expression)(facts)) is None:
            return
        number = as_number(value)
        for form in ways.forms if number is not None else ():
            for loose in (False, True)[: 1 + any(figure.hedge for figure in hay.figures)]:
                for found in number_mentions(hay.figures, "", number or 0, form, loose=loose):
                    if ways.unsigned or not getattr(found.form, "abs", False):
                        yield *found[:2], True
        if number is None and ways.as_it_stands:
            name = ways.expression if ways.expression in self._profile.fields else ""
            mentions = find_mentions(hay, {name: value}, self._profile.names)
            yield from ((*mention[:2], mention.exact) for mention in mentions)
        figures = (
            {figure[:2] for figure in hay.figures} if ways.forms and number is not None else ()
        )
        for written in {write(facts) for write in ways.writers}:
            # A figure has been judged with its sign and its hedge, which a search would pass over.
            for own in find_readings(written)[:1] if written and ways.is_reading else ():
                if own.end - own.start == len(written or ""):
                    yield from (
                        (*r[:2], True) for r in readings_in(hay.text) if r.value == own.value
                    )
            found_at = hay.find(written) if written else ()
            yield from ((*span, True) for span in found_at if not _overlaps(span, figures))

    def is_name(self, key: str) -> bool:
        """Whether a slot writes a name or a category."""
        field = self._profile.field(self._ways[key].expression)
        worded = field and field.type in ("text", "category", "list")
        return bool(worded) and self._ways[key].as_it_stands

    def write(self, key: str, facts: Facts) -> str | None:
        """The value as writers mostly give it, or None if the record has none."""
        return next(filter(None, (write(facts) for write in self._ways[key].writers)), None)

    def error(self, key: str, token: Token, facts: Facts) -> float | None:
        """The record's number less a figure, in the figure's unit."""
        ways = self._ways[key]
        number = as_number(getter(ways.expression)(facts))
        if number is None or not token.figure or not ways.forms:
            return None
        values = (number * float(f.times or 1) + float(f.plus or 0) for f in ways.forms)
        unsigned = ways.unsigned and token.figure.value >= 0
        return min(((abs(v) if unsigned else v) - token.figure.value for v in values), key=abs)

    def may_be_meant(self, key: str, token: Token, facts: Facts) -> bool:
        """Whether a figure is no further off than writers' often are, or its hedge is true."""
        error, usage = self.error(key, token, facts), self._usages[key]
        if error is None or not token.figure:
            return False
        hedge = token.figure.hedge
        if hedge in ("over", "under") and hedge not in usage.hedges and error:
            return (error > 0) == (hedge == "over")
        return 0 < abs(error) <= usage.slack


def _is_arithmetic(step: str) -> bool:
    return step.partition(":")[0] in ("times", "plus", "step", "hedge")


def _overlaps(span: tuple[int, int], others: "set[tuple[int, int]] | tuple[()]") -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)
