import inspect
import json
import sys
from functools import partial
from importlib import import_module
from pathlib import Path

import prefect_api
import pytest
import shops
import yaml
from processes import PHRASEMILL, run, running, wait_until

PREFECT = (sys.executable, "-m", "prefect")
DEPLOYMENTS = Path(__file__).parents[2] / "deployments" / "prefect.yaml"


@pytest.mark.parametrize(
    "deployment", yaml.safe_load(DEPLOYMENTS.read_text())["deployments"], ids=lambda d: d["name"]
)
def test_a_deployments_parameters_fit_its_flow(deployment):
    module, _, name = deployment["entrypoint"].rpartition(".")
    flow = getattr(import_module(module), name)
    inspect.signature(flow.fn).bind(**deployment["parameters"])
    assert (
        flow.validate_parameters(deployment["parameters"]).items()
        >= deployment["parameters"].items()
    )


def wait_for(path, url, project, log):
    def delivered():
        ended = {run["state_type"] for run in prefect_api.flow_runs(url, project)}
        assert not ended & {"FAILED", "CRASHED"}, log.read_text()
        return path.exists()

    wait_until(delivered, 600, pause=1)
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.fixture(scope="module")
def deploy(prefect_url):
    """Runs `prefect deploy --all` with the variables given."""
    prefect_api.post(prefect_url, "work_pools/", name="phrasemill", type="process")
    command = (*PREFECT, "--no-prompt", "deploy", "--all", "--prefect-file", DEPLOYMENTS)
    return partial(run, *command, PREFECT_API_URL=prefect_url)


def test_an_unset_variable_never_deploys_a_project_with_no_name(deploy, prefect_url, monkeypatch):
    for name in ("PHRASEMILL_REPORTS", "PHRASEMILL_SENTENCES"):
        monkeypatch.delenv(name, raising=False)
    refused = deploy()
    assert refused.returncode and "'project'" in refused.stdout + refused.stderr
    assert deploy(PHRASEMILL_REPORTS="/srv/reports").returncode == 0
    assert "project" not in prefect_api.deployment(prefect_url, "sentence-batch")["parameters"]


def test_a_worker_runs_a_rebuild_and_the_reports_that_it_triggers(
    shop_reports, prefect_url, tmp_path, deploy
):
    settings = {"PREFECT_API_URL": prefect_url, "PREFECT_WORKER_QUERY_SECONDS": "1"}
    deployed = deploy(PHRASEMILL_REPORTS=str(shop_reports), PHRASEMILL_SENTENCES="/srv/words")
    assert deployed.returncode == 0, deployed.stdout + deployed.stderr
    assert prefect_api.deployment(prefect_url, "rebuild")["global_concurrency_limit"]["limit"] == 1
    batch = prefect_api.deployment(prefect_url, "sentence-batch")
    assert batch["parameters"]["project"] == "/srv/words"

    old = (shop_reports / "store/current").resolve().name
    shops.write_csv(shop_reports / "history.csv", shops.history()[1:])
    prefect_api.start(prefect_url, "rebuild")
    with running(
        *PREFECT, "worker", "start", "--pool", "phrasemill", log=tmp_path / "log", **settings
    ):
        rows = wait_for(
            shop_reports / "reports/latest.jsonl", prefect_url, shop_reports, tmp_path / "log"
        )
    assert len(rows) == len(shops.SHOPS)
    assert rows[0]["bank"] == (shop_reports / "store/current").resolve().name != old
    lines = prefect_api.logs(prefect_url, prefect_api.flow_runs(prefect_url, shop_reports)[0])
    assert sum(line.startswith(f"Published bank {rows[0]['bank']}") for line in lines) == 1


SCHEDULES = """
[delivery]
period = "month"

[schedules.monthly]
run = "report"
cron = "0 6 1 1 *"
input = "records.csv"
out = "{period}.jsonl"

[schedules.check]
run = "build"
after = "monthly"
"""


def test_serve_runs_the_period_of_the_scheduled_time_and_what_comes_after(
    shop_reports, prefect_url, tmp_path
):
    shops.add_settings(shop_reports, SCHEDULES)
    shops.write_csv(shop_reports / "records.csv", shops.records(["2025-01", "2025-02"]))
    settings = {"PREFECT_API_URL": prefect_url, "PREFECT_RUNNER_POLL_FREQUENCY": "1"}
    with running(*PHRASEMILL, "serve", log=tmp_path / "log", **settings):
        check = wait_until(lambda: prefect_api.deployment(prefect_url, "shops-check"), pause=0.5)
        wait_until(
            lambda: prefect_api.deployment(prefect_url, "shops-check")["last_polled"], pause=1
        )
        (schedule,) = prefect_api.deployment(prefect_url, "shops-monthly")["schedules"]
        assert schedule["schedule"]["cron"] == "0 6 1 1 *"
        late = {"type": "SCHEDULED", "state_details": {"scheduled_time": "2025-02-01T06:00:00Z"}}
        prefect_api.start(prefect_url, "shops-monthly", state=late)
        rows = wait_for(shop_reports / "2025-01.jsonl", prefect_url, shop_reports, tmp_path / "log")
        assert {row["period"] for row in rows} == {"2025-01"}

        def states():
            return {
                (r["deployment_id"], r["state_type"])
                for r in prefect_api.flow_runs(prefect_url, shop_reports)
            }

        wait_until(lambda: (check["id"], "COMPLETED") in states(), pause=1)
    runs = prefect_api.flow_runs(prefect_url, shop_reports)
    (follower,) = (run for run in runs if run["deployment_id"] == check["id"])
    assert follower["parameters"]["scheduled"].startswith("2025-02-01T06:00:00")


def test_serve_says_how_to_add_a_schedule(shop_reports, phrasemill):
    outcome = phrasemill("serve")
    assert (outcome.code, "[schedules.rebuild]" in outcome.err) == (2, True)
