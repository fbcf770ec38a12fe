"""Go between a person's entry and the template that plans use."""

import re
from collections.abc import Collection, Iterator

from nlg_core.reports.curation.model import Entry
from nlg_core.reports.fields.pairs import pair_name
from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition, parse_conditions
from nlg_core.reports.language.expressions import ITEM, inputs, split
from nlg_core.reports.language.template import Slot, escape, parse_parts, slots_of
from nlg_core.reports.model import Template, says_of

_WORD = re.compile(r"\w+(?:['’]\w+)*")


def literal_words(text: str) -> list[str]:
    """The words that a template brings itself, in lower case. A slot stands as `_`."""
    words = []
    for part in parse_parts(text):
        if isinstance(part, Slot):
            words += ["_", *_WORD.findall((part.step("plural") or "").casefold())]
            words += literal_words(part.step("each") or "")
        else:
            words += _WORD.findall(part.casefold().replace("’", "'"))
    return words


def implied_says(text: str, conditions: Collection[Condition]) -> list[str]:
    """What a template says beyond its slots, if its words express these conditions."""
    return sorted(set(_expressed(text, conditions)) - set(says_of(text, ())))


def _expressed(text: str, conditions: Collection[Condition]) -> Iterator[str]:
    shown = {name for slot in slots_of(text) for name in inputs(slot.expression)}
    for condition in (test for found in conditions for test in found.tests):
        names = condition.inputs
        if ITEM in names or condition.operator.startswith("is") or "count(" in condition.left:
            continue
        if condition.values and not split(condition.left)[0]:
            yield condition.left
        elif len(names) == 2:
            yield pair_name(*names)
        elif names[0] not in shown:
            yield f"{names[0]} ~ 0"


def added_says(entry: Entry) -> list[str]:
    """What an added template says beyond its slots, so that no other sentence will.

    A condition may only tell when to use it. So it says a field that it tests only if it compares
    one of its own figures, or has a word for the value: "selling" for `rating = 'Sell'`.
    """
    if entry.says is not None:
        return entry.says
    conditions, words = parse_conditions(entry.when), literal_words(entry.text)
    stems = frozenset[str]().union(*map(english.stems, words))
    shown = {name for slot in slots_of(entry.text) for name in inputs(slot.expression)}

    def is_said(test: Condition) -> bool:
        values = (set(literal_words(escape(value))) for value in test.values)
        named = any(own and own <= stems and own.isdisjoint({"yes", "no"}) for own in values)
        return named or not shown.isdisjoint(test.inputs)

    return implied_says(entry.text, [t for c in conditions for t in c.tests if is_said(t)])


def to_template(entry: Entry) -> Template:
    """An entry as a template that needs no source."""
    says = entry.says
    if says is None:
        says = implied_says(entry.text, parse_conditions(entry.when))
    words = [word for word in literal_words(entry.text) if word != "_"]
    return Template(
        template_id=entry.template_id,
        text=entry.text,
        conditions=entry.when,
        says=says_of(entry.text, says),
        worded=sorted(name for name in says if " ~ " not in name),
        topic=_topic(entry.text),
        follows=entry.after,
        needs=entry.needs,
        sections=[] if entry.section is None else [entry.section],
        origin="written",
        predicates=[word for word in words if word not in english.FUNCTION],
        relations=[word for word in words if word in english.FUNCTION],
        approved=True,
        paragraph=entry.paragraph,
    )


def to_entry(template: Template) -> Entry:
    """An entry with all that the template would need if the corpus no longer gave it."""
    says = sorted(set(template.says) - set(says_of(template.text, ())))
    usual = says == implied_says(template.text, template.parsed_conditions())
    return Entry(
        text=template.text,
        when=template.conditions,
        section=template.sections[0] or None if len(template.sections) == 1 else None,
        says=None if usual else says,
        after=template.follows,
        needs=template.needs,
        paragraph=template.paragraph,
    )


def carry_says(old: Entry, new: Entry) -> Entry:
    """An edit whose old conditions mean what they did: some were expressed, some only guard it."""
    before, after = set(parse_conditions(old.when)), set(parse_conditions(new.when))
    tested = {name for condition in after for name in condition.inputs} | {"0"}
    slots = {slot.expression for slot in slots_of(old.text)}
    kept = {name for name in to_template(old).says if set(name.split(" ~ ")) <= tested} - slots
    says = kept.union(implied_says(new.text, after - before)) - set(says_of(new.text, ()))
    usual = sorted(says) == implied_says(new.text, after)
    return new.model_copy(update={"says": None if usual else sorted(says)})


def _topic(text: str) -> str:
    """A leading slot, only where a verb surely follows: it may become a pronoun."""
    match parse_parts(text):
        case [Slot() as first, str() as rest, *_] if len(words := rest.split()) and rest[0] == " ":
            verb = words[0] in english.AUXILIARIES
            past = words[0].endswith("ed") and (len(words) == 1 or words[1] in english.FUNCTION)
            return first.expression if (verb or past) and ITEM not in first.expression else ""
    return ""
