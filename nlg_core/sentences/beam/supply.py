"""What the search has to work with for a request: the shapes, and the phrases adapted to it."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from nlg_core.sentences import english
from nlg_core.sentences.beam import adaptation
from nlg_core.sentences.beam.company import USUAL_PREPOSITIONS, in_usual_roles, keep_company
from nlg_core.sentences.beam.lexicon import Lexicon
from nlg_core.sentences.beam.phrases import Phrase, Word
from nlg_core.sentences.beam.retrieval import Corpus, Offer
from nlg_core.sentences.beam.shapes import QUESTION, STATEMENT, Shapes, loosened, make_shapes
from nlg_core.sentences.beam.topic import Topic
from nlg_core.sentences.beam.vetting import Vetting
from nlg_core.sentences.constraints import Constraints, Need
from nlg_core.sentences.templates import MARK_TAGS


class Supplies(NamedTuple):
    """The shapes, the states to start from, and the phrases."""

    shapes: Shapes
    moods: tuple[str, ...]
    offers: list[Offer]


class Supply:
    """Draws on one bank. A `relaxed` supply adds the stock, and splices shapes more freely."""

    def __init__(self, lexicon: Lexicon, corpus: Corpus) -> None:
        self._lexicon, self._corpus = lexicon, corpus

    def gather(
        self, request: Constraints, topic: Topic, vetting: Vetting, seed: int, relaxed: bool
    ) -> Supplies:
        """The keywords' stretches of the corpus, and the common frames with keywords in them."""
        shapes, moods = self._loose_shapes if relaxed else self._shapes, _moods(request)
        slots = {slot for mood in moods for slot in shapes.reachable[mood]}
        tags = {chunk.tag for chunk in request.chunks}
        frames, guests = self._corpus.frames, in_usual_roles(self._lexicon, topic)
        wanted = topic.requested | (tags & {"!"})
        if relaxed:
            from nlg_core.sentences.beam.stock import load_stock

            frames, wanted = [*frames, *load_stock().frames], wanted | USUAL_PREPOSITIONS
            guests = [*topic.anchors, *keep_company(self._lexicon, topic)]
        frames = [frame for frame in frames if frame.phrase.slot in slots]
        offers = [
            offer
            for stretch in self._corpus.stretches(topic, np.random.default_rng(seed))
            for offer in adaptation.adapt_stretch(self._lexicon, stretch)
            if offer.phrase.head >= 0 and offer.phrase.slot in slots
        ]
        offers += adaptation.fill_frames(
            adaptation.with_function_words(frames, wanted), guests, vetting
        )
        if {"(", ")"} & (topic.requested | tags):
            offers += [adaptation.in_brackets(o) for o in offers if o.phrase.slot == "adjunct"]
        return Supplies(shapes, moods, offers)

    @cached_property
    def _shapes(self) -> Shapes:
        return make_shapes(self._corpus.moves)

    @cached_property
    def _loose_shapes(self) -> Shapes:
        from nlg_core.sentences.beam.stock import load_stock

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
