"""What a run's rows came to, counted a batch at a time."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Self

from nlg_core.output.tables import Columns

EXAMPLES = 5


@dataclass(slots=True)
class Tally:
    """Counts of rows, with the first few texts, failures and warnings."""

    statuses: Counter[str] = field(default_factory=Counter)
    unsaid: Counter[str] = field(default_factory=Counter)
    warned: int = 0
    texts: list[tuple[str, str]] = field(default_factory=list)
    failures: list[tuple[str, str]] = field(default_factory=list)
    warnings: list[tuple[str, str]] = field(default_factory=list)

    @classmethod
    def of(cls, columns: Columns) -> Self:
        """The tally of one batch."""
        ids, warnings = columns["id"], columns.get("warnings", ())
        tally = cls(Counter(columns["status"]), Counter(chain(*columns.get("unsaid", ()))))
        tally.warned = sum(map(bool, warnings))
        tally.texts = _first(zip(ids, columns["text"], strict=True))
        if tally.statuses["failed"]:
            rows = zip(ids, columns["reason"], columns["status"], strict=True)
            tally.failures = _first((id_, why) for id_, why, status in rows if status == "failed")
        if tally.warned:
            tally.warnings = _first(zip(ids, map("; ".join, warnings), strict=True))
        return tally

    @property
    def rows(self) -> int:
        return self.statuses.total()

    def add(self, other: Self) -> None:
        """Count a later batch too."""
        self.statuses += other.statuses
        self.unsaid += other.unsaid
        self.warned += other.warned
        self.texts = (self.texts + other.texts)[:EXAMPLES]
        self.failures = (self.failures + other.failures)[:EXAMPLES]
        self.warnings = (self.warnings + other.warnings)[:EXAMPLES]

    def counts(self) -> dict[str, int]:
        """The rows in all, by status, and with a warning."""
        by_status = {status: self.statuses[status] for status in ("ok", "partial", "failed")}
        return {"total": self.rows, **by_status, "with_warnings": self.warned}


def _first(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    return list(islice((pair for pair in pairs if pair[1]), EXAMPLES))
