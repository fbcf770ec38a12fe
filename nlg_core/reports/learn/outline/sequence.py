"""Count each template's sources, and find the templates that need the sentence before them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise, permutations, takewhile
from typing import NamedTuple, Self

from nlg_core.reports.facts.kinds import are_comparable
from nlg_core.reports.fields.pairs import is_yardstick, name_words
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language import english
from nlg_core.reports.language.expressions import field_of, inputs
from nlg_core.reports.language.template import slots_of
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.rules.evidence import Evidence
from nlg_core.reports.learn.sentences.tree import root, subject_of
from nlg_core.reports.learn.sentences.units import Unit
from nlg_core.reports.learn.templates import Extraction
from nlg_core.reports.model import Section, Template, own_fields
from nlg_core.reports.reasons import Fault, Reason

_FORMULA = 100  # records that have one template word for word
_ROW = re.compile(r"\[\d+\]")

Said = tuple[str, ...]  # the fields of a sentence


class _Kind(NamedTuple):
    """What the templates share that put the same figures in the same words."""

    words: tuple[str, ...]
    fields: frozenset[str]

    @classmethod
    def of(cls, template: Template) -> Self:
        names = (name for slot in slots_of(template.text) for name in inputs(slot.expression))
        return cls(tuple(template.predicates), frozenset(map(field_of, names)))


def count_sources(found: Extraction, evidence: Evidence) -> None:
    """Set each template's frequency, records and sections.

    A rare template for one particular child row is held back, as it may have the wrong row.
    """
    units: dict[str, set[int]] = defaultdict(set)
    for use in found.uses:
        units[use.template_id].add(use.unit)
    for key, template in found.templates.items():
        sources = [evidence.units[unit] for unit in units[key]]
        template.frequency = len({unit.text for unit in sources})
        template.records = len({int(evidence.records[unit.view]) for unit in sources})
        template.sections = sorted({unit.section for unit in sources})
        if template.records < 3 and not template.reason and _ROW.search(" ".join(template.says)):
            template.hold(Fault(Reason.RARE))
    _hold_strays([template for template in found.templates.values() if not template.reason])


def _hold_strays(usable: list[Template]) -> None:
    """Where writers keep to a formula, a departure is a slip or an aside, and nothing needs it."""
    formulas: dict[tuple[str, ...], list[Template]] = defaultdict(list)
    for template in (template for template in usable if template.records >= _FORMULA):
        formulas[tuple(template.says)].append(template)
    for template in (template for template in usable if template.records < thresholds.FEWEST):
        own = set(template.parsed_conditions())
        if any(
            own.issuperset(usual.parsed_conditions())
            and set(template.sections) <= set(usual.sections)
            for usual in formulas[tuple(template.says)]
        ):
            template.hold(Fault(Reason.RARE))


def hold_bare_lines(found: Extraction, evidence: Evidence, sections: Iterable[Section]) -> None:
    """Only a heading right above tells whether "Worn tyre" failed a test, or is mere advice."""
    headed = {section.heading for section in sections if any(section.conditions())}
    bare = [use for use in found.uses if found.templates[use.template_id].needs_a_heading()]
    under = {
        number
        for (_, heading), run in groupby(enumerate(evidence.units), _section_of)
        if heading in headed
        for number, _ in takewhile(lambda pair: pair[1].alone and pair[1].sentence[-1] != ":", run)
    }
    places: dict[str, set[str]] = defaultdict(set)
    for use in bare:
        places[use.template_id] |= (
            {evidence.units[use.unit].section} if use.unit in under else set()
        )
    for key, own in places.items():
        found.templates[key].sections = sorted(own)
        if not own and not found.templates[key].reason:
            found.templates[key].hold(Fault(Reason.NO_ANTECEDENT))


def _section_of(numbered: tuple[int, Unit]) -> tuple[int, str]:
    return numbered[1].text, numbered[1].section


def link_sentences(found: Extraction, evidence: Evidence) -> None:
    """Set `follows` where a sentence makes sense only after a certain other.

    "That beat the consensus" has a pronoun. "Analysts expected $2" gives a yardstick without the
    figure that it measures, and so takes its meaning from that figure's sentence.
    """
    subject, units = evidence.profile.subject, evidence.units
    before: dict[str, Counter[Said]] = defaultdict(Counter)
    by_unit = [(unit, list(uses)) for unit, uses in groupby(found.uses, lambda use: use.unit)]
    for (first, earlier), (second, later) in pairwise(by_unit):
        same = (units[first].text, units[first].section) == (
            units[second].text,
            units[second].section,
        )
        said = [found.templates[use.template_id] for use in earlier if use.stands_for]
        for use in later if same and said and second == first + 1 else ():
            before[use.template_id][tuple(own_fields(said[-1], subject))] += 1
    misleading = _worded_alike(found, evidence, before)
    leaning = found.pointing_back | misleading.keys()
    for key, template in found.templates.items():
        fields = own_fields(template, subject)
        yardsticks = bool(fields) and all(map(is_yardstick, fields)) and not _names_figure(template)
        measured = yardsticks and _measures(fields, before[key], evidence.profile)
        if key in found.datelined and not any(before[key]):
            template.follows = [[]]  # no sentence that says anything
        elif template.reason is None and (key in leaning or measured):
            fitting = before[key].keys() - misleading.get(key, ())
            template.follows = sorted(list(said) for said in fitting if said)
            if not template.follows:
                template.hold(Fault(Reason.NO_ANTECEDENT))


def _worded_alike(
    found: Extraction, evidence: Evidence, before: dict[str, Counter[Said]]
) -> dict[str, set[Said]]:
    """The templates whose words a text also has for other figures: "The average was {x}".

    Each comes with the sentences after which a reader would take it for one of those others.
    """
    kinds = {key: _Kind.of(found.templates[key]) for key in found.unnamed}
    together: dict[tuple[object, ...], set[_Kind]] = defaultdict(set)
    for use in (use for use in found.uses if use.template_id in kinds):
        unit, kind = evidence.units[use.unit], kinds[use.template_id]
        if kind.fields and not unit.item:
            together[unit.text, unit.section, kind.words].add(kind)
    twins: dict[_Kind, set[_Kind]] = defaultdict(set)
    for kind, other in (pair for own in together.values() for pair in permutations(own, 2)):
        if kind.fields.isdisjoint(other.fields):
            twins[kind].add(other)
    after: dict[_Kind, Counter[Said]] = defaultdict(Counter)
    for key, kind in kinds.items():
        after[kind].update(before[key])
    return {
        key: {said for twin in twins[kind] for said in after[twin] - after[kind]}
        for key, kind in kinds.items()
        if kind in twins
    }


def link_openings(found: Extraction, evidence: Evidence) -> None:
    """Set `needs` where a sentence may reach past the one before, to the text's opening.

    Without that opening, "An alert was issued. Five people felt it" tells of feeling the alert.
    """
    units, openings = evidence.units, _Openings(found, evidence)
    presuming = found.presuming - found.pointing_back - openings.templates
    texts: dict[str, set[int]] = defaultdict(set)
    for use in found.uses:
        if use.template_id in presuming or use.template_id in found.pointing_back:
            # A pronoun that is a sentence's subject goes on with the topic of the one before.
            words = units[use.unit].words
            subject = subject_of(words, root(words))
            if use.template_id in presuming or subject is None or words[subject].tag != "PRP":
                texts[use.template_id].add(units[use.unit].text)
    for key, own in texts.items():
        template = found.templates[key]
        if key not in presuming:
            continues = template.text.partition(" ")[0].lower() in english.POINTERS
            always = openings.always_in(own)
            if always and not continues and set(always).isdisjoint(template.says):
                template.needs.append(max(always, key=openings.sayable.__getitem__))
        elif sign := openings.sign(own, template.says):
            template.needs.append(sign)
        elif not template.reason:
            template.hold(Fault(Reason.NO_ANTECEDENT))


class _Openings:
    """The first sentences of the texts, and the usable templates that they gave."""

    def __init__(self, found: Extraction, evidence: Evidence) -> None:
        firsts: dict[int, int] = {}
        for number, unit in enumerate(evidence.units):
            firsts.setdefault(unit.text, number)
        self._given = {
            text: {word.slot.expression for word in evidence.units[number].words if word.slot}
            for text, number in firsts.items()
        }
        usable = {key: t for key, t in found.templates.items() if not t.reason}
        opening = (use for use in found.uses if use.unit == firsts[evidence.units[use.unit].text])
        self.templates = usable.keys() & {use.template_id for use in opening}
        self.sayable, self._opening = Counter[str](), Counter[str]()
        for key, template in usable.items():
            counts = dict.fromkeys(template.says, template.frequency)
            self.sayable.update(counts)
            self._opening.update(counts if key in self.templates else {})

    def always_in(self, texts: set[int]) -> list[str]:
        """The fields that all but each of some texts opens with."""
        given = self._count(texts)
        return sorted(name for name in given if given[name] >= thresholds.RIGHT * len(texts))

    def sign(self, texts: set[int], own: list[str]) -> str | None:
        """The field whose mention best shows that a report has opened as some texts do."""
        given = self._count(texts)
        signs = [
            name
            for name in sorted(given.keys() - set(own))
            if self._opening[name] > thresholds.RIGHT * self.sayable[name]
        ]
        return max(signs, key=lambda name: (given[name], self.sayable[name]), default=None)

    def _count(self, texts: set[int]) -> Counter[str]:
        return Counter(name for text in texts for name in self._given[text])


def _measures(fields: list[str], before: Iterable[Said], profile: Profile) -> bool:
    """Whether the sentence before gives a figure of the same kind. A name alone proves nothing."""
    earlier = {name for said in before for name in said}
    return any(
        are_comparable(a, b, profile) or name_words(b) < name_words(a)
        for a in fields
        for b in earlier
    )


def _names_figure(template: Template) -> bool:
    """Whether it compares its yardstick in so many words, as in "Sales beat the target of $2"."""
    compares = any(" ~ " in name and not name.endswith(" ~ 0") for name in template.says)
    return compares and len(template.predicates) > 2


def link_references(found: Extraction, evidence: Evidence) -> None:
    """Set `needs` where a noun stands for a value that its writers had mostly given first.

    "The broker" stands for the field of that name, and "the score" for the one that decides it.
    """
    profile, units = evidence.profile, evidence.units
    first: dict[tuple[int, str], int] = {}
    for number, unit in enumerate(units):
        for word in unit.words:
            if word.slot:
                first.setdefault((unit.text, word.slot.expression), number)
    usable = {key: t for key, t in found.templates.items() if t.reason is None}
    sources: dict[str, set[int]] = defaultdict(set)
    for use in found.uses:
        sources[use.template_id].add(use.unit)
    for name, keys in _referring(found, usable, profile):
        keys = {key for key in keys if name not in usable[key].says}
        own = set[int]().union(*(sources[key] for key in keys))
        named = sum(first.get((units[n].text, name), len(units)) < n for n in own)
        for key in keys if named >= thresholds.MOSTLY * len(own) else ():
            usable[key].needs += [name] * (name not in usable[key].needs)


def _referring(
    found: Extraction, usable: dict[str, Template], profile: Profile
) -> Iterator[tuple[str, set[str]]]:
    """Each field, with the templates that have one phrase which may stand for it."""
    for name, field in profile.fields.items():
        if field.type in ("text", "category") and name != profile.subject:
            phrase = f"the {name.replace('_', ' ')}"
            yield name, {key for key, template in usable.items() if phrase in template.text.lower()}
    having, figures = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for key in usable:
        for noun, names in found.nouns.get(key, {}).items():
            having[noun].add(key)
            figures[noun] |= names
    for noun in sorted(having):  # beside one of its figures, a noun stands for no other
        apart = {key for key in having[noun] if figures[noun].isdisjoint(usable[key].says)}
        yield from ((name, apart) for name in sorted(figures[noun]))
