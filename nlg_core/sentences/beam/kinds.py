"""Soft classes of lexemes, by which a link that the corpus lacks is judged.

A corpus that never has "sleep in a tent" has people sleeping in huts and caves.
"""

import numpy as np
from threadpoolctl import threadpool_limits

from nlg_core.sentences.arrays import Array

_KINDS, _LEXEMES_OF_A_KIND, _COMMON = 128, 8, 6000
_SHARPNESS = 12.0  # held-out links are predicted worse at 20


def find_kinds(vectors: Array, uses: Array) -> Array:
    """The probability that each lexeme is of each kind, around k-means of the commonest."""
    import faiss

    faiss.omp_set_num_threads(1)
    common = np.argsort(-uses, kind="stable")[: min(_COMMON, np.count_nonzero(uses))]
    count = max(1, min(_KINDS, len(common) // _LEXEMES_OF_A_KIND))
    means = faiss.Kmeans(
        vectors.shape[1], count, niter=15, spherical=True, seed=1, min_points_per_centroid=1
    )
    with threadpool_limits(1):
        means.train(vectors[common])
        kinds = np.exp(np.float32(_SHARPNESS) * (vectors @ np.asarray(means.centroids).T))
    return np.asarray(kinds / kinds.sum(axis=1, keepdims=True), np.float32)
