"""Ask a real Prefect server what happened."""

import httpx


def post(url, path, **body):
    return httpx.post(f"{url}/{path}", json=body, timeout=60).raise_for_status().json()


def flow_runs(url, project):
    """The flow runs of a project, oldest first."""
    runs = post(url, "flow_runs/filter", sort="EXPECTED_START_TIME_ASC")
    return [run for run in runs if run["parameters"].get("project") == str(project)]


def task_runs(url, flow_run):
    return post(url, "task_runs/filter", flow_runs={"id": {"any_": [flow_run["id"]]}})


def artifact(url, flow_run):
    (found,) = post(url, "artifacts/filter", artifacts={"flow_run_id": {"any_": [flow_run["id"]]}})
    return found["data"]


def deployment(url, name):
    found = post(url, "deployments/filter", deployments={"name": {"any_": [name]}})
    return found[0] if found else None


def start(url, name, **details):
    """Ask for a run of a deployment."""
    return post(url, f"deployments/{deployment(url, name)['id']}/create_flow_run", **details)
