"""A run of sentence requests."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import ClassVar

from nlg_core.errors import InputError
from nlg_core.output import destinations
from nlg_core.output.columns import Columns
from nlg_core.output.paths import fill
from nlg_core.runs.periods import bind
from nlg_core.runs.run import Run
from nlg_core.runs.shards import batched
from nlg_core.sentences.writer import Sentence, SentenceOptions, SentenceWriter
from nlg_core.settings.project import Project
from nlg_core.settings.sentences import SentenceSettings
from nlg_core.store.hashing import hash_file

Request = Mapping[str, object]

_BATCH_ROWS = 5


@dataclass(frozen=True, slots=True)
class SentenceAuthor:
    bank: Path
    settings: SentenceSettings
    options: SentenceOptions

    noun: ClassVar[str] = "sentence"
    shard_rows: ClassVar[int] = 100
    threads: ClassVar[int] = 1

    def template_texts(self) -> dict[str, str]:
        return {}

    def pack(self, batch: list[Request]) -> bytes:
        return json.dumps(batch).encode()

    def unpack(self, packed: bytes) -> list[Request]:
        return list(json.loads(packed))

    def write(self, batch: list[Request]) -> Columns:
        writer = _writer(self.bank, self.settings.model_dump_json())
        rows = list(writer.write(batch, self.options))
        columns: Columns = dict(zip(Sentence._fields, zip(*rows, strict=True), strict=True))
        return columns | {"bank": [self.bank.name] * len(rows)}


@lru_cache(maxsize=1)
def _writer(bank: Path, settings: str) -> SentenceWriter:
    """A worker loads a bank once, however many shards it writes."""
    return SentenceWriter(bank, SentenceSettings.model_validate_json(settings))


@contextmanager
def open_sentence_run(
    project: Project,
    requests: str | Iterable[Request],
    out: str | None,
    options: SentenceOptions,
    *,
    base: Path,
    version: str | None = None,
    when: datetime | None = None,
) -> Iterator[Run]:
    """A run of the requests given, or of those in a file. Relative paths start from `base`."""
    project.require("sentences")
    values = bind(project.settings, when)
    destination = sentence_destination(requests, out, options, base, values)
    manifest: dict[str, object] = asdict(options)
    lines: Iterable[Request | str]
    if isinstance(requests, str):
        lines = _read_requests(path := _path(requests, base, values))
        manifest["input"] = {"source": requests, "sha256": hash_file(path)}
    else:
        lines = requests
    with project.store.open(version, kind="sentences") as bank:
        author = SentenceAuthor(bank.path, project.settings.sentences, options)
        manifest["bank"] = bank.version
        batches = batched(numbered(lines), _BATCH_ROWS)
        min_rows = project.settings.delivery.min_rows
        yield Run(author, batches, destination, manifest, project.store, min_rows)


def sentence_destination(
    requests: str | Iterable[Request],
    out: str | None,
    options: SentenceOptions,
    base: Path,
    values: Mapping[str, str],
) -> destinations.Destination:
    """Where a run with these values delivers. Raises `InputError` if it can't."""
    names = ["id", "text", "status", "reason", "score", "templates", "bank"]
    names += ["confidence", "warnings"]
    names += ["rank"] * (options.top > 1) + ["trace"] * options.trace
    destination = destinations.choose(out, base, names, values)
    if isinstance(requests, str):
        destinations.refuse_overwriting(destination, _path(requests, base, values))
    return destination


def plot_search(
    project: Project, version: str, request: Request, options: SentenceOptions, path: Path
) -> None:
    """Draw the fitness of one request's search by generation."""
    with project.store.open(version) as bank:
        _writer(bank.path, project.settings.sentences.model_dump_json()).plot(
            request, options, path
        )


def numbered(lines: Iterable[Request | str]) -> Iterator[Request]:
    """The requests, with its row number for each that has no id. A `str` is why a line is bad."""
    for number, line in enumerate(lines, 1):
        request = {"problem": line} if isinstance(line, str) else line
        yield request if request.get("id") not in (None, "") else {**request, "id": str(number)}


def _path(requests: str, base: Path, values: Mapping[str, str]) -> Path:
    return (base / Path(fill(requests, values)).expanduser()).resolve()


def _read_requests(path: Path) -> Iterable[Request | str]:
    from nlg_core.ingest.files import read_json_lines

    if not path.is_file():
        raise InputError(f"There is no file of requests at {path}.")
    if not {".jsonl", ".ndjson", ".json"} & {suffix.lower() for suffix in path.suffixes}:
        raise InputError(
            f'{path.name} must be a .jsonl file with one request a line: {{"words": ["cat"]}}.'
        )
    return read_json_lines(path)
