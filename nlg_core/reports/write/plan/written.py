"""See that what a person wrote is said, and that no decision upsets the writers' order."""

from collections.abc import Sequence

import numpy as np

from nlg_core.reports.language.expressions import field_of
from nlg_core.reports.model import Section, Template, is_remark, own_fields, said_names
from nlg_core.reports.write.plan.choices import Step
from nlg_core.reports.write.plan.inventory import Inventory
from nlg_core.reports.write.ranker.statistics import Statistics

_FIRM = 0.15  # beyond a half, the share of texts from which two facts have an order


class WrittenSteps:
    """Amends the plans of a curated bank."""

    def __init__(self, inventory: Inventory, statistics: Statistics) -> None:
        self._inventory, self._ranks = inventory, statistics.field_ranks
        self._rows = {name: row for row, name in enumerate(said_names(inventory.templates))}
        self._added = [
            number
            for number, template in enumerate(inventory.templates)
            if template.added and not (template.follows or inventory.for_items[number])
        ]

    def amend(self, steps: Sequence[Step], section: Section, mask: int) -> list[Step]:
        """With each added template that is true, unless another of a person's says its fields."""
        templates, eligible = self._inventory.templates, self._inventory.eligible(mask)
        found = list(steps)
        for number in self._added:
            template, used = templates[number], [templates[step.template] for step in found]
            theirs = {name for other in used if other.origin == "written" for name in other.says}
            own = set(self._own(template)) or set(template.says)
            fits = eligible[number] and section.heading in template.sections
            if fits and own - theirs and {n for t in used for n in t.says} >= set(template.needs):
                found.append(Step(number, 0))
        if self._inventory.style.in_order or any(step.view for step in found):
            return found
        return self._in_order(found)

    def _in_order(self, steps: list[Step]) -> list[Step]:
        """The learned sentences as writers have them, and then each added one where it belongs."""
        templates, runs = self._inventory.templates, list[list[Step]]()
        for step in steps:
            runs += [] if runs and templates[step.template].follows else [[]]
            runs[-1].append(step)
        ordered: list[list[Step]] = []
        for run in sorted(runs, key=lambda run: templates[run[0].template].added):
            template = templates[run[0].template]
            ordered.insert(self._place(template, run is runs[0], ordered), run)
        return [step for run in ordered for step in run]

    def _place(self, template: Template, was_first: bool, runs: list[list[Step]]) -> int:
        """Of the places that agree best with the writers' order, the last."""
        subject, templates = self._inventory.profile.subject, self._inventory.templates
        says = [{name for step in run for name in templates[step.template].says} for run in runs]
        if was_first and subject in template.says and not (says and subject in says[0]):
            return 0
        about = self._own(template) or [
            field_of(name)
            for condition in template.parsed_conditions()
            for name in condition.inputs
        ]
        after = [n + 1 for n, names in enumerate(says) if not names.isdisjoint(template.needs)]
        same = [n + 1 for n, names in enumerate(says) if not names.isdisjoint(about)]
        earliest = max(after, default=int(bool(says) and subject in says[0] - set(template.says)))
        if same and template.added:
            start = max(same[-1], earliest)
            added = [templates[run[0].template].added for run in runs[start:]]
            return start + [*added, False].index(False)
        gains = [self._precedence(about, names - {subject or ""}) for names in says]
        return max(range(len(runs), earliest - 1, -1), key=lambda place: sum(gains[place:]))

    def _precedence(self, first: Sequence[str], second: set[str]) -> float:
        """Above 0 if writers firmly put some facts before others, and below if after."""
        rows, columns = ([self._rows[n] for n in own if n in self._rows] for own in (first, second))
        leads = self._ranks[np.ix_(rows, sorted(columns))].ravel() - 0.5
        return float(firm.mean()) if len(firm := leads[abs(leads) > _FIRM]) else 0.0

    def _own(self, template: Template) -> list[str]:
        fields = own_fields(template, self._inventory.profile.subject)
        return [name for name in fields if not is_remark(name)]
