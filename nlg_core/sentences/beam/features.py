"""The features of a sentence, and its score: the log odds that it makes sense.

Every feature is a cost, zero or more, summed over the sentence, and no weight is positive. So a
further word never raises the score. `benchmarks/sentence_weights.py` fits the weights. Logs
are to base 10.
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

    shape: float  # minus the log probability of its slot, after the slots before it
    choices: float  # the same for what comes first after a verb: an object, "in", nothing


class PhraseFeatures(NamedTuple):
    """What a phrase costs by itself. Those with no comment count a construction."""

    readings: float  # minus the log of the share of a keyword's uses that have this class
    lost_verbs: float  # the share of its uses as a verb, where it is not read as one
    voices: float  # minus the log of the share of a verb's uses that have this voice
    endings: float  # the same for whether more follows a noun, as "of" follows "top"
    fillers: float  # the words that say something and weren't asked for
    filler_distance: float  # one minus a filler's cosine with the keywords
    progressives: float
    bare_nouns: float
    plurals: float
    noun_pairs: float
    predicates: float
    infinitives: float
    clauses: float
    particles: float


class LinkFeatures(NamedTuple):
    """What a link between two words costs. Each is a table by head, relation and dependent.

    A link's thinness is one over the root of one more than the number of passages that have it.
    """

    unlike_dependents: Array  # thinness, times the distance to what the head has in this relation
    rare_roles: Array  # minus the log of the share of the dependent's uses in this relation
    unlikely_doers: Array  # for a person, minus the log of the share of the verb's subjects who are
    thin_subjects: Array  # the thinness of a subject that is no person
    thin_objects: Array
    thin_modifiers: Array
    thin_attributes: Array  # of what follows a noun: "cup of coffee"
    thin_sequences: Array  # of a verb after another


FEATURES = (*StepFeatures._fields, *PhraseFeatures._fields, *LinkFeatures._fields)


def read_weights() -> dict[str, float]:
    """The weight of each feature, and `BASE`."""
    return dict(json.loads(WEIGHTS_FILE.read_bytes()))


def vector(weights: Mapping[str, float], names: tuple[str, ...]) -> Array:
    """The weights of some features, in their order."""
    return np.array([weights[name] for name in names], np.float32)
