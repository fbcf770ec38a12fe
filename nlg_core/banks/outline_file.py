"""A project's outline file, which decides what its reports say once it exists."""

import codecs
from contextlib import AbstractContextManager

from nlg_core.errors import InputError
from nlg_core.reports.language.outline.nodes import Source
from nlg_core.settings.project import Project
from nlg_core.store.bank import Bank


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


def open_bank(project: Project, version: str | None = None) -> AbstractContextManager[Bank]:
    """As `Store.open`. An outline with no corpus has nothing to learn, so it needs no build."""
    settings, store = project.settings, project.store
    alone = settings.kind == "reports" and not settings.corpus.path and project.outline.exists()
    if alone and not version and not store.linked():
        from nlg_core.banks.build import build_bank
        from nlg_core.store.runner import LocalRunner
        from nlg_core.work.workers import Workers

        with Workers(1) as workers:
            build_bank(project, LocalRunner(store.cache, workers)).raise_if_rejected()
    return store.open(version, kind=settings.kind)
