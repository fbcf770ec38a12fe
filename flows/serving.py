"""Run a project's deployments until a signal stops them."""

import asyncio
import fcntl
import logging
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from uuid import UUID

from prefect import get_client
from prefect.deployments.runner import RunnerDeployment
from prefect.runner import Runner

from nlg_core.settings.project import Project
from nlg_flows.recovery import catch_up, crash_dead_runs
from nlg_flows.server import open_in_home
from nlg_tasks.names import project_id

logger = logging.getLogger("nlg_core.schedules")

_SCHEDULER_SECONDS = 70  # in which Prefect's scheduler has surely seen a changed deployment


@contextmanager
def sole_server(project: Project) -> Iterator[None]:
    """Be this machine's only `serve` of a project, so that a run found under way is a dead one."""
    with open_in_home(f"phrasemill-serve-{project_id(project)}.lock") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            logger.warning("Waiting for another `phrasemill serve` of this project to stop.")
            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def serve(deployments: Sequence[RunnerDeployment]) -> None:
    """Make up for the time since the last `serve`, and then start each run as it falls due."""
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(deployments))


async def _serve(deployments: Sequence[RunnerDeployment]) -> None:
    # With a runner each, a deployment's late runs go in order, and the newest output comes last.
    # Pausing a deployment would delete its waiting runs.
    runners = [Runner(limit=1, pause_on_shutdown=False) for _ in deployments]
    start = datetime.now(UTC)
    ids = [await _resume(*pair) for pair in zip(runners, deployments, strict=True)]
    running = asyncio.gather(*(runner.start() for runner in runners))
    await asyncio.sleep(0)  # each runner has now claimed SIGTERM for itself alone
    signal.signal(signal.SIGTERM, partial(_stop, runners))
    closing = asyncio.create_task(_close_gap(ids, start))
    await running
    closing.cancel()


def _stop(runners: Sequence[Runner], *_signal: object) -> None:
    for runner in runners:
        runner.handle_sigterm()


async def _resume(runner: Runner, deployment: RunnerDeployment) -> UUID:
    async with get_client() as client:
        before = await client.read_deployment_by_name(deployment.full_name)
        found = await client.read_deployment(await runner.aadd_deployment(deployment))
        await crash_dead_runs(client, found)
        if not before.paused and (since := found.last_polled or found.created):
            await catch_up(client, found, since)
    return found.id


async def _close_gap(ids: Sequence[UUID], start: datetime) -> None:
    """Saving a deployment deletes its future runs, and one may fall due before they are back."""
    await asyncio.sleep(_SCHEDULER_SECONDS)
    async with get_client() as client:
        for key in ids:
            await catch_up(client, await client.read_deployment(key), start)
