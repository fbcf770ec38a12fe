"""Quicker forward passes for the network of spaCy's English models, with the same weights.

spaCy embeds every token and keeps every layer's activations for training. Here each distinct word
of a batch is embedded once, and the encoder works through blocks that fit the processor's cache.
A network of another shape is left as it is.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.pipeline import DependencyParser, EntityRecognizer
from spacy.tokens import Doc
from thinc.api import Model

Floats = NDArray[np.float32]

_LAYER = "residual(expand_window>>maxout>>layernorm>>dropout)"
# All else that the embedding reads (prefix, suffix, shape, vector) follows from these.
_IDENTITY: list[int | str] = ["ORTH", "NORM", "SPACY"]
_FEATURES = {*_IDENTITY, "PREFIX", "SUFFIX", "SHAPE", "IS_SPACE"}
_BLOCK_ROWS = 256


def speed_up(network: Model[Any, Any]) -> None:
    """Replace what can be replaced. The network can't be trained or saved afterwards."""
    for node in list(network.walk()):
        for index, layer in enumerate(node.layers):
            if layer.name == _LAYER and _find(layer, "expand_window").attrs["window_size"] == 1:
                node.layers[index] = _encoder_layer(layer)
            elif _is_embedding(layer):
                node.layers[index] = _embedding(layer)


def run_pipe(pipe: Any, docs: list[Doc]) -> list[Doc]:
    """Apply a component to a batch.

    The parser and the entity recogniser are stepped as in training. spaCy's own loop lets go of
    the GIL, then takes it again for each look at a token, which is most of its time.
    """
    if not isinstance(pipe, DependencyParser | EntityRecognizer) or pipe.cfg["beam_width"] > 1:
        return list(
            pipe.pipe(docs, batch_size=len(docs)) if hasattr(pipe, "pipe") else map(pipe, docs)
        )
    states = pipe.moves.init_batch(docs)
    scorer = pipe.model.predict(docs)
    unfinished = [state for state in states if not state.is_final()]
    while unfinished:
        unfinished = pipe.transition_states(unfinished, scorer.predict(unfinished))
    scorer.clear_memory()
    pipe.set_annotations(docs, states)
    return docs


def _find(model: Model[Any, Any], name: str) -> Model[Any, Any]:
    return next(node for node in model.walk() if node.name == name)


def _is_embedding(layer: Model[Any, Any]) -> bool:
    whole = layer.name.startswith("extract_features>>") and layer.name.endswith("ragged2list")
    return whole and _FEATURES.issuperset(_find(layer, "extract_features").attrs["columns"])


def _embedding(embed: Model[Any, Any]) -> Model[Any, Any]:
    def forward(_model: object, docs: list[Doc], is_train: bool) -> tuple[list[Floats], None]:
        rows = np.concatenate([doc.to_array(_IDENTITY) for doc in docs])
        keys = rows.view(f"V{rows.itemsize * len(_IDENTITY)}").ravel()
        _, first, places = np.unique(keys, return_index=True, return_inverse=True)
        vocab = docs[0].vocab
        distinct: Any = rows[first]
        words = [vocab.strings[key] for key in distinct[:, 0].tolist()]
        doc = Doc(vocab, words, distinct[:, 2].astype(bool).tolist())
        doc.from_array(["NORM"], distinct[:, 1].copy())
        vectors = embed.predict([doc])[0][places]
        return np.split(vectors, np.cumsum([len(doc) for doc in docs[:-1]], dtype=int)), None

    return Model("embedding", forward)


def _encoder_layer(layer: Model[Any, Any]) -> Model[Any, Any]:
    """x + layernorm(maxout(each row with its two neighbours))."""
    maxout, norm = _find(layer, "maxout"), _find(layer, "layernorm")
    # Piece by piece, so that the maximum is taken over whole matrices.
    weights = np.ascontiguousarray(np.asarray(maxout.get_param("W")).transpose(1, 2, 0))
    bias = np.ascontiguousarray(np.asarray(maxout.get_param("b")).T)[:, None, :]
    gain, shift = np.asarray(norm.get_param("G")), np.asarray(norm.get_param("b"))

    def forward(_model: object, rows: Floats, is_train: bool) -> tuple[Floats, None]:
        count, width = rows.shape
        # Every block has the same shape, so a row's sums don't depend on its batch.
        padded = np.zeros((count + -count % _BLOCK_ROWS + 2, width), np.float32)
        padded[1 : count + 1] = rows
        windows = np.lib.stride_tricks.sliding_window_view(padded.ravel(), 3 * width)[::width]
        result = padded[1:-1].copy()
        for start in range(0, count, _BLOCK_ROWS):
            pieces = np.ascontiguousarray(windows[start : start + _BLOCK_ROWS]) @ weights
            pieces += bias
            best = pieces.max(axis=0)
            best -= best.mean(axis=1, keepdims=True)
            best /= np.sqrt(np.einsum("ij,ij->i", best, best) / width + 1e-8)[:, None]
            result[start : start + _BLOCK_ROWS] += best * gain + shift
        return result[:count], None

    return Model("encoder layer", forward)
