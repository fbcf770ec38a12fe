"""An outline's plan for each signature, which is then filled as any other is."""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial

import numpy as np

from nlg_core.reports.language.expressions import field_of, inputs
from nlg_core.reports.language.outline.nodes import (
    Concept,
    Sentence,
    Source,
    conditions_in,
    walk,
)
from nlg_core.reports.language.outline.parse import parse_outline
from nlg_core.reports.language.template import Slot
from nlg_core.reports.model import fields_behind, said_names
from nlg_core.reports.write.outline.concepts import ConceptRun, templates_of
from nlg_core.reports.write.outline.draft import Draft
from nlg_core.reports.write.outline.fields import fit_fields
from nlg_core.reports.write.outline.readings import Reader
from nlg_core.reports.write.outline.sentences import Chooser
from nlg_core.reports.write.outline.tests import tests_of
from nlg_core.reports.write.plan.fill import Line, Phrases
from nlg_core.reports.write.plan.inventory import Inventory, Signature
from nlg_core.reports.write.plan.layout import Piece
from nlg_core.reports.write.plan.plans import Plan, Plans
from nlg_core.settings.reports import ReportSettings

_MOST_REMEMBERED = 20_000  # signatures


class OutlinePlans:
    """Stands in for a bank's `Plans`. Raises `InputError` for an outline with a mistake."""

    def __init__(self, source: Source, bank: Plans, settings: ReportSettings) -> None:
        self.outline = outline = parse_outline(source)
        self.bank, known = bank, bank.inventory
        profile, self.doubts = fit_fields(outline, known.profile, settings)
        nodes = list(walk(outline.lines))
        concepts = [node for node, _ in nodes if isinstance(node, Concept)]
        if not concepts and not any(isinstance(node, Sentence) for node, _ in nodes):
            raise source.error(0, "It has no sentence. Write one, or delete the file.")
        tests = {test for c in conditions_in(outline.lines) for test in tests_of((), [c])}
        for node, (given, _) in nodes:
            tests.update(tests_of((node,), given) if isinstance(node, Sentence) else ())
        # The bank's search reads the first bits, which are as it has them.
        ordered = list(dict.fromkeys([*(known.tests if concepts else ()), *sorted(tests)]))
        nothing = np.zeros((0, 1), np.uint64)
        self.inventory = Inventory(profile, known.style, list(known.templates), ordered, nothing)

        used = [
            known.templates[n] for c in concepts for n in templates_of(c, known.templates, source)
        ]
        self.facts_read = set[str]().union(
            *(
                inputs(use.expression) if isinstance(use, Slot) else use.inputs
                for _, use in outline.uses
            ),
            *map(fields_behind, said_names(used)),
            *(c.inputs for template in used for c in template.parsed_conditions()),
        )
        self.left_out = profile.fields.keys() - set(map(field_of, self.facts_read))
        self.left_out |= {*known.style.left_out} if concepts else set()
        self.left_out -= {n for name in self.facts_read for n in profile.derived_from.get(name, ())}
        self.chooser = Chooser(bank, self.inventory.templates)
        self.run_of = cache(partial(ConceptRun, bank=bank, source=source))
        self._best: dict[Signature, Plan] = {}
        self._lines: dict[tuple[Piece, ...], Line] = {}
        self._phrases: Phrases = {}

    def best_of(self, signatures: Sequence[Signature]) -> Iterator[Plan]:
        """For each signature, the plan with the ranker's best choices."""
        self._make_room()
        for signature in dict.fromkeys(signatures).keys() - self._best.keys():
            self._best[signature] = self._plan(signature, None)
        return map(self._best.__getitem__, signatures)

    def varied(
        self, signatures: Sequence[Signature], variety: float, chances: Iterable[random.Random]
    ) -> Iterator[Plan]:
        """For a share of the signatures, a plan whose choices are left to chance."""
        for signature, chance in zip(signatures, chances, strict=True):
            if chance.random() < variety:
                yield self.unranked(signature, chance)
            else:
                yield from self.best_of([signature])

    def unranked(self, signature: Signature, chance: random.Random) -> Plan:
        """A plan that says as much, with each choice made at random."""
        self._make_room()
        return self._plan(signature, chance)

    def line(self, pieces: Sequence[Piece]) -> Line:
        """A paragraph or a heading, ready to fill."""
        if (line := self._lines.get(key := tuple(pieces))) is None:
            line = self._lines[key] = Line(pieces, self.inventory.profile, self._phrases)
        return line

    def _plan(self, signature: Signature, chance: random.Random | None) -> Plan:
        return Draft(self, Reader(self.inventory.bits, signature), chance).plan()

    def _make_room(self) -> None:
        if max(len(self._best), len(self._lines)) >= _MOST_REMEMBERED:
            self._best, self._lines, self._phrases = {}, {}, {}
