"""Plan a section: a beam over sentence positions, which stops when nothing expected can be added.

The ranker orders the candidates for one position. To compare whole plans, its scores are read as
log-odds and added to terms that mean the same at every position.
"""

import random
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple, Self

import numpy as np

from nlg_core.reports.model import own_fields
from nlg_core.reports.write.plan.catalogue import Catalogue
from nlg_core.reports.write.plan.choices import Choices, State, Step
from nlg_core.reports.write.plan.moves import GROUP, SAID, SAYS, UNSAID, Table
from nlg_core.reports.write.ranker.features import OWN, describe_all
from nlg_core.reports.write.ranker.model import Ranker
from nlg_core.reports.write.ranker.statistics import Integers, log_rate

_SHARPNESS = 2.0  # the weight of the ranker's scores
_GAIN = 1.5  # for each word, times how far its n-grams beat the overlap that makes it worth adding
_COST = 0.45
_WEIGHTS = np.array([0.1, 0.2, 0.3, 0.4], dtype=np.float32)  # of 1- to 4-grams
_FREQUENCY = 0.3
_SENTENCE = 1.0
_AHEAD = 1.0  # for each name said, while plans of unequal progress compete
_REPEATED_WORD = 1.5
_SAME_OPENING = 20.0
_APPROVED = 200.0  # for each field; for each sentence, it would pay to say little in each
_WRITTEN = 2.0  # times that, for what a person wrote or edited
_LENGTH_BIAS = 2.0  # for each word, at a style's full bias

_WORDS = list(OWN).index("words")
_OVERLAPS = [column for column, name in enumerate(OWN) if name.startswith("overlap")]


class Planner:
    """Searches one bank."""

    def __init__(self, catalogue: Catalogue, ranker: Ranker) -> None:
        self._ranker, self._statistics = ranker, catalogue.statistics
        own, inventory = catalogue.statistics.own, catalogue.inventory
        # The subject can open two sentences running if the second may be a pronoun, or merged.
        self._subject_again = 0.0 if inventory.style.referring.pronouns else _SAME_OPENING / 5
        by_word = _GAIN * (own[:, _OVERLAPS] @ _WEIGHTS - _COST)
        by_word += _LENGTH_BIAS * inventory.style.length_bias
        self._worth = by_word * own[:, _WORDS] + _FREQUENCY * log_rate(own) - _SENTENCE
        for number in np.flatnonzero(inventory.approved):
            fields = own_fields(inventory.templates[number], inventory.profile.subject)
            written = inventory.templates[number].origin == "written"
            self._worth[number] += _APPROVED * max(0.5, len(fields)) * (_WRITTEN if written else 1)
        self._words = self._statistics.words.tolist()

    def best_plans(self, searches: Sequence[Choices], width: int) -> list[list[State]]:
        """For each search, the plans that say the most, best first.

        The searches go in step, so that one call of the ranker serves them all.
        """
        finished: list[list[State]] = [[] for _ in searches]
        beams, groups = [(number, State()) for number in range(len(searches))], _Groups.of(searches)
        while beams:
            growing = []
            for number, state in beams:
                if len(table := searches[number].table(state)):
                    growing.append((number, state, table))
                else:
                    finished[number].append(state)
            beams = self._extend(searches, groups, growing, width) if growing else []
        return [_fullest(own, c.moves.expected) for own, c in zip(finished, searches, strict=True)]

    def _extend(
        self,
        searches: Sequence[Choices],
        groups: "_Groups",
        growing: list[tuple[int, State, Table]],
        width: int,
    ) -> list[tuple[int, State]]:
        """Each search's best states with one more template."""
        numbers, states, tables = zip(*growing, strict=True)
        search, moves = np.array(numbers), np.concatenate(tables)
        owner = np.arange(len(states)).repeat(list(map(len, tables)))
        move, template = groups.templates_of(search[owner], moves[:, GROUP].astype(np.intp))
        owner = owner[move]
        past = [(*s.steps[-1], len(s.steps)) if s.steps else (-1, 0, 0) for s in states]
        last, view, position = np.array(past).T
        worth = self._worth[template]
        for cost in self._repetition(states, last, owner, template):
            worth -= cost * ((last >= 0) & (view == 0))[owner]

        kept = _best_of_each(owner, worth + _AHEAD * moves[move, SAYS], 4 * width)
        owner, template, worth, moves = owner[kept], template[kept], worth[kept], moves[move[kept]]
        settings = np.column_stack([last[owner], position[owner], moves[:, UNSAID:]])
        ranks = _SHARPNESS * self._ranker.score(describe_all(self._statistics, template, settings))
        starts = owner.searchsorted(np.arange(len(states)))
        odds = ranks - np.logaddexp.reduceat(ranks, starts)[owner]

        ahead, worth = _AHEAD * moves[:, SAID], worth.astype(np.float64)
        score = np.array([state.score for state in states])[owner] + worth + odds
        kept = _best_of_each(owner, worth + odds + ahead, width)
        kept = kept[_best_of_each(search[owner[kept]], (score + ahead)[kept], width)]
        chosen = owner[kept], template[kept], moves[kept, GROUP].astype(np.intp), score[kept]
        extended = []
        for at, own, group, total in zip(*(column.tolist() for column in chosen), strict=True):
            (kind, own_view), (steps, said, _) = (
                searches[numbers[at]].moves.groups[group],
                states[at],
            )
            state = State((*steps, Step(own, own_view)), said | kind.says, total)
            extended.append((numbers[at], state))
        return extended

    def _repetition(
        self, states: Sequence[State], last: Integers, owner: Integers, template: Integers
    ) -> Iterator[Table]:
        """The costs of each candidate's words that its plan has used, and of the same opening."""
        statistics, words = self._statistics, self._words
        used = [reduce(or_, [words[step[0]] for step in state.steps], 0) for state in states]
        repeated = statistics.words[template] & np.array(used, np.uint64)[owner]
        yield _REPEATED_WORD * np.bitwise_count(repeated)
        opening = statistics.opening[last][owner]
        cost = np.where(opening, _SAME_OPENING, self._subject_again)
        yield cost * (statistics.opening[template] == opening)


