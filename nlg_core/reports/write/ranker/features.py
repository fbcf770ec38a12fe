"""Describe each candidate for the next sentence to the ranker."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.write.plan.choices import Choices, Option, State
from nlg_core.reports.write.ranker.statistics import POSITIONS, Floats, Integers, Statistics

# Each feature's name, and the way that more of it may move the score (0 for either).
OWN = {
    "frequency": 1,
    "rate_as_sentence": 1,
    "rate_as_part": 1,
    "overlap_1": 1,
    "overlap_2": 1,
    "overlap_3": 1,
    "overlap_4": 1,
    "words": 0,
    "worded_fields": 0,
    "has_topic": 0,
    "slot_sequence_rate": 1,
}
PLACED = {
    "template_given_position_and_concept": 1,
    "concept_given_position": 1,
    "position_given_concept": 1,
    "length_difference": 0,
    "slot_count_difference": 0,
    "1_grams_given_position_and_concept": 1,
    "2_grams_given_position_and_concept": 1,
    "3_grams_given_position_and_concept": 1,
}
IN_CONTEXT = {
    "after_previous_template": 1,
    "concept_given_position_and_previous": 1,
    "is_likeliest_concept": 1,
    "position": 0,
    "unsaid": 0,
    "share_of_unsaid_used": 0,
    "unexpected_said": 0,
    "comes_before_the_rest": 1,
}
FEATURES = OWN | PLACED | IN_CONTEXT


def describe(choices: Choices, state: State, candidates: Sequence[tuple[int, Option]]) -> Floats:
    """A row of features for each template, which is given with its option."""
    last = state.steps[-1].template if state.steps else -1
    settings = [(last, len(state.steps), *option.features) for _, option in candidates]
    templates = np.array([template for template, _ in candidates])
    return describe_all(choices.catalogue.statistics, templates, np.array(settings))


def describe_all(
    statistics: Statistics, templates: Integers, settings: NDArray[np.float64]
) -> Floats:
    """The same for the candidates of many plans.

    A row of `settings` has the template before (or -1), the position, and the features of the move.
    """
    last, position = settings[:, :2].T.astype(np.int64)
    position = np.minimum(position, POSITIONS - 1)
    before = np.where(last < 0, -1, statistics.concept[last])
    keys = last * len(statistics.concept) + templates
    places = statistics.pair_keys.searchsorted(keys)
    rows = np.empty((len(templates), len(FEATURES)), dtype=np.float32)
    own, placed = len(OWN), len(OWN) + len(PLACED)
    rows[:, :own] = statistics.own[templates]
    rows[:, own:placed] = statistics.placed[position, templates]
    rows[:, placed] = statistics.pair_counts[places] * (statistics.pair_keys[places] == keys)
    rows[:, placed + 1] = statistics.concept_after[position, before, statistics.concept[templates]]
    rows[:, placed + 2] = rows[:, placed + 1] >= statistics.likeliest[position, before]
    rows[:, placed + 3] = position
    rows[:, placed + 4 :] = settings[:, 2:]
    return rows
