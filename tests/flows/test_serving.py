"""`serve` as it starts: with a bad schedule, after a kill, and after some days off."""

import asyncio
import time
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import prefect_api
import pytest
import shops
from prefect import get_client
from prefect.settings import PREFECT_API_URL, temporary_settings
from processes import PHRASEMILL, running, wait_until

from nlg_core.settings.project import Project
from nlg_flows.recovery import catch_up
from nlg_flows.schedules import register

NOTES = '[schedules.notes]\nrun = "report"\ninput = "records.csv"\n'


@pytest.mark.parametrize(
    ("out", "message"),
    [
        ("out.xlsx", "must end in .jsonl"),
        ("out.md", "{id}.md"),
        ("{team}.csv", "{team}, which has no value"),
        ("records.csv", "replace its own input"),
        ("history.csv/{date}.csv", "not a writable folder"),
    ],
)
def test_a_bad_output_path_stops_serve_at_once(shop_reports, phrasemill, out, message):
    shops.add_settings(shop_reports, f'{NOTES}out = "{out}"')
    outcome = phrasemill("serve", "--port", 0)
    assert outcome.code == 2 and "schedules.notes: " in outcome.err and message in outcome.err


def test_so_does_one_for_sentences(shop_sentences, phrasemill):
    schedule = '[schedules.lines]\nrun = "sentence"\ninput = "requests.jsonl"\nout = "{id}.md"'
    shops.add_settings(shop_sentences, schedule)
    outcome = phrasemill("serve", "--port", 0)
    assert outcome.code == 2 and "schedules.lines: The output path" in outcome.err


def test_a_restart_ends_the_dead_run_and_makes_up_the_missed_one(
    shop_reports, prefect_url, tmp_path
):
    def runs(deployment):
        found = prefect_api.flow_runs(prefect_url, shop_reports)
        own = prefect_api.deployment(prefect_url, f"{name}-{deployment}")["id"]
        due = (run for run in found if run["deployment_id"] == own)
        return [run for run in due if run["state_type"] != "SCHEDULED"]

    def states(deployment):
        return [run["state_type"] for run in runs(deployment)]

    name, logs = f"p{uuid4().hex[:8]}", [tmp_path / f"{n}.log" for n in range(2)]
    settings = {"PREFECT_API_URL": prefect_url, "PREFECT_RUNNER_POLL_FREQUENCY": "1"}
    rebuild = f'[run]\nname = "{name}"\n[schedules.rebuild]\nrun = "build"\n'
    shops.add_settings(shop_reports, f'{rebuild}{NOTES}out = "{{date}}.csv"')
    with Project.load().store.lock(), running(*PHRASEMILL, "serve", log=logs[0], **settings):
        wait_until(lambda: "Ctrl-C stops" in logs[0].read_text())
        prefect_api.start(prefect_url, f"{name}-rebuild")
        wait_until(lambda: states("rebuild") == ["RUNNING"], pause=0.5)

    due = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=3)
    shops.add_settings(shop_reports, f'cron = "{due:%M %H %d %m} * {due:%S}"')
    time.sleep(3)
    prefect_api.start(prefect_url, f"{name}-rebuild")
    with running(*PHRASEMILL, "serve", log=logs[1], **settings) as serve:
        wait_until(lambda: states("rebuild") == ["CRASHED", "COMPLETED"], 200, pause=1)
        wait_until(lambda: states("notes") == ["COMPLETED"], 200, pause=1)
        with running(*PHRASEMILL, "serve", log=logs[0], **settings):
            wait_until(lambda: "Waiting for another" in logs[0].read_text(), 100)
        serve.terminate()
        assert serve.wait(100) == 0, logs[1].read_text()
    assert datetime.fromisoformat(runs("notes")[0]["expected_start_time"]) == due
    assert (shop_reports / f"{due.date()}.csv").exists()
    assert not prefect_api.deployment(prefect_url, f"{name}-notes")["paused"]


def test_each_missed_day_gets_one_run(tmp_path, prefect_url):
    async def start(since):
        async with get_client() as client:
            await catch_up(client, await client.read_deployment_by_name(served.full_name), since)
        runs = prefect_api.flow_runs(prefect_url, project.root)
        times = (run["expected_start_time"] for run in runs if run["state_type"] == "SCHEDULED")
        return [time for time in times if time < f"{year + 1}"]

    year = datetime.now(UTC).year - 2
    schedule = '[run]\ntimezone = "Asia/Tokyo"\n[schedules.a]\nrun = "build"\ncron = "* * 2,3 6 *"'
    project = Project.load(shops.make_project(tmp_path / uuid4().hex, shops.REPORTS + schedule))
    with temporary_settings({PREFECT_API_URL: prefect_url}):
        (served,) = register(project)
        early = {"type": "SCHEDULED", "state_details": {"scheduled_time": f"{year}-06-02T01:00Z"}}
        prefect_api.start(prefect_url, served.name, state=early, tags=["phrasemill-late"])
        for _ in range(2):
            waiting = asyncio.run(start(datetime(year, 1, 1, tzinfo=UTC)))
            assert waiting == [f"{year}-06-02T14:59:00Z", f"{year}-06-03T14:59:00Z"]
