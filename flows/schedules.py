"""The project file's schedules as Prefect deployments."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from importlib import import_module
from typing import Any

from prefect import get_client
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.responses import DeploymentResponse
from prefect.concurrency.sync import concurrency
from prefect.deployments.runner import RunnerDeployment
from prefect.events import DeploymentEventTrigger
from prefect.exceptions import ObjectAlreadyExists
from prefect.schedules import Cron
from prefect.types.entrypoint import EntrypointType

from nlg_core.errors import InputError
from nlg_core.ingest.sources import parse_source
from nlg_core.runs.periods import bind
from nlg_core.settings.operations import Schedule
from nlg_core.settings.project import Project
from nlg_tasks.events import SUCCEEDED, resource
from nlg_tasks.names import plain, project_id, project_name

logger = logging.getLogger("nlg_core.schedules")

_OWNER = "phrasemill-project:"
_TURN = "phrasemill-serve"
_INPUTS = {"report": "records", "sentence": "batch", "verify": "texts"}


def check_outputs(project: Project) -> None:
    """Refuse a schedule that could not deliver to its `out`, were it to run now."""
    for name, schedule in project.settings.schedules.items():
        try:
            _check_output(project, schedule)
        except InputError as error:
            raise InputError(f"schedules.{name}: {error}") from None


def _check_output(project: Project, schedule: Schedule) -> None:
    source, out, now = schedule.input or "", schedule.out, datetime.now(UTC)
    values = bind(project.settings, now, params=schedule.params)
    if schedule.run in ("report", "verify"):
        from nlg_core.runs.reports import ReportCall, report_destination
        from nlg_core.runs.verify import verify_destination

        call = ReportCall(
            records=source, out=out, base=project.root, params=schedule.params, scheduled=now
        )
        if schedule.run == "report":
            report_destination(project, call, values)
        else:
            verify_destination(call, values)
    elif schedule.run == "sentence":
        from nlg_core.runs.sentences import sentence_destination
        from nlg_core.sentences.writer import SentenceOptions

        sentence_destination(source, out, SentenceOptions(), project.root, values)


def register(project: Project) -> list[RunnerDeployment]:
    """Make the project's deployments in Prefect those of its file, and leave all others alone."""
    with get_client(sync_client=True) as client:
        with suppress(ObjectAlreadyExists):
            client.upsert_global_concurrency_limit_by_name(_TURN, 1)
        # Without taking turns, two projects that start together could take one name.
        with concurrency(_TURN, lease_duration=60):
            existing = _all_deployments(client)
            own = [found for found in existing if _belongs_to(project, found)]
            names = _names(project, own, [found for found in existing if found not in own])
            wanted = [_deployment(project, schedule, names) for schedule in names]
            kept = {deployment.apply() for deployment in wanted}
            for found in own:
                if found.id not in kept:
                    _retire(client, found)
    return wanted


def _all_deployments(client: SyncPrefectClient) -> list[DeploymentResponse]:
    found: list[DeploymentResponse] = []
    while page := client.read_deployments(offset=len(found)):
        found += page
    return found


def _belongs_to(project: Project, deployment: DeploymentResponse) -> bool:
    """One with no tag may have been served before deployments had them."""
    if owners := [tag for tag in deployment.tags if tag.startswith(_OWNER)]:
        return owners == [_OWNER + project_id(project)]
    return (
        deployment.parameters.get("project") == str(project.root)
        and deployment.name.startswith(plain(f"{project_name(project)}-"))
        and deployment.work_pool_name is None
    )


def _names(
    project: Project, own: list[DeploymentResponse], others: list[DeploymentResponse]
) -> dict[str, str]:
    """`<project>-<schedule>` for each schedule, with the project's hash if that name is taken."""
    taken, held = {found.name for found in others}, {found.name for found in own}
    names = {}
    for schedule in project.settings.schedules:
        short = plain(f"{project_name(project)}-{schedule}")
        long = plain(f"{project_id(project)}-{schedule}")
        names[schedule] = long if short in taken or long in held else short
        if names[schedule] in taken:
            raise InputError(
                f"Another project has the deployment {long}. Choose another `name` under [run], "
                "or delete that deployment in Prefect."
            )
        if short in taken:
            logger.warning("Another project has the deployment %s, so this is %s.", short, long)
    return names


def _deployment(project: Project, name: str, names: Mapping[str, str]) -> RunnerDeployment:
    schedule = project.settings.schedules[name]
    flow = getattr(import_module(f"nlg_flows.{schedule.run}"), schedule.run)
    try:
        cron = schedule.cron and Cron(schedule.cron, project.settings.run.timezone)
    except ValueError as error:
        raise InputError(f"schedules.{name}.cron: {error}") from None
    deployment: RunnerDeployment = flow.to_deployment(
        name=names[name],
        tags=[_OWNER + project_id(project)],
        parameters=_parameters(project, schedule),
        schedules=[cron] if cron else None,
        triggers=[_after(names[schedule.after])] if schedule.after else None,
        concurrency_limit=1,
        entrypoint_type=EntrypointType.MODULE_PATH,
    )
    return deployment


def _parameters(project: Project, schedule: Schedule) -> dict[str, Any]:
    given = schedule.model_dump(
        mode="json", exclude_defaults=True, exclude={"run", "cron", "after"}
    )
    for source in filter(None, (schedule.input, schedule.records)):
        parse_source(source)  # refuses a password before Prefect can store it
    if "input" in given:
        given[_INPUTS[schedule.run]] = given.pop("input")
    return {"project": str(project.root), **given}


def _after(deployment: str) -> DeploymentEventTrigger:
    return DeploymentEventTrigger(
        expect={SUCCEEDED},
        match=dict(resource(deployment)),
        parameters={"scheduled": "{{ event.payload.scheduled }}"},
    )


def _retire(client: SyncPrefectClient, deployment: DeploymentResponse) -> None:
    """Stop what follows an `after`. Only a deployment with our tag is surely ours to delete."""
    for automation in client.read_resource_related_automations(
        f"prefect.deployment.{deployment.id}"
    ):
        if SUCCEEDED in getattr(automation.trigger, "expect", ()):
            client.delete_automation(automation.id)
    if any(tag.startswith(_OWNER) for tag in deployment.tags):
        logger.info("Removing the deployment %s, whose schedule is gone.", deployment.name)
        client.delete_deployment(deployment.id)
