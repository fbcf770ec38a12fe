"""The words that fill the common frames: the keywords, and those most faithful to them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from nlg_core.sentences import english
from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam.fillers import Modifiers
from nlg_core.sentences.beam.lexicon import CLASSES, Lexicon, Links
from nlg_core.sentences.beam.people import People
from nlg_core.sentences.beam.readings import Reading, make_reading
from nlg_core.sentences.beam.topic import Topic

USUAL_PREPOSITIONS = frozenset({"in", "on", "with", "at", "to", "for", "of", "from", "by", "into"})

_UNLIKELY_READING, _USUAL_SHARE = -1.7, 0.025
_PEOPLE, _DESCRIBED, _ADJECTIVES = 8, 4, 4
_GENERAL = {"N": 6, "V": 5, "J": 3, "R": 3}
_GENERAL_RELATIONS = frozenset({"subject", "object", "is", "in", "with", "of"})


def in_usual_roles(lexicon: Lexicon, topic: Topic) -> list[Reading]:
    """The likely readings, each noun only after its own usual prepositions and the keywords'."""
    likely = [anchor for anchor in topic.anchors if anchor.cost > _UNLIKELY_READING]
    shared = {*_GENERAL_RELATIONS, "and", *(word.split()[-1] for word in topic.requested)}
    for anchor in likely:
        shared |= _usual(lexicon, lexicon.dependents(anchor.number), anchor.number)
    return [
        replace(
            one,
            relations=frozenset(
                shared | _usual(lexicon, lexicon.governors(one.number), one.number)
            ),
        )
        if one.word_class == "N"
        else one
        for one in likely
    ]


def _usual(lexicon: Lexicon, links: Links, number: int) -> set[str]:
    uses = np.bincount(links.relation, links.frequency, len(lexicon.relations))
    least = max(1, _USUAL_SHARE * lexicon.frequencies[number])
    return {name for name, place in lexicon.relations.items() if uses[place] >= least}


def cast(lexicon: Lexicon, topic: Topic, modifiers: Modifiers, people: People) -> list[Reading]:
    """People who might do what the keywords tell, and adjectives for the keywords and for them."""
    persons = filter(topic.is_usable, map(lexicon.name, people.costs))
    doers = [make_reading(lexicon, name) for name in islice(persons, _PEOPLE)]
    adjectives = []
    for noun in (one for one in topic.anchors if one.word_class == "N" and one.is_word):
        odds = modifiers.odds(noun.number)
        found = np.array([n for n in odds if lexicon.classes[n] == CLASSES.index("J")], int)
        adjectives += _best(lexicon, topic, found, np.array([odds[n] for n in found]), _ADJECTIVES)
    for doer in doers[: _DESCRIBED * people.described]:
        adjectives += _best(lexicon, topic, *people.adjectives(doer.number), 1)
    described = (make_reading(lexicon, name) for name in dict.fromkeys(adjectives))
    return [
        *(replace(one, relations=frozenset({"subject"})) for one in doers),
        *(replace(one, relations=frozenset()) for one in described),
    ]


def _best(lexicon: Lexicon, topic: Topic, lexemes: Array, scores: Array, most: int) -> list[str]:
    names = map(lexicon.name, lexemes[np.argsort(-scores, kind="stable")])
    return list(islice(filter(topic.is_usable, names), most))


def keep_company(lexicon: Lexicon, topic: Topic, count: int) -> list[Reading]:
    """About `count` fillers, and a few common words. A noun keeps the roles it was found in."""
    names = list(lexicon.relations)
    anchors = [anchor for anchor in topic.anchors if anchor.number >= 0]
    shares = np.array([10 ** (anchor.cost / 2) for anchor in anchors])
    found: dict[str, set[str]] = defaultdict(set)
    for anchor, share in zip(anchors, shares / (shares.sum() or 1), strict=True):
        most = min(int(count * share / 2) + 1, 12)
        for name, relation in _closest(lexicon, topic, lexicon.dependents(anchor.number), most):
            found[name].add(names[relation])
        for name, _ in _closest(lexicon, topic, lexicon.governors(anchor.number), most):
            found[name] |= _GENERAL_RELATIONS
    for kind, most in _GENERAL.items():
        for name in topic.commonest(kind, most):
            found[name] |= _GENERAL_RELATIONS
    asked = topic.requested & english.PREPOSITIONS
    given = {anchor.name for anchor in topic.anchors}
    company = [make_reading(lexicon, name) for name in found if name not in given]
    for one in company:
        one.relations = frozenset(found[one.name] | asked) if one.word_class == "N" else None
    return company


def _closest(lexicon: Lexicon, topic: Topic, links: Links, most: int) -> Iterator[tuple[str, int]]:
    """The lexemes at the other end, by count, by how far that beats chance, and by topic."""
    uses = lexicon.frequencies[links.other]
    share = (uses + 1) / lexicon.totals[CLASSES.index("N")]
    surprise = np.log(1 + links.frequency / (share * (len(uses) + 1))).clip(max=7)
    scores = (links.frequency - 0.5) * surprise**2 * 100 ** topic.relevance[links.other]
    ranked = np.argsort(-scores * (uses > 0), kind="stable")[: 6 * most]
    named = ((lexicon.name(links.other[i]), int(links.relation[i])) for i in ranked if uses[i])
    yield from [pair for pair in named if topic.is_usable(pair[0])][:most]
