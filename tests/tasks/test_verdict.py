import json

import prefect_api
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from prefect import flow
from prefect.settings import PREFECT_API_URL, temporary_settings

from nlg_core.settings.project import Project
from nlg_core.store.publish import publish
from nlg_core.store.runner import LocalRunner
from nlg_tasks.artifacts import record_verdict


def judge(out, verdict):
    (out / "manifest.json").write_text(json.dumps({"verdict": verdict} if verdict else {}))
    (out / "tables").mkdir()
    replay = {"field": ["a|b", *(f"f{n}" for n in range(201))], "right": [2 / 3, *[None] * 201]}
    pq.write_table(pa.table(replay), out / "tables" / "replay.parquet")


@pytest.fixture
def artifacts_of(shop_reports, prefect_url):
    @flow
    def record(project: str, verdict: dict):
        loaded = Project.load(project)
        folder = LocalRunner(loaded.store.cache).run(judge, verdict)
        record_verdict(loaded, publish(loaded.store, "toy", [folder]))

    def artifacts_of(verdict):
        with temporary_settings({PREFECT_API_URL: prefect_url}):
            record(str(shop_reports), verdict)
        return prefect_api.artifacts(
            prefect_url, prefect_api.flow_runs(prefect_url, shop_reports)[-1]
        )

    return artifacts_of


def test_a_verdict_is_an_artifact_with_its_replay(artifacts_of):
    page = artifacts_of({"fit": False, "summary": ["*Two* fields are unsaid."]})["shops-verdict"]
    lines = page.splitlines()
    assert lines[0].endswith(": not fit") and r"\*Two\* fields are unsaid." in lines
    assert {"| field | right |", r"| a\|b | 0.667 |", "| f198 |  |"} <= set(lines)
    assert lines[-1] == "The bank's table `replay` has 2 more rows."


def test_a_bank_without_a_verdict_leaves_none(artifacts_of):
    assert artifacts_of({}) == {}
