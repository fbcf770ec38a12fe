"""The stage that clusters word/POS pairs."""

import json
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from nlg_core.errors import InputError
from nlg_core.sentences.arrays import Array
from nlg_core.sentences.vectors import CONTEXTS, learn_vectors, read_vectors
from nlg_core.sentences.workspace import files, workspace, write_table
from nlg_core.store import database

MAX_CLUSTERS = 7500

_PAIRS_IN_A_CLUSTER = 8
_MIN_TRAINING_FREQUENCY = 2
_ITERATIONS = 10
_THIN_CORPUS = 5000


def cluster_words(
    out: Path, chunked: list[Path], clusters: int | None, vectors: Path | None, seed: int
) -> None:
    """Write `vocabulary.parquet`, with each word's symbol, and the table `word_clusters`."""
    sentences = files(chunked, "sentences")
    with workspace(out) as connection:
        count = count_sentences(chunked)
        database.run(connection, "sentences/vocabulary", files=sentences)
        pairs = database.run(connection, "sentences/content_pairs").fetchnumpy()
        if vectors:
            points = read_vectors(vectors, list(pairs["word"]))
        else:
            counts = database.run(connection, "sentences/contexts", files=sentences, most=CONTEXTS)
            points = learn_vectors(counts.fetchnumpy(), len(pairs["word"]), seed)
        reliable = points.any(axis=1) & (pairs["frequency"] >= _MIN_TRAINING_FREQUENCY)
        assigned = assign_clusters(points, reliable, clusters, seed)
        connection.register("assigned", pa.table({"item": pairs["item"], "cluster_id": assigned}))
        write_table(connection, out / "vocabulary.parquet", "sentences/symbols")
        write_table(connection, out / "tables/word_clusters.parquet", "sentences/word_clusters")
    thin = f"The corpus has only {count} usable sentences, so new ones will have few words to use."
    manifest = {
        "sentences": {"sentences": count, "clusters": len(np.unique(assigned))},
        "warnings": [thin] if count < _THIN_CORPUS else [],
    }
    (out / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


def cluster_count(pairs: int) -> int:
    """How many clusters suit so many word/POS pairs."""
    return max(1, min(MAX_CLUSTERS, pairs // _PAIRS_IN_A_CLUSTER))


def assign_clusters(points: Array, reliable: Array, clusters: int | None, seed: int) -> Array:
    """Each point's nearest centroid, of k-means over the reliable points."""
    import faiss

    training = points[reliable] if reliable.any() else points
    k = min(clusters or cluster_count(len(training)), len(training))
    faiss.omp_set_num_threads(1)
    means = faiss.Kmeans(
        points.shape[1], k, niter=_ITERATIONS, seed=seed % 2**31, min_points_per_centroid=1
    )
    means.train(training)
    return np.asarray(means.assign(points)[1], np.int32)


def count_sentences(chunked: list[Path]) -> int:
    """How many sentences some chunked shards have. It is an error to have none."""
    paths = files(chunked, "sentences")
    if count := sum(int(pq.read_metadata(path).num_rows) for path in paths):
        return count
    raise InputError(
        "The corpus has no sentence with a verb and a closing mark, so there is nothing to learn "
        "from. Give `[corpus] path` some running text."
    )
