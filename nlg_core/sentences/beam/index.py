"""The stage that lays lexemes, links and noun phrases out as the arrays that the beam maps."""

from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from nlg_core import database
from nlg_core.sentences.arrays import Array, files, load, save, workspace
from nlg_core.sentences.vectors import CONTEXTS, learn_vectors, read_vectors

# How fast the evidence about one noun fades for another, as their vectors turn apart.
SHARPNESS = 7.0

_REFERENCE_NOUNS = 2000
_BLOCK = 4096


def index_lexemes(out: Path, chunked: list[Path], vectors: Path | None, seed: int) -> None:
    """Write the links by head and by dependent, the noun phrases, and each lexeme's vector."""
    folder = out / "models"
    with workspace(out) as connection:
        database.run(connection, "sentences/beam/all_links", files=files(chunked, "links"))
        database.run(connection, "sentences/beam/number_links")
        for name in ("lexemes", "relations", "links", "governors"):
            save(connection, folder / name, f"sentences/beam/{name}")
        save(connection, folder / "shapes", "sentences/beam/shapes", files=files(chunked, "shapes"))
        lexemes = load(folder / "lexemes")
        names = [name.decode() for name in lexemes["name"]]
        if vectors:
            points = read_vectors(vectors, [name[:-2] for name in names])
        else:
            counts = database.run(connection, "sentences/beam/contexts", most=CONTEXTS)
            points = learn_vectors(counts.fetchnumpy(), len(names), seed)
    nouns = np.array([name.endswith("/N") for name in names])
    np.save(folder / "lexemes/vector.npy", points)
    np.save(folder / "lexemes/density.npy", _densities(points, lexemes["frequency"] * nouns))


def _densities(points: Array, weights: Array) -> Array:
    """Each lexeme's mean closeness to a noun of the corpus, against which closeness is judged."""
    common = np.argsort(-weights, kind="stable")[:_REFERENCE_NOUNS]
    shares = np.sqrt(weights[common] + 1e-9).astype(np.float32)
    shares /= shares.sum()
    with threadpool_limits(1):
        blocks = np.array_split(points, len(points) // _BLOCK + 1)
        return np.concatenate([np.exp(SHARPNESS * b @ points[common].T) @ shares for b in blocks])
