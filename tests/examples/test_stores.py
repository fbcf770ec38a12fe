import csv

import pytest

from examples.stores import wordings
from examples.stores.check import check
from examples.stores.make import make

STORES = 20
RECORD = {
    "store": "Ashwick Central",
    "week": "2025-05-12",
    "region": "North",
    "sales": "42000",
    "target": "40000",
    "footfall": "5000",
    "best_category": "luggage",
    "complaints": "1",
}
PREVIOUS = {"sales": "48000", "footfall": ""}


def read(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stores")
    make(folder, stores=STORES)
    return folder


@pytest.fixture(scope="module")
def history(folder):
    """Each row with the store's row of the week before."""
    rows = read(folder / "history.csv")
    return list(zip(rows, [None] * STORES + rows, strict=False))


def kinds(record, previous, text):
    return {fault.split(":")[0] for fault in check(record, previous, text)}


def test_the_history_is_true_but_for_its_planted_claims(history):
    faults = [kinds(row, previous, row["text"]) for row, previous in history]
    assert set().union(*faults) == {"planted claim"}


def test_the_holiday_fills_one_week_and_the_refit_one_store(history):
    holiday = [row["week"] for row, _ in history if "Easter" in row["text"]]
    refit = [row["store"] for row, _ in history if "refit" in row["text"]]
    assert holiday == ["2025-04-14"] * STORES
    assert refit == [refit[0]] * 12


def test_the_new_records_follow_the_history(folder, history):
    assert history[-1][0]["week"] == "2025-05-05"
    new = [(row["store"], row["week"]) for row in read(folder / "records.csv")]
    assert new == [(row["store"], "2025-05-12") for row, _ in history[-STORES:]]


def test_every_stale_wording_is_caught():
    causes = [cause for group in wordings.CAUSES.values() for cause in group]
    for claim in [*wordings.HOLIDAY, *wordings.REFIT, *causes]:
        assert "planted claim" in kinds(RECORD, PREVIOUS, claim), claim


def test_any_changed_figure_or_direction_is_caught(
    history, with_a_figure_changed, with_a_direction_reversed
):
    for row, previous in history[::5]:
        for text in with_a_figure_changed(row["text"]):
            assert "wrong figure" in kinds(row, previous, text), text
        for text in with_a_direction_reversed(row["text"]):
            assert "wrong direction" in kinds(row, previous, text), text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ashwick took £42,000, 5.0% above target, though sales fell 12.5%.", None),
        ("Sales fell 5.0% on the previous week.", "wrong figure"),
        ("There were no complaints.", "wrong figure"),
        ("Footfall was up at 5,000.", "wrong direction"),
        ("The top category was beauty.", "wrong name"),
        ("Dunmere Arcade took £42,000.", "wrong name"),
    ],
)
def test_single_statements(text, expected):
    assert kinds(RECORD, PREVIOUS, text) == ({expected} if expected else set())
