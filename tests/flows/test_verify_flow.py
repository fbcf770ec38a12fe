"""The flow that checks texts, alone and as a gate."""

import json
from pathlib import Path

import prefect_api
import pytest
import shops
from prefect import flow
from prefect.settings import PREFECT_API_URL, temporary_settings

from nlg_core.errors import InputError, PhrasemillError
from nlg_core.settings.project import Project
from nlg_flows import schedules
from nlg_flows.verify import verify


def test_a_wrong_text_stops_what_follows_and_leaves_its_findings(shop_reports, prefect_url):
    drafts, sent = shops.history(["2025-01"]), []

    @flow
    def check_and_send():
        sent.append(verify(str(shop_reports), "drafts.csv", out="findings.jsonl"))

    with temporary_settings({PREFECT_API_URL: prefect_url}):
        shops.write_csv(Path("drafts.csv"), drafts)
        check_and_send()
        shops.write_csv(Path("drafts.csv"), [drafts[0] | {"sales": "1001"}, *drafts[1:]])
        with pytest.raises(PhrasemillError, match="1 wrong"):
            check_and_send()
    assert [(counts["total"], counts["wrong"]) for counts in sent] == [(20, 0)]
    first = json.loads(Path("findings.jsonl").read_text().splitlines()[0])
    assert [(f["field"], f["text"]) for f in first["findings"]] == [("sales", drafts[0]["sales"])]
    run = prefect_api.flow_runs(prefect_url, shop_reports)[-1]
    artifact = prefect_api.artifacts(prefect_url, run)["shops-verify"]
    assert ("contradicted | sales | 1" in artifact, drafts[0]["shop"] in artifact) == (True, False)


def test_a_schedule_becomes_a_deployment_of_it(shop_reports):
    entry = '[schedules.drafts]\nrun = "verify"\ninput = "drafts.csv"\nstrict = true\nout = '
    shops.add_settings(shop_reports, entry + '"{id}.docx"')
    project = Project.load(shop_reports)
    deployment = schedules._deployment(project, "drafts", {"drafts": "drafts"})
    verify.validate_parameters(deployment.parameters)
    assert (deployment.flow_name, deployment.parameters["texts"]) == (verify.name, "drafts.csv")
    with pytest.raises(InputError, match=r"schedules\.drafts: The output path"):
        schedules.check_outputs(project)
