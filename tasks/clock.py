"""The time that a run was meant for, from which it takes its date and its period."""

from datetime import datetime
from uuid import UUID

from prefect import get_client
from prefect.runtime import flow_run


def scheduled_time() -> datetime | None:
    """That of the deployment's run which this flow or task is part of, if there is one.

    Prefect's `scheduled_start_time` won't do: in a subflow, it is the subflow's own start.
    """
    if not flow_run.id:
        return None
    with get_client(sync_client=True) as client:
        run = client.read_flow_run(UUID(flow_run.id))
        while not run.deployment_id:
            call = run.parent_task_run_id and client.read_task_run(run.parent_task_run_id)
            if not (call and call.flow_run_id):
                return None
            run = client.read_flow_run(call.flow_run_id)
    return run.expected_start_time
