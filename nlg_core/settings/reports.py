"""The `[reports]` table of the project file."""

from typing import Literal

from pydantic import Field

from nlg_core.settings.base import Settings

FieldType = Literal["text", "category", "boolean", "number", "date", "list", "rows"]


class FieldSettings(Settings):
    """The contract for one field: `[reports.fields.NAME]`."""

    type: FieldType | None = None
    unit: str = ""  # wording that always holds beside the value: "per share"
    scale: float | None = Field(default=None, gt=0)  # written figure / value: 100 for a fraction
    range: tuple[float, float] | None = None  # a value outside it fails its row
    required: bool = False
    ignored: bool = False
    empty: str | None = None  # the value that an empty cell stands for
    order_by: str | None = None  # child rows: a column, after "-" for descending
    limit: int | None = Field(default=None, ge=1)  # child rows: how many are said


class DeclaredWording(Settings):
    """Words whose condition a person states: `[[reports.wording]]`."""

    words: str = Field(min_length=1)
    when: str = ""  # conditions; with none, the words are neutral
    field: str | None = None  # only in sentences that say this field


class SectionSettings(Settings):
    """A section that is not learned: `[reports.sections.HEADING]`."""

    text: str | None = None
    field: str | None = None
    ignored: bool = False


class ReportSettings(Settings):
    """How a report bank is learned and used."""

    fields: dict[str, FieldSettings] = Field(default_factory=dict)
    derived: dict[str, str] = Field(default_factory=dict)  # name -> SQL over other fields
    entities: dict[str, list[str]] = Field(default_factory=dict)  # domain entity type -> values
    wording: list[DeclaredWording] = Field(default_factory=list)
    sections: dict[str, SectionSettings] = Field(default_factory=dict)
    previous: str = "batch"  # or a further source of records for the series, or "bank" alone
    checks_off: list[str] = Field(default_factory=list)  # ids of reasons to hold wording back
    dismissed: list[str] = Field(default_factory=list)  # unexplained figures that need not be said
    max_texts: int = Field(default=100_000, ge=1)  # a larger corpus is sampled, by record
