"""What a project is called in Prefect."""

import re

from nlg_core.settings.project import Project
from nlg_core.store.hashing import hash_value


def project_name(project: Project) -> str:
    """Its `name` under [run], or else its folder's, which other projects may have too."""
    return project.settings.run.name or project.root.name


def project_id(project: Project) -> str:
    """Its `name`, or else its folder's with a hash of the whole path."""
    by_path = f"{plain(project.root.name)[:60]}-{hash_value(str(project.root))[:8]}"
    return project.settings.run.name or by_path


def plain(name: str) -> str:
    """A name without the characters that Prefect refuses."""
    return re.sub(r"[^\w.-]+", "-", name)
