"""Open a project's bank for writing."""

from contextlib import AbstractContextManager

from nlg_core.settings.project import Project
from nlg_core.store.bank import Bank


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
