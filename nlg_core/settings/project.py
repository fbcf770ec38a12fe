"""The project file, `phrasemill.toml`, as a whole."""

import difflib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, ValidationError, model_validator

from nlg_core.errors import InputError
from nlg_core.settings.base import Settings
from nlg_core.settings.corpus import CorpusSettings
from nlg_core.settings.operations import DeliverySettings, GateSettings, RunSettings, Schedule
from nlg_core.settings.reports import ReportSettings
from nlg_core.settings.sentences import SentenceSettings
from nlg_core.settings.tagger import TaggerSettings
from nlg_core.store.locate import DEFAULT_STORE, PROJECT_FILE, read_project_file
from nlg_core.store.store import Store
from nlg_core.work.cores import cores

Kind = Literal["reports", "sentences"]


class ProjectSettings(Settings):
    """Everything in the project file. Paths are relative to the file."""

    kind: Kind
    seed: int = Field(default=0, ge=0, lt=2**31)
    store: str = DEFAULT_STORE
    curation: str = "curation.toml"
    corpus: CorpusSettings = CorpusSettings()
    tagger: TaggerSettings = TaggerSettings()
    reports: ReportSettings = ReportSettings()
    sentences: SentenceSettings = SentenceSettings.model_validate({})
    run: RunSettings = RunSettings()
    gate: GateSettings = GateSettings()
    delivery: DeliverySettings = DeliverySettings()
    schedules: dict[str, Schedule] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _schedules_fit(self) -> Self:
        for name, schedule in self.schedules.items():
            own = ("report", "verify") if self.kind == "reports" else ("sentence",)
            if schedule.run not in ("build", *own):
                lacked = "texts to verify" if schedule.run == "verify" else f"{schedule.run}s"
                raise ValueError(f"schedules.{name}: a {self.kind} project has no {lacked}")
            chain = [name]
            while after := self.schedules[chain[-1]].after:
                if after not in self.schedules:
                    raise ValueError(f"schedules.{chain[-1]}: no schedule is named '{after}'")
                if after in chain:
                    raise ValueError(f"schedules.{name}: `after` goes round in a circle")
                chain.append(after)
        return self


@dataclass(frozen=True, slots=True)
class Project:
    """A project's folder and its checked settings."""

    root: Path
    settings: ProjectSettings

    @classmethod
    def load(cls, folder: Path | str = ".") -> Self:
        """Read the project file in a folder."""
        root = Path(folder).expanduser().resolve()
        try:
            return cls(root, _for_readers(ProjectSettings.model_validate(read_project_file(root))))
        except ValidationError as error:
            problems = "\n".join(f"  {_explain(problem)}" for problem in error.errors())
            raise InputError(f"{root / PROJECT_FILE} can't be used:\n{problems}") from None

    @property
    def store(self) -> Store:
        return Store((self.root / Path(self.settings.store).expanduser()).resolve())

    @property
    def curation(self) -> Path:
        """The curation file, which need not exist."""
        return self.root / self.settings.curation

    @property
    def outline(self) -> Path:
        """The outline file, which need not exist."""
        return self.root / "outline.txt"

    @property
    def workers(self) -> int:
        return self.settings.run.workers or cores()

    def require(self, kind: Kind) -> None:
        """Refuse work that is meant for the other kind of bank."""
        if self.settings.kind != kind:
            raise InputError(
                f"The project in {self.root} writes {self.settings.kind}, not {kind}. "
                f"Start another with `phrasemill init DIR --kind {kind}`."
            )


def _for_readers(settings: ProjectSettings) -> ProjectSettings:
    """Give the readers, which see only `[corpus]`, the zone of `[run]` and the ignored fields."""
    corpus, reports = settings.corpus, settings.reports
    in_sql = set(re.findall(r"\w+", " ".join(reports.derived.values()).casefold()))
    unread = (n for n, field in reports.fields.items() if field.ignored and n not in in_sql)
    update: dict[str, object] = {"ignored": (*corpus.ignored, *unread)}
    if not corpus.timezone and "timezone" in settings.run.model_fields_set:
        update["timezone"] = settings.run.timezone
    return settings.model_copy(update={"corpus": corpus.model_copy(update=update)})


def _explain(problem: Mapping[str, Any]) -> str:
    place = ".".join(map(str, problem["loc"]))
    message = problem["msg"].removeprefix("Value error, ")
    if problem["type"] == "extra_forbidden":
        close = difflib.get_close_matches(str(problem["loc"][-1]), _keys(problem["loc"][:-1]), 1)
        message = f"unknown key. Did you mean `{close[0]}`?" if close else "unknown key"
    return f"{place}: {message}" if place else str(message)


def _keys(place: tuple[str | int, ...]) -> list[str]:
    """The keys that the table at a place in the file may have."""
    root = node = ProjectSettings.model_json_schema()
    for step in place:
        child = node.get("properties", {}).get(step) or node.get("additionalProperties")
        node = child or node.get("items", {})
        for option in node.get("anyOf", [node]):
            if "$ref" in option:
                node = root["$defs"][option["$ref"].rpartition("/")[2]]
    return list(node.get("properties", ()))
