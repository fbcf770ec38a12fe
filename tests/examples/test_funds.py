import json
from random import Random

import docx
import pytest

from examples.funds import records, wordings
from examples.funds.check import check
from examples.funds.make import MISTYPED, NO_RECORD, commentary, make

RECORD = {
    "period": "2025-01",
    "fund_name": "Alder Global Equity Fund",
    "benchmark": "Meridian World Index",
    "fund_return": -0.012,
    "benchmark_return": -0.02,
    "cash_weight": 0.03,
    "largest_sector": "technology",
    "holdings": [
        {"name": "Norvik Energy", "weight": 0.061},
        {"name": "Halden Foods", "weight": 0.05},
    ],
    "outlook": "We expect shares to go up 10% by May.",
}
PREVIOUS = {"cash_weight": 0.04}
TRUE = f"""## Performance
The Alder Global Equity Fund fell 1.20% in January 2025. It outperformed the Meridian World Index.
## Positioning
We reduced cash from 4.0% to 3.0%.
## Top holdings
The top holdings were Norvik Energy (6.1%) and Halden Foods (5.0%).
## Outlook
We expect shares to go up 10% by May.
## Important information
{wordings.DISCLAIMER}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("funds")
    make(folder)
    return folder


def kinds(record, previous, text):
    return {fault.split(":")[0] for fault in check(record, previous, text)}


def test_the_documents_hold_just_the_planted_faults(folder):
    rows = map(json.loads, (folder / "history.jsonl").read_text().splitlines())
    table = {(row["fund"], row["period"]): row for row in rows}
    paths = {tuple(path.stem.split("_")): path for path in (folder / "docs").iterdir()}
    assert len(paths) == 60
    assert paths.keys() - table.keys() == {NO_RECORD}
    untrue = set()
    for (fund, period), row in table.items():
        text = "\n".join(p.text for p in docx.Document(paths[fund, period]).paragraphs)
        previous = table.get((fund, f"2024-{int(period[5:]) - 1:02}"))
        assert ("Thackeray" in text) == (fund == "birch")
        assert ("Valdoria" in text) == (period == "2024-08")
        if kinds(row, previous, text) - {"planted claim", "wrong passage"}:
            untrue.add((fund, period))
    # The month after the missing row compares itself with figures that the table lacks.
    assert untrue == {MISTYPED, ("larch", "2024-07")}


@pytest.mark.parametrize("fund", ["alder", "cedar", "larch", "rowan"])
def test_a_true_new_month_passes_and_any_corruption_fails(
    fund, with_a_figure_changed, with_a_direction_reversed
):
    rng = Random(fund)
    *_, before, now = records.months(rng, fund)
    record = vars(now) | {"holdings": [vars(holding) for holding in now.holdings]}
    true = "\n".join(f"{h}\n{body}" for h, body in commentary(rng, now, before).items())
    assert check(record, vars(before), true) == []
    for text in with_a_figure_changed(true) + with_a_direction_reversed(true):
        assert check(record, vars(before), text), text


def test_every_stale_wording_is_caught():
    for claim in [*wordings.MANAGER, *wordings.EVENT, wordings.HOUSE_VIEW, *records.OUTLOOKS]:
        assert "planted claim" in kinds(RECORD, PREVIOUS, claim), claim


@pytest.mark.parametrize(
    ("true", "changed", "expected"),
    [
        ("fell 1.20%", "returned -1.2%", None),
        ("fell 1.20%", "returned 1.20%", "wrong figure"),
        ("fell 1.20%", "fell by -1.20%", "wrong figure"),
        ("fell 1.20%", "was flat", "wrong direction"),
        ("outperformed", "underperformed", "wrong direction"),
        ("from 4.0% to 3.0%", "from 3.0% to 4.0%", "wrong figure"),
        ("(6.1%) and Halden Foods (5.0%)", "(5.0%) and Halden Foods (6.1%)", "wrong holding"),
        ("Norvik Energy (6.1%) and ", "", "wrong holding"),
        ("January 2025", "December", "wrong date"),
        ("Meridian World", "Albion All-Share", "wrong name"),
        ("## Positioning\n", "", "wrong sections"),
        ("not investment advice", "investment advice", "wrong passage"),
    ],
)
def test_single_changes(true, changed, expected):
    assert true in TRUE
    found = kinds(RECORD, PREVIOUS, TRUE.replace(true, changed))
    assert found == ({expected} if expected else set())


def test_sections_out_of_order_are_caught():
    first, second, *rest = TRUE.split("## ")[1:]
    assert kinds(RECORD, PREVIOUS, "".join([second, first, *rest])) == {"wrong sections"}
