"""The stage that lays the corpus's phrases and shapes out as the arrays that the beam maps."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from nlg_core.sentences.arrays import load
from nlg_core.sentences.workspace import Connection, files, save, stream, workspace
from nlg_core.store import database

# A move or a frame that is rarer than this, among its rivals, may well be the parser's slip.
_LEAST_USES, _LEAST_SHARE = 2, 0.004


def index_steps(out: Path, abstracted: list[Path], chunked: list[Path], lexemes: Path) -> None:
    """Write every use of a phrase, the uses of each lexeme, the common frames and the moves."""
    folder = out / "models"
    names = [name.decode() for name in load(lexemes / "models/lexemes")["name"]]
    numbered = pa.table({"name": names, "number": np.arange(len(names), dtype=np.int32)})
    rare = {"least": _LEAST_USES, "share": _LEAST_SHARE}
    with workspace(out) as connection:
        connection.register("lexemes", numbered)
        database.run(connection, "sentences/beam/all_steps", files=files(abstracted, "steps"))
        database.run(connection, "sentences/beam/number_phrases")
        for name in ("steps", "mentions"):
            save(connection, folder / name, f"sentences/beam/{name}")
        save(connection, folder / "frames", "sentences/beam/frames", **rare)
        moves = files(chunked, "moves")
        save(connection, folder / "moves", "sentences/beam/moves", files=moves, **rare)
        _save_phrases(connection, folder / "phrases")


def _save_phrases(connection: Connection, folder: Path) -> None:
    """Phrases differ in length, so they are one run of bytes, and `ends` says where each ends."""
    folder.mkdir()
    [(size,)] = database.run(connection, "sentences/beam/phrase_bytes").fetchall()
    data = np.lib.format.open_memmap(folder / "bytes.npy", "w+", np.uint8, (size,))
    lengths, start = [0], 0
    for batch in stream(connection, "sentences/beam/phrases"):
        packed = batch[0].to_pylist()
        joined = np.frombuffer(b"".join(packed), np.uint8)
        data[start : start + len(joined)] = joined
        start += len(joined)
        lengths += map(len, packed)
    data.flush()
    np.save(folder / "ends.npy", np.cumsum(lengths))
