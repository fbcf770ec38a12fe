"""A run that checks texts against their records."""

import logging
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Unpack

from nlg_core.banks.known_fields import known_fields
from nlg_core.banks.open_bank import open_bank
from nlg_core.corpus.records import Draft
from nlg_core.errors import InputError, PhrasemillError
from nlg_core.ingest.drafts import read_drafts
from nlg_core.ingest.records import Reading, Records
from nlg_core.ingest.sources import parse_source, relocate
from nlg_core.output import destinations
from nlg_core.output.columns import Columns
from nlg_core.output.paths import fill
from nlg_core.reports.check.verify.checker import Checker
from nlg_core.reports.check.verify.findings import STATUSES, Checked
from nlg_core.runs.periods import bind
from nlg_core.runs.previous import open_writer
from nlg_core.runs.reports import ReportCall, chooses_its_period, has_one_period
from nlg_core.runs.within import is_within
from nlg_core.settings.project import Project
from nlg_core.store.disk import draft_folder

logger = logging.getLogger(__name__)

FIELDS = ("id", "status", "findings", "reason", "text", "bank")


@dataclass(frozen=True, slots=True)
class Verification:
    """The results of a run, and where they are to go."""

    results: list[Checked]
    destination: destinations.Destination
    manifest: dict[str, Any]

    def counts(self) -> dict[str, int]:
        """The texts in all, and by status."""
        found = Counter(checked.status for checked in self.results)
        return {"total": len(self.results)} | {status: found[status] for status in STATUSES}

    def summary(self) -> str:
        """The counts, in a sentence."""
        total, *counts = self.counts().items()
        return (
            f"Checked {total[1]:,}: " + ", ".join(f"{n:,} {name}" for name, n in counts if n) + "."
        )

    def deliver(self) -> None:
        """Write a row for each text, whatever was found."""
        destination, columns = self.destination, as_columns(self.results, self.manifest["bank"])
        manifest = self.manifest | {"rows": self.counts(), "created": datetime.now(UTC).isoformat()}
        with draft_folder(destinations.staging_folder(destination)) as draft:
            destination.stage(draft, [destination.encode(columns)])
            destination.deliver(draft, manifest)

    def raise_unless_passed(self, *, strict: bool) -> None:
        """Fail if a text is wrong or can't be checked, or with `strict`, if it has any finding."""
        counts = self.counts()
        if counts["wrong"] or counts["failed"] or (strict and counts["doubtful"]):
            raise PhrasemillError(self.summary())
        logger.info("%s", self.summary())


def as_columns(results: Sequence[Checked], bank: str) -> Columns:
    """The output's fields."""
    columns: Columns = {name: [getattr(row, name) for row in results] for name in Checked._fields}
    findings = [[finding._asdict() for finding in row.findings] for row in results]
    return columns | {"findings": findings, "bank": [bank] * len(results)}


def drafts_of(
    project: Project, bank: Path, texts: Records, table: str | None, **reading: Unpack[Reading]
) -> list[Draft]:
    """The texts with their records. By default, those that lack one look in the corpus's table."""
    corpus = project.settings.corpus
    reading["known"] = known_fields(bank)
    if not table and corpus.records:
        own = relocate(corpus.records, project.root, reading.get("root", Path()))
        return read_drafts(texts, corpus, own, False, **reading)
    by_id = corpus.model_copy(update={"on": (corpus.id or "id",)})
    return read_drafts(texts, by_id if table and not corpus.on else corpus, table, True, **reading)


def verify_destination(call: ReportCall, values: Mapping[str, str]) -> destinations.Destination:
    """Where a call with these values delivers. Raises `InputError` if it can't."""
    destination = destinations.choose(call.out, call.base, FIELDS, values)
    source = call.base / fill(parse_source(call.records).place, values)
    destinations.refuse_overwriting(destination, source)
    return destination


def verify_texts(
    project: Project, call: ReportCall, table: str | None, secrets: Callable[[str], str] | None
) -> Verification:
    """Check the texts that the call has as its `records`. `table` has records that they lack."""
    project.require("reports")
    values = bind(project.settings, call.scheduled, call.period, call.params)
    period = values["period"] if has_one_period(project, call) else None
    destination, source = verify_destination(call, values), _filled(call.records, values)
    table = table and _filled(table, values)
    destinations.refuse_overwriting(destination, call.base / parse_source(table or source).place)
    with open_bank(project, call.version) as bank:
        checker = Checker(open_writer(project, bank.path, secrets))
        reading = Reading(root=call.base, params=values, secrets=secrets)
        drafts = drafts_of(project, bank.path, source, table, **reading)
        within = period if period and not chooses_its_period(call) else ""

        def is_wanted(draft: Draft) -> bool:
            return not (within and draft.record.period) or is_within(draft.record.period, within)

        results = list(checker.check(drafts, is_wanted))
    if not results and project.settings.delivery.min_rows:
        raise InputError(f"{source} has no texts to check" + f" for {within}" * bool(within) + ".")
    manifest = {"bank": bank.version, "input": {"source": source}, "period": period}
    return Verification(results, destination, manifest)


def _filled(source: str, values: Mapping[str, str]) -> str:
    place, part = parse_source(source)
    return fill(place, values) + f"#{part}" * bool(part)
