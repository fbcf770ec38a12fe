"""Count a corpus's frames and moves, and keep the common ones.

A frame is a phrase with blanks for its content words: "into the net" has the frame `into the NN`.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from nlg_core.sentences.beam.evidence import Parse
from nlg_core.sentences.beam.phrases import Phrase, pack
from nlg_core.sentences.beam.shapes import Move, moves
from nlg_core.sentences.beam.steps import read_steps
from nlg_core.sentences.chunker import Chunk
from nlg_core.sentences.templates import MAX_CHUNK_TOKENS
from nlg_core.sentences.workspace import files, save, workspace

# A move or a frame that is rarer than this, among its rivals, may well be the parser's slip.
_RARE = {"least": 2, "share": 0.004}
_MOST_BLANKS = 2

_TEXT, _NUMBER = pa.string(), pa.int32()
_MOVES = pa.schema({"state": _TEXT, "slot": _TEXT, "after": _TEXT, "uses": _NUMBER})
_FRAMES = pa.schema(
    {"slot": _TEXT, "frame": _TEXT, "blanks": _NUMBER, "uses": _NUMBER}
    | {"phrase": _TEXT, "source_id": _TEXT, "chunk": _NUMBER, "chunks": _NUMBER}
)

_Frame = tuple[str, str, int]  # the slot, the text, and the number of blanks


class FrameCounter:
    """Counts one shard's frames, each with the first phrase that has it, and its moves."""

    def __init__(self) -> None:
        self._frames: Counter[_Frame] = Counter()
        self._examples: dict[_Frame, tuple[Any, ...]] = {}
        self._moves: Counter[Move] = Counter()
        self._chunks = 0

    def add(self, parse: Parse, chunks: Sequence[Chunk], source: str) -> None:
        """Count the shard's next sentence."""
        steps = read_steps(parse, chunks)
        self._moves.update(moves(steps))
        for step in steps:
            if frame := _frame(step.phrase):
                self._frames[frame] += 1
                if frame not in self._examples:
                    place = self._chunks + step.chunk, len(step.phrase.chunks)
                    self._examples[frame] = (pack(step.phrase), source, *place)
        self._chunks += len(chunks)

    def write(self, folder: Path) -> None:
        """Write `frames.parquet` and `moves.parquet`."""
        frames = [(*frame, uses, *self._examples[frame]) for frame, uses in self._frames.items()]
        counted = [(*move, uses) for move, uses in self._moves.items()]
        for name, schema, rows in (("frames", _FRAMES, frames), ("moves", _MOVES, counted)):
            columns = list(zip(*rows, strict=True)) or [()] * len(schema)
            pq.write_table(pa.table(columns, schema=schema), folder / f"{name}.parquet")


def add_templates(chunked: Path, template_ids: Sequence[str], out: Path) -> None:
    """Copy a shard's frames, each with the ids of its example's templates."""
    frames = pq.read_table(chunked / "frames.parquet")
    places = zip(frames["chunk"].to_pylist(), frames["chunks"].to_pylist(), strict=True)
    ids = pa.array((" ".join(template_ids[first : first + n]) for first, n in places), _TEXT)
    pq.write_table(frames.append_column("templates", ids), out / "frames.parquet")


def index_frames(out: Path, abstracted: list[Path], chunked: list[Path]) -> None:
    """Write the common frames and moves of the whole corpus, as the arrays that the beam maps."""
    with workspace(out) as connection:
        for name, shards in (("frames", abstracted), ("moves", chunked)):
            query, paths = f"sentences/beam/{name}", files(shards, name)
            save(connection, out / "models" / name, query, files=paths, **_RARE)


@lru_cache(1 << 15)
def _frame(phrase: Phrase) -> _Frame | None:
    """A phrase's frame, if it is made of plain words or is a name alone."""
    words = phrase.words
    if any(word.tag.startswith("NNP") for word in words):
        if phrase.chunks[-1][1] > 1 or not words[-1].tag.startswith("NNP"):
            return None
    elif len(words) > MAX_CHUNK_TOKENS or not all(_is_plain(word.text) for word in words):
        return None
    if sum(" " in word.lexeme for word in words) != (phrase.chunks[-1][0] == "PRT"):
        return None  # a verb apart from its particle
    blanks = sum(word.is_content for word in words)
    return (phrase.slot, " ".join(phrase.frame), blanks) if blanks <= _MOST_BLANKS else None


def _is_plain(text: str) -> bool:
    return (text.isalpha() and text.islower()) or text.isdigit() or text in (",", ".", "?")
