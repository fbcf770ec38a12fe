"""The project file's schedules as Prefect deployments."""

import re
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from prefect.deployments.runner import RunnerDeployment
from prefect.events import DeploymentEventTrigger
from prefect.schedules import Cron
from prefect.types.entrypoint import EntrypointType

from nlg_core.errors import InputError
from nlg_core.ingest.sources import parse_source
from nlg_core.settings.operations import Schedule
from nlg_core.settings.project import Project
from nlg_tasks.events import SUCCEEDED, resource


def deployments(project: Project) -> Iterator[RunnerDeployment]:
    """A deployment named `<project's folder>-<schedule>` for each schedule."""
    for name, schedule in project.settings.schedules.items():
        flow = getattr(import_module(f"nlg_flows.{schedule.run}"), schedule.run)
        try:
            cron = schedule.cron and Cron(schedule.cron, project.settings.run.timezone)
        except ValueError as error:
            raise InputError(f"schedules.{name}.cron: {error}") from None
        yield flow.to_deployment(
            name=_deployment_name(project, name),
            parameters=_parameters(project, schedule),
            schedules=[cron] if cron else None,
            triggers=[_after(project, schedule.after)] if schedule.after else None,
            concurrency_limit=1,
            entrypoint_type=EntrypointType.MODULE_PATH,
        )


def _deployment_name(project: Project, schedule: str) -> str:
    return re.sub(r"[^\w.-]+", "-", f"{project.root.name}-{schedule}")


def _parameters(project: Project, schedule: Schedule) -> dict[str, Any]:
    given = schedule.model_dump(
        mode="json", exclude_defaults=True, exclude={"run", "cron", "after"}
    )
    if "input" in given:
        parse_source(given["input"])  # refuses a password before Prefect can store it
        given["records" if schedule.run == "report" else "batch"] = given.pop("input")
    return {"project": str(project.root), **given}


def _after(project: Project, schedule: str) -> DeploymentEventTrigger:
    name = _deployment_name(project, schedule)
    return DeploymentEventTrigger(expect={SUCCEEDED}, match=dict(resource(name)))
