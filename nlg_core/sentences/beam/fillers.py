"""Fillers: the content words that a sentence may have although they weren't asked for."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import numpy as np

from nlg_core.corpus import dictionary
from nlg_core.sentences import english
from nlg_core.sentences.beam.lexicon import CLASSES, Lexicon
from nlg_core.sentences.beam.readings import Reading, make_reading
from nlg_core.sentences.constraints import Constraints

THING_BELOW = 0.2  # the animacy below which a noun is surely no person's

_COMMON_VERBS = 150
_BARRED = {*english.FUNCTION_TAGS, *english.CONTEXTUAL, *english.INDEFINITE_PRONOUNS} - {"have"}


def choose_fillers(
    lexicon: Lexicon,
    keywords: Sequence[Reading],
    request: Constraints,
    rounds: Sequence[Mapping[str, int]],
    seed: int,
) -> list[Reading]:
    """The words that the corpus links to most of the keywords, and most often. None is a person.

    Each round gives a number for each class, and counts the fillers before it as keywords. A
    request with no word that the corpus has starts from a common verb, drawn by the seed.
    """
    barred = _BARRED | request.forbidden | {need.key for need in request.needs}
    barred |= {one.name[:-2].partition(" ")[0] for one in keywords}
    shares = {one.name: one.share for one in keywords if lexicon.frequency(one.name)}
    found: list[str] = []

    def best(scores: np.ndarray, kind: str, most: int) -> Iterator[str]:
        members = np.flatnonzero((lexicon.classes == CLASSES.index(kind)) & (scores > 0))
        names = map(lexicon.name, members[np.argsort(-scores[members], kind="stable")])
        usable = (name for name in names if name not in found and _is_usable(lexicon, name, barred))
        return islice(usable, most)

    if not shares:
        verbs = list(best(lexicon.frequencies, "V", _COMMON_VERBS))
        found += random.Random(seed).sample(verbs, min(len(verbs), 1 + len(request.needs)))
    for number, wanted in enumerate(rounds):
        scores = 1e-9 * lexicon.frequencies * number  # later rounds end with the commonest words
        for name, share in (shares | dict.fromkeys(found, 0.2)).items():
            ends = lexicon.dependents(name), lexicon.governors(name)
            uses = sum(np.bincount(one.other, one.frequency, len(scores)) for one in ends)
            scores += np.sqrt(share * np.log1p(uses))
        found += [name for kind, most in wanted.items() for name in best(scores, kind, most)]
    return [make_reading(lexicon, name) for name in found]


def _is_usable(lexicon: Lexicon, name: str, barred: set[str]) -> bool:
    lemma = name[:-2].partition(" ")[0]
    plain = len(lemma) > 1 and lemma not in barred and name[-1] in dictionary.classes(lemma)
    return plain and lexicon.animacy(name) < THING_BELOW
