"""Verb phrases: each verb with the auxiliaries of each tense and voice, and who they agree with."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nlg_core.sentences import english
from nlg_core.sentences.beam import weights
from nlg_core.sentences.beam.cast import Cast
from nlg_core.sentences.beam.evidence import BE
from nlg_core.sentences.beam.grammar import (
    AFTER_BE,
    AFTER_DO,
    ANYONE,
    FINITE,
    FREE,
    IT,
    PAST,
    PLURAL,
    PRESENT,
    SPEAKER,
    THIRD,
)
from nlg_core.sentences.beam.lexicon import Lexicon
from nlg_core.sentences.beam.phrases import Phrase, Piece, Stock, one_chunk
from nlg_core.sentences.beam.readings import Entry

_BE = {
    "is": THIRD * PRESENT,
    "are": PLURAL * PRESENT,
    "am": SPEAKER * PRESENT,
    "was": (THIRD | SPEAKER) * PAST,
    "were": PLURAL * PAST,
}
_HAVE = {"has": THIRD * PRESENT, "have": (PLURAL | SPEAKER) * PRESENT, "had": ANYONE * PAST}
_DO = {"does": THIRD * PRESENT, "do": (PLURAL | SPEAKER) * PRESENT, "did": ANYONE * PAST}
_PAST_MODALS = ("could", "would", "might")
_USUAL_FORMS = {
    "<past>": 0.35,
    "<present>": 0.2,
    "<base>": 0.15,
    "<gerund>": 0.12,
    "<passive>": 0.1,
    "<perfect>": 0.04,
    "<progressive>": 0.04,
}
_PRIOR = 5.0


class _Tense(NamedTuple):
    helpers: tuple[str, ...]
    tag: str
    form: str
    groups: dict[str, int]
    cost: float = 0.0


def add_verbs(lexicon: Lexicon, cast: Cast, stock: Stock) -> None:
    """Offer every verb, the copula, and the auxiliaries that open a question."""
    tenses = list(_tenses(cast.requested))
    for place, entry in cast.of_class("V"):
        costs = _form_costs(lexicon, entry)
        particle = one_chunk("PRT", Piece(entry.particle)) if entry.particle else ()
        for tense in (tense for tense in tenses if tense.tag in entry.forms):
            verb = Piece(entry.forms[tense.tag], tense.tag, entry.need)
            helpers = (Piece(word, "TO" if word == "to" else "") for word in tense.helpers)
            chunks = one_chunk("VP", *helpers, verb) + particle
            stock.add(
                Phrase(chunks, place, entry.cost + tense.cost + costs[tense.form]), tense.groups
            )
    for words, agreement, cost in _be_phrases(cast.requested):
        chunks = one_chunk("VP", *map(Piece, words))
        stock.add(Phrase(chunks, cast.index[BE], cost), {"copula": agreement})
    openers = [(_DO | _modals(cast.requested), AFTER_DO), (_BE, AFTER_BE)]
    for auxiliaries, tense_left in openers:
        for word, agreement in auxiliaries.items():
            persons = (agreement | agreement // PRESENT) & ANYONE
            stock.add(Phrase(one_chunk("VP", Piece(word))), {"auxiliary": persons * tense_left})


def _modals(requested: frozenset[str]) -> dict[str, int]:
    words = sorted({"can", "could"} | requested & english.MODALS)
    return {word: ANYONE * (FINITE if word in _PAST_MODALS else PRESENT) for word in words}


def _with_negation(word: str, requested: frozenset[str]) -> list[tuple[str, ...]]:
    return [(word,), (word, "not")] if "not" in requested else [(word,)]


def _be_phrases(requested: frozenset[str]) -> Iterator[tuple[tuple[str, ...], int, float]]:
    """The forms of "be" that a passive, a progressive or a predicate can follow."""
    forms: list[tuple[dict[str, int], tuple[str, ...]]] = [(_BE, ())]
    forms += [(_HAVE, ("been",))] if "been" in requested else []
    forms += [(_modals(requested), ("be",))] if requested & {"be", *english.MODALS} else []
    forms += [(_BE, ("being",))] if "being" in requested else []
    for auxiliaries, rest in forms:
        for word, agreement in auxiliaries.items():
            for first in _with_negation(word, requested):
                yield (*first, *rest), agreement, -weights.TOKEN * len(rest) / 2


def _tenses(requested: frozenset[str]) -> Iterator[_Tense]:
    doers = FREE if "it" in requested else FREE ^ IT * FINITE  # not "The house was sitting"
    for tag, form, agreement in (
        ("VBD", "<past>", ANYONE * PAST),
        ("VBZ", "<present>", THIRD * PRESENT),
        ("VBP", "<present>", (PLURAL | SPEAKER) * PRESENT),
        ("VB", "<base>", ANYONE * AFTER_DO),
        ("VBG", "<progressive>", ANYONE * AFTER_BE),
    ):
        yield _Tense((), tag, form, {"verb": agreement, "simple verb": agreement})
    yield _Tense((), "VBN", "<passive>", {"passive": ANYONE * AFTER_BE})
    yield _Tense(("to",), "VB", "<base>", {"infinitive": FREE})
    yield _Tense((), "VBG", "<gerund>", {"gerund": FREE})
    if "not" in requested:
        yield _Tense(("not",), "VB", "<base>", {"verb": ANYONE * AFTER_DO})
    for words, agreement, cost in _be_phrases(requested):
        yield _Tense(words, "VBN", "<passive>", {"passive": agreement}, cost)
        if "being" not in words:
            yield _Tense(
                words,
                "VBG",
                "<progressive>",
                {"progressive": agreement & doers},
                cost + weights.PROGRESSIVE,
            )
    do = {word: _DO[word] for word in _DO if requested & {word, "not"}}
    for auxiliaries, tag, form in (
        (_HAVE, "VBN", "<perfect>"),
        (_modals(requested) | do, "VB", "<base>"),
    ):
        for word, agreement in auxiliaries.items():
            for words in _with_negation(word, requested):
                yield _Tense(words, tag, form, {"verb": agreement}, -2.0)


def _form_costs(lexicon: Lexicon, entry: Entry) -> dict[str, float]:
    links = lexicon.dependents(entry.number)
    rows = np.flatnonzero(links.relation == lexicon.relations.index("form"))
    counts = {lexicon.name(links.other[row]): int(links.frequency[row]) for row in rows}
    total = sum(counts.values()) + _PRIOR
    return {
        form: weights.FORM * math.log10((counts.get(form, 0) + _PRIOR * usual) / total)
        for form, usual in _USUAL_FORMS.items()
    }
