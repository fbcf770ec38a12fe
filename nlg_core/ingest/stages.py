"""The stages of ingesting: read groups of files side by side, then sum up."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.ingest import snapshot
from nlg_core.ingest.cells.reader import describe_left_out
from nlg_core.ingest.join import Named, Unmatched, join_records
from nlg_core.ingest.sharding import within_limits, write_shards
from nlg_core.ingest.texts.formats import read_file
from nlg_core.reports.fields.stored import save_records
from nlg_core.settings.corpus import CorpusSettings
from nlg_core.work.stages import Drops

NOTES = "notes.json"
RECORDS = "records.parquet"

_UNMATCHED = pa.schema([(name, pa.string()) for name in Unmatched._fields])
_EXAMPLES = 5


@dataclass(slots=True)
class Losses:
    """What reading left out."""

    drops: Counter[str] = field(default_factory=Counter)
    unmatched: list[Unmatched] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def read_texts(
    files: dict[str, Path],
    records: Path | None,
    corpus: CorpusSettings,
    alone: bool,
    losses: Losses,
) -> Iterator[Named]:
    """The usable texts of some files, with their records."""
    texts = within_limits(_without_problems(files, corpus, alone, losses), losses.drops)
    return join_records(texts, records, corpus, losses.unmatched)


def _without_problems(
    files: dict[str, Path], corpus: CorpusSettings, alone: bool, losses: Losses
) -> Iterator[Named]:
    for name, path in files.items():
        if path.suffix == snapshot.SUFFIX:
            texts = snapshot.load_texts(path, losses.drops)
        else:
            texts = read_file(path, name, corpus, alone and not corpus.records, losses.drops)
        for text in texts:
            if text.record.problem:
                losses.drops["unusable row"] += 1
                losses.problems = [*losses.problems, text.record.problem][:_EXAMPLES]
            else:
                yield name, text


def read_files(
    out: Path, files: dict[str, Path], records: Path | None, corpus: CorpusSettings, alone: bool
) -> Drops:
    """Write the shards of some files under `shards/`, and notes on what was left out."""
    losses = Losses()
    texts = read_texts(files, records, corpus, alone, losses)
    count = write_shards(out / "shards", texts, alone=alone)
    losses.drops["document without a record"] += len(losses.unmatched)
    notes = {"documents": count, **describe_losses(losses)}
    (out / NOTES).write_text(json.dumps(notes), encoding="utf-8")
    return losses.drops


def keep_records(out: Path, records: Path) -> None:
    """Keep every row of the table that texts are joined to, for comparisons between periods."""
    rows = map(json.loads, pq.read_table(records)["record"].to_pylist())
    save_records(out / RECORDS, ((Record(*row), "") for row in rows))


def describe_losses(losses: Losses) -> dict[str, Any]:
    """Losses as JSON."""
    return {"drops": +losses.drops, "unmatched": losses.unmatched, "problems": losses.problems}


def sum_up_corpus(out: Path, notes_files: Sequence[Path], skipped: int) -> Drops:
    """Write the bank's table of unmatched documents, and the corpus's part of the manifest."""
    notes = [json.loads(path.read_bytes()) for path in notes_files]
    documents = sum(note["documents"] for note in notes)
    if notes and not documents:
        raise empty_corpus(notes)
    rows = [Unmatched(*row)._asdict() for note in notes for row in note["unmatched"]]
    (out / "tables").mkdir()
    pq.write_table(
        pa.Table.from_pylist(rows, _UNMATCHED), out / "tables/unmatched_documents.parquet"
    )
    manifest = {"corpus": {"documents": documents}, "warnings": _warnings(notes)}
    (out / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    return {"file of no known format": skipped}


def empty_corpus(notes: list[dict[str, Any]]) -> InputError:
    """The error for a corpus that gave no text, with where its texts went."""
    drops = sum((Counter(note["drops"]) for note in notes), Counter[str]())
    counts = ", ".join(f"{reason}: {count:,}" for reason, count in drops.most_common())
    causes = _warnings(notes) or [f"Left out: {counts}." if counts else "It has no rows."]
    return InputError(" ".join(["The corpus has no text to learn from.", *causes]))


def _warnings(notes: list[dict[str, Any]]) -> list[str]:
    warnings = []
    if unmatched := [Unmatched(*row) for note in notes for row in note["unmatched"]]:
        shown = "; ".join(
            f"{u.source} ({u.reason}{u.keys and ' for '}{u.keys})" for u in unmatched[:_EXAMPLES]
        )
        warnings.append(
            f"Documents left out for want of a record: {len(unmatched):,}. {shown}. The table "
            "unmatched_documents lists them. If the keys are misread, set `pattern` under "
            '[corpus], like "{fund}_{period}".'
        )
    if problems := [problem for note in notes for problem in note["problems"]]:
        count = sum(note["drops"].get("unusable row", 0) for note in notes)
        warnings.append(f"Corpus rows left out: {count:,}. {'. '.join(problems[:_EXAMPLES])}.")
    drops = sum((Counter(note["drops"]) for note in notes), Counter[str]())
    if past := [f"{why}: {count:,}" for why, count in drops.items() if why.endswith("too long")]:
        warnings.append(f"Left out for being past the limits on size: {', '.join(past)}.")
    return warnings + describe_left_out("The corpus", drops)
