"""Order the search's candidates with a bank's LambdaRank model."""

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam.features import describe
from nlg_core.sentences.beam.problem import Problem
from nlg_core.sentences.beam.replay import Replay

MODEL = "ranker.txt"
# The trees are boosted from the search's score times this, so they learn what it gets wrong.
SEARCH_SCALE = 0.3


class Ranker:
    """The trained model, if the bank has one. Without it, the search's own order stands."""

    def __init__(self, bank: SentenceBank) -> None:
        self._booster = None
        if (path := bank.file(MODEL)).exists():
            import lightgbm

            self._booster = lightgbm.Booster(model_file=path)

    def score(self, problem: Problem, found: Replay) -> Array:
        """Each candidate's score, in the search's units."""
        if self._booster is None:
            return found.scores
        trees = self._booster.predict(describe(problem, found), num_threads=1)
        return np.asarray(found.scores + np.asarray(trees) / SEARCH_SCALE)
