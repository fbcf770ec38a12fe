"""Unit vectors for words: learned from counts of their contexts, or read from a file.

Learned vectors are a truncated SVD of positive pointwise mutual information, the matrix that
word2vec and LexVec factorise implicitly. It takes seconds, and gives the same result every time.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from nlg_core.errors import InputError
from nlg_core.sentences.arrays import Array, Columns

DIMENSIONS = 64
CONTEXTS = 20_000

_CONTEXT_SMOOTHING = 0.75
_POWER_ITERATIONS = 3


def learn_vectors(counts: Columns, rows: int, seed: int) -> Array:
    """A vector for each of `rows` items, from the columns `item`, `context` and `frequency`."""
    from scipy import sparse

    item, context, frequency = (counts[name] for name in ("item", "context", "frequency"))
    item_totals = np.bincount(item, frequency)
    context_totals = np.bincount(context, frequency) ** _CONTEXT_SMOOTHING
    ratio = frequency * context_totals.sum() / (item_totals[item] * context_totals[context])
    information = np.log(ratio).clip(min=0).astype(np.float32)
    width = max(len(context_totals), DIMENSIONS)
    matrix = sparse.csr_matrix((information, (item, context)), shape=(rows, width))
    basis = np.random.default_rng(seed).standard_normal((width, DIMENSIONS + 16), np.float32)
    with threadpool_limits(1):  # sums split across threads would differ in their last bits
        for _ in range(_POWER_ITERATIONS):
            basis = np.linalg.qr(matrix.T @ (matrix @ basis)).Q
        projected = matrix @ basis
        squares, axes = np.linalg.eigh((projected.T @ projected).astype(np.float64))
        # Taking the root of each singular value keeps the first few axes from swamping the rest.
        scales = squares[-DIMENSIONS:].clip(min=1e-6) ** -0.25
        return _normalise(projected @ (axes[:, -DIMENSIONS:] * scales).astype(np.float32))


def read_vectors(path: Path, words: Sequence[str]) -> Array:
    """The words' vectors from a word2vec file (binary if named `.bin`). Missing ones are zero."""
    from gensim.models import KeyedVectors

    try:
        known = KeyedVectors.load_word2vec_format(str(path), binary=".bin" in path.suffixes)
    except (ValueError, EOFError, OSError) as error:
        raise InputError(
            f"{path} is not in word2vec's format ({error}). Its first line must give the number "
            "of words and of dimensions, and a binary file's name must end in .bin."
        ) from error
    vectors = np.zeros((len(words), known.vector_size), np.float32)
    for row, word in enumerate(words):
        if word in known:
            vectors[row] = known[word]
    if not vectors.any():
        raise InputError(f"{path} has a vector for none of the corpus's words.")
    return _normalise(vectors)


def _normalise(vectors: Array) -> Array:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.ascontiguousarray(vectors / lengths.clip(min=1e-9), np.float32)
