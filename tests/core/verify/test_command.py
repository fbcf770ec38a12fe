"""`phrasemill verify`, its inputs and its outputs."""

import csv
import json
import os
import pty
import subprocess
from pathlib import Path

import docx
import polars as pl
import pyarrow.parquet as pq
import pytest
import shops
from processes import PHRASEMILL, environment


@pytest.fixture
def here(project, tmp_path, monkeypatch):
    """A project with the same bank as the current folder, with more under `[corpus]` if asked."""

    def write(corpus=""):
        text = f'kind = "reports"\nstore = "{project}/store"\n[corpus]\n{corpus}'
        (tmp_path / "phrasemill.toml").write_text(text)

    monkeypatch.chdir(tmp_path)
    write()
    return write


@pytest.fixture
def drafts(here, row):
    texts = row["text"], row["text"] + " The roof leaks.", row["text"].replace("42", "24")
    rows = [row | {"id": key, "text": text} for key, text in zip("abc", texts, strict=True)]
    shops.write_csv(Path("drafts.csv"), rows)
    return rows


def test_a_row_for_each_text_and_an_exit_status(drafts, phrasemill):
    outcome = phrasemill("verify", "drafts.csv")
    assert (outcome.code, [row["status"] for row in outcome.rows]) == (
        1,
        ["ok", "doubtful", "wrong"],
    )
    start = drafts[2]["text"].index("24 people")
    place = {"kind": "contradicted", "start": start, "end": start + 2, "text": "24"}
    assert outcome.rows[2]["findings"] == [place | {"field": "staff", "expected": "42"}]
    shops.write_csv(Path("drafts.csv"), drafts[:2])
    assert [phrasemill("verify", "drafts.csv", *f).code for f in ((), ("--strict",))] == [0, 1]


def test_every_output_has_the_same_rows(drafts, phrasemill, mill):
    rows = phrasemill("verify", "drafts.csv").rows
    assert [phrasemill("verify", "drafts.csv", "--out", f"o.{e}").code for e in ("parquet", "csv")]
    assert pq.read_table("o.parquet").to_pylist() == rows
    assert mill.verify_table(pl.DataFrame(drafts)).to_pylist() == rows
    with Path("o.csv").open(newline="") as file:
        cells = [json.loads(row["findings"] or "[]") for row in csv.DictReader(file)]
    assert cells == [row["findings"] for row in rows]
    assert json.loads(Path("o.csv.manifest.json").read_text())["rows"]["wrong"] == 1


def test_a_terminal_gets_the_texts_with_their_findings_marked(drafts):
    shops.write_csv(Path("drafts.csv"), [drafts[2] | {"id": "[red]c\x1b[2J"}])
    reader, terminal = pty.openpty()
    command = [*PHRASEMILL, "verify", "drafts.csv"]
    subprocess.run(command, stdout=terminal, env=environment(TERM="dumb"), check=False)
    os.close(terminal)
    shown = os.read(reader, 10_000).decode()
    os.close(reader)
    assert "It employs [24](1) people." in shown
    assert "1. contradicted: staff, expected 42" in shown
    assert ("[red]c" in shown, "\x1b[2J" in shown) == (True, False)


def save_word(path, *paragraphs):
    document = docx.Document()
    document.add_heading("Monthly note", 1)
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(path)


@pytest.mark.parametrize("corpus", ["", 'on = ["id"]\nrecords = "table.csv"'])
def test_word_files_with_a_table_of_records(here, drafts, phrasemill, corpus):
    here(corpus)
    Path("notes").mkdir()
    for name, draft in zip("azc", drafts, strict=True):
        save_word(f"notes/{name}.docx", *draft["text"].replace(". Sales", ".\nSales").split("\n"))
    Path("notes/b.docx").write_text("Not a Word file")
    shops.write_csv(
        Path("table.csv"), [{k: v for k, v in d.items() if k != "text"} for d in drafts]
    )
    rows = phrasemill("verify", "notes", *["--records", "table.csv"] * (not corpus)).rows
    statuses = {"a.docx": "ok", "b.docx": "failed", "c.docx": "wrong", "z.docx": "failed"}
    assert {row["id"]: row["status"] for row in rows} == statuses
    (finding,) = rows[2]["findings"]
    assert rows[2]["text"][finding["start"] : finding["end"]] == "24"
    assert "no record" in rows[3]["reason"]


def test_a_runs_output_can_be_checked_against_its_records(drafts, phrasemill):
    phrasemill("report", "drafts.csv", "--out", "reports.jsonl")
    outcome = phrasemill("verify", "reports.jsonl", "--records", "drafts.csv", "--strict")
    assert (outcome.code, len(outcome.rows)) == (0, 3)


def test_only_the_texts_of_the_period(here, drafts, phrasemill):
    here('period = "day"')
    shops.write_csv(Path("drafts.csv"), [drafts[0], drafts[2] | {"day": "2024-04-01"}])
    assert [
        row["id"] for row in phrasemill("verify", "drafts.csv", "--period", "2024-03").rows
    ] == ["a"]
    assert "no texts to check" in phrasemill("verify", "drafts.csv", "--period", "2023").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("records.csv",), "text"),
        (("a.md",), "--records"),
        (("drafts.csv", "--out", "drafts.csv"), "its own input"),
        (("drafts.csv", "--out", "{id}.md"), "must end in"),
    ],
)
def test_a_wrong_call_is_named(drafts, phrasemill, arguments, message):
    shops.write_csv(Path("records.csv"), shops.records())
    Path("a.md").write_text("It rose.")
    outcome = phrasemill("verify", *arguments)
    assert (outcome.code, message in outcome.err) == (2, True), outcome.err


@pytest.mark.parametrize("command", ["check", "evaluate"])
def test_the_commands_that_judge_the_bank_point_here(drafts, phrasemill, command):
    assert "run `phrasemill verify`" in phrasemill(command, "drafts.csv").err
