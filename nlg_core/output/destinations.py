"""Where a run's rows go. Nothing reaches a destination until the whole run has passed."""

import base64
import io
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from nlg_core.errors import InputError
from nlg_core.output.columns import Columns, values_of
from nlg_core.output.documents import DOCUMENTS
from nlg_core.output.paths import fill, placeholders
from nlg_core.output.tables import TABLES, Encoded, JsonLines, PlainText, Table
from nlg_core.store.disk import flush

RECORD_KEYS = ("id", "entity", "period")


@dataclass(frozen=True, slots=True)
class StandardOutput:
    """JSON Lines, or only the texts at a terminal."""

    table: Table
    folder = None

    def encode(self, columns: Columns) -> Encoded:
        return self.table.encode(columns)

    def stage(self, draft: Path, chunks: Iterable[Encoded]) -> None:
        self.table.save(draft / "rows", chunks)

    def deliver(self, draft: Path, _manifest: bytes) -> None:
        sys.stdout.flush()
        with (draft / "rows").open("rb") as rows:
            shutil.copyfileobj(rows, sys.stdout.buffer)
        sys.stdout.buffer.flush()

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

    def deliver(self, draft: Path, manifest: bytes) -> None:
        _move_into_place(draft, self.folder, f"{self.path.name}.manifest.json", manifest)

    def __str__(self) -> str:
        return str(self.path)


@dataclass(frozen=True, slots=True)
class FilePerRecord:
    """A document for each record that has a text, named by `pattern` under `folder`."""

    folder: Path
    pattern: str
    manifest_name: str

    def encode(self, columns: Columns) -> Encoded:
        render = DOCUMENTS[self.pattern.rpartition(".")[2].lower()]
        lines, columns = [], {name: values_of(column) for name, column in columns.items()}
        for row, status in enumerate(columns["status"]):
            if status != "failed":
                keys = {key: columns[key][row] or "" for key in RECORD_KEYS if key in columns}
                sections = columns["sections"][row] or [("", [columns["text"][row]])]
                content = render(keys["id"], sections)
                name = fill(self.pattern, keys).encode()
                lines.append(b"%b %b\n" % (base64.b64encode(content), name))
        return b"".join(lines)

    def stage(self, draft: Path, chunks: Iterable[Encoded]) -> None:
        for line in (line for chunk in chunks for line in io.BytesIO(chunk)):
            content, name = line[:-1].decode().split(" ", 1)
            if (path := draft / name).exists():
                raise InputError(
                    f"Two records would be written to {self.folder / name}. Give each its own id, "
                    "or add {entity} or {period} to the output path."
                )
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(base64.b64decode(content))

    def deliver(self, draft: Path, manifest: bytes) -> None:
        _move_into_place(draft, self.folder, self.manifest_name, manifest)

    def __str__(self) -> str:
        return str(self.folder / self.pattern)


Destination = StandardOutput | OneFile | FilePerRecord


def is_documents(out: str | None) -> bool:
    """Whether an output path asks for one file a record."""
    return out is not None and _ending(out) in DOCUMENTS


def choose(out: str | None, base: Path, names: Sequence[str], label: str = "run") -> Destination:
    """The destination that a path's ending asks for. `label` names the manifest of documents."""
    if out is None:
        readable = sys.stdout.isatty() and "trace" not in names
        return StandardOutput(PlainText(names) if readable else JsonLines(names))
    keys = {key for key in RECORD_KEYS if key in names} if is_documents(out) else set()
    if unknown := sorted(placeholders(out) - keys):
        raise InputError(
            f"The output path has {{{unknown[0]}}}, which has no value. Give it with --param "
            f"{unknown[0]}=VALUE. Only .md, .html and .docx paths take a record's {{id}}, and its "
            "{entity} and {period} where the project has them."
        )
    path = Path(out).expanduser()
    if _ending(out) in TABLES:
        if (path := (base / path).resolve()).is_dir():
            raise InputError(f"The output path {path} is a folder.")
        return OneFile(TABLES[_ending(out)](names), path)
    if not (is_documents(out) and "unsaid" in names):
        endings = [*TABLES, *(DOCUMENTS if "unsaid" in names else ())]
        raise InputError(f"The output path '{out}' must end in .{', .'.join(endings)}.")
    if not placeholders(out):
        example = path.parent / f"{{id}}{path.suffix}"
        raise InputError(f"Each record gets its own {path.suffix} file: use --out '{example}'.")
    fixed = next(index for index, part in enumerate(path.parts) if placeholders(part))
    folder = base.joinpath(*path.parts[:fixed]).resolve()
    manifest_name = fill("{label}.manifest.json", {"label": label})
    return FilePerRecord(folder, "/".join(path.parts[fixed:]), manifest_name)


def refuse_overwriting(destination: Destination, *inputs: Path) -> None:
    """Keep a run from replacing a file that the project reads."""
    if isinstance(destination, OneFile) and destination.path in map(Path.resolve, inputs):
        raise InputError(f"The output would replace its own input, {destination}. Name another.")


def staging_folder(destination: Destination) -> Path:
    """An existing folder from which a rename reaches the destination."""
    folder = destination.folder or Path(tempfile.gettempdir())
    existing = next(path for path in (folder, *folder.parents) if path.exists())
    if not (existing.is_dir() and os.access(existing, os.W_OK)):
        raise InputError(f"The output can't go in {existing}, which is not a writable folder.")
    return existing


def _ending(out: str) -> str:
    return Path(out).suffix.lower().removeprefix(".")


def _move_into_place(draft: Path, folder: Path, manifest_name: str, manifest: bytes) -> None:
    """Rename each file. The manifest goes first and comes back last, so it marks a whole run."""
    files = [path for path in sorted(draft.rglob("*")) if path.is_file()]
    (draft / manifest_name).write_bytes(manifest)
    flush(*files, draft / manifest_name)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / manifest_name).unlink(missing_ok=True)
    for path in (*files, draft / manifest_name):
        target = folder / path.relative_to(draft)
        target.parent.mkdir(parents=True, exist_ok=True)
        path.replace(target)
    flush(folder)
