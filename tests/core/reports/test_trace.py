import csv

from nlg_core.reports.check.evaluate import compare, held_out
from nlg_core.reports.write.writer import ReportWriter
from nlg_core.settings.project import Project


def test_a_trace_accounts_for_every_character(firms, norvik):
    report = firms.report(norvik | {"motto": "Onward"}, trace=True)
    spans, templates = report.trace["spans"], report.trace["templates"]
    assert "".join(span["text"] for span in spans) == report.text
    assert {span["field"]: span["text"] for span in spans}["country"] == "Norway"
    [rose] = [span for span in spans if "rose" in span["text"]]
    assert "sales > prior_sales" in rose["conditions"]
    assert all("rose" in source["sentence"] for source in templates[rose["template"]]["sources"])
    assert list(templates) == report.templates
    assert report.trace["unsaid"] == {"motto": "the corpus had no such field"}


def test_an_unsaid_field_blames_the_empty_field_that_it_needs(firms, norvik):
    trace = firms.report(norvik | {"sales": None}, trace=True).trace
    assert trace["causes"] == {"prior_sales": ["sales"]}
    assert trace["unsaid"]["prior_sales"].startswith("sales is empty")


def test_evaluate_scores_both_ways_of_choosing(firms_project, new_firms, phrasemill, tmp_path):
    path = tmp_path / "references.csv"
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, [*new_firms[0][0], "text"])
        writer.writeheader()
        writer.writerows(row | {"text": text} for row, text in new_firms)
    outcome = phrasemill("evaluate", path, "-p", firms_project)
    assert outcome.code == 0
    for name in ("bleu", "chrf", "coverage", "unsupported", "distinct", "random"):
        assert name in outcome.out.lower()


def test_a_build_evaluates_itself_on_records_that_its_trial_never_saw(firms_project):
    project = Project.load(firms_project)
    with project.store.open() as bank:
        evaluation, references = bank.manifest["evaluation"], held_out(bank.path)
        writer = ReportWriter(bank.path, project.settings.reports)
        learned = [w.plans.inventory.templates for w in (writer, writer.trial())]
        assert not compare(writer, writer, references)["significant_drop"]
    whole, trial = (sum(t.frequency for t in found if "employs" in t.text) for found in learned)
    assert evaluation["records"] == len(references) == whole - trial > 10
    assert evaluation["rank"]["bleu"] > 60
    assert evaluation["rank"]["unsupported_tokens_pct"] == 0
