"""The files of a corpus shard, which ingesting and tagging write and both kinds of bank read.

An ingested shard is a folder with `documents.parquet` and `paragraphs.parquet`. A tagged shard
also has `tokens.parquet`. A document never spans shards.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from nlg_core.corpus.records import Record

DOCUMENTS = pa.schema(
    [
        ("document_id", pa.string()),  # unique in the corpus
        ("record_id", pa.string()),  # shared by the texts of one record
        ("source", pa.string()),  # the file's name
        ("entity", pa.string()),
        ("period", pa.string()),
        ("fields", pa.string()),  # `Record.fields` as a JSON object
    ]
)

PARAGRAPHS = pa.schema(
    [
        ("document_id", pa.string()),
        ("paragraph", pa.int32()),  # from 0 in the document
        ("section", pa.string()),  # the heading above it, or ""
        ("text_hash", pa.string()),
        ("text", pa.string()),  # NFC, with single spaces for all white space
    ]
)

# Each distinct text of the shard stands once, its rows together and in order.
TOKENS = pa.schema(
    [
        ("text_hash", pa.string()),
        ("sentence", pa.int32()),  # from 0 in the text
        ("text", pa.string()),
        ("start", pa.int32()),  # character offsets in the paragraph's text
        ("end", pa.int32()),
        ("lemma", pa.string()),
        ("tag", pa.string()),  # Penn Treebank
        ("entity", pa.string()),  # OntoNotes in BIO form: "B-PERSON", "I-PERSON" or "O"
        ("head", pa.int32()),  # the head's index in the sentence, from 0; -1 for the root
        ("relation", pa.string()),  # Universal Dependencies, whatever the tagger
    ]
)


class Token(NamedTuple):
    """One row of `TOKENS`, without its place."""

    text: str
    start: int
    end: int
    lemma: str
    tag: str
    entity: str
    head: int
    relation: str


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A tagged paragraph."""

    section: str
    text: str
    sentences: list[list[Token]]


@dataclass(frozen=True, slots=True)
class Document:
    """A tagged text with its record, whose fields are empty in a corpus without records."""

    document_id: str
    source: str
    record: Record
    paragraphs: list[Paragraph]


def hash_text(text: str) -> str:
    """The `text_hash` of a paragraph."""
    return hashlib.blake2b(text.encode(), digest_size=12).hexdigest()


def tokens_table(texts: Iterable[tuple[str, list[list[Token]]]]) -> pa.Table:
    """The `TOKENS` rows of texts, each given as its hash and its sentences."""
    rows = [
        (text_hash, number, *token)
        for text_hash, sentences in texts
        for number, sentence in enumerate(sentences)
        for token in sentence
    ]
    return pa.table(list(zip(*rows, strict=True)), schema=TOKENS) if rows else TOKENS.empty_table()


def read_sentences(shard: Path) -> dict[str, list[list[Token]]]:
    """The sentences of each distinct text in a tagged shard, by the text's hash."""
    columns = pq.read_table(shard / "tokens.parquet", columns=TOKENS.names).to_pydict()
    texts: dict[str, list[list[Token]]] = defaultdict(list)
    hashes, numbers, *fields = columns.values()
    for text_hash, sentence, token in zip(hashes, numbers, map(Token, *fields), strict=True):
        sentences = texts[text_hash]
        if sentence == len(sentences):
            sentences.append([])
        sentences[sentence].append(token)
    return texts


def read_documents(shard: Path) -> Iterator[Document]:
    """The documents of a tagged shard, in corpus order."""
    sentences = read_sentences(shard)
    paragraphs: dict[str, list[Paragraph]] = defaultdict(list)
    for row in pq.read_table(shard / "paragraphs.parquet").to_pylist():
        paragraph = Paragraph(row["section"], row["text"], sentences[row["text_hash"]])
        paragraphs[row["document_id"]].append(paragraph)
    for row in pq.read_table(shard / "documents.parquet").to_pylist():
        record = Record(row["record_id"], json.loads(row["fields"]), row["entity"], row["period"])
        yield Document(row["document_id"], row["source"], record, paragraphs[row["document_id"]])
