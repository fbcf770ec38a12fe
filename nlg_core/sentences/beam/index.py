"""The stage that lays lexemes, links and noun phrases out as the arrays that the beam maps."""

from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from nlg_core.sentences.arrays import Array, load
from nlg_core.sentences.beam.evidence import CHOICE_LINKS
from nlg_core.sentences.beam.kinds import find_kinds
from nlg_core.sentences.beam.lexicon import CLASSES
from nlg_core.sentences.vectors import CONTEXTS, learn_vectors, read_vectors
from nlg_core.sentences.workspace import Connection, files, save, workspace
from nlg_core.store import database

_TOPIC_CONTEXTS, _TOPIC_SHARE = 4000, 0.4
_NEIGHBOURS, _NEIGHBOUR_USES, _NEIGHBOUR_CHOICES = 8, 5, 8000


def index_lexemes(out: Path, chunked: list[Path], vectors: Path | None, seed: int) -> None:
    """Write the links by head and by dependent, the noun phrases, and two vectors for each lexeme.

    `vector` is close for words of one kind (shirt, coat), and `topic` for words that come in the
    same sentences (shirt, wear).
    """
    folder = out / "models"
    with workspace(out) as connection:
        links, choices = files(chunked, "links"), ["form", *CHOICE_LINKS]
        database.run(connection, "sentences/beam/all_links", files=links, choices=choices)
        database.run(connection, "sentences/beam/number_links")
        for name in ("lexemes", "relations", "links", "governors"):
            save(connection, folder / name, f"sentences/beam/{name}")
        save(connection, folder / "shapes", "sentences/beam/shapes", files=files(chunked, "shapes"))
        lexemes = load(folder / "lexemes")
        names = [name.decode() for name in lexemes["name"]]
        if vectors:
            kinds = topics = read_vectors(vectors, [name[:-2] for name in names])
        else:
            kinds, topics = _learn(connection, files(chunked, "sentences"), len(names), seed)
    np.save(folder / "lexemes/vector.npy", kinds)
    np.save(folder / "lexemes/topic.npy", topics)
    np.save(folder / "lexemes/neighbours.npy", _neighbours(kinds, names, lexemes["frequency"]))
    np.save(folder / "lexemes/kinds.npy", find_kinds(kinds, lexemes["frequency"]))


def _learn(connection: Connection, files: list[str], rows: int, seed: int) -> tuple[Array, Array]:
    counts = database.run(connection, "sentences/beam/topics", files=files, most=_TOPIC_CONTEXTS)
    topics = learn_vectors(counts.fetchnumpy(), rows, seed)
    counts = database.run(connection, "sentences/beam/contexts", most=CONTEXTS)
    kinds = learn_vectors(counts.fetchnumpy(), rows, seed)
    # A rare word has few links, so the company that it keeps also tells its kind.
    shares = np.sqrt([1 - _TOPIC_SHARE, _TOPIC_SHARE], dtype=np.float32)
    return np.hstack([shares[0] * kinds, shares[1] * topics]), topics


def _neighbours(points: Array, names: list[str], uses: Array) -> Array:
    """The nearest common words of each lexeme's own class, padded with -1."""
    import faiss

    faiss.omp_set_num_threads(1)
    found = np.full((len(names), _NEIGHBOURS), -1, np.int32)
    classes = np.array([name[-1] if name[0] != "<" else "" for name in names])
    for kind in CLASSES:
        members = np.flatnonzero((classes == kind) & (uses > 0))
        common = members[np.argsort(-uses[members], kind="stable")[:_NEIGHBOUR_CHOICES]]
        common = common[uses[common] >= _NEIGHBOUR_USES]
        if len(common):
            with threadpool_limits(1):
                metric = faiss.METRIC_INNER_PRODUCT
                _, nearest = faiss.knn(points[members], points[common], _NEIGHBOURS, metric)
            found[members] = np.where(nearest < 0, -1, common[nearest])
    return found
