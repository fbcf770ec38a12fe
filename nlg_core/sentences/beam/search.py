"""One beam search, from constraints to sentences."""

from collections.abc import Iterator, Mapping
from functools import cache

import numpy as np

from nlg_core.sentences import english
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam.drafting import make_draft
from nlg_core.sentences.beam.encoding import Lattice
from nlg_core.sentences.beam.features import read_weights
from nlg_core.sentences.beam.frames import Frames, read_frames, read_moves
from nlg_core.sentences.beam.goal import make_goal
from nlg_core.sentences.beam.kernel import find_paths
from nlg_core.sentences.beam.lexicon import Lexicon
from nlg_core.sentences.beam.offers import make_offers
from nlg_core.sentences.beam.shapes import QUESTION, STATEMENT, Shapes, loosened, make_shapes
from nlg_core.sentences.beam.stock import load_stock
from nlg_core.sentences.beam.vocabulary import Reach, Vocabulary
from nlg_core.sentences.constraints import Constraints
from nlg_core.sentences.drafts import Draft
from nlg_core.sentences.request import RequestError
from nlg_core.settings.sentences import BeamSettings
from nlg_core.work.memory import without_collection

# Each may say more than the one before, and is tried when that has no more sentences.
REACHES = (
    Reach([]),
    Reach([{"V": 5}]),
    Reach([{"V": 6, "N": 6, "J": 4, "R": 2}, {"V": 3, "N": 8}], stock=True),
    Reach([{"V": 8, "N": 12, "J": 6, "R": 3}, {"V": 8, "N": 16, "J": 6}], True, anything=True),
)
_MARGIN, _WIDE_MARGIN = 2.5, 6.0  # how far below its best rival a sentence may fall
_ROUNDS = 12
_USED_BEFORE = -1.0  # steers a search from the words that the one before had in each slot


class BeamSearch:
    """The search over one bank."""

    def __init__(
        self, bank: SentenceBank, settings: BeamSettings, weights: Mapping[str, float] | None = None
    ) -> None:
        self._bank, self._settings, self._lexicon = bank, settings, Lexicon(bank)
        self._weights = weights or read_weights()
        self._grammar = cache(self._read_grammar)

    def drafts(self, constraints: Constraints, seed: int) -> Iterator[Draft]:
        """The best sentences, and then those of searches that avoid the wordings used so far."""
        found = False
        for reach in REACHES:
            if not (lattice := self.lattice(constraints, seed, reach)):
                continue
            goal, margin = make_goal(constraints), _WIDE_MARGIN if reach.anything else _MARGIN
            nodes = lattice.network.nodes
            _, kinds = np.unique(nodes[["head", "slot"]], return_inverse=True)
            for _ in range(_ROUNDS):
                if not (paths := find_paths(lattice.network, goal, margin, self._settings.width)):
                    break
                found = True
                yield from (make_draft(self._bank, lattice, path) for path in paths)
                used = np.concatenate([kinds[path["node"]] for path in paths])
                shares = np.bincount(used, minlength=len(kinds))[kinds] / len(paths)
                nodes["cost"] += _USED_BEFORE * np.sqrt(shares)
        if not found:
            raise RequestError(
                "No sentence with a subject and a verb meets these constraints. Widen `tokens` or "
                "`chunk_count`, drop a position or an order, or try --search evolve."
            )

    @without_collection()
    def lattice(self, constraints: Constraints, seed: int, reach: Reach) -> Lattice | None:
        """All that a request's sentence can be made of, unless some word of it has no phrase."""
        shapes, frames = self._grammar(reach.stock)
        moods = _moods(constraints)
        slots = {slot for mood in moods for slot in shapes.reachable[mood]}
        vocabulary = Vocabulary(self._bank, self._lexicon, constraints, reach, seed)
        if not (reach.fillers or vocabulary.has_verb):
            return None
        usable = [one for one in frames.select(vocabulary.prepositions) if one.phrase.slot in slots]
        if not (offers := make_offers(usable, vocabulary)):
            return None
        return Lattice(vocabulary, offers, shapes, moods, self._weights)

    def _read_grammar(self, stock: bool) -> tuple[Shapes, Frames]:
        moves, frames = read_moves(self._bank), read_frames(self._bank)
        if not stock:
            return make_shapes(moves), Frames(frames)
        loose = ((loosened(move), uses) for move, uses in (*moves, *load_stock().moves))
        return make_shapes(loose), Frames([*frames, *load_stock().frames])


def _moods(request: Constraints) -> tuple[str, ...]:
    """A question, a statement, or either where a word could ask."""
    words, tags = {need.key for need in request.needs}, {chunk.tag for chunk in request.chunks}
    if "?" in words | tags:
        return (QUESTION,)
    first = {need.key for need in request.needs if need.at == 0}
    asks = words & (english.QUESTION_WORDS | {"do", "does", "did"})
    opens = first & (english.AUXILIARIES | english.MODALS) or tags & {"WNP", "WADVP"}
    return (STATEMENT, QUESTION) if asks or opens else (STATEMENT,)
