"""Explained texts, and the Parquet files that pass them to later stages."""

import json
from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from pathlib import Path
from sys import intern
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from nlg_core.corpus.records import Record
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import Fact
from nlg_core.reports.language.template import Slot, slots_of


class Verdict(NamedTuple):
    """What the record has to do with a word."""

    conditions: tuple[Condition, ...] = ()  # it is only used where these hold
    ruled: bool = False  # and it is true wherever they do
    predicted: bool = False  # writers all but always have it there
    says: tuple[str, ...] = ()  # the fields that it expresses, and its comparisons as `a ~ b`
    declared: bool = False  # its conditions are given, not learned


UNJUDGED = Verdict()


@dataclass(slots=True, eq=False)
class Word:
    """A token, or a whole value of the record with the slot that would write it."""

    text: str
    space: bool  # before it
    lemma: str
    tag: str
    entity: str  # its type, or ""
    head: int
    relation: str
    slot: Slot | None = None
    verdict: Verdict = UNJUDGED

    def copy(self) -> "Word":
        """As `copy.copy`, which is ten times slower."""
        return Word(*_WORD_FIELDS(self))


_WORD_FIELDS = attrgetter(*(field.name for field in fields(Word)))


@dataclass(slots=True)
class Sentence:
    """A sentence and its place in the text."""

    section: str  # the heading, as a template
    paragraph: int
    words: list[Word]


@dataclass(slots=True)
class Text:
    """A document with its record's facts."""

    document_id: str
    source: str
    record: Record
    facts: dict[str, Fact]
    sentences: list[Sentence] = field(default_factory=list)


def spell_out(words: list[Word]) -> str:
    """The words as they stood in the text."""
    return "".join(" " * word.space + word.text for word in words).strip()


_COLUMNS = ("text", "space", "lemma", "tag", "entity", "head", "relation")
_TEXTS = pa.schema(
    dict.fromkeys(
        ("document_id", "source", "id", "entity", "period", "fields", "facts"), pa.string()
    )
)


def write_texts(folder: Path, texts: list[Text]) -> None:
    """Save `texts.parquet` and `sentences.parquet`."""
    rows = [
        {"document_id": text.document_id, "source": text.source, "facts": json.dumps(text.facts)}
        | {"id": text.record.id, "entity": text.record.entity, "period": text.record.period}
        | {"fields": json.dumps(text.record.fields)}
        for text in texts
    ]
    pq.write_table(pa.Table.from_pylist(rows, _TEXTS), folder / "texts.parquet")
    found = [(n, sentence) for n, text in enumerate(texts) for sentence in text.sentences]
    columns = {
        "row": [n for n, _ in found],
        "section": [sentence.section for _, sentence in found],
        "paragraph": [sentence.paragraph for _, sentence in found],
        **{name: [[getattr(w, name) for w in s.words] for _, s in found] for name in _COLUMNS},
        "slot": [[str(word.slot or "") for word in s.words] for _, s in found],
    }
    pq.write_table(pa.table(columns), folder / "sentences.parquet")


def read_texts(folder: Path, *, sentences: bool = True) -> list[Text]:
    """The inverse of `write_texts`."""
    texts = []
    for row in pq.read_table(folder / "texts.parquet").to_pylist():
        record = Record(row["id"], json.loads(row["fields"]), row["entity"], row["period"])
        texts.append(Text(row["document_id"], row["source"], record, json.loads(row["facts"])))
    if not sentences:
        return texts
    for batch in pq.ParquetFile(folder / "sentences.parquet").iter_batches(4096):
        for row, section, paragraph, *words, slots in zip(*batch.to_pydict().values(), strict=True):
            # A million words have a few thousand spellings, tags and relations between them.
            words = [map(intern, own) if own and type(own[0]) is str else own for own in words]
            found = list(map(Word, *words, map(_read_slot, slots)))
            texts[row].sentences.append(Sentence(section, paragraph, found))
    return texts


@cache
def _read_slot(text: str) -> Slot | None:
    return slots_of(text)[0] if text else None
