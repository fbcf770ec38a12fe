"""Plan a section: a beam over sentence positions, which stops when nothing expected can be added.

The ranker orders the candidates for one position. To compare whole plans, its scores are read as
log-odds and added to terms that mean the same at every position.
"""

import random
from collections.abc import Iterator
from operator import itemgetter

import numpy as np

from nlg_core.reports.model import own_fields
from nlg_core.reports.plan.catalogue import Catalogue
from nlg_core.reports.plan.choices import Choices, Option, State, Step
from nlg_core.reports.ranker.features import OWN, describe
from nlg_core.reports.ranker.model import Ranker
from nlg_core.reports.ranker.statistics import log_rate

BEAM = 3

_SHARPNESS = 2.0
_GAIN = 1.5  # for each word, times how far its n-grams beat the overlap that makes it worth adding
_COST = 0.45
_WEIGHTS = np.array([0.1, 0.2, 0.3, 0.4], dtype=np.float32)  # of 1- to 4-grams
_FREQUENCY = 0.3
_SENTENCE = 1.0
_AHEAD = 1.0  # for each name said, while plans of unequal progress compete
_REPEATED_WORD = 1.5
_SAME_OPENING = 20.0
_APPROVED = 200.0  # for each field; for each sentence, it would pay to say little in each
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
            self._worth[number] += _APPROVED * max(0.5, len(fields))

    def best_plans(self, choices: Choices, width: int) -> list[State]:
        """The plans that say the most, best first."""
        beam, finished = [State()], []
        while beam:
            found = [(state, choices.following(state)) for state in beam]
            finished += [state for state, options in found if not options]
            extended = self._extend(choices, [pair for pair in found if pair[1]], width)
            beam = sorted(extended, key=lambda s: -s.score - _AHEAD * s.said.bit_count())[:width]
        most = max((state.said & choices.expected).bit_count() for state in finished)
        full = [state for state in finished if (state.said & choices.expected).bit_count() == most]
        return sorted(full, key=lambda state: -state.score)

    def _extend(
        self, choices: Choices, beam: list[tuple[State, list[Option]]], width: int
    ) -> Iterator[State]:
        """Each state with its best next templates."""
        shortlists = [self._shortlist(state, options, 4 * width) for state, options in beam]
        described = [
            describe(choices, state, [pair[:2] for pair in found])
            for (state, _), found in zip(beam, shortlists, strict=True)
        ]
        if not described:
            return
        ranks, start = _SHARPNESS * self._ranker.score(np.concatenate(described)), 0
        for (state, _), found in zip(beam, shortlists, strict=True):
            own, start = ranks[start : start + len(found)], start + len(found)
            odds = (own - np.logaddexp.reduce(own)).tolist()
            scored = [
                (worth + rank + _AHEAD * (state.said | option.group.says).bit_count(), place)
                for place, ((_, option, worth), rank) in enumerate(zip(found, odds, strict=True))
            ]
            for _, place in sorted(scored, key=itemgetter(0), reverse=True)[:width]:
                template, (group, _), worth = found[place]
                steps = (*state.steps, Step(template, group.view))
                yield State(steps, state.said | group.says, state.score + worth + odds[place])

    def _shortlist(
        self, state: State, options: list[Option], most: int
    ) -> list[tuple[int, Option, float]]:
        """The candidates that are worth the ranker's time."""
        pairs = [(template, option) for option in options for template in option.group.templates]
        templates = np.array([template for template, _ in pairs])
        worth = self._worth[templates]
        if state.steps and not state.steps[-1].view:
            statistics = self._statistics
            used = np.bitwise_or.reduce(statistics.words[[step.template for step in state.steps]])
            worth -= _REPEATED_WORD * np.bitwise_count(statistics.words[templates] & used)
            opening = statistics.opening[state.steps[-1].template]
            cost = _SAME_OPENING if opening else self._subject_again
            worth -= cost * (statistics.opening[templates] == opening)
        said = np.array([option.group.says.bit_count() for _, option in pairs])
        best = np.argsort(-worth - _AHEAD * said, kind="stable")[:most]
        return [(*pairs[n], w) for n, w in zip(best.tolist(), worth[best].tolist(), strict=True)]


def random_plan(choices: Choices, chance: random.Random) -> State:
    """The unranked baseline: any template that passes the same filters, at each position."""
    state = State()
    while groups := [option.group for option in choices.following(state)]:
        group = chance.choices(groups, [len(group.templates) for group in groups])[0]
        step = Step(chance.choice(group.templates), group.view)
        state = State((*state.steps, step), state.said | group.says)
    return state