class _Groups(NamedTuple):
    """The groups of all the searches, end to end."""

    templates: Integers
    counts: Integers
    ends: Integers  # of each group, among the templates
    firsts: Integers  # of each search, among the groups

    @classmethod
    def of(cls, searches: Sequence[Choices]) -> Self:
        counts = np.concatenate([choices.counts for choices in searches])
        firsts = np.cumsum([0, *(len(choices.counts) for choices in searches)])
        return cls(np.concatenate([c.templates for c in searches]), counts, counts.cumsum(), firsts)

    def templates_of(self, searches: Integers, groups: Integers) -> tuple[Integers, Integers]:
        """For each template of some groups, its group's place among those; and the template."""
        groups = self.firsts[searches] + groups
        counts = self.counts[groups]
        places = np.arange(len(groups)).repeat(counts)
        shifts = self.ends[groups] - counts.cumsum()
        return places, self.templates[shifts[places] + np.arange(len(places))]


def _best_of_each(owners: Integers, scores: Table, most: int) -> Integers:
    """The places of each owner's highest scores, in order. Of two alike, the earlier is first."""
    order = np.lexsort((-scores, owners))
    return order[np.arange(len(order)) - owners.searchsorted(owners) < most]


def _fullest(states: list[State], expected: int) -> list[State]:
    most = max((state.said & expected).bit_count() for state in states)
    full = [state for state in states if (state.said & expected).bit_count() == most]
    return sorted(full, key=lambda state: -state.score)


def random_plan(choices: Choices, chance: random.Random) -> State:
    """The unranked baseline: any template that passes the same filters, at each position."""
    state = State()
    while groups := [option.group for option in choices.following(state)]:
        group = chance.choices(groups, [len(group.templates) for group in groups])[0]
        step = Step(chance.choice(group.templates), group.view)
        state = State((*state.steps, step), state.said | group.says)
    return state
