"""Stage outputs, each in a folder named by a hash of its inputs, settings and code.

    cache/<stage>-<key>/out/        what the stage wrote
    cache/<stage>-<key>/stage.json  the hash and sizes of that, and what the stage dropped
    cache/memos/<name>/             see `Memo`
    cache/scratch/                  unfinished work

An entry appears by one rename, so it is whole or absent. Inputs are hashed by content, so a stage
that reruns and writes the same bytes doesn't rerun the stages after it.
"""

import json
import shutil
from collections.abc import Collection, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from nlg_core.errors import PhrasemillError
from nlg_core.store.code_version import code_version
from nlg_core.store.disk import draft_folder
from nlg_core.store.hashing import hash_file, hash_folder, hash_value, list_files
from nlg_core.work.stages import Memo, Stage

_MARKER = "stage.json"


@dataclass(frozen=True, slots=True)
class Job:
    """One call of a stage, which can be sent to another process."""

    stage: Stage
    inputs: tuple[object, ...]
    inputs_hash: str
    entry: Path

    @property
    def out(self) -> Path:
        return self.entry / "out"

    def is_done(self) -> bool:
        """Whether the cache has the output, with no file missing or cut short."""
        try:
            return bool(_read_marker(self.entry)["sizes"] == _sizes(self.out))
        except (OSError, ValueError):
            return False

    def drops(self) -> dict[str, int]:
        """What the finished stage dropped, by reason."""
        return dict(_read_marker(self.entry)["drops"])

    def run(self) -> None:
        """Run the stage, unless it is done."""
        if self.is_done():
            return
        cache = Cache(self.entry.parent)
        with cache.scratch() as draft:
            out = draft / "out"
            out.mkdir()
            drops = {why: int(n) for why, n in (self.stage(out, *self.inputs) or {}).items() if n}
            if hash_value(cache.describe(self.inputs)) != self.inputs_hash:
                raise PhrasemillError("A file changed while the build read it. Build again.")
            marker = {"hash": hash_folder(out), "sizes": _sizes(out), "drops": drops}
            (draft / _MARKER).write_text(json.dumps(marker))
            if not self.is_done():  # a cluster can run one job twice
                shutil.rmtree(self.entry, ignore_errors=True)
                draft.rename(self.entry)


class Cache:
    """The cache folder of one store."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.user_files: dict[Path, str] = {}  # the inputs seen so far, with their hashes

    def job(self, stage: Stage, inputs: tuple[object, ...]) -> Job:
        """The job for a call of a stage, done or not."""
        code = [stage.__module__, stage.__qualname__, code_version(stage.__module__)]
        inputs_hash = hash_value(self.describe(inputs))
        key = hash_value([code, inputs_hash])
        return Job(stage, inputs, inputs_hash, self.folder / f"{stage.__name__}-{key[:24]}")

    def describe(self, value: object) -> object:
        """A stage's input as JSON that changes whenever the input does."""
        match value:
            case Path():
                return self._describe_path(value.resolve())
            case Memo():
                return {"memo": value.path.name}
            case BaseModel():
                return value.model_dump(mode="json")
            case Mapping():
                return [[key, self.describe(item)] for key, item in value.items()]
            case list() | tuple():
                return [self.describe(item) for item in value]
        return value

    def _describe_path(self, path: Path) -> object:
        if path.name == "out" and path.parent.parent == self.folder:
            return {"folder": _read_marker(path.parent)["hash"]}
        digest = hash_folder(path) if path.is_dir() else hash_file(path)
        if not path.is_relative_to(self.folder):
            self.user_files[path] = digest
        return {"folder": digest} if path.is_dir() else {"file": digest, "name": path.name}

    def memo(self, name: str) -> Memo:
        """The lasting folder of that name."""
        path = self.folder / "memos" / name
        path.mkdir(parents=True, exist_ok=True)
        return Memo(path)

    def scratch(self) -> AbstractContextManager[Path]:
        """An empty folder on the store's file system, removed afterwards unless it was renamed."""
        (self.folder / "scratch").mkdir(parents=True, exist_ok=True)
        return draft_folder(self.folder / "scratch")

    def prune(self, keep: Collection[str]) -> int:
        """Remove the entries not named in `keep`, and count them. Hold the store's lock."""
        entries = [marker.parent for marker in self.folder.glob(f"*/{_MARKER}")]
        stale = [entry for entry in entries if entry.name not in keep]
        for entry in stale:
            shutil.rmtree(entry)
        return len(stale)


def _read_marker(entry: Path) -> dict[str, Any]:
    return dict(json.loads((entry / _MARKER).read_bytes()))


def _sizes(folder: Path) -> dict[str, int]:
    return {name: path.stat().st_size for name, path in list_files(folder).items()}
