"""Keep a build to the curation file as it stood when the build began."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from nlg_core.settings.project import Project


@contextmanager
def pinned_curation(project: Project) -> Iterator[Project]:
    """The project with a copy of its curation file.

    Without it, a decision made during a build could enter the manifest but not the bank.
    """
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, project.curation.name)
        if project.settings.kind == "reports" and project.curation.is_file():
            from nlg_core.reports.curation.model import parse_curation, read_text

            parse_curation(text := read_text(project.curation), project.curation)
            copy.write_text(text, encoding="utf-8")
        settings = project.settings.model_copy(update={"curation": str(copy)})
        yield replace(project, settings=settings)
