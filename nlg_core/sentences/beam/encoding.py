"""The grammar, the phrases and the constraints as the arrays that the compiled beam reads."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from nlg_core.sentences import english
from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam import grammar, weights
from nlg_core.sentences.beam.cast import Cast
from nlg_core.sentences.beam.network import ARC, AWAITED, OFFER, PHRASE, TOKEN
from nlg_core.sentences.beam.phrases import Phrase, Piece, Stock
from nlg_core.sentences.constraints import Constraints
from nlg_core.sentences.ngrams.kenlm_file import ModelFile
from nlg_core.sentences.request import MAX_WORDS
from nlg_core.sentences.spelling import spell

_LINKING = english.PREPOSITIONS | english.CONJUNCTIONS | english.SUBORDINATORS
_LINKING |= english.SUBJECT_PRONOUNS | {"them"}
_BITS = 62
_BE_FORMS = frozenset({"am", "are", "is", "was", "were"})


def encode_arcs(cast: Cast, relations: Sequence[str], stock: Stock) -> tuple[Array, Array, Array]:
    """The arcs, where each state's begin, and the phrases that they offer."""
    offers = [offer for group in grammar.GROUPS for offer in stock.groups[group]]
    ends = np.cumsum([len(stock.groups[group]) for group in grammar.GROUPS]).tolist()
    spans = {
        g: (end - len(stock.groups[g]), end) for g, end in zip(grammar.GROUPS, ends, strict=True)
    }
    places = {name: i for i, name in enumerate(relations)} | {grammar.PREPOSITION: AWAITED}
    rows = []
    for arc in grammar.ARCS:
        ties = [(tie.register, places[tie.relation], tie.upward) for tie in arc.ties]
        rows.append(
            (
                *(grammar.STATES.index(arc.target), *spans.get(arc.group, (-1, -1))),
                *(cast.index.get(arc.choice, -1), len(ties), [*ties, (0, 0, 0), (0, 0, 0)][:2]),
                *(sum(1 << register for register in arc.remembers), arc.needs_flags),
                *(arc.bars_flags, arc.flips_flags, arc.agreement, arc.new_clause),
                *(arc.closes, arc.opens, arc.cost),
            )
        )
    sources = [grammar.STATES.index(arc.source) for arc in grammar.ARCS]
    firsts = np.searchsorted(sources, np.arange(len(grammar.STATES) + 1))
    return np.array(rows, ARC), firsts, np.array(offers, OFFER)


class PhraseEncoder:
    """Gives each phrase its tokens, with the needs and the requested chunks that they can meet."""

    def __init__(self, request: Constraints, model: ModelFile, relations: Sequence[str]) -> None:
        self._request, self._model, self._relations = request, model, relations
        self._bits: dict[str, int] = {}
        self._pieces: dict[Piece, tuple[list[int], int, int, int, float]] = {}
        keys = Counter(need.key for need in request.needs)
        self._once = sum(1 << i for i, need in enumerate(request.needs) if keys[need.key] == 1)

    def encode(self, phrases: Sequence[Phrase]) -> tuple[Array, Array]:
        """The phrases and their tokens."""
        rows: list[tuple[Any, ...]] = []
        tokens: list[tuple[int, int, bool, int]] = []
        for phrase in phrases:
            first, content, linking, cost = len(tokens), 0, 0, phrase.cost
            for tag, pieces in phrase.chunks:
                chunks = self._chunks_met(tag, pieces) if self._request.chunks else 0
                for i, piece in enumerate(pieces):
                    ids, needs, own, shared, rarity = self._piece(piece)
                    tokens.append((ids[0], needs, i == 0, chunks))
                    tokens += [(word, 0, False, 0) for word in ids[1:]]
                    content, cost = content | own, cost + rarity
                    linking |= shared if tag != "VP" else 0
            link = (
                self._relations.index(phrase.preposition)
                if phrase.preposition in self._relations
                else -1
            )
            cost = -np.inf if phrase.preposition and link < 0 else cost
            is_preposition = phrase.chunks[0][0] == "PP"
            rows.append(
                (
                    *(first, len(tokens), phrase.entry, phrase.plural, link, is_preposition),
                    *(content, linking, cost, phrase.closed, phrase.open),
                )
            )
        return np.array(rows, PHRASE), np.array(tokens, TOKEN)

    def spell(self, piece: Piece) -> list[str]:
        """A piece as the word model has it."""
        if piece.spelled:
            return [piece.spelled]
        words, tag = piece.text.split(), piece.tag or "NN"
        tags = [tag, *["NN" if tag.startswith("VB") else tag] * (len(words) - 1)]
        return [spell(*pair, self._model) for pair in zip(words, tags, strict=True)]

    def needs_met(self, piece: Piece) -> int:
        """The needs that a piece is a use of."""
        return sum(1 << i for i in self._matching(piece))

    def _matching(self, piece: Piece) -> Iterator[int]:
        needs, text = self._request.needs, piece.text.lower()
        for i, need in enumerate(needs):
            open_class = need.default_tag[:2] in ("NN", "VB", "JJ", "RB")
            tag = piece.tag or english.FUNCTION_TAGS.get(text, "")
            same = need.key == text and (not open_class or need.admits(tag))
            inflected = need.key == "be" and not need.exact and not need.tag and text in _BE_FORMS
            if piece.need == i or same or inflected:
                yield i

    def _piece(self, piece: Piece) -> tuple[list[int], int, int, int, float]:
        """Its ids, its needs, its bit as a content word and as a linking word, and its cost."""
        if piece not in self._pieces:
            spelled, text = self.spell(piece), piece.text.lower()
            ids = [self._model.id(word) for word in spelled]
            ids += [-1] * (len(piece.text.split()) - len(ids))  # a name is one word to the model
            needs, content = self.needs_met(piece), 0
            if text not in english.FUNCTION_TAGS and not english.is_mark(text):
                content = needs & self._once if needs else self._bit(text[:4], MAX_WORDS)
            elif piece.need >= 0:
                content = needs & self._once
            linking = self._bit(text, 0) if text in _LINKING else 0
            rare = not piece.spelled and f"<{piece.tag or 'NN'}>" in spelled
            self._pieces[piece] = ids, needs, content, linking, weights.RARE_WORD * rare
        return self._pieces[piece]

    def _bit(self, word: str, lowest: int) -> int:
        """Words may share a bit, which only keeps two of our own choosing out of one sentence."""
        return 1 << lowest + self._bits.setdefault(word, len(self._bits)) % (_BITS - lowest)

    def _chunks_met(self, tag: str, pieces: Sequence[Piece]) -> int:
        held = [self._piece(piece)[1] for piece in pieces]
        met = 0
        for index, chunk in enumerate(self._request.chunks):
            words = [i for i, need in enumerate(self._request.needs) if need.chunk == index]
            if chunk.tag in ("", tag) and all(any(h >> i & 1 for h in held) for i in words):
                met |= 1 << index
        return met
