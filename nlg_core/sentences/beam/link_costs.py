"""What each possible link of a request scores: the log of the chance that it makes sense.

A sentence makes sense only if all its links do, so a strong link never pays for a senseless one.
"""

from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam import weights
from nlg_core.sentences.beam.agreement import PERSON_FROM
from nlg_core.sentences.beam.evidence import BE
from nlg_core.sentences.beam.fillers import filler_cost, linked_odds
from nlg_core.sentences.beam.lexicon import CLASSES, HE, Lexicon
from nlg_core.sentences.beam.link_model import Column, LinkModel
from nlg_core.sentences.beam.topic import Topic

_SOUND_USES = 2  # from which a filler may be spliced to a word that its own sentence lacked
_AGENTS_SHARE = 0.15  # of a noun's uses that are as a subject, from which it can act
_MOST_GAIN = 3.0
_USUAL_SHARE, _FULL_SHARE = -0.8, -0.5  # logs of the share of a head's uses that have a relation
_VERB = CLASSES.index("V")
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
    keywords = [one.number for one in topic.anchors]
    persons = [n for n in keywords if lexicon.animacy(lexicon.name(n)) > PERSON_FROM]
    people = np.isin(dependents, [*persons, *lexicon.personal, *lexicon.people])
    people &= (relations == "subject") & (dependents >= 0)
    verbs = (lexicon.classes[heads] == _VERB) & (np.array(heads) != lexicon.number(BE))
    gains, counts = _gains(model, columns.index(("subject", lexicon.number(HE))), relations, people)
    gains += np.where(verbs[:, None], 0, weights.NEW_ATTRIBUTE / (1 + counts))

    given = [-1, *keywords, *map(lexicon.number, _EMPTY)]
    head_given, given_here = np.isin(heads, given)[:, None], np.isin(dependents, given) | people
    between = np.isin(heads, keywords)[:, None] & np.isin(dependents, keywords)
    scores = -weights.SENSE * np.log10(1 + 10 ** (weights.EVEN - gains))
    scores += weights.KEYWORD_GAIN * between * gains.clip(0, _MOST_GAIN)
    scores += np.where(head_given, 0, weights.THIN / counts.clip(min=1))
    main = np.isin(relations, ("subject", "object", "by")) | (lexicon.classes[dependents] == _VERB)
    head_uses = lexicon.frequencies[heads][:, None]
    added = filler_cost(linked_odds(main, topic.relevance[dependents], counts, head_uses))
    scores = np.where(given_here, scores, added + weights.CROWDED * ~head_given)

    if relaxed:
        filler = np.where(counts > 0, 0, weights.LAST_RESORT + weights.UNATTESTED)
    else:
        filler = np.where(head_given & (counts >= _SOUND_USES), 0, -np.inf)
    foreign = np.where(given_here, weights.UNATTESTED * ~head_given * (counts == 0), filler)
    return LinkCosts(scores.astype(np.float32, "C"), foreign.astype(np.float32, "C"), counts)


def _gains(model: LinkModel, he: int, relations: Array, people: Array) -> tuple[Array, Array]:
    """Each link's gain and uses, given that people do what "he" does, and that things seldom do."""
    own = slice(len(relations))
    counts = model.counts[:, own].copy()
    # A use or two may be the parser's slips, so they only count for so much against the prior.
    most = model.prior[:, own] + np.log10(1 + weights.USE * counts**2)
    gains = np.minimum(model.gain[:, own], most)
    things = (relations == "subject") & ~people
    as_subject = (model.roles / (model.uses + 1))[own][things]
    inert = 1 - (as_subject / _AGENTS_SHARE).clip(max=1)
    personal = (gains[:, [he]] + weights.PERSON).clip(0, 1)
    gains[:, things] += weights.NOT_AN_AGENT * personal * inert / (1 + counts[:, things])
    gains[:, people] = np.maximum(gains[:, people], gains[:, [he]] + weights.PERSON)
    counts[:, people] = np.maximum(counts[:, people], counts[:, [he]])
    # An onion may be what most is chopped like, but "chop like" is itself rare.
    return gains + (model.share[:, own].clip(max=_FULL_SHARE) - _USUAL_SHARE), counts
