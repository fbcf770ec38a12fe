"""Hashes of files, folders and plain values."""

import hashlib
import json
from functools import lru_cache
from pathlib import Path


def hash_value(value: object) -> str:
    """The SHA-256 of a JSON value, whatever the order of its keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def hash_file(path: Path) -> str:
    """The SHA-256 of a file, which is read again only if it has been touched."""
    status = path.stat()
    return _hash_file(path, status.st_ino, status.st_size, status.st_ctime_ns)


@lru_cache(maxsize=1 << 16)
def _hash_file(path: Path, *_identity: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def list_files(folder: Path) -> dict[str, Path]:
    """Every file under a folder, by its relative name, in order."""
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in files}


def hash_folder(folder: Path) -> str:
    """A hash of the names and contents of the files under a folder."""
    return hash_value({name: hash_file(path) for name, path in list_files(folder).items()})
