"""The features of a sentence, and its score: the log odds that it makes sense.

Every feature is a cost, zero or more, summed over the sentence, and no weight is positive. So a
further word never raises the score. `benchmarks/sentence_weights.py` fits the weights.
Logs are to base 10.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
BASE = "base"  # the score before any cost


class StepFeatures(NamedTuple):
    """What a phrase costs after the phrases before it."""

    words: float  # minus the log probability of its words, under the trigram model
    shape: float  # the same for its slot, after the slots before it
    choices: float  # the same for what comes first after a verb: an object, "in", nothing
    later_choices: float  # the same for what comes after that, or after a noun
    repeats: float  # it has a preposition or conjunction that the sentence already has


class PhraseFeatures(NamedTuple):
    """What a phrase costs by itself."""

    readings: float
    lost_verbs: float
    voices: float
    progressives: float
    articles: float
    endings: float
    unknown_forms: float
    fillers: float
    compounds: float
    filler_distance: float
    pronouns: float
    possessives: float
    bare_nouns: float
    plurals: float
    prepositions: float
    attributes: float
    noun_pairs: float
    predicates: float
    infinitives: float
    participles: float
    clauses: float
    particles: float


class LinkFeatures(NamedTuple):
    """What a link between two words costs. Each is a table by head, relation and dependent."""

    unseen_links: Array
    thin_links: Array
    chance_links: Array
    unlike_dependents: Array
    unlike_heads: Array
    rare_roles: Array
    thin_attributes: Array
    things_for_people: Array
    people_for_things: Array
    thin_modifiers: Array
    unlikely_doers: Array
    thin_sequences: Array
    unrelated: Array
    thin_subjects: Array
    thin_objects: Array


FEATURES = (*StepFeatures._fields, *PhraseFeatures._fields, *LinkFeatures._fields)


def read_weights() -> dict[str, float]:
    """The weight of each feature, and `BASE`."""
    return dict(json.loads(WEIGHTS_FILE.read_bytes()))


def vector(weights: Mapping[str, float], names: tuple[str, ...]) -> Array:
    """The weights of some features, in their order."""
    return np.array([weights[name] for name in names], np.float32)
