"""The manual's examples, run as they are written."""

import json
import re
import shutil
import sys
from pathlib import Path

import duckdb
import prefect_api
import pytest
import shops
from processes import run, wait_until

import nlg_core

MANUAL = (Path(__file__).parents[2] / "docs" / "own-flows.md").read_text()
WAREHOUSE, OWN_STAGE, OWN_RUNNER = re.findall(r"```python\n(.*?)```", MANUAL, re.S)


@pytest.fixture
def run_script(tmp_path, prefect_url):
    def run_script(text, *arguments):
        (tmp_path / "script.py").write_text(text)
        return run(sys.executable, tmp_path / "script.py", *arguments, PREFECT_API_URL=prefect_url)

    return run_script


def make_warehouse(folder, history):
    with duckdb.connect(folder / "warehouse.duckdb") as connection:
        for table, rows in (("history", history), ("records", shops.records(["2025-02"]))):
            connection.read_csv(shops.write_csv(folder / f"{table}.csv", rows)).create(table)
    return folder / "warehouse.duckdb"


def test_from_a_warehouse_and_back_with_lineage(shop_reports, tmp_path, prefect_url, run_script):
    old = (shop_reports / "store/current").resolve().name
    warehouse = make_warehouse(tmp_path, shops.history()[1:])
    result = run_script(WAREHOUSE, shop_reports, warehouse)
    assert result.returncode == 0, result.stderr
    with nlg_core.Mill(shop_reports) as mill, duckdb.connect(warehouse) as connection:
        expected = [(r.text, mill.version) for r in mill.reports(shops.records(["2025-02"]))]
        assert connection.sql("SELECT text, bank FROM reports").fetchall() == expected
    assert mill.version != old

    (flow_run,) = prefect_api.flow_runs(prefect_url, shop_reports)
    graph = prefect_api.graph(prefect_url, flow_run, "load")
    (load,) = (node for node in graph if node.name == "load")
    assert {"deliver_reports", "promote", "check_wording", "tag_shard"} <= load.ancestors()
    assert {node.name for node in graph if not node.parents} == {"extract", "deliver"}

    def sources(key):
        return wait_until(lambda: prefect_api.materialized(prefect_url, key), 60, 0.5)["sources"]

    bank, corpus = sorted(sources(f"file://{shop_reports}/reports.parquet"))
    assert re.fullmatch(rf"phrasemill://shops-\w+/bank/{mill.version}", bank)
    assert (sources(bank), sources(corpus), "/corpus/" in corpus) == ({corpus}, set(), True)


def test_a_check_of_ones_own_keeps_a_bank_out_of_use(shop_reports, tmp_path, run_script):
    old = (shop_reports / "store/current").resolve()
    wordings = (*shops.WORDINGS, ("{shop} guarantees jobs in {town}.", *shops.WORDINGS[0][1:]))
    warehouse = make_warehouse(tmp_path, shops.history(wordings=wordings))
    result = run_script(WAREHOUSE, shop_reports, warehouse)
    assert (result.returncode, "It makes a promise" in result.stderr) == (1, True), result.stderr
    assert (shop_reports / "store/current").resolve() == old


def test_a_stage_of_ones_own_follows_ours(shop_reports, prefect_url, run_script):
    result = run_script(OWN_STAGE, shop_reports)
    tokens = re.findall(r"\w+|[.]", " ".join({row["text"] for row in shops.history()}))
    assert result.stdout == f"{len(tokens)}\n", result.stderr
    (flow_run,) = prefect_api.flow_runs(prefect_url, shop_reports)
    graph = {node.name: node for node in prefect_api.graph(prefect_url, flow_run, "count_tokens")}
    assert graph["count_tokens"].parents == [graph["tag_shard"]]
    assert "memory" in graph["tag_shard"].tags


# A hook runs where its task does: in the flow's own process, unless the task runner has others.
WITNESS = """
import multiprocessing
from nlg_tasks.corpus import read_files
read_files.on_completion(lambda *_: print(bool(multiprocessing.parent_process()), flush=True))
"""


def test_another_task_runner_is_used_and_gives_the_same_bank(shop_reports, tmp_path, run_script):
    shops.write_csv(shop_reports / "history.csv", shops.history()[1:])
    expected = nlg_core.build(
        shutil.copytree(shop_reports, tmp_path / "again", symlinks=True)
    ).version
    result = run_script(WITNESS + OWN_RUNNER, shop_reports)
    assert result.stdout.split() == ["True", expected], result.stderr


SENTENCES = """
from prefect import flow
from nlg_tasks.writing import deliver_sentences
outs = ["50% of {date}.jsonl", "b.jsonl"]
flow(lambda: deliver_sentences.map(".", "requests.jsonl", outs, top=2).result(), name="mine")()
"""


def test_sentences_can_be_mapped_to_any_path(shop_sentences, run_script, phrasemill):
    (shop_sentences / "requests.jsonl").write_text(json.dumps({"words": ["shop"]}))
    result = run_script(SENTENCES)
    assert result.returncode == 0, result.stderr
    expected = phrasemill("sentence", "--batch", "requests.jsonl", "--top", 2).out
    files = [*shop_sentences.glob("50% of *.jsonl"), shop_sentences / "b.jsonl"]
    assert [path.read_text() for path in files] == [expected] * 2
