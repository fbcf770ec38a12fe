"""The stage that chunks a tagged shard, and counts what its sentences attest."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from nlg_core.corpus.shards import Document, Token, read_documents
from nlg_core.sentences.beam.evidence import Parse
from nlg_core.sentences.beam.frame_counts import FrameCounter
from nlg_core.sentences.chunker import chunk
from nlg_core.sentences.english import CLOSING_MARKS
from nlg_core.sentences.sources import source_id
from nlg_core.sentences.templates import Unit, abstract, join_entities
from nlg_core.work.memory import without_collection
from nlg_core.work.stages import Drops

MAX_SENTENCE_TOKENS = 80
MAX_WORD_CHARACTERS = 40
# An article on temples has "wear garments" twenty times, which is evidence once. So links and
# phrases are also counted by passages: documents, or so many sentences of a long one.
PASSAGE_SENTENCES = 200

Chunked = list[tuple[str, list[Unit], int]]

_TEXT, _TEXTS, _NUMBERS = pa.string(), pa.list_(pa.string()), pa.list_(pa.int32())
_UNIT_COLUMNS = ("words", "tags", "pos", "kinds")
_SENTENCES = pa.schema(
    [
        *((name, _TEXT) for name in ("source_id", "document_id", "source", "text")),
        *((name, _TEXTS) for name in ("lexemes", *_UNIT_COLUMNS, "chunk_tags")),
        *((name, _NUMBERS) for name in ("chunk_lengths", "chunk_heads")),
    ]
)
COUNTED = [("frequency", pa.int32()), ("passages", pa.int32()), ("source_id", _TEXT)]
_LINKS = pa.schema([*((name, _TEXT) for name in ("head", "relation", "dependent")), *COUNTED])
_SHAPES = pa.schema(
    [
        *((name, _TEXT) for name in ("lexeme", "determiner")),
        *(("plural", pa.bool_()), ("preposition", _TEXT), ("complete", pa.bool_())),
        *COUNTED,
    ]
)


class Tally:
    """Counts of rows and of the passages that have them, with the first sentence that does."""

    def __init__(self) -> None:
        self._rows: dict[tuple[Any, ...], list[Any]] = {}

    def add(self, rows: Iterable[tuple[Any, ...]], source: str, passage: int = 0) -> None:
        """Count the rows of one sentence."""
        for row in rows:
            counts = self._rows.get(row)
            if counts is None:
                self._rows[row] = [1, 1, source, passage]
            else:
                counts[0] += 1
                counts[1] += counts[3] != passage
                counts[3] = passage

    def write(self, path: Path, schema: pa.Schema) -> None:
        """Write each row, followed by the columns `COUNTED`."""
        _write(path, schema, [(*row, *counts[:3]) for row, counts in self._rows.items()])


@without_collection()
def chunk_shard(out: Path, shard: Path) -> Drops:
    """Write the shard's usable sentences as chunks, with their links, noun phrases and frames."""
    drops: Counter[str] = Counter()
    rows: dict[str, tuple[Any, ...]] = {}
    links, shapes, frames = Tally(), Tally(), FrameCounter()
    for document, passage, text, tokens in _sentences(shard):
        key = source_id(text)
        if fault := "repeated sentence" if key in rows else _fault(tokens):
            drops[fault] += 1
            continue
        parse, chunks = Parse(tokens), join_entities(tokens, chunk(tokens))
        abstracted = abstract(tokens, chunks)
        origin = (key, document.document_id, document.source, text)
        rows[key] = (*origin, parse.topics(), *_columns(abstracted))
        tags = zip(chunks, abstracted, strict=True)
        tagged = [one if one.tag == tag else one._replace(tag=tag) for one, (tag, _, _) in tags]
        frames.add(parse, tagged, key)
        links.add(parse.links(), key, passage)
        shapes.add(parse.shapes(), key, passage)
    _write(out / "sentences.parquet", _SENTENCES, list(rows.values()))
    links.write(out / "links.parquet", _LINKS)
    shapes.write(out / "shapes.parquet", _SHAPES)
    frames.write(out)
    return drops


def read_chunked(folder: Path) -> Iterator[tuple[str, Chunked]]:
    """Each sentence that `chunk_shard` wrote: its id and its chunks."""
    columns = ["source_id", *_SENTENCES.names[5:]]
    for row in pq.read_table(folder / "sentences.parquet", columns=columns).to_pylist():
        units = list(map(Unit, *(row[name] for name in _UNIT_COLUMNS)))
        chunks, start = [], 0
        layout = zip(row["chunk_tags"], row["chunk_lengths"], row["chunk_heads"], strict=True)
        for tag, length, head in layout:
            chunks.append((tag, units[start : start + length], head))
            start += length
        yield row["source_id"], chunks


def _sentences(shard: Path) -> Iterator[tuple[Document, int, str, list[Token]]]:
    passage = 0
    for document in read_documents(shard):
        sentences = ((p.text, tokens) for p in document.paragraphs for tokens in p.sentences)
        for number, (text, tokens) in enumerate(sentences):
            passage += number % PASSAGE_SENTENCES == 0
            yield document, passage, text[tokens[0].start : tokens[-1].end], tokens


def _fault(tokens: Sequence[Token]) -> str | None:
    """Why a sentence is no model for new ones: headings, list items and debris."""
    if len(tokens) > MAX_SENTENCE_TOKENS:
        return f"sentence of over {MAX_SENTENCE_TOKENS} tokens"
    if not any(token.text in CLOSING_MARKS for token in tokens[-2:]):
        return "sentence with no closing mark"
    if not any(token.tag.startswith("VB") for token in tokens):
        return "sentence with no verb"
    lengths = [len(token.text.strip()) for token in tokens]
    if not min(lengths) or max(lengths) > MAX_WORD_CHARACTERS:
        return f"sentence with a word of over {MAX_WORD_CHARACTERS} characters"
    return None


def _columns(chunks: Chunked) -> tuple[Sequence[Any], ...]:
    tags, units, heads = zip(*chunks, strict=True)
    by_column = zip(*(unit for group in units for unit in group), strict=True)
    return (*by_column, tags, [len(group) for group in units], heads)


def _write(path: Path, schema: pa.Schema, rows: Sequence[tuple[Any, ...]]) -> None:
    columns = list(zip(*rows, strict=True)) or [()] * len(schema)
    pq.write_table(pa.table(columns, schema=schema), path)
