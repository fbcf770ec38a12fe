"""Learn what is expected in each section, and what goes without saying."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import ITEM
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.outline.matters import Matters
from nlg_core.reports.learn.outline.paragraphs import find_paragraphs
from nlg_core.reports.learn.rules.evidence import Evidence
from nlg_core.reports.learn.rules.rules import RuleFinder
from nlg_core.reports.model import MOST_ROWS, Section, Style, Template, for_item
from nlg_core.settings.reports import FieldSettings


def learn_expectations(
    style: Style,
    said: list[set[str]],
    evidence: Evidence,
    finder: RuleFinder,
    contracts: Mapping[str, FieldSettings],
    usable: Sequence[Template],
    sayable: set[int],
    elsewhere: Iterable[tuple[int, str]],
) -> None:
    """Fill in what each section says, and what the corpus leaves out.

    `said` is by unit, and `sayable` has the units that a usable template stands for. `elsewhere`
    has each text with what it gives under a heading that is too rare to learn from.
    """
    required = {name for name, contract in contracts.items() if contract.required}
    profile, matters = evidence.profile, Matters(said, elsewhere, evidence, finder, required)
    style.left_out, style.omitted, chances = (
        sorted(matters.left_out),
        matters.omitted,
        matters.chances,
    )
    saying = {s.heading: _learn_habits(s, evidence, said, sayable) for s in style.sections}
    having = Counter(heading for heading, _ in {(u.section, u.text) for u in evidence.units})

    def rate(section: Section, name: str) -> tuple[float, bool]:
        """Among the texts that have the section, since those with no headings say it all in one."""
        texts = len(saying[section.heading][name])
        return texts / max(1, having[section.heading]), not section.fixed

    for name in sorted(matters.expected):
        best = max(style.sections, key=lambda section: rate(section, name))
        for section in style.sections:  # another has it too if the same texts say it in both
            both = saying[section.heading][name] & saying[best.heading][name]
            if section is best or len(both) >= 0.5 * chances[name]:
                section.expected.append(name)
    _keep_to_their_sections(usable, style, profile)
    for section in style.sections:
        section.expected = _with_rows(section.expected, chances, profile, contracts)
    lists = {name.partition("[")[0] for s in style.sections for name in s.expected if "[" in name}
    style.left_out = [name for name in style.left_out if name not in lists]
    planned = next((section for section in style.sections if not section.fixed), Section())
    others = {name for s in style.sections if s is not planned for name in s.expected}
    planned.spare = [name for name in matters.most_said(usable) if name not in others]


def _keep_to_their_sections(usable: Sequence[Template], style: Style, profile: Profile) -> None:
    """A template keeps to one section that expects all its figures, lest they be said twice.

    So do the others that have its words and facts. One from the texts with no headings may go to
    any such section.
    """
    expected = {section.heading: set(section.expected) for section in style.sections}
    figures = {name for name, field in profile.fields.items() if field.type == "number"}
    figures &= set[str]().union(*expected.values())
    alike: dict[tuple[tuple[str, ...], ...], list[Template]] = defaultdict(list)
    for template in usable:
        alike[tuple(template.predicates), tuple(template.says)].append(template)
    for templates in alike.values():
        says, seen = set(templates[0].says) - {profile.subject}, Counter[str]()
        for template in templates:
            seen.update(dict.fromkeys(template.sections, template.frequency))
        fitting = [heading for heading, names in expected.items() if figures & says <= names]
        kept = [heading for heading in seen if heading in fitting]
        kept = kept or fitting * (list(seen) == [""]) or list(seen)
        kept.sort(key=lambda heading: (-len(says & expected[heading]), -seen[heading]))
        for template in templates:
            template.sections = kept[:1]


def _with_rows(
    names: list[str], seen: Counter[str], profile: Profile, contracts: Mapping[str, FieldSettings]
) -> list[str]:
    """Child rows up to their declared limit, or all of them where writers said the last too."""
    found = []
    for name in names:
        item = profile.item_of(name)
        if not item or item[0] == ITEM:
            found.append(name)
            continue
        group, number, general = item
        limit = contracts[group].limit if group in contracts else None
        last = limit or (number if seen[for_item(general, number + 1)] else MOST_ROWS)
        found += [for_item(general, row) for row in range(number, last + 1)]
    return list(dict.fromkeys(found))


def _may_repeat(name: str, profile: Profile) -> bool:
    """An item's figures are said once, but a child row may be named again: "Obi won. Obi led"."""
    item, field = profile.item_of(name), profile.field(name)
    return not item or (item[0] != ITEM and field is not None and field.type != "number")


def _learn_habits(
    section: Section, evidence: Evidence, said: list[set[str]], sayable: set[int]
) -> dict[str, set[int]]:
    """Fill in what a section repeats and opens with. Returns the texts that say each name in it."""
    units, profile = evidence.units, evidence.profile
    own = [number for number, unit in enumerate(units) if unit.section == section.heading]
    counts = Counter((units[number].text, name) for number in own for name in said[number])
    once = Counter(name for _, name in counts)
    twice = Counter(name for (_, name), count in counts.items() if count > 1)
    section.repeatable = sorted(
        name
        for name, count in once.items()
        if twice[name] >= thresholds.USUAL * count and _may_repeat(name, profile)
    )
    firsts = [next(group) for _, group in groupby(own, lambda number: units[number].text)]
    named = sum(profile.subject in said[n] for n in firsts)
    # Where the opening can't be said, no later sentence is brought forward in its place.
    kept = len(sayable.intersection(firsts)) > thresholds.SELDOM * len(firsts)
    section.opens_with_subject = kept and named > thresholds.CUE * len(firsts)
    varying = {profile.subject, *section.repeatable}
    section.paragraph_openers = find_paragraphs([(units[n], said[n] - varying) for n in own])[1:]
    texts: dict[str, set[int]] = defaultdict(set)
    for text, name in counts:
        texts[name].add(text)
    return texts
