"""`phrasemill build`."""

from contextlib import nullcontext
from pathlib import Path

from typer import echo

from nlg_flows.cli.options import HERE, DirectOption, ProjectOption, read_secret


def command(project: ProjectOption = HERE, direct: DirectOption = False) -> None:
    """Learn a bank, and make it current if it passes the gate."""
    from nlg_core.settings.project import Project
    from nlg_flows.server import prefect_api

    Project.load(project)  # a mistake in the file shouldn't wait for a server to start
    with nullcontext() if direct else prefect_api():
        echo(build_project(project, direct))


def build_project(folder: Path, direct: bool) -> str:
    """Build as a flow, or else on plain worker processes, and return the version."""
    from nlg_core.banks.build import build_bank
    from nlg_core.settings.project import Project
    from nlg_core.store.runner import LocalRunner
    from nlg_core.work.workers import Workers
    from nlg_flows.progress import show_progress

    project = Project.load(folder)
    if not direct:
        from nlg_flows.build import build

        return build(str(project.root))
    with Workers(project.workers) as workers:
        runner = LocalRunner(project.store.cache, workers, show_progress())
        result = build_bank(project, runner, read_secret)
    result.raise_if_rejected()
    return result.version
