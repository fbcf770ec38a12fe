"""What a run takes from Prefect, and what it leaves there."""

import json
from datetime import UTC, datetime

import prefect_api
import pytest
import shops
from prefect import flow, get_client, task
from prefect.flow_engine import run_flow
from prefect.logging.handlers import APILogWorker
from prefect.settings import PREFECT_API_URL, temporary_settings
from prefect.states import Scheduled

from nlg_flows.build import build
from nlg_flows.report import report
from nlg_flows.sentence import sentence
from nlg_tasks.writing import deliver_reports, deliver_sentences


@pytest.fixture(autouse=True)
def _api(prefect_url):
    with temporary_settings({PREFECT_API_URL: prefect_url}):
        yield


def run_late(function):
    """Run a flow as a deployment's run that was due on 1 February 2025."""
    late, due = flow(function), Scheduled(scheduled_time=datetime(2025, 2, 1, 6, tzinfo=UTC))
    with get_client(sync_client=True) as client:
        deployment = client.create_deployment(client.create_flow(late), "late")
        run_flow(late, client.create_flow_run_from_deployment(deployment, state=due))


def test_a_late_run_keeps_its_period_at_any_depth(shop_reports):
    shops.add_settings(shop_reports, '[delivery]\nperiod = "month"')
    shops.write_csv(shop_reports / "records.csv", shops.records(["2025-01", "2025-02"]))
    source = str(shop_reports), "records.csv"

    @flow
    def inner():
        task(lambda: report(*source, "nested.jsonl"))()
        deliver_reports.submit(*source, "task.jsonl").result()

    def outer():
        report(*source, "subflow.jsonl")
        inner()

    run_late(outer)
    for name in ("subflow", "nested", "task"):
        rows = map(json.loads, (shop_reports / f"{name}.jsonl").read_text().splitlines())
        assert {row["period"] for row in rows} == {"2025-01"}


def test_a_late_run_of_sentences_keeps_its_date(shop_sentences):
    (shop_sentences / "requests.jsonl").write_text(json.dumps({"words": ["shop"]}))

    def both():
        sentence(str(shop_sentences), "requests.jsonl", "subflow-{date}.csv")
        deliver_sentences(shop_sentences, "requests.jsonl", "task-{date}.csv")

    run_late(both)
    written = {path.name for path in shop_sentences.glob("*-*.csv")}
    assert written == {"subflow-2025-02-01.csv", "task-2025-02-01.csv"}


def all_that_prefect_has(url, project):
    APILogWorker.drain_all()
    (run,) = prefect_api.flow_runs(url, project)
    return json.dumps([run, prefect_api.artifacts(url, run), prefect_api.logs(url, run)])


@pytest.mark.parametrize("asked", [False, True])
def test_records_reach_prefect_only_on_request(shop_reports, prefect_url, asked, caplog):
    shops.add_settings(shop_reports, "[run]\nsend_samples = true" * asked)
    good, bad, odd = shops.records(shops=["Ash Toys", "Elm Toys", "Oak Toys"])
    records = [good, bad | {"sales": "hundreds"}, odd | {"staff": "0"}]
    shops.write_csv(shop_reports / "records.csv", records)
    assert report(str(shop_reports), "records.csv", "out.csv", return_state=True).is_failed()

    sent = all_that_prefect_has(prefect_url, shop_reports)
    assert "| total | 3 |" in sent and "Wrote to" in sent
    values = ["Ash Toys", "Elm Toys", "hundreds", "Oak Toys"]
    assert [value for value in values if value in sent] == values * asked
    assert "hundreds" in caplog.text


def test_nor_do_a_builds_texts(shop_reports, prefect_url):
    wordings = (*shops.WORDINGS, ("{shop} trades from {town}.", *shops.WORDINGS[0][1:]))
    shops.write_csv(shop_reports / "history.csv", shops.history(wordings=wordings))
    build(str(shop_reports))
    sent = all_that_prefect_has(prefect_url, shop_reports)
    assert "Templates added: " in sent and "Templates added: 0" not in sent
    assert [words for words in ("trades from", *shops.SHOPS) if words in sent] == []
