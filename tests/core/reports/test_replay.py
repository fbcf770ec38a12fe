"""Wording that held-out writers contradict is held back."""

from bulletins import bulletins, outage
from corpora import build_project

import nlg_core
from nlg_core.reports.check.evaluate import held_out


def test_a_rule_that_held_out_texts_contradict_is_reported_and_held(tmp_path):
    rows = [row | {"id": f"o{n}"} for n, row in enumerate(bulletins(outage, 600))]
    with nlg_core.Mill(build_project(tmp_path, rows)) as mill:
        unseen = {record.id for record, _ in held_out(tmp_path / "store" / "current")}
    # Too few to unsettle the rule in the whole corpus, but many of those that replay tries.
    turned = [r for r in rows if r["id"] in unseen and r["data_loss"] == "yes"][:5]
    for row in turned:
        row["text"] = row["text"].replace("Some data was lost", "No data was lost")
    with nlg_core.Mill(build_project(tmp_path, rows, "[gate]\ncompare = false")) as mill:
        [field] = mill.sql("FROM replay WHERE field = 'data_loss'")
        [template] = mill.sql("FROM templates WHERE text = 'Some data was lost.'")
        report = mill.report({key: value for key, value in turned[0].items() if key != "text"})
    assert field["choices_contradicted"] == len(turned) == 5
    assert template["reason_id"] == "replay"
    assert (report.status, report.unsaid, "lost" in report.text) == (
        "partial",
        ["data_loss"],
        False,
    )
