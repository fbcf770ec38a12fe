"""A shard's steps and moves as Parquet files."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from nlg_core.sentences.beam.evidence import Parse
from nlg_core.sentences.beam.phrases import Phrase, Word, pack
from nlg_core.sentences.beam.shapes import END, Move, moves
from nlg_core.sentences.beam.steps import read_steps
from nlg_core.sentences.chunker import Chunk
from nlg_core.sentences.templates import MAX_CHUNK_TOKENS

_TEXT = pa.string()
_STEPS = pa.schema(
    [
        *(("phrase", pa.binary()), ("slot", _TEXT), ("frame", _TEXT), ("blanks", pa.int32())),
        *(("head", _TEXT), ("lexemes", pa.list_(_TEXT)), ("governor", _TEXT), ("previous", _TEXT)),
        *(("chunk", pa.int32()), ("chunks", pa.int32())),
        *(("source_id", _TEXT), ("held_out", pa.bool_()), ("whole", pa.bool_())),
    ]
)
_MOVES = pa.schema([*((name, _TEXT) for name in ("state", "slot", "after")), ("uses", pa.int32())])


class StepWriter:
    """Gathers the phrases that can be said again, and the moves of all sentences."""

    def __init__(self) -> None:
        self._rows: list[tuple[Any, ...]] = []
        self._moves: Counter[Move] = Counter()
        self._chunks = 0

    def add(self, parse: Parse, chunks: Sequence[Chunk], source: str, held_out: bool) -> None:
        """Add the shard's next sentence. It is `whole` if its steps say all of it."""
        steps = read_steps(parse, chunks)
        made = list(moves(steps))
        self._moves.update(made)
        described = [_describe(step.phrase) for step in steps]
        whole = bool(made) and made[-1][2] == END and all(described)
        previous = ""
        for step, columns in zip(steps, described, strict=True):
            if columns:
                place = (self._chunks + step.chunk, len(step.phrase.chunks))
                context = (step.governor, previous)
                self._rows.append((*columns, *context, *place, source, held_out, whole))
            previous = step.phrase.lexeme
        self._chunks += len(chunks)

    def write(self, folder: Path) -> None:
        """Write `steps.parquet` and `moves.parquet`."""
        counted = [(*move, uses) for move, uses in self._moves.items()]
        for name, schema, rows in (("steps", _STEPS, self._rows), ("moves", _MOVES, counted)):
            columns = list(zip(*rows, strict=True)) or [()] * len(schema)
            pq.write_table(pa.table(columns, schema=schema), folder / f"{name}.parquet")


def add_templates(chunked: Path, template_ids: Sequence[str], out: Path) -> None:
    """Copy a shard's steps, each with the ids of its chunks' templates."""
    steps = pq.read_table(chunked / "steps.parquet")
    places = zip(steps["chunk"].to_pylist(), steps["chunks"].to_pylist(), strict=True)
    ids = pa.array((" ".join(template_ids[first : first + n]) for first, n in places), _TEXT)
    pq.write_table(steps.append_column("templates", ids), out / "steps.parquet")


@lru_cache(1 << 15)
def _describe(phrase: Phrase) -> tuple[Any, ...] | None:
    """A phrase's columns. Its frame is what is left when its content words are blanks.

    Only a phrase of plain words, or a name alone, can be said again.
    """
    plain, frame, content, lexemes = zip(*map(_read_word, phrase.words), strict=True)
    named = [word.tag.startswith("NNP") for word in phrase.words]
    if any(named):
        if phrase.chunks[-1][1] > 1 or not named[-1]:
            return None
    elif not all(plain) or len(plain) > MAX_CHUNK_TOKENS:
        return None
    if sum(" " in name for name in lexemes) != (phrase.chunks[-1][0] == "PRT"):
        return None  # a verb apart from its particle
    mentioned = list(filter(None, lexemes))
    return pack(phrase), phrase.slot, " ".join(frame), sum(content), phrase.lexeme, mentioned


@lru_cache(1 << 16)
def _read_word(word: Word) -> tuple[bool, str, bool, str]:
    """Whether it is plain, what a frame has for it, whether that is a blank, and its lexeme."""
    text, content = word.text, word.is_content
    plain = (text.isalpha() and text.islower()) or text.isdigit() or text in (",", ".", "?")
    lexeme = word.lexeme if content and not word.lexeme.startswith("<") else ""
    return plain, word.blank if content else text, content, lexeme
