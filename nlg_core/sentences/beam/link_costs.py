"""What each possible link of a request scores: its evidence, and the risk in the lack of any."""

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
_OPEN = ("subject", "object", "then", "in", "on", "at", "with", "near")  # to many words
_AGENT_SHARE = 0.15  # of its uses as a subject, from which a noun is of something that acts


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
    gains = np.minimum(model.gain[:, : len(columns)], weights.STRONGEST_LINK)
    counts = model.counts[:, : len(columns)].copy()
    _weigh_subjects(lexicon, model, columns, gains, counts)
    keywords = [one.number for one in topic.anchors]
    given = [-1, *keywords, *map(lexicon.number, _EMPTY)]
    head_given, given_here = np.isin(heads, given)[:, None], np.isin(dependents, given)
    for keyword in (head_given, given_here):
        gains = np.where(keyword, gains, np.minimum(gains, gains * weights.FILLER_LINK))
    gains += np.where(head_given & given_here, 0, weights.THIN / counts.clip(min=1))
    head_asked, asked_here = np.isin(heads, keywords)[:, None], np.isin(dependents, keywords)
    gains += weights.BETWEEN_KEYWORDS * (head_asked & asked_here & (counts > 0))
    if any(one.word_class == "N" for one in topic.readings):
        gains += weights.USURPER * (head_asked & (relations == "object") & ~asked_here)
    risk = _risks(lexicon, heads, relations) + weights.UNATTESTED * ~head_given
    risk += weights.UNLIKE * gains.clip(max=0)
    if relaxed:
        filler = np.where(counts > 0, 0, weights.LAST_RESORT + weights.UNATTESTED)
    else:
        filler = np.where(head_given & (counts >= _SOUND_USES), 0, -np.inf)
    foreign = np.where(given_here, risk * (counts == 0), filler)
    return LinkCosts(gains.astype(np.float32, "C"), foreign.astype(np.float32, "C"), counts)


def _risks(lexicon: Lexicon, heads: list[int], relations: Array) -> Array:
    """What a link costs that the corpus lacks. Most things can happen in most places."""
    numbers = np.array(heads)
    verbs = (lexicon.classes[numbers] == CLASSES.index("V")) | (numbers < 0)
    verbs &= numbers != lexicon.number(BE)
    of_a_verb = np.where(np.isin(relations, _OPEN), weights.NEW_ROLE, weights.NEW_PREPOSITION)
    return np.where(verbs[:, None], of_a_verb, weights.NEW_ATTRIBUTE)


def _weigh_subjects(
    lexicon: Lexicon, model: LinkModel, columns: list[Column], gains: Array, counts: Array
) -> None:
    """Any person can do what "he" does, and what seldom acts can hardly do what people do."""
    he = [columns.index(("subject", lexicon.number(HE)))]
    people: list[int] = []
    things: list[int] = []
    for place, (relation, number) in enumerate(columns):
        if relation == "subject":
            is_person = lexicon.animacy(lexicon.name(number)) > PERSON_FROM
            (people if is_person else things).append(place)
    acts = (model.roles[things] / (model.uses[things] + 1) / _AGENT_SHARE).clip(max=1)
    personal = (gains[:, he] + 1).clip(0, 2)
    gains[:, things] += weights.NOT_AN_AGENT * personal * (1 - acts) * (counts[:, things] == 0)
    agency = dict(
        zip((columns[i][1] for i in things + people), [*acts, *[1] * len(people)], strict=True)
    )
    misplaced = [agency.get(number, 0) * (name != "subject") for name, number in columns]
    gains += weights.AN_AGENT * np.array(misplaced) * (counts == 0)
    for table in (gains, counts):
        table[:, people] = np.maximum(table[:, people], table[:, he])
