"""Learn what is expected in each section, and what goes without saying."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from nlg_core.reports.align.texts import Text
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import ITEM, inputs
from nlg_core.reports.templates.evidence import Evidence
from nlg_core.reports.templates.model import MOST_ROWS, Section, Style, for_item, says_of
from nlg_core.reports.templates.reliability import Reliability
from nlg_core.reports.templates.units import Pattern
from nlg_core.settings.reports import FieldSettings

_MOSTLY_LEFT_OUT = 0.45


def _left_out(said: int, chances: int) -> bool:
    """Whether writers mostly leave it out, by the upper end of a Wilson interval."""
    margin = 1.64 * math.sqrt(said * (chances - said) / chances + 0.67)
    return (said + 1.34 + margin) / (chances + 2.69) < _MOSTLY_LEFT_OUT


def _statements(
    patterns: Sequence[Pattern], evidence: Evidence, reliability: Reliability
) -> list[set[str]]:
    """What each unit says, whether or not it can be a template."""
    said: list[set[str]] = [set() for _ in evidence.units]
    for pattern in patterns:
        words = pattern.words
        slots = "".join(
            str(w.slot) for n, w in enumerate(words) if w.slot and reliability.is_reliable(words, n)
        )
        names = says_of(slots, {w.says or w.compares for w in words if w.vouched} - {""})
        for number in pattern.units:
            item = evidence.units[number].item
            said[number] = {
                for_item(n, item and item[1]) for n in names if not (item and " ~ " in n)
            }
    return said


def learn_expectations(
    style: Style,
    texts: Sequence[Text],
    patterns: Sequence[Pattern],
    reliability: Reliability,
    contracts: Mapping[str, FieldSettings],
) -> None:
    """Fill in what each section says, and what the corpus leaves out but for what is required."""
    evidence = reliability.evidence
    required = {name for name, contract in contracts.items() if contract.required}
    profile, said = evidence.profile, _statements(patterns, evidence, reliability)
    chances = _chances(texts, {name for names in said for name in names if " ~ " in name})
    anywhere: list[set[str]] = [set() for _ in texts]
    for unit, names in zip(evidence.units, said, strict=True):
        anywhere[unit.text] |= names
    totals = Counter(name for names in anywhere for name in names)
    style.left_out = sorted(
        n
        for n in chances.keys() - required
        if _left_out(min(totals[n], chances[n]), chances[n]) and not profile.by_type
    )
    rates = {s.heading: _learn_habits(s, evidence, said) for s in style.sections}
    for name in sorted(chances.keys() - set(style.left_out)):
        best = max(
            style.sections, key=lambda section: (rates[section.heading][name], not section.fixed)
        )
        for section in style.sections:
            if section is best or rates[section.heading][name] >= 0.5 * chances[name]:
                section.expected.append(name)
    for section in style.sections:
        section.expected = _with_rows(section.expected, chances, profile, contracts)
    omitted = _omissions(texts, anywhere, profile, style)
    style.omitted = {name: found for name, found in omitted.items() if name not in required}
    lists = {name.partition("[")[0] for s in style.sections for name in s.expected if "[" in name}
    style.left_out = [name for name in style.left_out if name not in lists]


def _chances(texts: Sequence[Text], pairs: set[str]) -> Counter[str]:
    """How many texts could have said each field, and each comparison."""
    chances = Counter(n for text in texts for n in text.facts if not n.startswith("previous("))
    for pair in pairs:
        names = {name for side in pair.split(" ~ ") for name in inputs(side)}
        chances[pair] = sum(names <= text.facts.keys() for text in texts)
    return +chances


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


def _learn_habits(section: Section, evidence: Evidence, said: list[set[str]]) -> Counter[str]:
    """Fill in what a section repeats and opens with. Returns how many texts say each name in it."""
    units, profile = evidence.units, evidence.profile
    own = [number for number, unit in enumerate(units) if unit.section == section.heading]
    counts = Counter((units[number].text, name) for number in own for name in said[number])
    once = Counter(name for _, name in counts)
    twice = Counter(name for (_, name), count in counts.items() if count > 1)
    names = [n for n in once if (field := profile.field(n)) and field.type != "number"]
    section.repeatable = sorted(
        n for n in names if twice[n] >= 0.3 * once[n] and not profile.item_of(n)
    )
    firsts = [next(group) for _, group in groupby(own, lambda number: units[number].text)]
    section.opens_with_subject = sum(profile.subject in said[n] for n in firsts) > len(firsts) / 2
    opening = Counter(
        name
        for a, b in pairwise(own)
        if units[a].text == units[b].text and units[a].paragraph != units[b].paragraph
        for name in said[b]
    )
    section.paragraph_openers = sorted(
        n for n in opening if opening[n] >= 0.6 * once[n] and n != profile.subject
    )
    return once


def _omissions(
    texts: Sequence[Text], said: list[set[str]], profile: Profile, style: Style
) -> dict[str, list[str]]:
    """Where a field goes without saying: at the "no" of an amenity, or for one kind of record."""
    omitted: dict[str, list[str]] = defaultdict(list)
    deciders = {
        n: f.values for n, f in profile.fields.items() if ITEM not in n and 2 <= len(f.values) <= 12
    }
    for name in sorted({name for names in said for name in names} & profile.fields.keys()):
        having = [(t.facts, name in s) for t, s in zip(texts, said, strict=True) if name in t.facts]
        for decider, values in deciders.items():
            own = decider == name
            if not own and (name in style.left_out or not profile.fields[decider].usual):
                continue
            seen = Counter(
                (str(facts.get(decider)).casefold(), is_said) for facts, is_said in having
            )
            counts = {v: (seen[v.casefold(), True], seen[v.casefold(), False]) for v in values}
            quiet = [v for v, (yes, no) in counts.items() if no >= 5 and _left_out(yes, yes + no)]
            spoken = [v for v, (yes, no) in counts.items() if yes >= max(5, no * (1 if own else 3))]
            if own and name in style.left_out and spoken:
                style.left_out.remove(name)
                style.sections[0].expected.append(name)
                quiet = [value for value in values if value not in spoken]
            if quiet and spoken:
                omitted[name].append(str(Condition(decider, "in", values=tuple(sorted(quiet)))))
    return dict(omitted)
