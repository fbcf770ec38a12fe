"""What each possible link of a request scores: the log of the chance that it makes sense.

A sentence makes sense only if all its links do, so a strong link never pays for a senseless one.
"""

from typing import NamedTuple

import numpy as np

from nlg_core.sentences import english
from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam import weights
from nlg_core.sentences.beam.agreement import PERSON_FROM
from nlg_core.sentences.beam.evidence import BE
from nlg_core.sentences.beam.fillers import filler_cost, linked_odds
from nlg_core.sentences.beam.lexicon import CLASSES, HE, Lexicon
from nlg_core.sentences.beam.likeness import like_dependents, like_heads
from nlg_core.sentences.beam.link_model import Column, LinkModel
from nlg_core.sentences.beam.topic import Topic

# The odds that a link makes sense, in log 10: a regression that docs/benchmarks.md describes.
_ODDS, _GAIN, _USES, _SHARE, _LIKENESS = -0.17, 0.24, 0.83, 0.04, 0.73

_SOUND_USES = 2  # from which a filler may be spliced to a word that its own sentence lacked
_USUAL_ROLE, _ROLE_PRIOR = 0.1, 10  # a share of a noun's uses, and the uses that it counts as
_NOUN, _VERB = map(CLASSES.index, "NV")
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
    person = np.isin(dependents, [*persons, *lexicon.personal, *lexicon.people]) & (dependents >= 0)
    acts, asked = person & (relations == "subject"), np.isin(dependents, keywords)
    given = [-1, *keywords, *map(lexicon.number, _EMPTY)]
    head_given, given_here = np.isin(heads, given)[:, None], np.isin(dependents, given) | acts

    own = slice(len(columns))
    counts, numbers = model.counts[:, own].copy(), model.relations[own]
    odds = _ODDS + _GAIN * model.gain[:, own] + _SHARE * model.share[:, own]
    odds += _USES * np.log10(1 + counts)
    judged = asked | (dependents == lexicon.number(HE))
    ends = np.array(heads), numbers[judged], dependents[judged]
    odds[:, judged] += _LIKENESS * like_dependents(lexicon, *ends)
    he = columns.index(("subject", lexicon.number(HE)))
    for table in (odds, counts):  # what one person does, another can
        table[:, acts] = np.maximum(table[:, acts], table[:, [he]])
    loose = acts | (relations == "then")
    scores = -np.where(loose, weights.LOOSE_SENSE, weights.SENSE) * np.log10(1 + 10**-odds)
    scores += asked * weights.KEYWORD_LINK * np.isin(heads, keywords)[:, None]
    scores += (asked & (lexicon.classes[dependents] == _NOUN)) * _role_costs(model, relations)

    main = np.isin(relations, ("subject", "object", "by")) | (lexicon.classes[dependents] == _VERB)
    company = like_heads(lexicon, topic.company, numbers, dependents)[lexicon.classes[heads]]
    uses = counts, lexicon.frequencies[heads][:, None]
    added = filler_cost(linked_odds(main, topic.relevance[dependents], company, *uses))
    scores = np.where(given_here, scores, added + weights.CROWDED * ~head_given)
    scores += weights.UNDERGOES * (person & (relations == "object") & ~asked)

    if relaxed:
        filler = np.where(counts > 0, 0, weights.LAST_RESORT + weights.UNATTESTED)
    else:
        filler = np.where(head_given & (counts >= _SOUND_USES), 0, -np.inf)
    foreign = np.where(given_here, weights.UNATTESTED * ~head_given * (counts == 0), filler)
    return LinkCosts(scores.astype(np.float32, "C"), foreign.astype(np.float32, "C"), counts)


def _role_costs(model: LinkModel, relations: Array) -> Array:
    """What it costs a noun to stand in each column's relation, whatever its head."""
    own = slice(len(relations))
    shares = (model.roles[own] + 0.5) / (model.uses[own] + _ROLE_PRIOR)
    led = np.isin(relations, sorted(english.PREPOSITIONS))
    setting = np.isin(relations, sorted(english.SETTING_PREPOSITIONS))
    prepositions = np.where(setting, weights.SETTING, weights.PREPOSITION * led)
    return np.asarray(weights.ROLE * np.log10(shares / _USUAL_ROLE) + prepositions)
