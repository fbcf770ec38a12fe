"""Whole-report plans, made once for each signature and then filled in bulk."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from nlg_core.reports.fields.pairs import is_yardstick
from nlg_core.reports.language.expressions import inputs
from nlg_core.reports.language.template import parse_parts, slots_of
from nlg_core.reports.model import Section, for_item
from nlg_core.reports.plan.catalogue import Catalogue
from nlg_core.reports.plan.choices import Choices, State, Step
from nlg_core.reports.plan.fill import Line, Seams
from nlg_core.reports.plan.inventory import Inventory, Signature
from nlg_core.reports.plan.layout import Layout, Piece
from nlg_core.reports.plan.planner import BEAM, Planner, random_plan
from nlg_core.reports.plan.requirements import slot_tests
from nlg_core.reports.ranker.model import Ranker
from nlg_core.reports.ranker.statistics import Statistics

_MOST_REMEMBERED = 20_000  # signatures
_WIDE_BEAM = 24
_NEAR_BEST = 3.0  # how far below the best score a plan may be, at a variety of 1


@dataclass(slots=True)
class Plan:
    """A report without its values."""

    sections: list[tuple[Line | None, list[Line]]]  # each heading and its paragraphs
    steps: list[Step]
    template_ids: list[str]
    settled: frozenset[str]  # the facts that it says, or that go without saying


class Plans:
    """Plans records with one bank."""

    def __init__(self, folder: Path, ranker: Ranker) -> None:
        self.inventory = Inventory.load(folder)
        statistics = Statistics.load(folder)
        self.catalogue = Catalogue(self.inventory, statistics)
        self._planner = Planner(self.catalogue, ranker)
        self._unranked = Catalogue(self.inventory, statistics, ranked=False)
        self._best: dict[Signature, Plan] = {}
        self._near: dict[Signature, list[list[State]]] = {}
        self._seams: Seams = {}

    def best(self, signature: Signature) -> Plan:
        """The plan that the ranker likes most."""
        plan = self._best.get(signature)
        if plan is None:
            self._make_room()
            states = [found[0] for found in self._search(signature, BEAM)]
            plan = self._best[signature] = self._compile(signature, states)
        return plan

    def varied(self, signature: Signature, variety: float, chance: random.Random) -> Plan:
        """For each section, one of the plans that score near the best."""
        if signature not in self._near:
            self._make_room()
            self._near[signature] = self._search(signature, _WIDE_BEAM)
        states = [
            chance.choice([s for s in found if s.score >= found[0].score - variety * _NEAR_BEST])
            for found in self._near[signature]
        ]
        return self._compile(signature, states)

    def unranked(self, signature: Signature, chance: random.Random) -> Plan:
        """A plan of templates chosen at random."""
        self._make_room()
        sections = self.inventory.style.sections
        choices = (Choices(self._unranked, signature, section) for section in sections)
        return self._compile(signature, [random_plan(found, chance) for found in choices])

    def _make_room(self) -> None:
        if max(len(self._best), len(self._near), len(self._seams)) >= _MOST_REMEMBERED:
            self._best, self._near, self._seams = {}, {}, {}

    def _search(self, signature: Signature, width: int) -> list[list[State]]:
        sections = self.inventory.style.sections
        return [
            self._planner.best_plans(Choices(self.catalogue, signature, s), width) for s in sections
        ]

    def _compile(self, signature: Signature, states: Sequence[State]) -> Plan:
        inventory, mask = self.inventory, signature[0][1]
        layout, sections, steps = Layout(inventory, mask), [], list[Step]()
        settled = inventory.omitted(mask)
        for section, state in zip(inventory.style.sections, states, strict=True):
            if not inventory.passes(mask, list(slot_tests(section.heading))):
                continue
            fixed, own = self._fixed(section, mask), list(state.steps)
            if inventory.style.in_order:
                own.sort(key=lambda step: (step.view, step.template))
            paragraphs = [_pieces(text) for text in fixed] or layout.paragraphs(own, section)
            if paragraphs:
                heading = self._line(_pieces(section.heading)) if section.heading else None
                sections.append((heading, [self._line(pieces) for pieces in paragraphs]))
                settled |= {
                    s.expression for text in (section.heading, *fixed) for s in slots_of(text)
                }
                steps += () if fixed else own
        for step in steps:
            item = signature[step.view][0]
            for name in inventory.templates[step.template].says:
                sides = for_item(name, item[1] if item else None).split(" ~ ")
                settled.update(side for side in sides if len(sides) == 1 or is_yardstick(side))
            for slot in slots_of(inventory.templates[step.template].text):
                settled.update(for_item(n, item and item[1]) for n in inputs(slot.expression))
        settled |= {name.partition("[")[0] for name in settled}
        ids = [inventory.templates[step.template].template_id for step in steps]
        return Plan(sections, steps, ids, frozenset(settled))

    def _fixed(self, section: Section, mask: int) -> list[str]:
        return [
            text for text in section.fixed if self.inventory.passes(mask, list(slot_tests(text)))
        ]

    def _line(self, pieces: Sequence[Piece]) -> Line:
        return Line(pieces, self.inventory.profile.names, self._seams)


def _pieces(text: str) -> list[Piece]:
    return [Piece(part) for part in parse_parts(text)]
