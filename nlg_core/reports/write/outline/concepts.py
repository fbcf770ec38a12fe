"""Plan the lines that name concepts. Neighbours share one search, so none repeats another."""

import difflib
import random
from collections.abc import Sequence
from dataclasses import replace

from nlg_core.reports.language.outline.nodes import Concept, Source
from nlg_core.reports.model import Section, Template, said_names
from nlg_core.reports.write.plan.catalogue import Catalogue
from nlg_core.reports.write.plan.choices import Choices, Step
from nlg_core.reports.write.plan.inventory import Signature
from nlg_core.reports.write.plan.planner import Planner
from nlg_core.reports.write.plan.plans import Plans

_OTHERS = ["another line"]  # as a template's sections, this keeps it out of the search
_NEAR_BEST = 3.0


def templates_of(concept: Concept, templates: Sequence[Template], source: Source) -> list[int]:
    """The places of a concept's templates, by its name or its id. Raises `InputError` if none."""
    wanted = concept.name.casefold()
    names = [(t.concept_name.strip("'\"").casefold(), t.concept_id) for t in templates]
    if found := [number for number, own in enumerate(names) if wanted in own]:
        return found
    # A learned name lists fields, and so outlasts a rebuild that clusters the templates anew.
    fields = set(concept.name.split(", "))
    if found := [
        n for n, t in enumerate(templates) if {s for s in t.says if " " not in s} == fields
    ]:
        return found
    close = difflib.get_close_matches(concept.name, {t.concept_name for t in templates}, 1)
    hint = (
        f"Did you mean '{close[0]}'?" if close else '`phrasemill sql "FROM concepts"` lists them.'
    )
    raise source.error(concept.offset, f"The bank has no concept '{concept.name}'. {hint}")


class ConceptRun:
    """The bank's own search, among the templates of some concepts."""

    def __init__(self, lines: Sequence[Concept], bank: Plans, source: Source) -> None:
        known = bank.inventory
        members = [templates_of(line, known.templates, source) for line in lines]
        self.places = {n: place for place, own in reversed(list(enumerate(members))) for n in own}
        usual = {name for section in known.style.sections for name in section.expected}
        names = set(said_names(known.templates[number] for number in self.places))
        general = known.profile.general
        expected = {name for name in usual if name in names or general(name) in names}
        for own in members if not expected - {known.profile.subject} else ():
            expected.update(said_names(known.templates[number] for number in own))
        self.expected = sorted(expected)
        self._section = Section(
            expected=self.expected,
            repeatable=sorted({name for s in known.style.sections for name in s.repeatable}),
            opens_with_subject=any(s.opens_with_subject for s in known.style.sections),
            spare=[name for s in known.style.sections for name in s.spare],
        )
        templates = [
            template.model_copy(update={"sections": [] if number in self.places else _OTHERS})
            for number, template in enumerate(known.templates)
        ]
        style = known.style.model_copy(update={"sections": [self._section]})
        self._inventory = replace(known, templates=templates, style=style)
        self._catalogue = Catalogue(self._inventory, bank.catalogue.statistics)
        self._planner = Planner(self._catalogue, bank.ranker)

    def steps(self, signature: Signature, chance: random.Random | None) -> list[Step]:
        """In the lines' order, unless a sentence needs one before it, or names the subject."""
        known = self._inventory
        own = tuple((item, mask & ((1 << len(known.tests)) - 1)) for item, mask in signature)
        choices = Choices(self._catalogue, own, self._section)
        states = self._planner.best_plans([choices], known.style.beam)[0]
        near = [state for state in states if state.score >= states[0].score - _NEAR_BEST]
        steps = list((chance.choice(near) if chance else states[0]).steps)
        used = [known.templates[step.template] for step in steps]
        if any(t.follows or t.needs for t in used) or any(step.view for step in steps):
            return steps
        steps.sort(key=lambda step: self.places[step.template])
        naming = [s for s in steps if known.profile.subject in known.templates[s.template].says]
        opening = naming[:1] if self._section.opens_with_subject else []
        return list(dict.fromkeys([*opening, *steps]))
