"""Keep the history's texts and records in the bank, so that any line can be tried on them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from nlg_core.corpus.records import Record
from nlg_core.reports.language.expressions import Fact
from nlg_core.reports.language.template import escape
from nlg_core.reports.learn.bind.texts import Word, read_texts, spell_out
from nlg_core.work.memory import without_collection

_FILE = Path("models", "texts.parquet")


class PastText(NamedTuple):
    """A text of the history."""

    document_id: str
    record: Record
    facts: dict[str, Fact]
    sentences: list[str]
    patterns: list[str]  # the same, as templates with a slot for each value that was matched


@without_collection()
def keep_history(out: Path, bound: Path) -> None:
    """Write `models/texts.parquet`."""
    table, texts = pq.read_table(bound / "texts.parquet"), read_texts(bound)
    for name, write in (("sentences", spell_out), ("patterns", _as_template)):
        cells = [[write(sentence.words) for sentence in text.sentences] for text in texts]
        table = table.append_column(name, pa.array(cells, pa.list_(pa.string())))
    (out / _FILE).parent.mkdir()
    pq.write_table(table, out / _FILE, compression="zstd")


def has_history(bank: Path) -> bool:
    """A bank from an earlier release has none, until it is built again."""
    return (bank / _FILE).is_file()


def read_history(bank: Path, most: int | None = None) -> list[PastText]:
    """All its texts, or about `most` of them, evenly spread."""
    if not has_history(bank):
        return []
    table = pq.read_table(bank / _FILE)
    if most and len(table) > most:
        table = table.take([row * len(table) // most for row in range(most)])
    return list(_texts(table))


def _texts(table: pa.Table) -> Iterator[PastText]:
    for row in table.to_pylist():
        record = Record(row["id"], json.loads(row["fields"]), row["entity"], row["period"])
        facts = json.loads(row["facts"])
        yield PastText(row["document_id"], record, facts, row["sentences"], row["patterns"])


def _as_template(words: list[Word]) -> str:
    return "".join(" " * w.space + str(w.slot or escape(w.text)) for w in words).strip()
