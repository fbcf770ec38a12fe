"""Group templates into concepts: k-means with too many clusters, then near-duplicates merged."""

import hashlib
import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nlg_core.reports.model import Template

_DIMENSIONS = 512
_TEMPLATES_PER_CLUSTER = 4
_MOST_CLUSTERS = 400
_ALIKE = 0.85  # the cosine at which two clusters are one concept


def _vectors(templates: Sequence[Template]) -> NDArray[np.float32]:
    """A template's meaning: mostly the fields that it says, then its predicates and relations."""
    vectors = np.zeros((len(templates), _DIMENSIONS), dtype=np.float32)
    for row, template in enumerate(templates):
        parts = (
            ("says", template.says, 1),
            ("word", template.predicates, 0.3),
            ("word", template.relations, 0.1),
        )
        for kind, names, weight in parts:
            for name in set(names):
                vectors[row, zlib.crc32(f"{kind} {name}".encode()) % _DIMENSIONS] += weight
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return vectors


def _clusters(vectors: NDArray[np.float32], seed: int) -> NDArray[np.int64]:
    import faiss

    faiss.omp_set_num_threads(1)  # sums in one order, so one result
    count = min(_MOST_CLUSTERS, max(min(len(vectors), 30), len(vectors) // _TEMPLATES_PER_CLUSTER))
    kmeans = faiss.Kmeans(
        _DIMENSIONS, count, niter=10, seed=seed % 2**31, spherical=True, min_points_per_centroid=1
    )
    kmeans.train(vectors)
    nearest = kmeans.index.search(vectors, 1)[1][:, 0]
    # The largest clusters take in those that are like them. Chains would merge everything.
    sizes, merged = np.bincount(nearest, minlength=count), np.full(count, -1)
    centroids = np.asarray(kmeans.centroids)
    alike = centroids @ centroids.T >= _ALIKE
    for cluster in np.argsort(-sizes, kind="stable"):
        if merged[cluster] < 0:
            merged[alike[cluster] & (merged < 0)] = cluster
            merged[cluster] = cluster
    return np.asarray(merged[nearest])


def assign_concepts(templates: Sequence[Template], seed: int) -> None:
    """Set `concept_id` and `concept_name` of the usable templates."""
    usable = [template for template in templates if template.reason is None]
    members: dict[int, list[Template]] = defaultdict(list)
    for template, cluster in zip(
        usable, _clusters(_vectors(usable), seed) if usable else (), strict=True
    ):
        members[cluster].append(template)
    for found in members.values():
        commonest = max(found, key=lambda template: (template.frequency, template.template_id))
        said = Counter(name for template in found for name in template.says if " " not in name)
        names = sorted(name for name, count in said.items() if count > len(found) / 2)
        for template in found:
            template.concept_id = (
                "c" + hashlib.sha256(commonest.template_id.encode()).hexdigest()[:8]
            )
            template.concept_name = ", ".join(names[:8] or commonest.says[:8])
