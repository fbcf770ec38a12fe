"""Where a run's rows go. Nothing reaches a destination until the whole run has passed."""

import base64
import io
import json
import logging
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nlg_core.errors import InputError
from nlg_core.output.columns import Columns, values_of
from nlg_core.output.documents import DOCUMENTS
from nlg_core.output.paths import fill, placeholders
from nlg_core.output.stdout import open_standard_output
from nlg_core.output.tables import TABLES, Encoded, JsonLines, PlainText, Table
from nlg_core.store.disk import flush

logger = logging.getLogger(__name__)

Manifest = dict[str, Any]

RECORD_KEYS = ("id", "entity", "period")
_STALE = ".stale"  # added to the name of a failed record's document from an earlier run


@dataclass(frozen=True, slots=True)
class StandardOutput:
    """JSON Lines, or only the texts at a terminal."""

    table: Table
    folder = None

    def encode(self, columns: Columns) -> Encoded:
        return self.table.encode(columns)

    def stage(self, draft: Path, chunks: Iterable[Encoded]) -> None:
        self.table.save(draft / "rows", chunks)

    def deliver(self, draft: Path, _manifest: Manifest) -> None:
        with (draft / "rows").open("rb") as rows, open_standard_output() as out:
            shutil.copyfileobj(rows, out)

    def __str__(self) -> str:
        return "standard output"


@dataclass(frozen=True, slots=True)
class OneFile:
    """One table, with the run's manifest beside it."""

    table: Table
    path: Path

    @property
    def folder(self) -> Path:
        return self.path.parent

    def encode(self, columns: Columns) -> Encoded:
        return self.table.encode(columns)

    def stage(self, draft: Path, chunks: Iterable[Encoded]) -> None:
        self.table.save(draft / self.path.name, chunks)

    def deliver(self, draft: Path, manifest: Manifest) -> None:
        name = self.path.name
        with _delivering(draft, [name], self.folder / f"{name}.manifest.json", manifest):
            (draft / name).replace(self.path)

    def __str__(self) -> str:
        return str(self.path)


@dataclass(frozen=True, slots=True)
class FilePerRecord:
    """A document for each record that has a text, named by `pattern` under `folder`.

    A failed record is staged as an empty `.stale` file, which marks a document to set aside.
    """

    folder: Path
    pattern: str
    manifest_name: str

    def encode(self, columns: Columns) -> Encoded:
        render = DOCUMENTS[self.pattern.rpartition(".")[2].lower()]
        lines, columns = [], {name: values_of(column) for name, column in columns.items()}
        for row, status in enumerate(columns["status"]):
            keys = {key: columns[key][row] or "" for key in RECORD_KEYS if key in columns}
            name = fill(self.pattern, keys)
            if status == "failed":
                name, content = name + _STALE, b""
            else:
                sections = columns["sections"][row] or [("", [columns["text"][row]])]
                content = render(keys["id"], sections)
            lines.append(b"%b %b\n" % (base64.b64encode(content), name.encode()))
        return b"".join(lines)

    def stage(self, draft: Path, chunks: Iterable[Encoded]) -> None:
        for line in (line for chunk in chunks for line in io.BytesIO(chunk)):
            content, name = line[:-1].decode().split(" ", 1)
            if (path := draft / name).exists() and content:
                raise InputError(
                    f"Two records would be written to {self.folder / name}. Give each its own id, "
                    "or add {id}, {entity} or {period} to the output path."
                )
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(base64.b64decode(content))

    def deliver(self, draft: Path, manifest: Manifest) -> None:
        staged = {str(path.relative_to(draft)) for path in draft.rglob("*") if path.is_file()}
        fresh = sorted(name for name in staged if not name.endswith(_STALE))
        failed = {name.removesuffix(_STALE) for name in staged} - staged
        stale = sorted(name for name in failed if (self.folder / name).is_file())
        manifest = manifest | {"documents": fresh}
        with _delivering(draft, fresh, self.folder / self.manifest_name, manifest):
            for name in stale:
                (self.folder / name).replace(self.folder / (name + _STALE))
            for name in fresh:
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).replace(self.folder / name)
                (self.folder / (name + _STALE)).unlink(missing_ok=True)
        if stale:
            message = (
                "%s failed record(s) had a document from an earlier run, which now ends in %s."
            )
            logger.warning(message, f"{len(stale):,}", _STALE)

    def __str__(self) -> str:
        return str(self.folder / self.pattern)


