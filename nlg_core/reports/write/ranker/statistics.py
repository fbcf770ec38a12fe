"""The corpus's statistics as arrays, indexed like the inventory, for the ranker's features."""

from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from nlg_core.store.npy import map_array

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

POSITIONS = 6  # later positions count as the last of these


@dataclass
class Statistics:
    """T templates, C concepts, F fields."""

    concept: Integers  # T
    group: Integers  # T: equal for templates that can stand in for each other in a plan
    opening: Integers  # T: equal for templates that start alike; 0 for those led by the subject
    words: NDArray[np.uint64]  # T: a bit for each of its content words, by hash
    prior: Floats  # T: how good a template is, before any context
    own: Floats  # T x features: see `features.OWN`
    placed: Floats  # POSITIONS x T x features: see `features.PLACED`
    concept_after: Floats  # POSITIONS x (C + 1) x C: its share; the last row is for no concept
    pair_keys: Integers  # sorted: previous template * T + template
    pair_counts: Floats
    field_ranks: Floats  # F x F: the share of texts with both that give the first one first

    @cached_property
    def likeliest(self) -> Floats:
        """The largest share in each row of `concept_after`, and more than none."""
        return np.asarray(self.concept_after.max(axis=2, initial=1e-9))

    def save(self, folder: Path) -> None:
        """Write each array as a NumPy file."""
        for field in fields(self):
            np.save(folder / f"{field.name}.npy", getattr(self, field.name))

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Map the arrays into memory, so that workers share them."""
        return cls(*(map_array(folder / f"{field.name}.npy") for field in fields(cls)))


def log_rate(own: Floats) -> Floats:
    """How often templates are used where they could be. A use as part of a sentence counts less."""
    return np.asarray(np.log(own[:, 1] + 0.2 * own[:, 2] + 1e-5))
