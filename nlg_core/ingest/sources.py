"""A source names where texts or records are: `PLACE`, or `PLACE#PART` for a sheet or a query."""

import glob
import os
import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, NamedTuple, Protocol, runtime_checkable

from nlg_core.errors import InputError
from nlg_core.ingest.files import suffix

Secrets = Callable[[str], str]
"""Gives the database URL that a `block:NAME` source stands for."""

_SERVER = re.compile(r"env:|block:|[a-z][\w+]+://")
_PASSWORD = re.compile(r"^[\w+]+://[^/@:]*:\S+@|^[\w+]+://[^#]*\b(?:password|pwd)(?:=|%3d)", re.I)
_DUCKDB = (".duckdb", ".ddb", ".db")
_WITH_PART = re.compile(r"(.+?\.(?:duckdb|ddb|db|xls[xmb]?|ods|json))#(.*)", re.I | re.S)


@runtime_checkable
class ArrowStream(Protocol):
    """A table in memory: one of PyArrow, Polars or pandas, or a DuckDB relation."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


class Source(NamedTuple):
    """A parsed source."""

    place: str
    part: str

    @property
    def is_server(self) -> bool:
        return bool(_SERVER.match(self.place))

    @property
    def is_database(self) -> bool:
        return self.is_server or self.place.lower().endswith(_DUCKDB)

    @property
    def query_file(self) -> str | None:
        return self.part if self.is_database and self.part.lower().endswith(".sql") else None


def parse_source(source: str | Path) -> Source:
    """Split a source, and refuse one that would put a password in logs and manifests."""
    source = str(source)
    if _PASSWORD.search(source):
        raise InputError(
            "A database URL with a password would be copied into logs. Put the URL in an "
            "environment variable and write env:NAME#QUERY, or in a Prefect Secret block and "
            "write block:NAME#QUERY."
        )
    if _SERVER.match(source):
        place, _, part = source.partition("#")
        return Source(place, part.strip())
    found = _WITH_PART.fullmatch(source)
    return Source(found[1], found[2].strip()) if found else Source(source, "")


def relocate(source: str, old_root: Path, new_root: Path) -> str:
    """The same source, with its relative paths leading from another folder."""

    def move(path: str) -> str:
        if Path(path).expanduser().is_absolute():
            return path
        return Path(os.path.relpath(old_root.resolve() / path, new_root.resolve())).as_posix()

    parsed = parse_source(source)
    place = parsed.place if parsed.is_server else move(parsed.place)
    part = move(parsed.part) if parsed.query_file else parsed.part
    return f"{place}#{part}" if part else place


def find_files(place: str, root: Path, formats: Collection[str]) -> tuple[dict[str, Path], int]:
    """The files of a place by their names within it, in order, and how many others lie there."""
    base, found = _expand(Path(place).expanduser(), root)
    files = {path.relative_to(base).as_posix(): path for path in sorted(found)}
    usable = {name: path for name, path in files.items() if suffix(path) in formats}
    if not usable:
        problem = "is of no known format" if (root / place).is_file() else "has no file to read"
        raise InputError(
            f"{root / place} {problem}. The formats are {', '.join(sorted(formats))}; "
            "the text formats may be packed as .gz or .bz2."
        )
    return usable, len(files) - len(usable)


def folder_of(place: str, name: str) -> Path:
    """The folder that a place spells out, from which `find_files` gave this name."""
    parts = Path(place).parts
    fixed = next((i for i, part in enumerate(parts) if glob.has_magic(part)), len(parts))
    return Path(place).parent if parts[-1:] == (name,) else Path(*parts[:fixed])


def _expand(place: Path, root: Path) -> tuple[Path, list[Path]]:
    path = root / place
    if path.is_file():
        return path.parent, [path]
    if path.is_dir():
        base, pattern = path, "**/*"
    elif glob.has_magic(str(place)):
        fixed = next(i for i, part in enumerate(place.parts) if glob.has_magic(part))
        base, pattern = root.joinpath(*place.parts[:fixed]), "/".join(place.parts[fixed:])
    else:
        raise InputError(f"{path} does not exist. Check the path.")
    # `glob` leaves hidden files out. Office's lock files start with "~$".
    names = glob.glob(pattern, root_dir=base, recursive=True)  # noqa: PTH207
    paths = [base / name for name in names]
    return base, [path for path in paths if path.is_file() and not path.name.startswith("~$")]
