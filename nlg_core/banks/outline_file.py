"""A project's outline file, which decides what its reports say once it exists."""

import codecs
import difflib
import hashlib
import re
from pathlib import Path

from nlg_core.errors import InputError
from nlg_core.reports.language.outline.nodes import Source
from nlg_core.settings.project import Project
from nlg_core.store.disk import draft_folder, flush, writing_in

_HEAD = "// Learned outline {}. Syntax: docs/outline.md\n"
_KEY = re.compile(r"// Learned outline ([0-9a-f]{12})\b")


def read_outline(project: Project) -> Source | None:
    """The file as it is now, if there is one. Its lines end in "\\n", however it was saved."""
    path = project.outline
    if project.settings.kind != "reports" or not path.exists():
        return None
    saved = path.read_bytes()
    wide = saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = saved.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InputError(f"{path} is not in UTF-8. Save it in that encoding.")
    return Source(text.replace("\r\n", "\n").replace("\r", "\n"), path.name)


def is_edited(text: str) -> bool:
    """Whether it is anything but what `write_learned` saved. Its first line has a hash of that."""
    rest = text.partition("\n")[2]
    return text != _HEAD.format(_key_of(rest)) + rest


def write_learned(project: Project, learned: str) -> None:
    """Save a learned outline. Raises `InputError` for an edited file."""
    if (source := read_outline(project)) and is_edited(source.text):
        raise InputError(
            f"{project.outline} has been edited, so it stays as it is. `phrasemill outline --diff` "
            "shows what the learner would change. To start again, move the file away."
        )
    _save(project.outline, with_head(project, learned))


def save_edit(project: Project, text: str, before: str | None) -> None:
    """Replace the file, unless it no longer has the text that the editor started from."""
    if ((source := read_outline(project)) and source.text) not in (before, text):
        raise InputError(
            f"Nothing is saved: {project.outline.name} has been changed elsewhere since this page "
            "showed it. Copy your text, and reload."
        )
    _save(project.outline, text)


def with_head(project: Project, learned: str) -> str:
    """A learned outline as its file has it. The store keeps a copy, to compare later ones with."""
    _save(_copy_of(project, key := _key_of(learned)), learned)
    return _HEAD.format(key) + learned


def learned_changes(project: Project, learned: str) -> list[str]:
    """What the learner has changed since the file was written, so that no edit shows as a change.

    Where the store lacks the outline that it came from, the file itself is compared.
    """
    if not (source := read_outline(project)):
        raise InputError(f"There is no {project.outline}. Run `phrasemill outline --write`.")
    old, name = source.text, source.name
    if (key := _KEY.match(old)) and (copy := _copy_of(project, key[1])).is_file():
        old, name = copy.read_text(encoding="utf-8"), f"as learned when {name} was written"
    sides = (
        [line for line in text.strip().split("\n") if not line.lstrip().startswith("//")]
        for text in (old, learned)
    )
    before, after = sides
    lines = list(difflib.unified_diff(before, after, name, "as learned now", n=1, lineterm=""))
    return lines or ["The learner would change nothing."]


def _key_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _copy_of(project: Project, key: str) -> Path:
    return project.store.path / "outlines" / f"{key}.txt"


def _save(path: Path, text: str) -> None:
    path = path.resolve()
    with writing_in(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft_folder(path.parent) as draft:
            (draft / path.name).write_text(text, encoding="utf-8")
            flush(draft / path.name)
            (draft / path.name).replace(path)
