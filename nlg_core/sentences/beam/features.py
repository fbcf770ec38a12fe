"""What the ranker knows of a candidate sentence."""

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam.problem import Problem
from nlg_core.sentences.beam.replay import Replay

# Each feature, and whether more of it may only help (1), only harm (-1) or do either.
FEATURES = {
    "search_score": 1,
    "words_per_token": 1,
    "mean_link": 1,
    "weakest_link": 1,
    "unattested_links": -1,
    "attested_keyword_links": 1,
    "keyword_links": 1,
    "keyword_link_gain": 1,
    "keyword_link_prior": 1,
    "weakest_keyword_prior": 1,
    "splices": -1,
    "mean_choice": 1,
    "weakest_choice": 1,
    "shape_per_phrase": 1,
    "readings": 1,
    "voices": 1,
    "mean_role_share": 1,
    "rarest_role_share": 1,
    "roles_never_played": -1,
    "mean_filler_relevance": 1,
    "least_filler_relevance": 1,
}


def describe(problem: Problem, found: Replay) -> Array:
    """A row of `FEATURES` for each sentence."""
    said, nodes = found.nodes >= 0, problem.network.nodes[found.nodes]
    tokens = ((nodes["end"] - nodes["start"]) * said).sum(axis=1)
    columns = {
        "search_score": found.scores,
        "words_per_token": found.words.sum(axis=1) / (tokens + 1),
        "mean_choice": _mean(found.choices, said),
        "weakest_choice": found.choices.min(axis=1),
        "shape_per_phrase": _mean(found.shapes, said),
        "voices": (problem.voices[found.nodes] * said).sum(axis=1),
        **_links(problem, found.ties.reshape(len(said), -1)),
        **_words(problem, found.nodes),
    }
    return np.stack([columns[name] for name in FEATURES], axis=1).astype(np.float32)


def _links(problem: Problem, ties: Array) -> dict[str, Array]:
    """A role's share is that of the keyword's uses in which the corpus gives it that relation."""
    made, heads, columns = ties["head"] >= 0, ties["head"], ties["column"]
    gains, counts = problem.network.gains[heads, columns], problem.counts[heads, columns]
    priors = problem.model.prior[heads, columns]
    readings = [reading for reading in problem.topic.readings if reading.is_word]
    dependents = np.array([number for _, number in problem.columns])[columns]
    keywords = [reading.number for reading in readings]
    between = (
        made & np.isin(dependents, keywords) & np.isin(np.array(problem.heads)[heads], keywords)
    )
    nouns = made & np.isin(dependents, [one.number for one in readings if one.word_class == "N"])
    played, uses = problem.model.roles[columns], problem.model.uses[columns]
    shares = np.log10((played + 0.1) / (uses + 1))
    return {
        "mean_link": _mean(gains, made),
        "weakest_link": _least(gains, made),
        "unattested_links": (made & (counts == 0)).sum(axis=1),
        "attested_keyword_links": (between & (counts > 0)).sum(axis=1),
        "keyword_links": between.sum(axis=1),
        "keyword_link_prior": (priors * between).sum(axis=1),
        "weakest_keyword_prior": _least(priors, between),
        "keyword_link_gain": (gains * between).sum(axis=1),
        "splices": ((1 - ties["known"]) * made).sum(axis=1),
        "mean_role_share": _mean(shares, nouns),
        "rarest_role_share": _least(shares, nouns),
        "roles_never_played": (nouns & (played == 0)).sum(axis=1),
    }


def _words(problem: Problem, nodes: Array) -> dict[str, Array]:
    used, places = np.unique(nodes, return_inverse=True)
    rows = np.zeros((len(used), 4))
    for row, node in zip(rows, used.tolist(), strict=True):
        words = list(map(problem.vetting.word, problem.offers[node].phrase.words)) * (node >= 0)
        relevance = [word.relevance for word in words if word.is_filler]
        reading = sum(word.reading for word in words)
        row[:] = reading, len(relevance), sum(relevance), min(relevance, default=1)
    readings, fillers, total, least = np.moveaxis(rows[places], 2, 0)
    return {
        "readings": readings.sum(axis=1),
        "mean_filler_relevance": total.sum(axis=1) / fillers.sum(axis=1).clip(min=1),
        "least_filler_relevance": least.min(axis=1),
    }


def _mean(values: Array, counted: Array) -> Array:
    return np.asarray((values * counted).sum(axis=1) / counted.sum(axis=1).clip(min=1))


def _least(values: Array, counted: Array) -> Array:
    return np.where(counted.any(axis=1), np.where(counted, values, np.inf).min(axis=1), 0)
