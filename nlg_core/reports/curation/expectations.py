"""Make plans want what a person's templates say. A plan adds only what its section expects."""

import difflib
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from nlg_core.errors import InputError
from nlg_core.reports.curation.written import literal_words
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.conditions import parse_condition
from nlg_core.reports.language.expressions import ITEM, inputs, split
from nlg_core.reports.language.template import Slot, parse_parts, slots_of
from nlg_core.reports.model import (
    MOST_ROWS,
    Section,
    Style,
    Template,
    for_item,
    is_remark,
    remark,
    said_names,
)


def expect(template: Template, settled: Sequence[str], style: Style, profile: Profile) -> None:
    """Give a template a section, which then expects what it says beyond the `settled` names."""
    if is_aside := set(template.says) <= {profile.subject}:  # that would add nothing to a plan
        template.says = [*template.says, remark(literal_words(template.text))]
    said = _plannable(template.says)
    sections = [find_section(style, heading) for heading in template.sections]
    sections = sections or [_usual_section(style, said - {profile.subject})]
    template.sections = [section.heading for section in sections]
    if is_aside and template.added and not template.follows:
        return  # it joins the finished plan, and so leaves the other sentences as they were
    names = said - _plannable(settled)
    sections[0].expected += sorted(names.difference(*(s.expected for s in sections)))
    style.left_out = [name for name in style.left_out if name not in names]
    for name in sorted(names & style.omitted.keys()):
        style.omitted[name] = [c for c in style.omitted[name] if _excludes(template, c)]


def _excludes(template: Template, condition: str) -> bool:
    """Whether a template can't be true of a record that meets a condition."""
    other = parse_condition(condition)
    return other.operator == "in" and any(
        own.left == other.left
        and own.values
        and not any(own.holds({own.left: v}) for v in other.values)
        for own in template.parsed_conditions()
    )


def find_section(style: Style, heading: str) -> Section:
    """The section with a heading, made new unless the heading looks like a slip."""
    known = {section.heading.casefold(): section for section in style.sections}
    if (section := known.get(heading.casefold())) is None:
        learned = [key for key, s in known.items() if s.fixed or not style.in_order]
        if close := difflib.get_close_matches(heading.casefold(), learned, 1, 0.8):
            meant = known[close[0]].heading
            raise InputError(f'There is no section "{heading}". Did you mean "{meant}"?')
        last = max((n for n, s in enumerate(style.sections, 1) if not s.fixed), default=0)
        style.sections.insert(last if heading else 0, section := Section(heading=heading))
    if section.fixed:
        raise InputError(f'The section "{heading}" is fixed text, so it takes no templates.')
    return section


def choose_subject(templates: Sequence[Template], profile: Profile) -> str | None:
    """Without a corpus: the name that starts the most templates."""
    firsts = (parse_parts(template.text)[0] for template in templates)
    names = Counter(
        slot.expression
        for slot in firsts
        if isinstance(slot, Slot) and _is_name(slot.expression, profile)
    )
    return max(names, key=lambda name: names[name], default=None)


def allow_repeats(templates: Sequence[Template], style: Style) -> None:
    """Without a corpus: a field may recur in two templates that each add a field of their own."""
    for section in style.sections:
        said = {frozenset(t.says) for t in templates if section.heading in t.sections}
        pairs = ((a, b) for a, b in combinations(said, 2) if _fields(a - b) and _fields(b - a))
        section.repeatable = sorted({name for a, b in pairs for name in a & b})


def only_tested(templates: Sequence[Template], profile: Profile) -> list[str]:
    """Without a corpus: the fields that conditions and derived figures read, but nothing says."""
    read = {name for t in templates for c in t.parsed_conditions() for name in c.inputs}
    read |= {name for t in templates for s in slots_of(t.text) for name in inputs(s.expression)}
    read |= {name for names in profile.derived_from.values() for name in names}
    return sorted(read & profile.fields.keys() - set(said_names(templates)))


def _fields(names: frozenset[str]) -> list[str]:
    return [name for name in names if " ~ " not in name]


def _is_name(name: str, profile: Profile) -> bool:
    field = profile.fields.get(name)
    return bool(field and field.type in ("text", "category") and ITEM not in name)


def _plannable(says: Sequence[str]) -> set[str]:
    """Facts and comparisons, for every item. A derived figure counts through its comparison."""
    names = [name for name in says if " ~ " in name or is_remark(name) or not _is_pair(name)]
    items = [name for name in names if ITEM in name and " ~ " not in name]
    return {name for name in names if ITEM not in name} | {
        for_item(name, number) for name in items for number in range(1, MOST_ROWS + 1)
    }


def _is_pair(name: str) -> bool:
    return bool(split(name)[0]) and len(inputs(name)) == 2


def _usual_section(style: Style, names: set[str]) -> Section:
    planned = [section for section in style.sections if not section.fixed]
    if style.in_order or not planned:
        return find_section(style, "")
    sides = {side for name in names for side in name.split(" ~ ")}
    return max(planned, key=lambda section: len(sides.intersection(section.expected)))
