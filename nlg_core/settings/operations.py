"""The `[run]`, `[gate]`, `[delivery]` and `[schedules]` tables of the project file."""

from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, model_validator

from nlg_core.settings.base import Settings

FailOn = Literal["partial", "warning"]


def _known_timezone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError(f"'{name}' is not a time zone such as 'Europe/London'") from None
    return name


TimeZone = Annotated[str, AfterValidator(_known_timezone)]


class RunSettings(Settings):
    """Where work runs, and by which clock."""

    name: str | None = Field(default=None, pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$", max_length=100)
    """What Prefect calls the project. None is the name of its folder."""
    workers: int | None = Field(default=None, ge=1)
    """Processes on this machine. None is one for each core."""
    cluster: str | None = None
    """The address of a Dask scheduler, whose workers see the project at the same path."""
    timezone: TimeZone = "UTC"
    send_samples: bool = False
    """Put sample texts and rows in Prefect's artifacts, and not only counts."""


class GateSettings(Settings):
    """What a new bank must show to become current."""

    compare: bool = True
    """Fail a report bank that scores significantly below the current one."""
    minimum: dict[str, float] = Field(default_factory=dict)
    """Least values of figures in the manifest, by dotted path: `"tables.templates" = 100`."""


class DeliverySettings(Settings):
    """What a report run covers, and what stops it from being delivered."""

    period: Literal["day", "week", "month", "quarter", "year"] | None = None
    """The unit of the period that a run takes from its scheduled time."""
    period_offset: int = -1
    """Periods from the scheduled time: -1 is the last whole one."""
    period_format: str | None = None
    """How the records spell a period, for `strftime`, with `%q` for the quarter."""
    params: dict[str, str] = Field(default_factory=dict)
    fail_on: tuple[FailOn, ...] = ()
    min_rows: int = Field(default=1, ge=0)


class Schedule(Settings):
    """One deployment of `phrasemill serve`. With no `cron` or `after`, it runs only on request."""

    run: Literal["build", "report", "sentence", "verify"]
    cron: str | None = None
    after: str | None = None
    """The schedule whose every successful run starts this one."""
    input: str | None = None
    """The records, the file of requests, or the texts to check."""
    out: str | None = None
    params: dict[str, str] = Field(default_factory=dict)
    fail_on: tuple[FailOn, ...] = ()
    bank: str | None = None
    records: str | None = None
    """For texts to check that come without them."""
    strict: bool = False

    @model_validator(mode="after")
    def _has_what_its_run_needs(self) -> Self:
        if self.run != "build" and not (self.input and self.out):
            raise ValueError(f"a {self.run} run needs `input` and `out`")
        unused = {
            "build": {"input", "out", "params", "fail_on", "bank", "records", "strict"},
            "report": {"records", "strict"},
            "sentence": {"params", "fail_on", "records", "strict"},
            "verify": {"fail_on"},
        }[self.run]
        if given := sorted(unused & self.model_fields_set):
            raise ValueError(f"a {self.run} run takes no `{given[0]}`")
        return self
