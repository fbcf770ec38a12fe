"""What each possible link of a request scores: its evidence, and the risk in the lack of any."""

from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam import weights
from nlg_core.sentences.beam.agreement import PERSON_FROM
from nlg_core.sentences.beam.lexicon import CLASSES, HE, Lexicon
from nlg_core.sentences.beam.link_model import Column, LinkModel
from nlg_core.sentences.beam.topic import Topic

_SOUND_USES = 2  # from which a filler may be spliced to a word that its own sentence lacked
_EMPTY = (HE, "it/N", "what/N", "be/V")  # these bring no subject of their own, as a filler does
_SETTINGS = ("in", "on", "at", "with", "near", "then", "subject")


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
    _weigh_subjects(lexicon, columns, gains, counts)
    given = [-1, *(one.number for one in topic.anchors), *map(lexicon.number, _EMPTY)]
    head_given, given_here = np.isin(heads, given)[:, None], np.isin(dependents, given)
    for keyword in (head_given, given_here):
        gains = np.where(keyword, gains, np.minimum(gains, gains * weights.FILLER_LINK))
    gains += np.where(head_given & given_here, 0, weights.THIN / counts.clip(min=1))
    # Most things can happen in most places, but few can be eaten, or be part of a given thing.
    verbs = (lexicon.classes[heads] == CLASSES.index("V")) | (np.array(heads) < 0)
    verbs &= np.array(heads) != lexicon.number("be/V")
    setting = np.isin(relations, _SETTINGS)
    risk = np.where(verbs[:, None], np.where(setting, 0.5, 1), 2) + ~head_given
    if relaxed:
        filler = np.where(counts > 0, 0, weights.LAST_RESORT + weights.UNATTESTED)
    else:
        filler = np.where(head_given & (counts >= _SOUND_USES), 0, -np.inf)
    foreign = np.where(given_here, weights.UNATTESTED * risk * (counts == 0), filler)
    return LinkCosts(*(np.ascontiguousarray(t, np.float32) for t in (gains, foreign)), counts)


def _weigh_subjects(lexicon: Lexicon, columns: list[Column], gains: Array, counts: Array) -> None:
    """Any person can do what "he" does, and a thing hardly what mostly people do."""
    he = [columns.index(("subject", lexicon.number(HE)))]
    people: list[int] = []
    things: list[int] = []
    for place, (relation, number) in enumerate(columns):
        if relation == "subject":
            is_person = lexicon.animacy(lexicon.name(number)) > PERSON_FROM
            (people if is_person else things).append(place)
    personal = (gains[:, he] + 1).clip(0, 2)
    gains[:, things] += weights.NOT_A_PERSON * personal * (counts[:, things] == 0)
    for table in (gains, counts):
        table[:, people] = np.maximum(table[:, people], table[:, he])
