"""What a run's rows came to, counted a batch at a time."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Self

from nlg_core.output.columns import Columns
from nlg_core.work.coded import Coded, count

EXAMPLES = 5


@dataclass(slots=True)
class Tally:
    """Counts of rows, with the first few texts, failures and warnings."""

    statuses: Counter[str] = field(default_factory=Counter)
    unsaid: Counter[str] = field(default_factory=Counter)
    templates: Counter[str] = field(default_factory=Counter)  # the rows that use each
    template_texts: dict[str, str] = field(default_factory=dict)
    warned: int = 0
    texts: list[tuple[str, str]] = field(default_factory=list)
    failures: list[tuple[str, str]] = field(default_factory=list)
    warnings: list[tuple[str, str]] = field(default_factory=list)

    @classmethod
    def of(cls, columns: Columns) -> Self:
        """The tally of one batch."""
        tally = cls(count(columns["status"]))
        for column, counts in (("unsaid", tally.unsaid), ("templates", tally.templates)):
            for names, rows in count(_each(tuple, columns.get(column, ()))).items():
                for name in dict.fromkeys(names):
                    counts[name] += rows
        warnings = _each("; ".join, columns.get("warnings", ()))
        tally.warned = len(warnings) - count(warnings)[""]
        if tally.statuses["failed"] < tally.rows:
            tally.texts = _first(columns["id"], columns["text"])
        if tally.statuses["failed"]:
            pairs = zip(columns["reason"], columns["status"], strict=True)
            reasons = (why if status == "failed" else "" for why, status in pairs)
            tally.failures = _first(columns["id"], reasons)
        if tally.warned:
            tally.warnings = _first(columns["id"], warnings)
        return tally

    @property
    def rows(self) -> int:
        return self.statuses.total()

    def add(self, other: Self) -> None:
        """Count a later batch too."""
        self.statuses += other.statuses
        self.unsaid += other.unsaid
        self.templates.update(other.templates)
        self.template_texts |= other.template_texts
        self.warned += other.warned
        self.texts = (self.texts + other.texts)[:EXAMPLES]
        self.failures = (self.failures + other.failures)[:EXAMPLES]
        self.warnings = (self.warnings + other.warnings)[:EXAMPLES]

    def counts(self) -> dict[str, int]:
        """The rows in all, by status, and with a warning."""
        by_status = {status: self.statuses[status] for status in ("ok", "partial", "failed")}
        return {"total": self.rows, **by_status, "with_warnings": self.warned}


def _each(function: Callable[[Any], Any], column: Sequence[Any]) -> Sequence[Any]:
    return column.map(function) if isinstance(column, Coded) else list(map(function, column))


def _first(ids: Any, texts: Iterable[Any]) -> list[tuple[str, str]]:
    """Of Python's strings or Arrow's."""
    found = ((row, text) for row, text in enumerate(map(str, texts)) if text)
    return [(str(ids[row]), text) for row, text in islice(found, EXAMPLES)]
