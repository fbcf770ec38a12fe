"""Whole-report plans, made once for each signature and then filled in bulk."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from nlg_core.reports.fields.pairs import is_yardstick
from nlg_core.reports.language.expressions import inputs
from nlg_core.reports.language.template import parse_parts, slots_of
from nlg_core.reports.model import Section, for_item
from nlg_core.reports.write.plan.catalogue import Catalogue
from nlg_core.reports.write.plan.choices import Choices, State, Step
from nlg_core.reports.write.plan.fill import Line, Phrases
from nlg_core.reports.write.plan.inventory import Inventory, Signature
from nlg_core.reports.write.plan.layout import Layout, Piece
from nlg_core.reports.write.plan.planner import Planner, random_plan
from nlg_core.reports.write.plan.requirements import slot_tests
from nlg_core.reports.write.plan.stored import Steps, StoredPlans
from nlg_core.reports.write.plan.written import WrittenSteps
from nlg_core.reports.write.ranker.model import Ranker
from nlg_core.reports.write.ranker.statistics import Statistics
from nlg_core.work.memory import without_collection

BETWEEN_LINES = "\n\n"

_MOST_REMEMBERED = 20_000  # signatures
_STATES_AT_ONCE = 600
_WIDE_BEAM = 24
_NEAR_BEST = 3.0  # how far below the best score a plan may be, at a variety of 1


@dataclass(slots=True, eq=False)
class Plan:
    """A report without its values."""

    sections: list[tuple[Line | None, list[Line]]]  # each heading and its paragraphs
    steps: list[Step]
    template_ids: list[str]
    settled: frozenset[str]  # the facts that it says, or that go without saying
    # Of an outline: the only fields that can be missed, each with why; and why its row fails.
    missed: Mapping[str, str] | None = None
    problem: str | None = None
    section_names: Sequence[str] = ()  # in the bank, whichever heading each has here
    lines: tuple[Line, ...] = field(init=False)  # the headings and paragraphs, in order

    def __post_init__(self) -> None:
        found = (line for heading, lines in self.sections for line in (heading, *lines))
        self.lines = tuple(filter(None, found))


class Plans:
    """Plans records with one bank."""

    def __init__(self, folder: Path, ranker: Ranker) -> None:
        self.inventory = Inventory.load(folder)
        self.ranker, statistics = ranker, Statistics.load(folder)
        self.catalogue = Catalogue(self.inventory, statistics)
        self._planner = Planner(self.catalogue, ranker)
        self._unranked = Catalogue(self.inventory, statistics, ranked=False)
        self._best: dict[Signature, Plan] = {}
        self._near: dict[Signature, list[list[State]]] = {}
        self._varied: dict[tuple[Signature, Steps], Plan] = {}
        self._phrases: Phrases = {}
        self._lines: dict[tuple[Piece, ...], Line] = {}
        self._stored = StoredPlans(folder)
        curated = self.inventory.approved.any()
        self._written = WrittenSteps(self.inventory, statistics) if curated else None
        self._settled_by = cache(self._find_settled)

    @without_collection()
    def best_of(self, signatures: Sequence[Signature]) -> Iterator[Plan]:
        """For each signature, the plan that the ranker likes most."""
        self._make_room()
        new = [signature for signature in dict.fromkeys(signatures) if signature not in self._best]
        for signature, steps in zip(new, self.best_steps(new), strict=True):
            self._best[signature] = self._compile(signature, steps)
        return map(self._best.__getitem__, signatures)

    def best_steps(self, signatures: Sequence[Signature]) -> list[Steps]:
        """Their templates: as the bank has stored them, or else searched for."""
        found = list(map(self._stored.get, signatures))
        searched = self._search(
            [s for s, own in zip(signatures, found, strict=True) if not own],
            self.inventory.style.beam,
        )
        return [own or [states[0].steps for states in next(searched)] for own in found]

    def varied(
        self, signatures: Sequence[Signature], variety: float, chances: Iterable[random.Random]
    ) -> Iterator[Plan]:
        """For each signature and each section, one of the plans that score near the best."""
        self._make_room()
        new = [signature for signature in dict.fromkeys(signatures) if signature not in self._near]
        near = self._near
        near.update(zip(new, self._search(new, _WIDE_BEAM), strict=True))
        close = {
            signature: [
                [state.steps for state in own if state.score >= own[0].score - variety * _NEAR_BEST]
                for own in near[signature]
            ]
            for signature in dict.fromkeys(signatures)
        }
        for signature, chance in zip(signatures, chances, strict=True):
            key = signature, tuple(map(chance.choice, close[signature]))
            if key not in self._varied:
                self._varied[key] = self._compile(*key)
            yield self._varied[key]

    def unranked(self, signature: Signature, chance: random.Random) -> Plan:
        """A plan of templates chosen at random."""
        self._make_room()
        sections = self.inventory.style.sections
        choices = (Choices(self._unranked, signature, section) for section in sections)
        return self._compile(signature, [random_plan(found, chance).steps for found in choices])

    def _make_room(self) -> None:
        if max(len(self._best), len(self._near), len(self._lines)) >= _MOST_REMEMBERED:
            self._best, self._near, self._phrases, self._lines = {}, {}, {}, {}
            self._varied = {}

    def _search(self, signatures: list[Signature], width: int) -> Iterator[list[list[State]]]:
        """For each signature, each section's plans."""
        sections, size = self.inventory.style.sections, max(1, _STATES_AT_ONCE // width)
        for start in range(0, len(signatures), size):
            some = signatures[start : start + size]
            searches = [Choices(self.catalogue, own, s) for own in some for s in sections]
            found = iter(self._planner.best_plans(searches, width) if searches else ())
            yield from ([next(found) for _ in sections] for _ in some)

    def _compile(self, signature: Signature, chosen: Steps) -> Plan:
        inventory, mask = self.inventory, signature[0][1]
        layout, sections, names, steps = Layout(inventory, mask), [], [], list[Step]()
        settled = inventory.omitted(mask) | inventory.zeros(mask)
        for section, found in zip(inventory.style.sections, chosen, strict=True):
            title = inventory.heading(section, mask)
            if title is None and section.fixed:
                continue
            fixed = self._fixed(section, mask)
            own = [
                s for s in found if title or not inventory.templates[s.template].needs_a_heading()
            ]
            own = self._written.amend(own, section, mask) if self._written else own
            if inventory.style.in_order:
                own.sort(key=lambda step: (step.view, step.template))
            paragraphs = [_pieces(text) for text in fixed] or layout.paragraphs(own, section)
            if paragraphs:
                heading = self._line(_pieces(title)) if title else None
                sections.append((heading, [self._line(pieces) for pieces in paragraphs]))
                names.append(section.heading)
                settled |= {s.expression for text in (title or "", *fixed) for s in slots_of(text)}
                steps += () if fixed else own
        settled |= self.settled_by(signature, steps)
        settled |= {name.partition("[")[0] for name in settled}
        settled.update(*(inventory.profile.derived_from.get(name, ()) for name in list(settled)))
        ids = [inventory.templates[step.template].template_id for step in steps]
        return Plan(sections, steps, ids, frozenset(settled), section_names=names)

    def settled_by(self, signature: Signature, steps: Iterable[Step]) -> set[str]:
        """The facts that some steps say."""
        items = ((step.template, signature[step.view][0]) for step in steps)
        return set[str]().union(*(self._settled_by(n, item and item[1]) for n, item in items))

    def _find_settled(self, number: int, item: int | None) -> set[str]:
        template, settled = self.inventory.templates[number], set[str]()
        for name in template.says:
            sides = for_item(name, item).split(" ~ ")
            settled.update(side for side in sides if len(sides) == 1 or is_yardstick(side))
        for slot in slots_of(template.text):
            settled.update(for_item(name, item) for name in inputs(slot.expression))
        for condition in template.parsed_conditions():
            # A field that only decides the wording has done its part, as has an equal one.
            same = condition.operator == "=" and not settled.isdisjoint(condition.inputs)
            chooses = condition.operator not in ("not in", "is not empty")
            decided = (n for n in condition.inputs if chooses and n not in self.inventory.printed)
            settled.update(for_item(name, item) for name in (condition.inputs if same else decided))
        return settled

    def _fixed(self, section: Section, mask: int) -> list[str]:
        return [
            text for text in section.fixed if self.inventory.passes(mask, list(slot_tests(text)))
        ]

    def _line(self, pieces: Sequence[Piece]) -> Line:
        if (line := self._lines.get(key := tuple(pieces))) is None:
            line = self._lines[key] = Line(pieces, self.inventory.profile, self._phrases)
        return line


def _pieces(text: str) -> list[Piece]:
    return [Piece(part) for part in parse_parts(text)]
