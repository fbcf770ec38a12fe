"""Ask a small model whether one sentence follows from another. It never writes any text."""

import hashlib
import json
import os
import tempfile
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from tokenizers import Tokenizer

from nlg_core.errors import PhrasemillError
from nlg_core.tag import entailment_files
from nlg_core.tag.deberta import LONGEST, Classifier

Pair = tuple[str, str]  # a premise and a hypothesis

_BATCH = 16


class Entailment:
    """The model, which is loaded only for a pair that no build of the project has asked about."""

    def __init__(self, answers: Path, available: bool = True) -> None:
        """`answers` is a lasting folder. Its files have hashes of the pairs, and no text."""
        self._folder, self._known = answers, dict[str, float]()
        self._available = available
        self.problem = ""  # why it could not be loaded, if it was needed

    def chances(self, pairs: Sequence[Pair]) -> list[float]:
        """For each pair, the chance that the premise entails the hypothesis, or 0 with no model."""
        if pairs and not self._available:  # old answers would make the bank depend on the cache
            self.problem = "it can't be fetched"
            return [0.0] * len(pairs)
        keys = {pair: _key(pair) for pair in pairs}
        for path in self._folder.glob("*.json") if set(keys.values()) - self._known.keys() else ():
            self._known |= json.loads(path.read_bytes())
        new = sorted((p for p in keys if keys[p] not in self._known), key=lambda p: (_size(p), p))
        if new and not self.problem:
            try:
                score = _load(entailment_files.get())
            except (PhrasemillError, OSError, ValueError) as error:
                self.problem = str(error).partition("\n")[0]
            else:
                batches = (new[start : start + _BATCH] for start in range(0, len(new), _BATCH))
                found = [chance for batch in batches for chance in score(batch)]
                self._save({keys[pair]: chance for pair, chance in zip(new, found, strict=True)})
        return [self._known.get(keys[pair], 0.0) for pair in pairs]

    def _save(self, answers: dict[str, float]) -> None:
        self._known |= answers
        self._folder.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(".part", dir=self._folder)
        with os.fdopen(handle, "w") as file:
            json.dump(answers, file)
        Path(name).rename(Path(name).with_suffix(".json"))


def _key(pair: Pair) -> str:
    return hashlib.sha256(json.dumps([entailment_files.REVISION, *pair]).encode()).hexdigest()[:20]


def _size(pair: Pair) -> int:
    return sum(map(len, pair))


@cache
def _load(folder: Path) -> Callable[[Sequence[Pair]], list[float]]:
    try:
        model = Classifier(folder)
    except SafetensorError as error:
        raise OSError(f"{folder} is damaged: {error}") from None
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.enable_padding()
    tokenizer.enable_truncation(LONGEST)  # a longer pair is not entailed

    def score(pairs: Sequence[Pair]) -> list[float]:
        encoded = tokenizer.encode_batch(list(pairs))
        ids = np.array([pair.ids for pair in encoded])
        mask = np.array([pair.attention_mask for pair in encoded], bool)
        chances = model.chances(ids, mask)[:, model.labels["entailment"]]
        # Rounded, as the last digits depend on which pairs share a batch.
        found = zip(encoded, chances.tolist(), strict=True)
        return [0.0 if pair.overflowing else round(chance, 3) for pair, chance in found]

    return score
