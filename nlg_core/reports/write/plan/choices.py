"""The templates that one record could have in one section, and which may come next."""

from typing import NamedTuple

import numpy as np

from nlg_core.reports.model import Section
from nlg_core.reports.write.plan.catalogue import Catalogue
from nlg_core.reports.write.plan.inventory import Signature
from nlg_core.reports.write.plan.moves import GROUP, UNSAID, Moves, Table
from nlg_core.reports.write.ranker.statistics import Integers

_CANDIDATES = 60  # shared among the groups of templates that say the same
_FEWEST_IN_A_GROUP = 3
_MOST_SHARED = 1000


class Step(NamedTuple):
    """A template in a plan, and the view of the record (0 for the whole) that fills it."""

    template: int
    view: int


class State(NamedTuple):
    """A plan so far."""

    steps: tuple[Step, ...] = ()
    said: int = 0  # a mask of names
    score: float = 0.0


class Group(NamedTuple):
    """Templates that say the same things of the same view, the best first."""

    says: int
    view: int
    templates: list[int]


class Option(NamedTuple):
    """A group that may come next."""

    group: Group
    features: tuple[float, ...]  # those of its move


class Choices:
    """One record's templates for one section: each group's in turn, `counts` of them."""

    def __init__(self, catalogue: Catalogue, signature: Signature, section: Section) -> None:
        self.catalogue, index = catalogue, catalogue.index(section)
        found = [
            self._find(index.for_items if item else index.for_record, mask)
            for item, mask in signature
        ]
        self.templates = np.concatenate([templates for templates, _, _ in found])
        self.counts = np.concatenate([counts for _, counts, _ in found])
        items = tuple(item for item, _ in signature)
        omitted = catalogue.mask(catalogue.inventory.omitted(signature[0][1]))
        kinds = (catalogue.statistics.group[firsts].tobytes() for _, _, firsts in found)
        key = section.heading, items, omitted, *kinds
        if (moves := catalogue.moves.get(key)) is None:
            groups = [
                (catalogue.kind(template, item[1] if item else 0), view)
                for view, (item, (_, _, firsts)) in enumerate(zip(items, found, strict=True))
                for template in firsts.tolist()
            ]
            moves = Moves(catalogue, section, groups, items, omitted)
            if len(catalogue.moves) >= _MOST_SHARED:
                catalogue.moves.clear()
            if moves.can_be_shared:
                catalogue.moves[key] = moves
        self.moves: Moves = moves

    def _find(self, ordered: Integers, mask: int) -> tuple[Integers, Integers, Integers]:
        """A view's best true templates, how many each group has, and each group's first."""
        catalogue = self.catalogue
        found = ordered[catalogue.inventory.eligible(mask)[ordered]] if len(ordered) else ordered
        if not len(found):
            return found, found, found
        groups, edges = catalogue.statistics.group[found], np.ones(len(found) + 1, bool)
        np.not_equal(groups[1:], groups[:-1], out=edges[1:-1])
        bounds = edges.nonzero()[0]
        starts, counts = bounds[:-1], bounds[1:] - bounds[:-1]
        most = (
            max(_FEWEST_IN_A_GROUP, _CANDIDATES // len(starts)) if catalogue.ranked else len(found)
        )
        best = np.arange(len(found)) - starts.repeat(counts) < most
        return found[best], np.minimum(counts, most), found[starts]

    def table(self, state: State) -> Table:
        """The moves that may come next."""
        if not state.steps:
            return self.moves.after(state.said, -1, 0)
        template, view = state.steps[-1]
        return self.moves.after(state.said, self.catalogue.kind(template, 0).own, view)

    def following(self, state: State) -> list[Option]:
        """The same, each with its templates."""
        options, bounds = [], [0, *self.counts.cumsum().tolist()]
        for row in self.table(state).tolist():
            kind, view = self.moves.groups[group := int(row[GROUP])]
            templates = self.templates[bounds[group] : bounds[group + 1]].tolist()
            options.append(Option(Group(kind.says, view, templates), tuple(row[UNSAID:])))
        return options
