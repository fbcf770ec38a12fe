"""What each possible link of a request scores: the log of the chance that it makes sense.

A sentence makes sense only if all its links do, so a strong link never pays for a senseless one.
"""

from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam import weights
from nlg_core.sentences.beam.agreement import PERSON_FROM
from nlg_core.sentences.beam.evidence import BE
from nlg_core.sentences.beam.lexicon import CLASSES, HE, Lexicon
from nlg_core.sentences.beam.link_model import Column, LinkModel
from nlg_core.sentences.beam.topic import Topic

_SOUND_USES = 2  # from which a filler may be spliced to a word that its own sentence lacked
_EMPTY = (HE, "it/N", "what/N", BE)  # these bring no subject of their own, as a filler does


class LinkCosts(NamedTuple):
    """Tables by head and column."""

    gains: Array
    foreign: Array  # what a link also costs where the phrase had another head
    counts: Array


def link_costs(
    lexicon: Lexicon,
    topic: Topic,
    model: LinkModel,
    heads: list[int],
    columns: list[Column],
    relaxed: bool,
) -> LinkCosts:
    """Weigh the model's links. `columns` are its first, and have "he" as a subject."""
    relations, dependents = map(np.array, zip(*columns, strict=True))
    gains, prior, counts = (t[:, : len(columns)].copy() for t in (model.gain, model.prior, model.counts))
    # A use or two may be the parser's slips, so they only count for so much against the prior.
    gains = np.minimum(gains, prior + np.log10(1 + weights.USE * counts**2))
    he = [columns.index(("subject", lexicon.number(HE)))]
    people = np.array([r == "subject" and lexicon.animacy(lexicon.name(n)) > PERSON_FROM for r, n in columns])
    things = (relations == "subject") & ~people
    acts = (model.roles / (model.uses + 1))[: len(columns)][things] / 0.15
    gains[:, things] += weights.NOT_AN_AGENT * (gains[:, he] + 0.2).clip(0, 1) * (1 - acts.clip(max=1)) / (1 + counts[:, things])
    gains[:, people] = np.maximum(gains[:, people], gains[:, he] + weights.PERSON)
    counts[:, people] = np.maximum(counts[:, people], counts[:, he])
    given = [-1, *(one.number for one in topic.anchors), *map(lexicon.number, _EMPTY)]
    head_given, given_here = np.isin(heads, given)[:, None], np.isin(dependents, given) | people
    keywords = [one.number for one in topic.anchors]
    both = np.isin(heads, keywords)[:, None] & np.isin(dependents, keywords)
    verbs = (lexicon.classes[heads] == CLASSES.index("V")) & (np.array(heads) != lexicon.number(BE))
    gains += np.where(verbs[:, None], 0, weights.NEW_ATTRIBUTE / (1 + counts))
    gains = weights.LINK * -np.log10(1 + 10 ** (weights.EVEN - gains)) + np.where(both, weights.KSLOPE, weights.SLOPE) * gains.clip(0, 3)
    gains = np.where(both, gains * weights.FLINK + weights.BETWEEN_KEYWORDS, gains)
    gains += np.where(head_given & given_here, 0, weights.THIN / counts.clip(min=1))
    if any(one.word_class == "N" for one in topic.readings):
        gains += weights.USURPER * (np.isin(heads, keywords)[:, None] & np.isin(relations, ("object", "subject")) & ~given_here)
    gains += weights.ATTRIBUTE * (~verbs[:, None] & ~given_here)
    if relaxed:
        filler = np.where(counts > 0, 0, weights.LAST_RESORT + weights.UNATTESTED)
    else:
        filler = np.where(head_given & (counts >= _SOUND_USES), 0, -np.inf)
    foreign = np.where(given_here, weights.UNATTESTED * ~head_given * (counts == 0), filler)
    return LinkCosts(gains.astype(np.float32, "C"), foreign.astype(np.float32, "C"), counts)
