"""Run a DeBERTa-v3 classifier (He et al., 2021) on short texts, in NumPy.

Importing PyTorch and Transformers takes longer than most builds spend on asking the model. A test
holds this to Transformers' answers.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from scipy.special import softmax

Floats = NDArray[np.float32]

LONGEST = 80  # tokens. Up to 128, each distance between two tokens has an embedding of its own.

_WORDS = "deberta.embeddings.word_embeddings.weight"


class Classifier:
    """A model's weights. The word embeddings, three quarters of them, stay on disk."""

    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / "config.json").read_bytes())
        self.labels: dict[str, int] = config["label2id"]
        self._heads, self._epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        file: Any = safe_open(folder / "model.safetensors", "numpy")
        self._words = file.get_slice(_WORDS)
        self._weights: dict[str, Floats] = {
            name: file.get_tensor(name) for name in set(file.keys()) - {_WORDS}
        }
        distances = self._weights["deberta.encoder.rel_embeddings.weight"]
        middle = len(distances) // 2
        near = self._norm(distances[middle - LONGEST : middle + LONGEST], "deberta.encoder")
        layers = (f"deberta.encoder.layer.{n}" for n in range(config["num_hidden_layers"]))
        self._distances = {
            layer: [self._project(near, layer, part, LONGEST * 2) for part in ("query", "key")]
            for layer in layers
        }

    def chances(self, ids: NDArray[np.int64], mask: NDArray[np.bool_]) -> Floats:
        """Each label's chance, for each row of padded tokens."""
        words = np.concatenate([self._words[n : n + 1] for n in ids.ravel().tolist()])
        state = self._norm(words, "deberta.embeddings")
        for layer in self._distances:
            attended = self._dense(
                self._attend(state, mask, layer), f"{layer}.attention.output.dense"
            )
            state = self._norm(state + attended, f"{layer}.attention.output")
            inner = _gelu(self._dense(state, f"{layer}.intermediate.dense"))
            state = self._norm(
                state + self._dense(inner, f"{layer}.output.dense"), f"{layer}.output"
            )
        pooled = _gelu(self._dense(state[:: ids.shape[1]], "pooler.dense"))
        return np.asarray(softmax(self._dense(pooled, "classifier"), axis=-1))

    def _attend(self, state: Floats, mask: NDArray[np.bool_], layer: str) -> Floats:
        """Two tokens score by their contents, and by each one's content with their distance."""
        size = mask.shape[1]
        query, key, value = (
            self._project(state, layer, p, size) for p in ("query", "key", "value")
        )
        near = slice(LONGEST - size, LONGEST + size)
        asking, asked = (own[:, :, near].swapaxes(2, 3) for own in self._distances[layer])
        rows, columns = np.ogrid[:size, :size]
        scores = query @ key.swapaxes(2, 3)
        scores += (query @ asked)[:, :, rows, rows - columns + size]
        scores += (key @ asking)[:, :, columns, rows - columns + size]
        scores = np.where(mask[:, None, None], scores / (3 * query.shape[3]) ** 0.5, -np.inf)
        return np.asarray((softmax(scores, axis=-1) @ value).swapaxes(1, 2).reshape(state.shape))

    def _project(self, state: Floats, layer: str, part: str, size: int) -> Floats:
        """By text, head and token."""
        flat = self._dense(state, f"{layer}.attention.self.{part}_proj")
        return flat.reshape(len(flat) // size, size, self._heads, -1).swapaxes(1, 2)

    def _dense(self, state: Floats, name: str) -> Floats:
        return state @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _norm(self, state: Floats, name: str) -> Floats:
        weight, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        state = state - state.mean(axis=-1, keepdims=True)
        spread = np.sqrt(np.square(state).mean(axis=-1, keepdims=True) + self._epsilon)
        return np.asarray(state / spread * weight + bias)


def _gelu(state: Floats) -> Floats:
    """In its tanh form, which is several times as fast, and moves a chance by thousandths."""
    return np.asarray(state * (0.5 + 0.5 * np.tanh(state * (0.7978846 + 0.0356774 * state**2))))
