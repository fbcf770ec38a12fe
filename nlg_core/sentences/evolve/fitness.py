"""The five-part fitness of a sequence of templates, compiled."""

from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.compiled import lean
from nlg_core.sentences.ngrams.kenlm_file import Tables
from nlg_core.sentences.ngrams.lookup import log_probability
from nlg_core.sentences.request import MAX_TOKENS
from nlg_core.sentences.templates import BEGIN, CHUNK_TAGS, END
from nlg_core.settings.sentences import FitnessWeights

# The models with the part that each belongs to: over chunks, then junctions, then tokens.
PARTS = {
    "chunk_tags": "chunk",
    "blank_constructions": "construction",
    "pos_constructions": "construction",
    "head_clusters": "head",
    "head_pos": "head",
    "cluster_junctions": "junction",
    "pos_junctions": "junction",
    "clusters": "lexical",
    "pos": "lexical",
}
_JUNCTIONS, _TOKENS, _MODELS = 5, 7, len(PARTS)


class Scorer(NamedTuple):
    """The models, and the ids that templates have in them."""

    models: tuple[Tables, ...]
    bounds: Array  # each model's ids for `<s>` and `</s>`
    weights: Array
    tags: Array  # by template
    tag_ids: Array  # by chunk tag: small enough to stay in the processor's cache
    ids: Array  # by template
    symbols: Array  # by template
    symbol_ids: Array  # by symbol
    sequence: Array  # scratch
    terms: Array  # each model's share of the last fitness


def make_scorer(bank: SentenceBank, weights: FitnessWeights) -> Scorer:
    """Gather what `fitness` needs."""
    models = [bank.model(name) for name in PARTS]
    templates = bank.table("templates")
    parts = list(PARTS.values())
    return Scorer(
        tuple(model.tables for model in models),
        np.array([(model.id(BEGIN), model.id(END)) for model in models], np.int32),
        np.array([getattr(weights, part) / parts.count(part) for part in parts], np.float64),
        templates["tag"],
        np.array([models[0].id(tag) for tag in CHUNK_TAGS], np.int32),
        templates["ids"],
        templates["symbols"],
        bank.table("symbols")["ids"],
        np.zeros(8 * MAX_TOKENS + 2, np.int32),
        np.zeros(_MODELS),
    )


@lean
def fitness(scorer: Scorer, genes: Array, count: int, floor: float) -> float:
    """The fitness of the templates `genes[:count]`, or minus infinity if it is below `floor`.

    No term is positive, so the sum is given up as soon as it passes the floor.
    """
    total = 0.0
    for model in range(_MODELS):
        if _JUNCTIONS <= model < _TOKENS:
            mean = _junction_mean(scorer, model, genes, count)
        else:
            length = _spell(scorer, model, genes, count)
            mean = log_probability(scorer.models[model], scorer.sequence, 1, length) / (length - 1)
        scorer.terms[model] = scorer.weights[model] * mean
        total += scorer.terms[model]
        if total < floor:
            return -np.inf
    return total


@lean
def _spell(scorer: Scorer, model: int, genes: Array, count: int) -> int:
    """Write the ids that a model sees into `scorer.sequence`, and return how many they are."""
    sequence, length = scorer.sequence, 1
    sequence[0] = scorer.bounds[model, 0]
    for slot in range(count):
        template = genes[slot]
        if model >= _TOKENS:
            for symbol in scorer.symbols[template]:
                if symbol >= 0:
                    sequence[length] = scorer.symbol_ids[symbol, model - _TOKENS]
                    length += 1
        elif model:
            sequence[length] = scorer.ids[template, model]
            length += 1
        else:
            sequence[length] = scorer.tag_ids[scorer.tags[template]]
            length += 1
    sequence[length] = scorer.bounds[model, 1]
    return length + 1


@lean
def _junction_mean(scorer: Scorer, model: int, genes: Array, count: int) -> float:
    pair, first = scorer.sequence, _JUNCTIONS + 2 * (model - _JUNCTIONS)
    total = 0.0
    for slot in range(count + 1):
        pair[0] = scorer.ids[genes[slot - 1], first + 1] if slot else scorer.bounds[model, 0]
        pair[1] = scorer.ids[genes[slot], first] if slot < count else scorer.bounds[model, 1]
        total += log_probability(scorer.models[model], pair, 1, 2)
    return total / (count + 1)
