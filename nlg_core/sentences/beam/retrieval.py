"""Retrieve the stretches of the corpus in which the keywords, or their neighbours, stand."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from nlg_core.sentences.arrays import Array, rows_of
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam.lexicon import Lexicon
from nlg_core.sentences.beam.phrases import Phrase, unpack
from nlg_core.sentences.beam.readings import Reading
from nlg_core.sentences.beam.shapes import Move
from nlg_core.sentences.beam.topic import Topic

_AROUND = np.arange(-2, 4)  # the steps of a stretch, from the keyword's
_STRETCHES = 270  # for all the keywords
_NEIGHBOUR_SHARE = 0.3
_CONSIDERED = 4000  # of one lexeme's uses
_SETTING = np.arange(-6, 7)  # the steps that tell what a use is about
_USUAL_SETTING, _SETTING_PRIOR = -0.15, 5  # a relevance, and the words that it counts as


class Offer(NamedTuple):
    """A phrase that the sentence may use, with the words that it had around it in the corpus."""

    phrase: Phrase
    governor: int = -1
    previous: int = -1
    trust: float = 1.0  # how like the keyword the word that the corpus had there is
    step: int = -1  # where it is from, unless from the stock
    replaced: tuple[tuple[int, str], ...] = ()  # the place and the text of each word swapped out


class Stretch(NamedTuple):
    """Some consecutive phrases, retrieved for a reading because they have `lexeme`."""

    reading: Reading
    lexeme: int
    offers: list[Offer]


class Corpus:
    """A bank's phrases in the order of its sentences. A rehearsal retrieves none held out."""

    def __init__(self, bank: SentenceBank, lexicon: Lexicon, rehearsal: bool = False) -> None:
        self._bank, self._lexicon, self._rehearsal = bank, lexicon, rehearsal
        self.steps, self._phrases = bank.table("steps"), bank.table("phrases")
        self._phrase = lru_cache(1 << 15)(lambda number: unpack(self._packed(number)[1]))

    @cached_property
    def frames(self) -> list[Offer]:
        """The commonest frames of each slot, whose content words are only there to be replaced."""
        offers = self.offers(self._bank.table("frames")["step"]) if self.steps else []
        return [Offer(offer.phrase, step=offer.step) for offer in offers]

    @cached_property
    def moves(self) -> list[tuple[Move, int]]:
        """The moves that the corpus attests, and how often."""
        table = self._bank.table("moves")
        columns = [table[name].tolist() for name in ("state", "slot", "after", "uses") if table]
        rows = zip(*columns, strict=True)
        return [((one.decode(), slot.decode(), two.decode()), n) for one, slot, two, n in rows]

    def offers(self, steps: Array, trust: float = 1.0) -> list[Offer]:
        """The phrases at some steps."""
        names = ("phrase", "governor", "previous")
        rows = zip(
            *(self.steps[name][steps].tolist() for name in names), steps.tolist(), strict=True
        )
        return [
            Offer(self._phrase(p), above, before, trust, step) for p, above, before, step in rows
        ]

    def origin(self, step: int) -> tuple[list[str], str]:
        """The template of each chunk at a step, and the id of its sentence."""
        templates, _ = self._packed(int(self.steps["phrase"][step]))
        return templates.decode().split(), self.steps["source_id"][step].decode()

    def stretches(self, topic: Topic, chance: np.random.Generator) -> Iterator[Stretch]:
        """For each reading, the stretches that are nearest to the other keywords."""
        anchors = [one for one in topic.anchors if one.is_word] if self.steps else []
        near = {one.number: self._neighbours(one) for one in anchors}
        shares = np.array([10 ** (one.cost / 2) for one in anchors])
        for reading, share in zip(anchors, shares / (shares.sum() or 1), strict=True):
            worth = topic.relevance.clip(min=-0.1) / 2
            for other in anchors:
                if other.need != reading.need or other.need < 0:
                    for lexeme, cosine in (*near[other.number].items(), (other.number, 1.5)):
                        worth[lexeme] = max(worth[lexeme], cosine**2 * 10 ** (other.cost / 2))
            left = int(_STRETCHES * share) + 2
            for lexemes in ({reading.number: 1.0}, near[reading.number]):
                own = reading.number in lexemes
                most = round(left * (1 - _NEIGHBOUR_SHARE)) if own else left
                found = list(self._best(reading, lexemes, worth, most, chance))
                left -= len(found)
                yield from found

    def settings(self, noun: int, modifiers: list[int], relevance: Array) -> Array:
        """For each modifier, the mean relevance of the words near a noun where it has it."""
        steps = self._uses(noun)
        if not len(steps):
            return np.full(len(modifiers), _USUAL_SETTING)
        heads = self._heads_around(steps, _SETTING)[1]
        counted = self._lexicon.is_word[heads] & (heads != noun)
        totals, words = (relevance[heads] * counted).sum(axis=1), counted.sum(axis=1)
        usual = (totals.sum() + _USUAL_SETTING) / (words.sum() + 1)
        with_it = np.zeros((len(modifiers), len(steps)), np.float32)
        for row, modifier in zip(with_it, modifiers, strict=True):
            if len(own := self._mentions(modifier)):
                row[:] = own[own.searchsorted(steps).clip(max=len(own) - 1)] == steps
        prior = _SETTING_PRIOR
        return np.asarray((with_it @ totals + prior * usual) / (with_it @ words + prior))

    def mentions_near(self, lexeme: int, others: Array) -> Array:
        """How many of a lexeme's uses have each of the others nearby."""
        steps = self._uses(lexeme)
        if not len(steps):
            return np.zeros(len(others), int)
        heads = self._heads_around(steps, _SETTING)[1]
        return np.bincount(heads[heads >= 0], minlength=len(self._lexicon.frequencies))[others]

    def _heads_around(self, steps: Array, offsets: Array) -> tuple[Array, Array, Array]:
        """The steps at some offsets, their heads or -1, and which are in the same sentence."""
        around = (steps[:, None] + offsets).clip(0, len(self.steps["head"]) - 1)
        sources = self.steps["source_id"].view(np.uint64)[::2]  # half an id tells neighbours apart
        same = sources[around] == sources[steps, None]
        return around, np.where(same & (offsets != 0), self.steps["head"][around], -1), same

    def _best(
        self,
        reading: Reading,
        lexemes: dict[int, float],
        worth: Array,
        most: int,
        chance: np.random.Generator,
    ) -> Iterator[Stretch]:
        uses = [self._uses(lexeme) for lexeme in lexemes]
        steps = np.concatenate([np.zeros(0, int), *uses])
        which = np.repeat(np.array(list(lexemes), int), list(map(len, uses)))
        trust = np.repeat(list(lexemes.values()), list(map(len, uses)))
        around, heads, same = self._heads_around(steps, _AROUND)
        scores = worth[heads].sum(axis=1) + 2 * trust + chance.normal(0, 0.05, len(steps))
        scores += self.steps["head"][steps] == which
        best = np.argsort(-scores, kind="stable")[:most]
        kept = same[best] & self._joined(around[best], which[best, None] == reading.number)
        for i, keep in zip(best, kept, strict=True):
            yield Stretch(reading, int(which[i]), self.offers(around[i, keep], float(trust[i])))

    def _joined(self, stretches: Array, own: Array) -> Array:
        """Which steps are the keyword's, its governor or its dependents, and have no name.

        In the keyword's `own` stretches, so are the other dependents of all those.
        """
        heads, governors = self.steps["head"][stretches], self.steps["governor"][stretches]
        head, governor = heads[:, _AROUND == 0], governors[:, _AROUND == 0]
        near = (_AROUND == 0) | (governors == head) | (heads == governor)
        below = ((governors[:, :, None] == heads[:, None, :]) & near[:, None, :]).any(axis=2)
        return np.asarray((near | (below & own)) & ((_AROUND == 0) | self._lexicon.is_word[heads]))

    def _uses(self, lexeme: int) -> Array:
        if not self.steps:
            return np.zeros(0, int)
        steps = self._mentions(lexeme)
        steps = steps[:: len(steps) // _CONSIDERED + 1]
        return steps[~self.steps["held_out"][steps]] if self._rehearsal else steps

    def _mentions(self, lexeme: int) -> Array:
        mentions = self._bank.table("mentions")
        rows = rows_of(mentions["lexeme"], lexeme)
        return mentions["step"][rows.start : rows.stop]

    def _neighbours(self, reading: Reading) -> dict[int, float]:
        vectors, number = self._lexicon.vectors, reading.number
        found = self._bank.table("lexemes")["neighbours"][number].tolist()
        return {n: float(vectors[n] @ vectors[number]) for n in found if n not in (-1, number)}

    def _packed(self, number: int) -> list[bytes]:
        start, end = self._phrases["ends"][number : number + 2]
        return self._phrases["bytes"][start:end].tobytes().split(b"\n")
