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
from nlg_core.reports.curation.history import Change, History, values_of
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
        self.history = History(path, self.curation)

    def __str__(self) -> str:
        return "".join(self._tables)

    def append(self, kind: str, entry: BaseModel, comment: str = "") -> None:
        """Add an entry at the end."""
        self._add_table(f"[[{kind}]]" + f" # {comment}" * bool(comment), values_of(entry))
        getattr(self.curation, kind).append(entry)
        self.history.note(kind, None, values_of(entry))

    def replace(self, kind: str, old: BaseModel, new: BaseModel) -> None:
        """Change an entry where it stands."""
        entries = getattr(self.curation, kind)
        number = entries.index(old)
        before, after = values_of(old), values_of(new)
        changed = {
            key: after.get(key) for key in before | after if before.get(key) != after.get(key)
        }
        self._update(self._places(kind)[number], kind, changed)
        entries[number] = new
        self.history.note(kind, before, after)

    def remove(self, kind: str, entry: BaseModel) -> None:
        """Remove an entry, but no line that is a comment."""
        entries = getattr(self.curation, kind)
        number = entries.index(entry)
        place = self._places(kind)[number]
        lines = self._tables[place].splitlines(keepends=True)
        self._tables[place] = "".join(line for line in lines if line.lstrip().startswith("#"))
        del entries[number]
        self.history.note(kind, values_of(entry), None)

    def set(self, values: Mapping[str, object]) -> None:
        """Change keys of `[settings]`."""
        if places := self._places("settings"):
            self._update(places[0], "settings", values)
        else:
            self._add_table("[settings]", values)
        old = self.curation.settings
        for key in (key for key in values if values[key] != getattr(old, key)):
            self.history.note("settings", {key: getattr(old, key)}, {key: values[key]})
        self.curation = self.curation.model_copy(update={"settings": old.model_copy(update=values)})

    def reverse(self, change: Change) -> None:
        """Put back what stood before a change."""
        kind = change.kind
        if kind == "settings":
            self.set(change.old or {})
        elif change.old and change.new:
            self.replace(kind, _entry(kind, change.new), _entry(kind, change.old))
        elif change.new:
            self.remove(kind, _entry(kind, change.new))
        elif change.old:
            self.append(kind, _entry(kind, change.old))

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
    """The file, saved whole with its history if the block succeeds. Others who edit it wait."""
    path = path.resolve()
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield (file := CurationFile(read_text(path), path))
        parse_curation(str(file), f"{path}, with this change,")
        _save({file.history.path: str(file.history), path: str(file)}, path.parent)
    finally:
        os.close(folder)


def _save(texts: Mapping[Path, str], folder: Path) -> None:
    with draft_folder(folder) as draft:
        for path, text in texts.items():
            (draft / path.name).write_text(text, encoding="utf-8")
            flush(draft / path.name)
        for path in texts:
            (draft / path.name).replace(path)


def _split(text: str) -> Iterator[str]:
    """What stands before the first table, then each table. A long string may look like a header."""
    table = ""
    for piece in _HEADER.split(text):
        table += piece
        with suppress(tomllib.TOMLDecodeError):
            tomllib.loads(table)
            yield table
            table = ""


def _entry(kind: str, values: Mapping[str, Any]) -> BaseModel:
    entry: BaseModel = getattr(Curation.model_validate({kind: [values]}), kind)[0]
    return entry


def _item(value: Any) -> Any:
    item = tomlkit.item(value)
    return item.multiline(True) if isinstance(value, list) and len(str(value)) > 80 else item
