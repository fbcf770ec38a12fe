"""The `[corpus]` table of the project file."""

import codecs
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from nlg_core.settings.base import Settings
from nlg_core.settings.operations import TimeZone


class CorpusSettings(Settings):
    """Where the texts are, and how the project's tables are spelt.

    All but `path`, `records`, `on` and `pattern` also apply to the records of a report run.
    """

    path: str | None = None
    """A file, folder, glob or query. None for a project that has only written templates."""
    text: str = "text"
    id: str | None = None
    """By default the column named `id`; without one, the row number."""
    entity: str | None = None
    period: str | None = None

    records: str | None = None
    """The table that holds the texts' records, where they arrive apart."""
    on: tuple[str, ...] = ()
    pattern: str | None = None
    """How a file's name gives the keys, such as `{fund}_{period}`."""

    encoding: str = "utf-8"
    decimal: Literal[".", ","] | None = None
    """The decimal mark. By default each column shows it, and one that can't is refused."""
    dates: Literal["day-first", "month-first"] | None = None
    """How to read 01/02/2024. By default each column shows it, and one that can't is refused."""
    dash: Literal["zero", "empty"] | None = None
    """What a dash among figures means. By default its column and the history show it."""
    ignored: tuple[str, ...] = ()
    """Columns that are never read. The fields that `[reports]` ignores join them."""
    verbatim: tuple[str, ...] = ()
    """Columns whose cells are kept as written."""
    timezone: TimeZone | None = None
    """The clock by which a time with a zone is read. By default that of `[run]`."""
    units: dict[str, Literal["%", "$", "€", "£", "¥"]] = Field(default_factory=dict)
    """The symbol to take off each column's numbers."""

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, encoding: str) -> str:
        try:
            codecs.lookup(encoding)
        except LookupError:
            raise ValueError("unknown encoding; try utf-8, utf-16 or cp1252") from None
        return encoding

    @model_validator(mode="after")
    def _records_have_keys(self) -> Self:
        if self.records and not self.on:
            raise ValueError("`records` needs `on`, the columns that join a text to its record")
        return self
