"""Each example from `init` to delivered text, judged by its own checker."""

import csv
import json
import re
from importlib.resources import files
from pathlib import Path

import docx
import pytest

import nlg_core
from examples.earnings.check import check as check_earnings
from examples.funds.check import check as check_fund
from examples.funds.make import make as make_funds
from examples.stores.check import check as check_store
from examples.stores.make import make as make_stores

FLAT = """
[[reports.wording]]
words = "flat"
when = "abs(fund_return) < 0.001"
"""


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file) if path.suffix == ".csv" else map(json.loads, file))


@pytest.fixture
def run(phrasemill, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def succeed(*arguments):
        outcome = phrasemill(*arguments)
        assert outcome.code == 0, outcome.err
        return outcome

    return succeed


def every_choice(run, records):
    """The ranked reports, then those of templates picked at random."""
    ways = [(), *(("--pick", "random", "--seed", seed) for seed in range(4))]
    return [run("report", records, "--direct", *way).rows for way in ways]


def assert_the_manuals_draft_is_checked_as_shown():
    page = (Path(__file__).parents[2] / "docs" / "verify.md").read_text(encoding="utf-8")
    Path("drafts.csv").write_text(re.findall(r"```csv\n(.*?)```", page, re.DOTALL)[0])
    with nlg_core.Mill() as mill:
        (checked,) = mill.verify("drafts.csv")
    shown = re.findall(r"^  \d\. (\w+): (?:\w+, expected (.*))?", page, re.MULTILINE)
    assert [(finding.kind, finding.expected or "") for finding in checked.findings] == shown


def test_earnings_notes(run):
    folder = files("nlg_core") / "examples" / "earnings"
    run("init", ".", "--kind", "reports", "--corpus", folder / "history.csv", "--tagger", "spacy")
    run("build", "--direct")
    assert_the_manuals_draft_is_checked_as_shown()
    for rows in every_choice(run, folder / "records.csv"):
        for record, row in zip(read(folder / "records.csv"), rows, strict=True):
            assert row["status"] == "ok"
            assert check_earnings(record, None, row["text"]) == []


def test_fund_commentary(run, tmp_path):
    make_funds(tmp_path)
    joined = ("--corpus", "docs/*.docx", "--records", "history.jsonl", "--on", "fund,period")
    run(
        "init",
        ".",
        "--kind",
        "reports",
        *joined,
        "--entity",
        "fund",
        "--period",
        "period",
        "--tagger",
        "spacy",
    )
    with (tmp_path / "phrasemill.toml").open("a") as file:
        file.write(FLAT)
    run("build", "--direct")

    def sql(query):
        return run("sql", query, "--format", "csv").out

    assert "larch_2024-06" in sql("SELECT * FROM unmatched_documents")
    assert "cedar_2024-04.docx,sector_weight" in sql("SELECT source, field FROM disagreements")
    assert "flat" in sql("SELECT wording FROM wording WHERE declared AND support > 0")

    records = read(tmp_path / "records.jsonl")
    previous = {row["fund"]: row for row in read(tmp_path / "history.jsonl")}
    choices = every_choice(run, "records.jsonl")
    for rows in choices:
        for record, row in zip(records, rows, strict=True):
            assert row["status"] == "ok" or rows is not choices[0]
            assert check_fund(record, previous[record["fund"]], row["text"]) == []
            assert record["outlook"] in row["text"]
            largest = sorted(record["holdings"], key=lambda holding: -holding["weight"])
            assert [h["name"] in row["text"] for h in largest] == [True] * 3 + [False] * 2
    flat = {
        record["fund"]
        for record, row in zip(records, choices[0], strict=True)
        if "flat" in row["text"]
    }
    assert flat == {"cedar"}

    shuffled = [record | {"holdings": record["holdings"][::-1]} for record in records]
    (tmp_path / "shuffled.jsonl").write_text("".join(json.dumps(row) + "\n" for row in shuffled))
    assert run("report", "shuffled.jsonl", "--direct").rows == choices[0]

    run("report", "records.jsonl", "--direct", "--out", "out/{entity}.docx")
    paragraphs = docx.Document(tmp_path / "out" / "cedar.docx").paragraphs
    headings = [p.text for p in paragraphs if p.style.name.startswith("Heading")]
    assert headings == [
        "Performance",
        "Positioning",
        "Top holdings",
        "Outlook",
        "Important information",
    ]


def test_store_panel(run, tmp_path):
    make_stores(tmp_path, stores=30)
    keys = ("--entity", "store", "--period", "week")
    run("init", ".", "--kind", "reports", "--corpus", "history.csv", *keys, "--tagger", "spacy")
    run("build", "--direct")
    records = read(tmp_path / "records.csv")
    previous = {row["store"]: row for row in read(tmp_path / "history.csv")}
    choices = every_choice(run, "records.csv")
    for rows in choices:
        for record, row in zip(records, rows, strict=True):
            assert row["status"] == "ok"
            assert check_store(record, previous[record["store"]], row["text"]) == []
    compared = ("previous week", "week on week")
    assert all(any(words in row["text"].lower() for words in compared) for row in choices[0])

    # A week later the history has a gap, so there is no previous week to compare with.
    (tmp_path / "later.csv").write_text(
        (tmp_path / "records.csv").read_text().replace("05-12", "05-19")
    )
    later = run("report", "later.csv", "--direct").rows
    assert not any(words in row["text"].lower() for row in later for words in compared)
