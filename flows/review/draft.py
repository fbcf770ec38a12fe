"""Build a draft of a project's next bank: `python -m nlg_flows.review.draft PROJECT FOLDER`.

FOLDER has the curation file to use, and becomes the draft's store. Nothing is published.
"""

import sys
from dataclasses import replace
from pathlib import Path

from nlg_core.errors import PhrasemillError
from nlg_core.settings.project import Project
from nlg_flows.cli.options import read_secret

CURATION = "curation.toml"


def build_draft(project: Project, folder: Path) -> None:
    """With the project's cache, so only curation is redone, and the real build finds that done."""
    from nlg_core.banks.build import build_bank
    from nlg_core.store.runner import LocalRunner
    from nlg_core.work.workers import Workers

    gate = project.settings.gate.model_copy(update={"minimum": {}})
    changes = {"store": str(folder), "curation": str(folder / CURATION), "gate": gate}
    draft = replace(project, settings=project.settings.model_copy(update=changes))
    with project.store.lock(), Workers(1) as workers:
        project.store.cache.mkdir(exist_ok=True)
        draft.store.cache.symlink_to(project.store.cache)
        build_bank(draft, LocalRunner(project.store.cache, workers), read_secret)


if __name__ == "__main__":
    try:
        build_draft(Project.load(sys.argv[1]), Path(sys.argv[2]))
    except (PhrasemillError, OSError) as error:
        sys.exit(f"Error: {error}")
