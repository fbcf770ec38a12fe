"""Cut a corpus into shards whose boundaries stay put when documents are added or edited."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import orjson
import pyarrow as pa
import pyarrow.parquet as pq

from nlg_core.corpus.shards import DOCUMENTS, PARAGRAPHS, hash_text, tokens_table
from nlg_core.ingest import limits
from nlg_core.ingest.files import suffix
from nlg_core.ingest.join import Named
from nlg_core.ingest.texts.formats import DOCUMENT_FORMATS
from nlg_core.ingest.texts.text import Text

Item = TypeVar("Item")

# About 45,000 tokens: five seconds of spaCy, against 0.3 s to start a task on a cluster.
SHARD_CHARACTERS = 240_000


def cut(
    items: Iterable[Item], measure: Callable[[Item], tuple[str, int]], size: int
) -> Iterator[list[Item]]:
    """Groups of about `size`. An item's name decides whether it ends one, rather than its place."""
    group: list[Item] = []
    total = 0
    for item in items:
        name, weight = measure(item)
        group.append(item)
        total += weight
        draw = (
            int.from_bytes(hashlib.blake2b(name.encode(errors="replace"), digest_size=4).digest())
            / 2**32
        )
        if total >= 2 * size or (total >= size / 2 and draw < 2 * weight / size):
            yield group
            group, total = [], 0
    if group:
        yield group


def within_limits(texts: Iterable[Named], drops: Counter[str]) -> Iterator[Named]:
    """The texts that have something to learn from, and not too much."""
    for name, text in texts:
        passages = [p for p in text.passages if 0 < len(p.text) <= limits.PARAGRAPH_CHARACTERS]
        drops["paragraph too long"] += sum(bool(p.text) for p in text.passages) - len(passages)
        if sum(len(passage.text) for passage in passages) > limits.DOCUMENT_CHARACTERS:
            drops["document too long"] += 1
        elif passages:
            yield name, text._replace(passages=passages)
        else:
            drops["document without text"] += 1


def write_shards(folder: Path, texts: Iterable[Named], *, alone: bool) -> int:
    """Write numbered shards, and count the documents. `alone` is for a corpus of one file."""
    count = 0
    for number, group in enumerate(cut(_identified(texts, alone), _measure, SHARD_CHARACTERS)):
        _write_shard(folder / f"{number:06}", group)
        count += len(group)
    return count


def _identified(texts: Iterable[Named], alone: bool) -> Iterator[tuple[str, str, Text]]:
    """A document's id is its file's name, its record's id or both, with a count if taken."""
    taken: Counter[str] = Counter()
    for name, text in texts:
        own = text.record.id
        base = own if alone or own.startswith(f"{name}:") else f"{name}:{own}"
        if not alone and suffix(Path(name)) in DOCUMENT_FORMATS:
            base = name
        base = base.replace("#", "##")
        taken[base] += 1
        yield base if taken[base] == 1 else f"{base}#{taken[base]}", name, text


def _measure(document: tuple[str, str, Text]) -> tuple[str, int]:
    document_id, _, text = document
    return document_id, sum(len(passage.text) for passage in text.passages)


def _write_shard(folder: Path, group: list[tuple[str, str, Text]]) -> None:
    documents, paragraphs, annotated = [], [], {}
    for document_id, name, (record, passages, annotation) in group:
        fields = orjson.dumps(record.fields).decode()
        documents.append((document_id, record.id, name, record.entity, record.period, fields))
        for number, (section, text) in enumerate(passages):
            paragraphs.append((document_id, number, section, hash_text(text), text))
            if annotation:
                annotated[hash_text(text)] = annotation[text]
    folder.mkdir(parents=True)
    for rows, schema, file in (
        (documents, DOCUMENTS, "documents"),
        (paragraphs, PARAGRAPHS, "paragraphs"),
    ):
        table = pa.table(list(zip(*rows, strict=True)), schema=schema)
        pq.write_table(table, folder / f"{file}.parquet", compression="zstd")
    if annotated:
        pq.write_table(
            tokens_table(annotated.items()), folder / "tokens.parquet", compression="zstd"
        )
