import csv
from pathlib import Path

import pytest

from examples.earnings import wordings
from examples.earnings.check import check
from examples.earnings.make import make

SHIPPED = Path(__file__).parents[2] / "nlg_core" / "examples" / "earnings"
RECORD = {
    "company": "Norvik Ltd.",
    "quarter": "Q1",
    "year": "2025",
    "report_date": "2025-04-22",
    "revenue": "1234000000",
    "prior_revenue": "840000000",
    "eps": "1.10",
    "consensus_eps": "1.15",
    "rating": "Buy",
    "price_target": "60",
    "prior_target": "",
}


@pytest.fixture(scope="module")
def history():
    with (SHIPPED / "history.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def kinds(record, text):
    return {fault.split(":")[0] for fault in check(record, None, text)}


def test_the_shipped_corpus_is_what_the_generator_writes(tmp_path):
    make(tmp_path)
    for name in ("history.csv", "records.csv"):
        assert (tmp_path / name).read_text() == (SHIPPED / name).read_text()


def test_the_history_is_true_but_for_its_planted_claims(history):
    faults = [kinds(row, row["text"]) for row in history]
    assert set().union(*faults) == {"planted claim"}
    assert 100 < sum(map(bool, faults)) < 300


def test_every_unsupported_wording_is_caught():
    for claim in [*wordings.ASIDES, *(c for causes in wordings.CAUSES.values() for c in causes)]:
        assert "planted claim" in kinds(RECORD, claim), claim


def test_any_changed_figure_or_direction_is_caught(
    history, with_a_figure_changed, with_a_direction_reversed
):
    for row in history[:50]:
        for text in with_a_figure_changed(row["text"]):
            assert "wrong figure" in kinds(row, text), text
        for text in with_a_direction_reversed(row["text"]):
            assert "wrong direction" in kinds(row, text), text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Revenue rose 46.9% to $1.23 billion, but EPS of $1.10 missed estimates by $0.05.", None),
        ("Revenue rose to $840 million from $1.2 billion.", "wrong figure"),
        ("Revenue was $1.2 million.", "wrong figure"),
        ("EPS of $1.15 missed the consensus of $1.10.", "wrong figure"),
        ("Norvik made one acquisition.", "wrong figure"),
        ("The broker raised its price target to $60.", "wrong direction"),
        ("Norvik reported third-quarter results.", "wrong date"),
        ("The broker rates the stock Sell.", "wrong name"),
        ("Halden earned $1.10 a share.", "wrong name"),
        ("Norvik reported on Tuesday.", "planted claim"),
    ],
)
def test_single_statements(text, expected):
    assert kinds(RECORD, text) == ({expected} if expected else set())
