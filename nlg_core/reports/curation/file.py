"""Change the curation file, keeping a person's comments and layout."""

import fcntl
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import BaseModel

from nlg_core.errors import InputError
from nlg_core.reports.curation.model import Curation, parse_curation, read_text
from nlg_core.store.disk import draft_folder, flush

_HEAD = "# Decisions about the bank, which `phrasemill build` applies. See docs/curation.md.\n"
_HEADER = re.compile(r"^(?=[ \t]*\[\[?[ \t]*[a-z]+[ \t]*\])", re.MULTILINE)


class CurationFile:
    """The file as a list of tables, each with the lines down to the next.

    tomlkit edits one table at a time. Given the whole file, it would regroup the entries by kind,
    and take the next entry's comment away with one that it removes.
    """

    def __init__(self, text: str, path: Path) -> None:
        self._path, self._tables = path, list(_split(text or _HEAD))
        self.curation: Curation = parse_curation(text, path)

    def __str__(self) -> str:
        return "".join(self._tables)

    def append(self, kind: str, entry: BaseModel, comment: str = "") -> None:
        """Add an entry at the end."""
        self._add_table(f"[[{kind}]]" + f" # {comment}" * bool(comment), _values(entry))
        getattr(self.curation, kind).append(entry)

    def replace(self, kind: str, old: BaseModel, new: BaseModel) -> None:
        """Change an entry where it stands."""
        entries = getattr(self.curation, kind)
        number = entries.index(old)
        before, after = _values(old), _values(new)
        changed = {
            key: after.get(key) for key in before | after if before.get(key) != after.get(key)
        }
        self._update(self._places(kind)[number], kind, changed)
        entries[number] = new

    def remove(self, kind: str, entry: BaseModel) -> None:
        """Remove an entry, but no line that is a comment."""
        entries = getattr(self.curation, kind)
        number = entries.index(entry)
        place = self._places(kind)[number]
        lines = self._tables[place].splitlines(keepends=True)
        self._tables[place] = "".join(line for line in lines if line.lstrip().startswith("#"))
        del entries[number]

    def set(self, values: Mapping[str, object]) -> None:
        """Change keys of `[settings]`."""
        if places := self._places("settings"):
            self._update(places[0], "settings", values)
        else:
            self._add_table("[settings]", values)

    def _add_table(self, header: str, values: Mapping[str, object]) -> None:
        last = next(n for n in reversed(range(len(self._tables))) if self._tables[n] or not n)
        self._tables[last] = self._tables[last].rstrip("\n") + "\n\n"
        lines = (f"{key} = {_item(value).as_string()}\n" for key, value in values.items())
        self._tables.append(f"{header}\n{''.join(lines)}")

    def _update(self, place: int, kind: str, values: Mapping[str, object]) -> None:
        document: Any = tomlkit.parse(self._tables[place])
        table = document[kind] if kind == "settings" else document[kind][0]
        for key, value in values.items():
            if value is None:
                table.pop(key, None)
            else:
                table[key] = _item(value)
        self._tables[place] = tomlkit.dumps(document)

    def _places(self, kind: str) -> list[int]:
        if kind in tomllib.loads(self._tables[0]):
            raise InputError(
                f"{self._path} has `{kind}` as an inline value. Write it as tables, "
                "as docs/curation.md shows, or make this change by hand."
            )
        header = re.compile(rf"\s*\[+\s*{kind}\s*\]")
        return [n for n, table in enumerate(self._tables) if header.match(table)]


@contextmanager
def editing(path: Path) -> Iterator[CurationFile]:
    """The file, saved whole if the block succeeds. Others who edit it wait."""
    path = path.resolve()
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield (file := CurationFile(read_text(path), path))
        parse_curation(str(file), f"{path}, with this change,")
        with draft_folder(path.parent) as draft:
            (draft / path.name).write_text(str(file), encoding="utf-8")
            flush(draft / path.name)
            (draft / path.name).replace(path)
    finally:
        os.close(folder)


def _split(text: str) -> Iterator[str]:
    """What stands before the first table, then each table. A long string may look like a header."""
    table = ""
    for piece in _HEADER.split(text):
        table += piece
        with suppress(tomllib.TOMLDecodeError):
            tomllib.loads(table)
            yield table
            table = ""


def _values(entry: BaseModel) -> dict[str, Any]:
    return entry.model_dump(exclude_defaults=True)


def _item(value: Any) -> Any:
    item = tomlkit.item(value)
    return item.multiline(True) if isinstance(value, list) and len(str(value)) > 80 else item
