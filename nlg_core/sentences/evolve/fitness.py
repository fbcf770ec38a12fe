"""The five-part fitness of a sequence of templates, compiled."""

from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.compiled import lean
from nlg_core.sentences.ngrams.kenlm_file import Tables
from nlg_core.sentences.ngrams.lookup import foresee, log_probability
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
    orders: Array
    weights: Array
    tags: Array  # by template
    tag_ids: Array  # by chunk tag: small enough to stay in the processor's cache
    ids: Array  # by template
    symbols: Array  # by template
    symbol_ids: Array  # by symbol
    sequences: Array  # scratch, by model
    starts: Array  # scratch: where each slot starts in them


def make_scorer(bank: SentenceBank, weights: FitnessWeights) -> Scorer:
    """Gather what `fitness` needs."""
    models = [bank.model(name) for name in PARTS]
    templates = bank.table("templates")
    parts = list(PARTS.values())
    return Scorer(
        tuple(model.tables for model in models),
        np.array([(model.id(BEGIN), model.id(END)) for model in models], np.int32),
        np.array([len(model.tables.starts) for model in models]),
        np.array([getattr(weights, part) / parts.count(part) for part in parts], np.float64),
        templates["tag"],
        np.array([models[0].id(tag) for tag in CHUNK_TAGS], np.int32),
        templates["ids"],
        templates["symbols"],
        bank.table("symbols")["ids"],
        np.zeros((_MODELS, 8 * MAX_TOKENS + 2), np.int32),
        np.zeros((_MODELS, MAX_TOKENS + 2), np.int32),
    )


def make_shares(*shape: int) -> Array:
    """Room for what each slot, and the sentence's end, adds to the fitness under each model."""
    return np.zeros((*shape, _MODELS), np.float32)


@lean
def fitness(
    scorer: Scorer, genes: Array, count: int, shares: Array, changed: int, floor: float
) -> float:
    """The fitness of the templates `genes[:count]`, or minus infinity if it is below `floor`.

    `shares` gets the terms. If it has them for a sentence that differs only in the slot `changed`,
    by a template of the same length, just those within an n-gram of it are worked out again. No
    term is positive, so the sum is given up as soon as it passes the floor.
    """
    first, total = max(changed, 0), 0.0
    for model in range(_MODELS if changed >= 0 else 0):
        for slot in range(count + 1):
            total += (
                0.0 if changed <= slot < changed + scorer.orders[model] else shares[slot, model]
            )
    _spell(scorer, 0, genes, count)
    for model in range(_MODELS):
        # Most sentences fail on their chunk tags. The other models are too large for the cache.
        for later in range(1, _MODELS if model == 1 else 1):
            _spell(scorer, later, genes, count)
            starts, end = scorer.starts[later], _reach(scorer, later, changed, count)
            foresee(scorer.models[later], scorer.sequences[later], starts[first], starts[end])
        tables, sequence, starts = (
            scorer.models[model],
            scorer.sequences[model],
            scorer.starts[model],
        )
        junctions = _JUNCTIONS <= model < _TOKENS
        weight = scorer.weights[model] / (count + 1 if junctions else starts[count])
        for slot in range(first, _reach(scorer, model, changed, count)):
            stop = starts[slot] + 1 if junctions else starts[slot + 1]
            shares[slot, model] = weight * log_probability(tables, sequence, starts[slot], stop)
            total += shares[slot, model]
            if total < floor:
                return -np.inf
    return total


@lean
def _reach(scorer: Scorer, model: int, changed: int, count: int) -> int:
    """The first slot from which a change leaves the terms as they were."""
    return count + 1 if changed < 0 else int(min(count + 1, changed + scorer.orders[model]))


@lean
def _spell(scorer: Scorer, model: int, genes: Array, count: int) -> None:
    """Write the ids that a model sees. For junctions, they are each template's first and last."""
    sequence, starts, length = scorer.sequences[model], scorer.starts[model], 1
    sequence[0] = scorer.bounds[model, 0]
    for slot in range(count):
        template, starts[slot] = genes[slot], length
        if model >= _TOKENS:
            for symbol in scorer.symbols[template]:
                if symbol < 0:
                    break
                sequence[length] = scorer.symbol_ids[symbol, model - _TOKENS]
                length += 1
        elif model >= _JUNCTIONS:
            sequence[length] = scorer.ids[template, 2 * model - _JUNCTIONS]
            sequence[length + 1] = scorer.ids[template, 2 * model - _JUNCTIONS + 1]
            length += 2
        else:
            tag_id = scorer.tag_ids[scorer.tags[template]]
            sequence[length] = scorer.ids[template, model] if model else tag_id
            length += 1
    sequence[length] = scorer.bounds[model, 1]
    starts[count], starts[count + 1] = length, length + 1