Destination = StandardOutput | OneFile | FilePerRecord


def is_documents(out: str | None) -> bool:
    """Whether an output path asks for one file a record."""
    return out is not None and _ending(out) in DOCUMENTS


def choose(
    out: str | None, base: Path, names: Sequence[str], values: Mapping[str, str]
) -> Destination:
    """The destination that a path's ending asks for. The run's `values` fill the path first."""
    if out is None:
        readable = sys.stdout.isatty() and not {"trace", "findings"}.intersection(names)
        return StandardOutput(PlainText(names) if readable else JsonLines(names))
    varies, out = bool(placeholders(out)), fill(out, values)
    keys = {key for key in RECORD_KEYS if key in names} if is_documents(out) else set()
    if unknown := sorted(placeholders(out) - keys):
        raise InputError(
            f"The output path has {{{unknown[0]}}}, which has no value. Give it with --param "
            f"{unknown[0]}=VALUE, or in `params` in the project file. Only .md, .html and .docx "
            "paths take a record's {id}, and its {entity} and {period} where the project has them."
        )
    path = Path(out).expanduser()
    if _ending(out) in TABLES:
        if (path := (base / path).resolve()).is_dir():
            raise InputError(f"The output path {path} is a folder.")
        _writable(path.parent)
        return OneFile(TABLES[_ending(out)](names), path)
    if not (is_documents(out) and "unsaid" in names):
        endings = [*TABLES, *(DOCUMENTS if "unsaid" in names else ())]
        raise InputError(f"The output path '{out}' must end in .{', .'.join(endings)}.")
    if not varies:
        example = path.parent / f"{{id}}{path.suffix}"
        raise InputError(f"Each record gets its own {path.suffix} file: use --out '{example}'.")
    fixed = next((index for index, part in enumerate(path.parts) if placeholders(part)), -1)
    _writable(folder := base.joinpath(*path.parts[:fixed]).resolve())
    manifest_name = fill("{period}.manifest.json", {"period": "run", **values})
    return FilePerRecord(folder, "/".join(path.parts[fixed:]), manifest_name)


def refuse_overwriting(destination: Destination, *inputs: Path) -> None:
    """Keep a run from replacing a file that the project reads."""
    if isinstance(destination, OneFile) and destination.path in map(Path.resolve, inputs):
        raise InputError(f"The output would replace its own input, {destination}. Name another.")


def staging_folder(destination: Destination) -> Path:
    """An existing folder from which a rename reaches the destination."""
    return _writable(destination.folder or Path(tempfile.gettempdir()))


def _writable(folder: Path) -> Path:
    """The folder, or the nearest above it that exists."""
    existing = next(path for path in (folder, *folder.parents) if path.exists())
    if not (existing.is_dir() and os.access(existing, os.W_OK)):
        raise InputError(f"The output can't go in {existing}, which is not a writable folder.")
    return existing


def _ending(out: str) -> str:
    return Path(out).suffix.lower().removeprefix(".")


@contextmanager
def _delivering(draft: Path, names: list[str], path: Path, manifest: Manifest) -> Iterator[None]:
    """Let the block rename the staged files. The manifest goes first and comes back last."""
    (draft / path.name).write_text(json.dumps(manifest, indent=2) + "\n")
    flush(*(draft / name for name in (*names, path.name)))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    yield
    (draft / path.name).replace(path)
    flush(path.parent)
