"""One published bank: its manifest, and the checks made before anything is read from it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from nlg_core.errors import InputError
from nlg_core.store.hashing import hash_file, hash_value

FORMAT = 2
MANIFEST = "manifest.json"


class DamagedBankError(InputError):
    """A bank's file is missing or has changed since it was published."""

    def __init__(self, folder: Path, name: str) -> None:
        super().__init__(
            f"Bank {folder.name} is damaged: {name} is missing or has changed. Run `phrasemill "
            "build` to make it again, or `phrasemill banks use VERSION` to go back to another."
        )
        self._cause = folder, name

    def __reduce__(self) -> tuple[type[Self], tuple[Path, str]]:
        return type(self), self._cause


@dataclass(frozen=True, slots=True)
class Bank:
    """A bank's folder and what its manifest says."""

    path: Path
    manifest: dict[str, Any]

    @classmethod
    def read(cls, path: Path) -> Self:
        """Read the manifest, and refuse a format that this release doesn't know."""
        try:
            manifest = json.loads((path / MANIFEST).read_bytes())
            newer = manifest["format"] > FORMAT
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            raise DamagedBankError(path, MANIFEST) from None
        if newer:
            raise InputError(
                f"Bank {path.name} has format {manifest['format']}, and this Phrasemill reads "
                f"formats up to {FORMAT}. Upgrade Phrasemill, or run `phrasemill build` with "
                "this release and then `phrasemill banks use VERSION`."
            )
        if not {"kind", "created", "files", "tables"} <= manifest.keys():
            raise DamagedBankError(path, MANIFEST)
        return cls(path, manifest)

    @property
    def version(self) -> str:
        return self.path.name

    @property
    def kind(self) -> str:
        return str(self.manifest["kind"])

    @property
    def database(self) -> Path:
        return self.path / "bank.duckdb"

    def verify(self) -> None:
        """Check every file against the manifest."""
        for name, expected in self.manifest["files"].items():
            path = self.path / name
            if not path.is_file() or hash_file(path) != expected["sha256"]:
                raise DamagedBankError(self.path, name)

    def stamp(self) -> str:
        """A hash that changes when any file is touched, and needs none of them to be read."""
        files = [self.path / name for name in (MANIFEST, *self.manifest["files"])]
        found = (path.stat() for path in files if path.is_file())
        return hash_value([[status.st_ino, status.st_size, status.st_ctime_ns] for status in found])
