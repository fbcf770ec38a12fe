"""A record, as every reader delivers it."""

from dataclasses import dataclass
from typing import NamedTuple

Value = str | list[str] | list[dict[str, str]]


@dataclass(frozen=True, slots=True)
class Record:
    """The facts behind one report.

    Field names are lower case with underscores. Values are text in one spelling, whatever the file
    had: `1234.5` (zeros as written), `2024-02-01`, `yes` and `no`. Empty cells are left out.
    `problem` says why a row can't be used; such a row fails alone.
    """

    id: str
    fields: dict[str, Value]
    entity: str | None = None
    period: str | None = None
    problem: str | None = None


class Draft(NamedTuple):
    """A text to be checked against its record."""

    record: Record
    text: str  # as it was given
    prose: str  # its paragraphs, without markup or headings, and with a blank line between them
