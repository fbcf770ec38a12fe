"""What `serve` makes up for when it starts: runs that died with it, and runs that it missed."""

import logging
from collections.abc import AsyncIterator, Mapping
from datetime import UTC, datetime, timedelta
from uuid import UUID
from zoneinfo import ZoneInfo

from prefect.client.orchestration import PrefectClient
from prefect.client.schemas.actions import GlobalConcurrencyLimitUpdate
from prefect.client.schemas.filters import FlowRunFilter
from prefect.client.schemas.objects import FlowRun
from prefect.client.schemas.responses import DeploymentResponse
from prefect.client.schemas.sorting import FlowRunSort
from prefect.server.schemas.schedules import CronSchedule
from prefect.states import Cancelled, Crashed, Scheduled

logger = logging.getLogger("nlg_core.schedules")

_LATE = "phrasemill-late"  # the tag of a run that was made here


async def crash_dead_runs(client: PrefectClient, deployment: DeploymentResponse) -> None:
    """End the runs that an earlier `serve` left under way, and free their concurrency slot."""
    under_way = {"state": {"type": {"any_": ["PENDING", "RUNNING", "CANCELLING"]}}}
    for run in await _runs(client, deployment, under_way):
        cause = "`phrasemill serve` ended while this run was under way."
        await client.set_flow_run_state(run.id, Crashed(message=cause), force=True)
        message = "The run of %s for %s was cut short, and is now marked as crashed."
        logger.warning(message, deployment.name, run.expected_start_time)
    if limit := deployment.global_concurrency_limit:  # a deleted run may have held it too
        free = GlobalConcurrencyLimitUpdate(active_slots=0)
        await client.update_global_concurrency_limit(limit.name, free)


async def catch_up(client: PrefectClient, deployment: DeploymentResponse, since: datetime) -> None:
    """Schedule the runs that the deployment's cron has asked for since a time, and not had.

    Runs of one day have the same date, period and paths, so the day's last stands for them all.
    """
    now = datetime.now(UTC)
    for schedule in deployment.schedules:
        if deployment.paused or not schedule.active:
            continue
        cron = CronSchedule.model_validate(schedule.schedule.model_dump())
        zone = ZoneInfo(cron.timezone or "UTC")
        waiting = await _waiting(client, deployment, now)
        due = sorted([*waiting.values(), *[time async for time in _times(cron, since, now)]])
        last = {time.astimezone(zone).date(): time for time in due}
        for time in last.values():
            if not await _has_run(client, deployment, time):
                logger.info("The run of %s for %s was missed. It runs now.", deployment.name, time)
                await client.create_flow_run_from_deployment(
                    deployment.id, state=Scheduled(scheduled_time=time), tags=[_LATE]
                )
        for run, time in waiting.items():
            if time in last.values():  # the project file may have changed meanwhile
                await client.update_flow_run(run, parameters=deployment.parameters)
            else:
                cause = "A later run of that day stands for this one."
                await client.set_flow_run_state(run, Cancelled(message=cause), force=True)


async def _times(cron: CronSchedule, start: datetime, end: datetime) -> AsyncIterator[datetime]:
    while times := await cron.get_dates(start=start, end=end):  # up to 1,000 at once
        for time in times:
            yield time.astimezone(UTC)
        start = times[-1].astimezone(UTC) + timedelta(seconds=1)


async def _waiting(
    client: PrefectClient, deployment: DeploymentResponse, now: datetime
) -> dict[UUID, datetime]:
    """The cron's runs that are due and have not started, with their times."""
    due = {"state": {"type": {"any_": ["SCHEDULED"]}}, "expected_start_time": {"before_": now}}
    return {
        run.id: run.expected_start_time
        for run in await _runs(client, deployment, due)
        if run.expected_start_time and not run.run_count
        if run.auto_scheduled or _LATE in run.tags
    }


async def _has_run(client: PrefectClient, deployment: DeploymentResponse, time: datetime) -> bool:
    then = {"expected_start_time": {"after_": time, "before_": time}}
    return bool(await _runs(client, deployment, then))


async def _runs(
    client: PrefectClient, deployment: DeploymentResponse, conditions: Mapping[str, object]
) -> list[FlowRun]:
    wanted = FlowRunFilter.model_validate(
        {"deployment_id": {"any_": [deployment.id]}, **conditions}
    )
    found: list[FlowRun] = []
    while page := await client.read_flow_runs(
        flow_run_filter=wanted, sort=FlowRunSort.ID_DESC, offset=len(found)
    ):
        found += page
    return found
