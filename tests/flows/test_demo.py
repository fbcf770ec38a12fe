import shutil

from nlg_core.examples.demo import prepare_wikipedia
from nlg_core.ingest.pipeline import preview
from nlg_core.settings.project import Project


def test_the_demo_prints_from_both_banks(built_shop_sentences, tmp_path, monkeypatch, phrasemill):
    """A project that exists is kept, so a tiny one can stand in for Wikipedia's minutes."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(built_shop_sentences, "phrasemill-demo/wikipedia", symlinks=True)
    outcome = phrasemill("demo", "--direct")
    assert outcome.code == 0, outcome.err
    reports, sentences = outcome.out.split("Sentences from keywords")
    assert "$254 million" in " ".join(reports.split()) and "Failed" not in reports
    assert "texts agree" in reports and "{% if revenue" in reports
    assert "city, build" in sentences


def test_the_wikipedia_sample_is_installed(tmp_path):
    prepare_wikipedia(tmp_path)
    assert len(preview(Project.load(tmp_path).settings.corpus, tmp_path, 3)) == 3
