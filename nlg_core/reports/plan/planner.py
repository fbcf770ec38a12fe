"""Plan a section: a beam over sentence positions, which stops when nothing expected can be added."""

import os
import random

import numpy as np

from nlg_core.reports.plan.choices import Choices, State, Step
from nlg_core.reports.ranker.features import describe
from nlg_core.reports.ranker.model import Ranker

BEAM = int(os.environ.get("BEAM", 4))
_SHARPNESS = float(os.environ.get("SHARP", 2))
_OVERLAP = float(os.environ.get("OVER", 10))
_LEN = float(os.environ.get("LEN", 0))


def best_plans(choices: Choices, ranker: Ranker, width: int = BEAM) -> list[State]:
    """The plans that say the most, best first."""
    statistics = choices.catalogue.statistics
    beam, finished = [State()], []
    while beam:
        options = [(state, choices.following(state)) for state in beam]
        finished += [state for state, groups in options if not groups]
        options = [(state, groups) for state, groups in options if groups]
        described = [describe(choices, state, groups) for state, groups in options]
        if not described:
            break
        scores = _SHARPNESS * ranker.score(np.concatenate([rows for _, rows in described]))
        extended, start = [], 0
        for (state, groups), (templates, _) in zip(options, described, strict=True):
            own, start = scores[start : start + len(templates)], start + len(templates)
            own = own - np.logaddexp.reduce(own)
            owners = np.repeat(np.arange(len(groups)), [len(group.templates) for group in groups])
            for place in np.argsort(-own, kind="stable")[:width].tolist():
                group = groups[owners[place]]
                steps = (*state.steps, Step(int(templates[place]), group.view))
                extended.append(
                    State(steps, state.said | group.says, state.score + float(own[place]))
                )
        beam = sorted(extended, key=lambda state: -state.score)[:width]
    most = max((state.said & choices.expected).bit_count() for state in finished)

    def overall(state: State) -> State:
        own = statistics.own[[step.template for step in state.steps]]
        words = own[:, 7]
        overlap = float(own[:, 3:7].mean(axis=1) @ words / max(1, words.sum()))
        return state._replace(
            score=state.score / max(1, len(state.steps))
            + _OVERLAP * overlap
            + _LEN * float(words.sum())
        )

    full = [overall(s) for s in finished if (s.said & choices.expected).bit_count() == most]
    return sorted(full, key=lambda state: -state.score)


def random_plan(choices: Choices, chance: random.Random) -> State:
    """The unranked baseline: any template that passes the same filters, at each position."""
    state = State()
    while groups := choices.following(state):
        group = chance.choices(groups, [len(group.templates) for group in groups])[0]
        step = Step(int(group.templates[chance.randrange(len(group.templates))]), group.view)
        state = State((*state.steps, step), state.said | group.says)
    return state
