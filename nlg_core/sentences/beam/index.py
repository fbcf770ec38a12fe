"""The stage that lays lexemes, links and noun phrases out as the arrays that the beam maps."""

from pathlib import Path

import numpy as np

from nlg_core.sentences.arrays import Array, load
from nlg_core.sentences.beam.evidence import CHOICE_LINKS
from nlg_core.sentences.vectors import CONTEXTS, learn_vectors, read_vectors
from nlg_core.sentences.workspace import Connection, files, save, workspace
from nlg_core.store import database

_TOPIC_CONTEXTS, _TOPIC_SHARE = 4000, 0.4


def index_lexemes(out: Path, chunked: list[Path], vectors: Path | None, seed: int) -> None:
    """Write the links by head and by dependent, the noun phrases, and each lexeme's vector."""
    folder = out / "models"
    with workspace(out) as connection:
        links, choices = files(chunked, "links"), ["form", *CHOICE_LINKS]
        database.run(connection, "sentences/beam/all_links", files=links, choices=choices)
        database.run(connection, "sentences/beam/number_links")
        for name in ("lexemes", "relations", "links", "governors"):
            save(connection, folder / name, f"sentences/beam/{name}")
        save(connection, folder / "shapes", "sentences/beam/shapes", files=files(chunked, "shapes"))
        names = [name.decode() for name in load(folder / "lexemes")["name"]]
        if vectors:
            points = read_vectors(vectors, [name[:-2] for name in names])
        else:
            points = _learn(connection, files(chunked, "sentences"), len(names), seed)
    np.save(folder / "lexemes/vector.npy", points)


def _learn(connection: Connection, files: list[str], rows: int, seed: int) -> Array:
    """Vectors that are close for words of one kind, such as "shirt" and "coat"."""
    counts = database.run(connection, "sentences/beam/topics", files=files, most=_TOPIC_CONTEXTS)
    topics = learn_vectors(counts.fetchnumpy(), rows, seed)
    counts = database.run(connection, "sentences/beam/contexts", most=CONTEXTS)
    kinds = learn_vectors(counts.fetchnumpy(), rows, seed)
    # A rare word has few links, so the company that it keeps also tells its kind.
    shares = np.sqrt([1 - _TOPIC_SHARE, _TOPIC_SHARE], dtype=np.float32)
    return np.hstack([shares[0] * kinds, shares[1] * topics])
