import json
import sys
import tomllib
from pathlib import Path

import pytest
import shops
from processes import run


def test_init_writes_a_project_that_loads_from_anywhere(tmp_path, monkeypatch, phrasemill):
    monkeypatch.chdir(tmp_path)
    shops.write_csv(tmp_path / 'old "notes".csv', shops.history())
    flags = ("--kind", "reports", "--entity", "shop", "--period", "month", "--tagger", "spacy")
    assert phrasemill("init", "deep/shops", "--corpus", 'old "notes".csv', *flags).code == 0
    written = tomllib.loads(Path("deep/shops/phrasemill.toml").read_text())
    assert written["corpus"] == {
        "path": '../../old "notes".csv',
        "entity": "shop",
        "period": "month",
    }
    assert (written["tagger"], written["delivery"]) == ({"name": "spacy"}, {"period": "month"})
    assert written["reports"]["fields"]["sales"] == {"type": "number"}
    assert "no current bank" in phrasemill("report", "any.csv", "-p", "deep/shops").err
    assert "exists already" in phrasemill("init", "deep/shops", "--corpus", "other.csv").err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--text", "txet"), "text"),
        (("--records", "history.csv"), "needs `on`"),
        (("--encoding", "x"), "utf-8"),
    ],
)
def test_init_leaves_nothing_after_a_mistake(tmp_path, monkeypatch, phrasemill, flags, message):
    monkeypatch.chdir(tmp_path)
    shops.write_csv(tmp_path / "history.csv", shops.history())
    outcome = phrasemill("init", "new", "--corpus", "history.csv", *flags)
    assert (outcome.code, message in outcome.err) == (2, True), outcome.err
    assert not (tmp_path / "new").exists()


def test_sql_prints_three_formats(shop_sentences, phrasemill):
    query = "SELECT '=é' AS word, 1.50 AS size, NULL AS gap, count(*) > 0 AS some FROM templates"
    assert json.loads(phrasemill("sql", query, "--format", "json").out) == [
        {"word": "=é", "size": 1.5, "gap": None, "some": True}
    ]
    assert phrasemill("sql", query, "--format", "csv").out == "word,size,gap,some\n'=é,1.50,,True\n"
    assert phrasemill("sql", query).out.splitlines()[::2] == [
        "word  size  gap  some",
        "=é    1.50       True",
    ]


@pytest.mark.parametrize("query", ["SELEC 1", "FROM template", "DROP TABLE templates", ""])
def test_sql_refuses_mistakes_and_changes(shop_sentences, phrasemill, query):
    assert phrasemill("sql", query).code == 2
    assert phrasemill("sql", "FROM templates LIMIT 1").code == 0


@pytest.mark.parametrize("arguments", [["--help"], ["sql", "SELECT count(*) FROM templates"]])
def test_quick_commands_import_nothing_heavy(shop_sentences, arguments):
    result = run(sys.executable, "-X", "importtime", "-m", "nlg_flows.cli", *arguments)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert result.returncode == 0 and "typer" in imported
    assert not imported & {"prefect", "spacy", "stanza", "numba", "numpy", "pyarrow"}


def test_evaluate_compares_ranked_and_random_choice(shop_reports, phrasemill):
    shops.write_csv(shop_reports / "references.csv", shops.history(["2025-01"]))
    table = phrasemill("evaluate", "references.csv")
    assert table.code == 0
    assert all(word in table.out.lower() for word in ("bleu", "chrf", "random"))
    assert "bank" in json.loads(phrasemill("evaluate", "references.csv", "--format", "json").out)


def test_models_are_listed_and_found(shop_sentences, phrasemill):
    folder = phrasemill("models", "get").out.strip()
    assert (Path(folder) / "config.cfg").is_file()
    assert folder in phrasemill("models", "list").out
    assert phrasemill("models", "get", "klingon").code == 2
