"""Score candidates with a bank's LambdaRank model."""

from pathlib import Path

import numpy as np

from nlg_core.reports.ranker.features import FEATURES
from nlg_core.reports.ranker.statistics import Floats

# A corpus too small to train on is ranked by these.
_WITHOUT_A_MODEL = {
    "overlap_2": 6,
    "rate_as_sentence": 2,
    "share_of_unsaid_used": 1,
    "comes_before_the_rest": 4,
}


class Ranker:
    """The trained model, if the folder has one."""

    def __init__(self, folder: Path) -> None:
        self._booster = None
        if (path := folder / "ranker.txt").exists():
            import lightgbm

            self._booster = lightgbm.Booster(model_file=path)

    def score(self, rows: Floats) -> Floats:
        """Higher is better."""
        if self._booster is None:
            return rows @ np.array([_WITHOUT_A_MODEL.get(name, 0) for name in FEATURES], np.float32)
        return np.asarray(self._booster.predict(rows, num_threads=1), dtype=np.float32)
