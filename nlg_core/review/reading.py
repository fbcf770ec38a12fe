"""Read the reports of many records, with the templates that they use."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from pathlib import Path
from typing import NamedTuple

from nlg_core.banks.known_fields import known_fields
from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.ingest.records import read_with_columns, to_records
from nlg_core.ingest.sources import Secrets
from nlg_core.reports.model import Template
from nlg_core.reports.write.writer import Report, ReportOptions, ReportWriter
from nlg_core.review import waiting
from nlg_core.review.browse import marked
from nlg_core.review.desk import Desk, Row
from nlg_core.review.trying import faults

_EXAMPLES = 3


class Reader(NamedTuple):
    """A bank that uses every template, and the same under `only_approved` if that is asked for."""

    every: Desk
    approved: Desk

    def pairs(
        self, records: Iterable[Record], options: ReportOptions | None = None
    ) -> Iterator[tuple[Report, Report]]:
        if self.approved is self.every:
            return ((report, report) for report in self.every.reports.write(records, options))
        copies = zip(self, tee(records), strict=True)
        return zip(*(desk.reports.write(own, options) for desk, own in copies), strict=True)


def reports(reader: Reader, source: Path | None, most: int, keep: Sequence[str]) -> Row:
    """The first reports as a run would write them, and the templates of all, with those in `keep`.

    One that `only_approved` cuts short also has the `fuller` text that more approvals would allow.
    """
    desk = reader.every
    records = waiting.load(desk, source)
    statuses, uses = _tally(reader.pairs(records))
    sent = first_traced(reader.approved.reports, records, most)
    fullest = sent if reader.approved is desk else first_traced(desk.reports, records, most)
    desk.standing()
    rows = desk.rows("named", keys=[*uses, *keep])
    return {
        "total": len(records),
        "cut": len(records) == waiting.MOST_RECORDS,
        "warnings": waiting.column_warnings(desk, source),
        "statuses": statuses,
        "uses": uses,
        "templates": {r["template_id"]: r | marked(r["text"], r["conditions"]) for r in rows},
        "rows": [
            as_row(new) | {"fuller": old._asdict() if _lost(old, new) else None}
            for old, new in zip(fullest, sent, strict=True)
        ],
    }


def first_traced(writer: ReportWriter, records: Sequence[Record], most: int) -> list[Report]:
    """The first reports with their traces. As in a run, they may compare with any record."""
    batches = list(writer.batches([Chunk.of(records)] if records else [], as_objects=False))
    first = (batch.take(list(range(min(most, len(batch))))) for batch in batches[:1])
    return [r for batch in first for r in writer.reports_of(batch, ReportOptions(trace=True))]


def as_row(report: Report) -> Row:
    """A report with what is wrong with it."""
    return report._asdict() | {"faults": faults(report._asdict())}


def unapproved(
    reader: Reader, source: str, secrets: Secrets
) -> tuple[list[tuple[Template, int]], str]:
    """The templates that a source's reports use and nobody has approved, and a summary."""
    desk, corpus = reader.every, reader.every.project.settings.corpus
    known = known_fields(desk.bank.path)
    names, chunks = read_with_columns(source, corpus, secrets=secrets, known=known)
    warnings = desk.reports.check_columns(names)
    statuses, uses = _tally(reader.pairs(to_records(chunks)))
    if desk.reports.outline:
        raise InputError("The outline decides what is said, so its wording needs no approval.")
    used = [(desk.known.template(key), count) for key, count in uses.items()]
    found = [(template, count) for template, count in used if not template.approved]
    counts = ", ".join(f"{count:,} {status}" for status, count in statuses.items()) or "none"
    summary = f"The reports ({counts}) use {len(used)} template(s), {len(found)} unapproved."
    return found, "\n".join([*(f"Warning: {warning}" for warning in warnings), summary])


def loss(reader: Reader, source: Path | None) -> Row:
    """What the reports lose under `only_approved`."""
    pairs = list(reader.pairs(waiting.load(reader.every, source)))
    worst = sorted((pair for pair in pairs if _lost(*pair)), key=lambda pair: -len(_lost(*pair)))
    return {
        "total": len(pairs),
        "failed": sum(not new.text for _, new in worst),
        "shorter": sum(bool(new.text) for _, new in worst),
        "reworded": sum(new.text != old.text and not _lost(old, new) for old, new in pairs),
        "fields": dict(Counter(name for pair in worst for name in _lost(*pair)).most_common()),
        "examples": [
            {"id": old.id, "before": old.text, "after": new.text} for old, new in worst[:_EXAMPLES]
        ],
    }


def _tally(pairs: Iterable[tuple[Report, Report]]) -> tuple[dict[str, int], dict[str, int]]:
    """How many reports have each status, and use or lack each template, the most first."""
    statuses, uses = Counter[str](), Counter[str]()
    for old, new in pairs:
        statuses[new.status] += 1
        uses.update(dict.fromkeys([*new.templates, *(old.templates if _lost(old, new) else ())], 1))
    return dict(statuses.most_common()), dict(uses.most_common())


def _lost(old: Report, new: Report) -> list[str]:
    return [name for name in new.unsaid if name not in old.unsaid]
