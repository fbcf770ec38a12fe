"""Choose how a line is said, among its readings."""

import random
import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from nlg_core.reports.curation.written import implied_says
from nlg_core.reports.language.conditions import write_conditions
from nlg_core.reports.language.template import Slot, template_id, write_parts
from nlg_core.reports.model import Template, says_of
from nlg_core.reports.write.outline.readings import Reading
from nlg_core.reports.write.outline.tests import Results, guards_of
from nlg_core.reports.write.plan.plans import Plans

_SHORT = re.compile(r"\|short(?=[|}])")  # the bank gives a later mention its short name itself


class Choice(NamedTuple):
    """A reading, and the number of its wording among the templates."""

    reading: Reading
    template: int


class Chooser:
    """Adds each new wording to `templates`, so that plans and traces can name it."""

    def __init__(self, bank: Plans, templates: list[Template]) -> None:
        self._bank, self._templates = bank, templates
        self._known: dict[tuple[int, Reading], tuple[Choice, frozenset[str], float]] = {}
        self._numbers: dict[tuple[int, str], int] = {}

    def choose(
        self,
        line: int,
        readings: Sequence[Reading],
        results: Results,
        said: frozenset[str],
        chance: random.Random | None,
    ) -> Choice:
        """Of those that can be said, the one that adds the most, repeats the least and ranks best.

        By `chance`, any that adds and repeats as much will do. If none can be said, the first.
        """
        subject, found = self._bank.inventory.profile.subject, []
        for (reading, number), says, rank in (self._describe(line, r) for r in readings):
            slots = tuple(p for p, v in reading.parts if isinstance(p, Slot) and v == results.view)
            guards = [g for g in guards_of(slots, reading.conditions) if g in results.bits]
            reading = reading._replace(failed=reading.failed or results.failed(guards))
            repeats = len(says & said - {subject})
            worth = not reading.failed, len(says - said), -repeats, bool(reading.parts)
            found.append((worth, rank, Choice(reading, number)))
        best = max(found, key=lambda own: own[:2])
        return chance.choice([c for w, _, c in found if w == best[0]]) if chance else best[2]

    def _describe(self, line: int, given: Reading) -> tuple[Choice, frozenset[str], float]:
        if found := self._known.get((line, given)):
            return found
        reading = given.tidied()
        text = write_parts(tuple(part for part, _ in reading.parts))
        conditions = tuple(sorted(set(reading.conditions)))
        twin, rank = self._twins.get(_SHORT.sub("", text), (None, -float("inf")))
        says = twin.says if twin else says_of(text, implied_says(text, conditions) if text else ())
        key = template_id(text, conditions)
        if (line, key) not in self._numbers:
            self._numbers[line, key] = len(self._templates)
            self._templates.append(
                Template(
                    template_id=key,
                    text=text,
                    conditions=write_conditions(conditions),
                    says=says,
                    origin="written",
                    approved=True,
                    line=line,
                    twin=twin.template_id if twin else None,
                )
            )
        found = Choice(reading, self._numbers[line, key]), frozenset(says), rank
        return self._known.setdefault((line, given), found)

    @cached_property
    def _twins(self) -> dict[str, tuple[Template, float]]:
        """For each text of the bank, its best template and that one's rank before any context."""
        scores = self._bank.catalogue.statistics.prior.tolist()
        ranked = sorted(
            zip(self._bank.inventory.templates, scores, strict=True), key=lambda t: t[1]
        )
        return {_SHORT.sub("", template.text): (template, score) for template, score in ranked}
