"""Choose the documents to learn from, and those held out to test the result."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import pyarrow.parquet as pq

from nlg_core.corpus.shards import Document, read_documents
from nlg_core.reports.facts.periods import position

HELD_OUT = 0.1
_FEWEST_PERIODS = 4


def draw(key: str) -> float:
    """A number from 0 to 1 that depends on the key alone, so a record keeps its side."""
    return int.from_bytes(hashlib.sha256(key.encode()).digest()[:6]) / 2**48


def choose_documents(tagged: Sequence[Path], most: int) -> tuple[list[Document], int]:
    """The corpus, sampled by record down to about `most` texts, and how many were left out."""
    total = sum(pq.read_metadata(shard / "documents.parquet").num_rows for shard in tagged)
    documents = [
        document
        for shard in tagged
        for document in read_documents(shard)
        if total <= most or draw("sample " + document.record.id) < most / total
    ]
    return documents, total - len(documents)


def is_held_out(documents: Sequence[Document]) -> list[bool]:
    """Marks the latest tenth of the periods or, without periods, a tenth of the records."""
    places = [position(document.record.period) for document in documents]
    periods = sorted({place for place in places if place is not None})
    if len(periods) < _FEWEST_PERIODS:
        return [draw(document.record.id) < HELD_OUT for document in documents]
    first = periods[-max(1, round(HELD_OUT * len(periods)))]
    # The latest periods may have few texts, as where each entity counts its own from 1.
    dated = sorted(place for place in places if place is not None)
    first = max(periods[1], min(first, dated[-max(1, round(HELD_OUT * len(dated) / 2))]))
    return [place is not None and place >= first for place in places]
