"""The event that one schedule's `after` waits for.

Prefect's own `Completed` event won't do. Where a run starts within five minutes of its cron
schedule being made, triggers hold that event back for a quarter of an hour.
"""

from datetime import datetime

from prefect.events import emit_event
from prefect.runtime import deployment

SUCCEEDED = "phrasemill.run.succeeded"


def resource(deployment_name: str) -> dict[str, str]:
    """What the event of a deployment's run is about."""
    return {"prefect.resource.id": f"phrasemill.deployment.{deployment_name}"}


def announce_success(scheduled: datetime | None) -> None:
    """Emit the event, if this run is a deployment's. What follows takes over its scheduled time."""
    if deployment.id and scheduled:
        payload = {"scheduled": scheduled.isoformat()}
        emit_event(SUCCEEDED, resource(deployment.name), payload=payload)
