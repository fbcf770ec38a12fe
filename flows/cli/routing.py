"""Whether a run is a flow, and how it goes when it is not."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nlg_core.runs.run import Run
    from nlg_core.settings.project import Project


def wants_flow(project: "Project") -> bool:
    """Whether even a small input goes through Prefect."""
    from nlg_flows.server import configured_api

    return bool(project.settings.run.cluster or configured_api())


def write_here(run: "Run") -> None:
    """Write and deliver a run in this process."""
    from nlg_flows.progress import show_progress

    run.write_directly(show_progress())
    run.raise_for_failures()
