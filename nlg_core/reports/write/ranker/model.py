"""Score candidates with a bank's LambdaRank model."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from nlg_core.reports.write.ranker.features import FEATURES
from nlg_core.reports.write.ranker.statistics import Floats

if TYPE_CHECKING:
    from lightgbm import Booster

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
        path = folder / "ranker.txt"
        self._model = path.read_text(encoding="utf-8") if path.exists() else None

    @cached_property
    def _booster(self) -> "Booster":
        """Records that the bank has plans for are written without LightGBM's slow import."""
        import lightgbm

        return lightgbm.Booster(model_str=self._model)

    def score(self, rows: Floats) -> Floats:
        """Higher is better."""
        if self._model is None:
            # Not a matrix product, whose last digit may depend on the other rows.
            names = list(FEATURES)
            terms = (
                weight * rows[:, names.index(name)] for name, weight in _WITHOUT_A_MODEL.items()
            )
            return np.asarray(sum(terms), dtype=np.float32)
        return np.asarray(self._booster.predict(rows, num_threads=1), dtype=np.float32)
