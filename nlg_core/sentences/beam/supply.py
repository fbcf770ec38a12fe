"""What the search has to work with for a request: the shapes, and the phrases adapted to it."""

from collections.abc import Iterator
from enum import Enum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nlg_core.sentences import english
from nlg_core.sentences.beam import adaptation
from nlg_core.sentences.beam.company import USUAL_PREPOSITIONS, cast, in_usual_roles, keep_company
from nlg_core.sentences.beam.lexicon import Lexicon
from nlg_core.sentences.beam.phrases import Phrase, Word
from nlg_core.sentences.beam.retrieval import Corpus, Offer
from nlg_core.sentences.beam.shapes import QUESTION, STATEMENT, Shapes, loosened, make_shapes
from nlg_core.sentences.beam.stock import load_stock
from nlg_core.sentences.beam.topic import Topic
from nlg_core.sentences.beam.vetting import Vetting
from nlg_core.sentences.constraints import Constraints, Need
from nlg_core.sentences.templates import MARK_TAGS

_FEW_FILLERS, _MANY_FILLERS = 36, 72
_DRESSED = ("subject", "object", "adjunct")  # the slots that take the cast
_MAIN_ROLES = ("subject", "verb", "and verb", "asked verb", "object", "adjunct", "attribute")


class Supplies(NamedTuple):
    """The shapes, the states to start from, and the phrases."""

    shapes: Shapes
    moods: tuple[str, ...]
    offers: list[Offer]


class Reach(Enum):
    """How far a search goes beyond the corpus. Each is slower than the one before."""

    CORPUS = 0  # its shapes and phrases alone
    STOCK = 1  # also the stock's, with a few fillers
    ANY = 2  # with many fillers, any word in any role, and links that the corpus lacks


class Supply:
    """Draws on one bank."""

    def __init__(self, lexicon: Lexicon, corpus: Corpus) -> None:
        self._lexicon, self._corpus = lexicon, corpus

    def gather(
        self, request: Constraints, topic: Topic, vetting: Vetting, seed: int, reach: Reach
    ) -> Supplies:
        """The keywords' stretches of the corpus, and the common frames with keywords in them."""
        shapes = self._shapes if reach == Reach.CORPUS else self._loose_shapes
        moods, tags = _moods(request), {chunk.tag for chunk in request.chunks}
        slots = {slot for mood in moods for slot in shapes.reachable[mood]}
        frames, wanted = self._corpus.frames, topic.requested | (tags & {"!"})
        if reach != Reach.CORPUS:
            frames, wanted = [*frames, *load_stock().frames], wanted | USUAL_PREPOSITIONS
        frames = [frame for frame in frames if frame.phrase.slot in slots]
        chance = np.random.default_rng(seed)
        offers = [
            offer
            for stretch in self._corpus.stretches(topic, chance)
            for offer in adaptation.adapt_stretch(self._lexicon, stretch)
            if offer.phrase.head >= 0 and offer.phrase.slot in slots
        ]
        frames = adaptation.with_function_words(frames, wanted)
        offers += self._fill(frames, topic, vetting, reach)
        if {"(", ")"} & (topic.requested | tags):
            offers += [adaptation.in_brackets(o) for o in offers if o.phrase.slot == "adjunct"]
        return Supplies(shapes, moods, offers)

    def _fill(
        self, frames: list[Offer], topic: Topic, vetting: Vetting, reach: Reach
    ) -> Iterator[Offer]:
        if reach == Reach.ANY:
            guests = [*topic.anchors, *keep_company(self._lexicon, topic, _MANY_FILLERS)]
            yield from adaptation.fill_frames(frames, guests, vetting)
            return
        keywords = in_usual_roles(self._lexicon, topic)
        extras = cast(self._lexicon, topic, vetting.modifiers, vetting.people)
        for dressed in (True, False):
            own = (frame for frame in frames if (frame.phrase.slot in _DRESSED) == dressed)
            yield from adaptation.fill_frames(own, keywords + extras * dressed, vetting)
        if reach == Reach.STOCK:
            plain = [frame for frame in frames if frame.step < 0 and _is_plain(frame.phrase)]
            fillers = keep_company(self._lexicon, topic, _FEW_FILLERS)
            yield from adaptation.fill_frames(plain, fillers, vetting)

    @cached_property
    def _shapes(self) -> Shapes:
        return make_shapes(self._corpus.moves)

    @cached_property
    def _loose_shapes(self) -> Shapes:
        counted = (*self._corpus.moves, *load_stock().moves)
        return make_shapes((loosened(move), uses) for move, uses in counted)


def loose_word(need: Need) -> Offer:
    """A word that no shape has a place for, such as a symbol, to stand after the clause."""
    tag = need.text if need.text in MARK_TAGS else "O"
    word = Word(
        need.key if need.key in english.FUNCTION_TAGS else need.text, need.default_tag or "SYM"
    )
    return Offer(Phrase("loose", "", "", ((tag, 1),), (word,), -1, -1))


def _moods(request: Constraints) -> tuple[str, ...]:
    """A question, a statement, or either where a word could ask."""
    words, tags = {need.key for need in request.needs}, {chunk.tag for chunk in request.chunks}
    if "?" in words | tags:
        return (QUESTION,)
    first = {need.key for need in request.needs if need.at == 0}
    asks = words & (english.QUESTION_WORDS | {"do", "does", "did"})
    opens = first & (english.AUXILIARIES | english.MODALS) or tags & {"WNP", "WADVP"}
    return (STATEMENT, QUESTION) if asks or opens else (STATEMENT,)


def _is_plain(frame: Phrase) -> bool:
    """Whether a frame is one word in a main role."""
    blanks = sum(word.is_content for word in frame.words)
    return blanks == 1 and frame.role in _MAIN_ROLES and frame.form != "open"
