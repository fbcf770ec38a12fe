import json
import sys
from contextlib import ExitStack

import pytest
import shops
from distributed import Client
from processes import PHRASEMILL, run, running, wait_until

DASK = (sys.executable, "-m", "dask")
LOOPBACK = ("--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard")


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler's client, and a function that adds a worker to it."""
    file = tmp_path / "scheduler.json"
    with ExitStack() as stack:
        stack.enter_context(
            running(*DASK, "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", file)
        )
        address = json.loads(wait_until(lambda: file.exists() and file.read_text()))["address"]
        options = (
            *LOOPBACK,
            "--preload",
            "nlg_tasks",
            "--nthreads",
            1,
            "--no-nanny",
            "--local-directory",
            tmp_path,
        )
        command = (*DASK, "worker", address, *options)
        client = stack.enter_context(Client(address, set_as_default=False))
        yield client, lambda: stack.enter_context(running(*command, OMP_NUM_THREADS="1"))


def is_tagging(client):
    return any("tag_shard" in str(key) for keys in client.processing().values() for key in keys)


def test_a_cluster_gives_the_local_bank_and_reports_though_its_workers_are_killed(
    cluster, built_shop_reports, prefect_url, tmp_path
):
    client, add_worker = cluster
    project, log = shops.make_project(tmp_path / "project"), tmp_path / "log"
    shops.add_settings(project, f'[run]\ncluster = "{client.scheduler.address}"')
    with running(
        *PHRASEMILL, "build", "-p", project, log=log, PREFECT_API_URL=prefect_url
    ) as build:
        wait_until(lambda: "has no worker yet" in log.read_text(), 100)
        only = add_worker()
        wait_until(lambda: build.poll() is not None or is_tagging(client))
        only.kill()
        wait_until(lambda: "has no worker left" in log.read_text(), 60)
        add_worker(), add_worker()
        assert build.wait(600) == 0, log.read_text()
    assert (project / "store/current").readlink() == (
        built_shop_reports / "store/current"
    ).readlink()

    command = (*PHRASEMILL, "report", project / "records.csv", "-p")
    client.get_task_stream()  # starts the recording
    remote = run(*command, project, PREFECT_API_URL=prefect_url)
    assert remote.stdout == run(*command, built_shop_reports).stdout != ""
    assert any("write_reports" in str(task["key"]) for task in client.get_task_stream())
