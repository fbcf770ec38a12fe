"""Ask a real Prefect server what happened."""

from dataclasses import dataclass, field

from processes import wait_until


def ask(method, url, body=None):
    """A server whose database is busy answers 503, which Prefect's own client tries again."""
    from prefect.client.base import PrefectHttpxSyncClient

    with PrefectHttpxSyncClient(timeout=60) as client:
        return client.request(method, url, json=body).json()


def post(url, path, **body):
    return ask("POST", f"{url}/{path}", body)


def flow_runs(url, project):
    """The flow runs of a project, oldest first."""
    runs = post(url, "flow_runs/filter", sort="EXPECTED_START_TIME_ASC")
    return [run for run in runs if run["parameters"].get("project") == str(project)]


def task_runs(url, flow_run):
    return post(url, "task_runs/filter", flow_runs={"id": {"any_": [flow_run["id"]]}})


@dataclass(eq=False)
class Node:
    """A task run in the graph."""

    name: str
    state: str
    tags: list
    parents: list = field(default_factory=list)

    def ancestors(self):
        return {name for parent in self.parents for name in (parent.name, *parent.ancestors())}


def graph(url, flow_run, last):
    """The graph that Prefect's page draws, once the server has heard of the `last` task's end."""

    def ended():
        runs = task_runs(url, flow_run)
        done = all(run["state_type"] == "COMPLETED" for run in runs)
        return done and any(run["name"].startswith(f"{last}-") for run in runs) and runs

    nodes = {
        run["id"]: Node(run["name"].rpartition("-")[0], run["state_name"], run["tags"])
        for run in wait_until(ended, 120, pause=0.5)
    }
    drawn = ask("GET", f"{url}/flow_runs/{flow_run['id']}/graph-v2")["nodes"]
    for key, node in drawn:
        parents = {parent["id"] for parent in node["parents"]}  # the server can repeat one
        nodes[key].parents = [nodes[parent] for parent in parents]
    return [nodes[key] for key, _ in drawn]


def artifacts(url, flow_run):
    found = post(url, "artifacts/filter", artifacts={"flow_run_id": {"any_": [flow_run["id"]]}})
    return {artifact["key"]: artifact["data"] for artifact in found}


def artifact(url, flow_run):
    """The run's own page, as against its bank's verdict."""
    (page,) = (v for key, v in artifacts(url, flow_run).items() if not key.endswith("-verdict"))
    return page


def materialized(url, key):
    """An asset's latest making, if the server has heard of one: its sources and its metadata."""
    wanted = {"event": {"name": ["prefect.asset.materialization.succeeded"]}}
    for event in post(url, "events/filter", filter=wanted | {"resource": {"id": [key]}})["events"]:
        related = (r for r in event["related"] if r["prefect.resource.role"] == "asset")
        return {"sources": {r["prefect.resource.id"] for r in related}, **event["payload"]}
    return None


def logs(url, flow_run):
    found = post(url, "logs/filter", logs={"flow_run_id": {"any_": [flow_run["id"]]}})
    return [log["message"] for log in found]


def deployment(url, name):
    found = post(url, "deployments/filter", deployments={"name": {"any_": [name]}})
    return found[0] if found else None


def start(url, name, **details):
    """Ask for a run of a deployment."""
    return post(url, f"deployments/{deployment(url, name)['id']}/create_flow_run", **details)
