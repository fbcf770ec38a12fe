"""One beam search, from constraints to sentences."""

from collections.abc import Iterator

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam import grammar, kernel
from nlg_core.sentences.beam.goal import RIVALRIES
from nlg_core.sentences.beam.lexicon import Lexicon
from nlg_core.sentences.beam.network import HYPOTHESIS
from nlg_core.sentences.beam.problem import Problem
from nlg_core.sentences.constraints import Constraints
from nlg_core.sentences.drafts import Draft
from nlg_core.sentences.request import MAX_TOKENS, RequestError
from nlg_core.sentences.templates import BEGIN
from nlg_core.settings.sentences import BeamSettings

_MARGIN, _RELAXED_MARGIN = 5.0, 14.0
_ROUNDS = 40
_FROM_A_ROUND = 3


class BeamSearch:
    """The search over one bank."""

    def __init__(self, bank: SentenceBank, settings: BeamSettings) -> None:
        self._bank, self._settings = bank, settings
        self._lexicon, self._model = Lexicon(bank), bank.model("words")
        self._hypotheses = np.zeros((MAX_TOKENS + 1, kernel.BINS * kernel.BIN_SIZE), HYPOTHESIS)

    def drafts(self, constraints: Constraints, seed: int) -> Iterator[Draft]:
        """The best sentences, then those of searches in which the words used so far cost more.

        When those run out, the search is relaxed: wider, and with links that the corpus lacks.
        """
        found = False
        for relaxed in (False, True):
            problem = Problem(self._bank, self._lexicon, constraints, seed, relaxed)
            for _ in range(_ROUNDS):
                if not (paths := self._search(problem, relaxed)):
                    break
                found = True
                yield from map(problem.draft, paths)
                problem.discourage(paths[0])
        if not found:
            raise RequestError(
                "No sentence with a subject and a verb meets these constraints. Widen `tokens` or "
                "`chunk_count`, drop a position or an order, or try --search evolve."
            )

    def _search(self, problem: Problem, relaxed: bool) -> list[Array]:
        hypotheses = self._hypotheses[: problem.goal.tokens[1] + 1]
        beam = kernel.Beam(
            hypotheses,
            scores=np.full(hypotheses.shape, -np.inf),
            best=np.full((len(hypotheses), RIVALRIES), -np.inf),
            finished=np.full(1, -np.inf),
            stack=np.zeros(len(grammar.ARCS), HYPOTHESIS),
            words=np.zeros(2 * MAX_TOKENS, np.int32),
            margin=_RELAXED_MARGIN if relaxed else _MARGIN,
            width=self._settings.width * (3 if relaxed else 1),
        )
        for row, mood in enumerate(problem.moods()):
            hypotheses[0, row] = self._start(problem, mood)
            beam.scores[0, row] = beam.best[0, 0] = 0
        kernel.search(problem.network, problem.goal, beam, self._model.tables)
        return _best_paths(beam, problem.network.end_state)

    def _start(self, problem: Problem, mood: int) -> Array:
        start = np.zeros((), HYPOTHESIS)
        start["parent"], start["mood"], start["agreement"] = -1, mood, grammar.FREE
        start["state"] = grammar.STATES.index(grammar.START)
        start["subject"] = start["verb"] = start["noun"] = problem.cast.index[grammar.ANY]
        start["before"] = start["last"] = self._model.id(BEGIN)
        return start


def _best_paths(beam: kernel.Beam, end_state: int) -> list[Array]:
    hypotheses, scores = beam.hypotheses.reshape(-1), beam.scores.reshape(-1)
    alive = np.flatnonzero(scores > -np.inf)
    ended = alive[hypotheses["state"][alive] == end_state]
    paths = []
    for row in ended[np.argsort(-scores[ended], kind="stable")[:_FROM_A_ROUND]]:
        rows = [row]
        while hypotheses[rows[-1]]["parent"] >= 0:
            rows.append(hypotheses[rows[-1]]["parent"])
        paths.append(hypotheses[rows[::-1]])
    return paths
