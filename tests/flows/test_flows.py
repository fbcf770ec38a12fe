import json
import os
import signal
import sqlite3
import sys
from contextlib import suppress

import prefect_api
import psutil
import shops
from processes import PHRASEMILL, has_ended, run, running, wait_until


def test_a_build_flow_gives_the_same_bank_and_leaves_an_artifact(
    shop_reports, prefect_url, phrasemill
):
    shops.write_csv(shop_reports / "history.csv", shops.history()[1:])
    shops.add_settings(shop_reports, "[run]\nsend_samples = true")
    flow = run(*PHRASEMILL, "build", PREFECT_API_URL=prefect_url)
    assert flow.returncode == 0, flow.stderr
    assert "Nothing changed" in phrasemill("build", "--direct").err

    (flow_run,) = prefect_api.flow_runs(prefect_url, shop_reports)
    page = prefect_api.artifact(prefect_url, flow_run)
    assert page.startswith(f"# Bank {flow.stdout.strip()}: published")
    for heading in (
        "Stages",
        "Counts",
        "Evaluation",
        "Difference from the last bank",
        "Sample texts",
    ):
        assert f"## {heading}" in page
    tasks = {
        task["name"].rpartition("-")[0] for task in prefect_api.task_runs(prefect_url, flow_run)
    }
    assert {"read_files", "tag_shard", "publish_bank", "check_gate"} <= tasks


def test_a_mistake_in_a_flow_shows_no_traceback(tmp_path, prefect_url):
    project = shops.make_project(tmp_path)
    (project / "history.csv").write_text("id,shop,month,words\n1,a,2024-01,Hello.\n")
    result = run(*PHRASEMILL, "build", "-p", project, PREFECT_API_URL=prefect_url)
    assert (result.returncode, "Traceback" in result.stderr) == (2, False), result.stderr
    assert prefect_api.flow_runs(prefect_url, project)[0]["state_type"] == "FAILED"


def children(process, marker):
    with suppress(psutil.NoSuchProcess):
        family = psutil.Process(process.pid).children()
        return [child.pid for child in family if marker in " ".join(child.cmdline())]
    return []


def test_a_large_run_starts_its_own_server_and_survives_a_killed_worker(shop_reports, tmp_path):
    shops.add_settings(shop_reports, "[run]\nworkers = 2")
    shops.write_csv(
        shop_reports / "many.csv", shops.records(shops=[f"Shop {n}" for n in range(60_000)])
    )
    log = tmp_path / "log"
    with running(*PHRASEMILL, "report", "many.csv", "--out", "flow.csv", log=log) as process:
        (server,) = wait_until(lambda: children(process, "nlg_flows.server"))
        os.kill(wait_until(lambda: children(process, "spawn_main"), pause=0.01)[0], signal.SIGKILL)
        assert process.wait(600) == 0, log.read_text()
    assert wait_until(lambda: has_ended(server), 60)
    run(*PHRASEMILL, "report", "many.csv", "--out", "direct.csv", "--direct")
    assert (shop_reports / "flow.csv").read_bytes() == (shop_reports / "direct.csv").read_bytes()


def test_the_local_server_ends_when_its_command_is_killed(shop_reports):
    with running(*PHRASEMILL, "build") as process:
        (server,) = wait_until(lambda: children(process, "nlg_flows.server"))
        process.kill()
        assert wait_until(lambda: has_ended(server), 120)


def test_a_sentence_flow_gives_the_same_rows(shop_sentences, prefect_url, phrasemill):
    requests = [{"words": [word], "tokens": [4, 12]} for word in ("shop", "people", "items")]
    (shop_sentences / "requests.jsonl").write_text("\n".join(map(json.dumps, requests)))
    flow = run(*PHRASEMILL, "sentence", "--batch", "requests.jsonl", PREFECT_API_URL=prefect_url)
    assert flow.stdout == phrasemill("sentence", "--batch", "requests.jsonl").out != ""
    (flow_run,) = prefect_api.flow_runs(prefect_url, shop_sentences)
    assert "| ok | 3 |" in prefect_api.artifact(prefect_url, flow_run)


def test_a_secret_block_supplies_a_database_and_stays_out_of_sight(shop_reports, prefect_url):
    with sqlite3.connect(database := shop_reports / "hidden-name.sqlite") as connection:
        connection.execute("CREATE TABLE sales (id, shop, month, town, sales, staff)")
        connection.execute(
            "INSERT INTO sales VALUES (?, ?, ?, ?, ?, ?)", [*shops.records()[0].values()]
        )
    save = f"from prefect.blocks.system import Secret; Secret(value='sqlite:///{database}').save('warehouse')"
    run(sys.executable, "-c", save, PREFECT_API_URL=prefect_url).check_returncode()
    command = ("report", "block:warehouse#SELECT * FROM sales", "--out", "out.jsonl")
    result = run(*PHRASEMILL, *command, PREFECT_API_URL=prefect_url)
    assert "Alder Books" in (shop_reports / "out.jsonl").read_text(), result.stderr
    seen = result.stderr + (shop_reports / "out.jsonl.manifest.json").read_text()
    assert "hidden-name" not in seen + json.dumps(prefect_api.post(prefect_url, "logs/filter"))
