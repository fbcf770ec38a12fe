"""The steps of a run: cut the input into shards, write each, check the whole, and deliver it.

`write_directly` takes them in this process. A flow makes a task of each step, with the same rows.
"""

import logging
from collections.abc import Generator, Iterable, Iterator, Sequence, Sized
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import Any
from uuid import uuid4

from nlg_core.errors import PhrasemillError
from nlg_core.output.destinations import Destination, staging_folder
from nlg_core.runs.shards import Author, Part, Shard, encode, in_shards
from nlg_core.runs.tally import Tally
from nlg_core.settings.operations import FailOn
from nlg_core.store import run_log
from nlg_core.store.disk import draft_folder
from nlg_core.store.store import Store
from nlg_core.work.progress import Progress

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class Run:
    """One run, whose bank is open and whose input has not been read yet."""

    author: Author
    batches: Iterator[Sized]
    destination: Destination
    manifest: dict[str, Any]
    store: Store
    min_rows: int
    fail_on: Sequence[FailOn] = ()
    warnings: list[str] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)

    def needs_several_shards(self) -> bool:
        """Look ahead in the input, losing none of it."""
        head, rows = [], 0
        while rows <= self.author.shard_rows and (batch := next(self.batches, None)) is not None:
            head.append(batch)
            rows += len(batch)
        self.batches = chain(head, self.batches)
        return rows > self.author.shard_rows

    def write_directly(self, progress: Progress) -> None:
        """Write and deliver everything in this process, a batch at a time."""

        def batches() -> Generator[Sized, None, None]:
            with progress.step(f"write {self.author.noun}s", None) as advance:
                for batch in self.batches:
                    yield batch
                    advance(len(batch))

        with draft_folder(staging_folder(self.destination)) as draft, closing(batches()) as read:
            self.destination.stage(draft, encode(read, self.author, self.destination, self.tally))
            self._deliver(draft)

    def split(self, folder: Path) -> list[Shard]:
        """Save the input as shards."""
        shards: list[Shard] = []
        for batches in in_shards(self.batches, self.author.shard_rows):
            shards.append(Shard(folder / f"{len(shards)}.parquet", self.author, self.destination))
            shards[-1].save(batches)
        return shards

    def join(self, parts: Sequence[Part]) -> None:
        """Deliver the written shards."""
        for part in parts:
            self.tally.add(part.tally)
        with draft_folder(staging_folder(self.destination)) as draft:
            self.destination.stage(draft, (part.path.read_bytes() for part in parts))
            self._deliver(draft)

    def raise_for_failures(self) -> None:
        """End a delivered run as failed if any row did."""
        if failed := self.tally.statuses["failed"]:
            raise PhrasemillError(f"{failed:,} of {self.tally.rows:,} rows failed.")

    def _deliver(self, draft: Path) -> None:
        counts = self.tally.counts()
        self.manifest |= {"rows": counts, "unsaid": dict(self.tally.unsaid.most_common())}
        self.manifest |= {"warnings": self.warnings, "created": datetime.now(UTC).isoformat()}
        _log_examples(self.tally.warned, "have warnings", self.tally.warnings)
        _log_examples(counts["failed"], "have no text", self.tally.failures)
        if objection := self._objection():
            raise PhrasemillError(f"Nothing was delivered: {objection}")
        self.manifest["run_id"] = f"{datetime.now(UTC):%Y%m%dT%H%M%S}-{uuid4().hex[:8]}"
        self.destination.deliver(draft, self.manifest)
        run_log.append(self.store, self._log_entry())
        if self.destination.folder or counts["total"] != counts["ok"] or not counts["total"]:
            found = ", ".join(f"{n:,} {name}" for name, n in counts.items() if n or name == "total")
            logger.info("Wrote to %s: %s.", self.destination, found.replace("_", " "))

    def _log_entry(self) -> dict[str, object]:
        """Counts and names, and nothing from a record."""
        templates = [
            {"template_id": key, "template": self.tally.template_texts.get(key), "uses": uses}
            for key, uses in self.tally.templates.most_common()
        ]
        unsaid = [{"field": name, "records": n} for name, n in self.tally.unsaid.most_common()]
        return {
            **{key: self.manifest.get(key) for key in ("run_id", "bank", "period")},
            "delivered": datetime.now(UTC).replace(tzinfo=None).isoformat(),
            "output": str(self.destination),
            **self.tally.counts(),
            "templates": templates,
            "unsaid": unsaid,
        }

    def _objection(self) -> str | None:
        """Why the run's gate fails, if it does."""
        tally = self.tally
        if self.min_rows == 1 and not tally.rows:
            return "the input has no rows. To allow that, set `min_rows = 0` under [delivery]."
        if tally.rows < self.min_rows:
            return f"there are {tally.rows:,} records, and at least {self.min_rows:,} are required."
        if self.fail_on and tally.statuses["failed"]:
            return f"{tally.statuses['failed']:,} of the rows failed."
        if "partial" in self.fail_on and tally.statuses["partial"]:
            fields = _list((name, f"{n:,}") for name, n in tally.unsaid.most_common(10))
            return f"{tally.statuses['partial']:,} of the rows are partial. Unsaid fields:{fields}"
        if "warning" in self.fail_on and tally.warned:
            return f"{tally.warned:,} of the rows have warnings."
        if "warning" in self.fail_on and self.warnings:
            return " ".join(self.warnings)
        return None


def _log_examples(rows: int, what: str, examples: list[tuple[str, str]]) -> None:
    """They quote records, so they stay out of errors, and out of the log that Prefect keeps."""
    if rows:
        message = f"{rows:,} of the rows {what}:{_list(examples)}"
        logger.warning("%s", message, extra={"send_to_api": False})


def _list(pairs: Iterable[tuple[str, str]]) -> str:
    return "".join(f"\n  {name}: {detail}" for name, detail in pairs)
