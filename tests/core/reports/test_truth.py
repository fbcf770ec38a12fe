"""Reports from a learned bank say what the record says, and nothing else."""

import re
from itertools import pairwise

import pytest

PLANTED = re.compile(r"Asia|demand|Friday|\b[Hh]e\b|board|award|fees")


def test_a_full_record_is_said_in_full(firms, norvik):
    report = firms.report(norvik)
    assert (report.status, report.unsaid, report.warnings) == ("ok", [], [])
    assert report.text.startswith("Norvik Ltd. is based in Bergen, Norway")
    for words in ("4 branches", "5,200 people", "a 40% stake", "rose from 45", "was 8.1%."):
        assert words in report.text


@pytest.mark.parametrize(
    ("change", "right", "wrong"),
    [
        ({"sales": 40}, "fell from 45 units to 40", "rose"),
        ({"sales": 45}, "unchanged at 45", "from 45"),
        ({"listed": "no"}, "are not listed", "are listed"),
        ({"listed": None}, "are not listed", "are listed"),
        ({}, "upgraded to Buy from Sell", "downgraded"),
        ({"rating": "Hold", "prior_rating": "Buy"}, "downgraded to Hold", "upgraded"),
        ({"prior_rating": "Buy"}, "stayed at Buy", "graded"),
        ({"branches": 1}, "1 branch", "branches"),
        ({"branches": 0}, "0 branches", "None"),
        ({"stake": 0.8}, "an 80% stake", "a 80"),
        ({"city": None}, "based in Norway", ", Norway"),
        ({"staff": None}, "branches", "employs"),
        ({"city": "{x} <b>Ünseen"}, "{x} <b>Ünseen, Norway", "Bergen"),
    ],
)
def test_wording_follows_the_record(firms, norvik, change, right, wrong):
    text = firms.report(norvik | change).text
    assert right in text
    assert wrong not in text


@pytest.mark.parametrize("options", [{}, {"pick": "random"}, {"variety": 1.0}])
def test_no_choice_of_templates_leaks_a_claim_or_gets_a_direction_wrong(firms, new_firms, options):
    rows = [row for row, _ in new_firms]
    for row, report in zip(rows, firms.reports(rows, **options), strict=True):
        assert report.status == "ok"
        assert not PLANTED.search(report.text)
        assert ("rose" in report.text) == (row["sales"] > row["prior_sales"])
        assert ("fell" in report.text) == (row["sales"] < row["prior_sales"])
        assert ("not listed" in report.text) == (row["listed"] == "no")
        openings = [sentence.split()[:2] for sentence in re.split(r"(?<!Ltd)\. ", report.text)]
        assert options or all(a != b for a, b in pairwise(openings))


def test_a_qualifier_is_held_back_with_its_sentence_and_never_cut(firms):
    [held] = firms.sql("SELECT reason, frequency FROM held_back WHERE text LIKE '%excluding fees%'")
    [bare] = firms.sql(
        "SELECT frequency FROM templates WHERE text LIKE 'The return was {%}\\%.' ESCAPE '\\'"
    )
    assert "excluding" in held["reason"] or "fees" in held["reason"]
    assert held["frequency"] + bare["frequency"] == 200


def test_a_learned_condition_keeps_its_support(firms):
    rows = firms.sql(
        "SELECT * FROM wording WHERE wording LIKE '%rose%' AND condition = 'sales > prior_sales'"
    )
    assert rows
    assert all(row["support"] > 20 and row["counterexamples"] == 0 for row in rows)


def test_a_code_without_a_known_name_is_unsaid(firms, norvik):
    report = firms.report(norvik | {"country": "ZZ"}, trace=True)
    assert (report.status, "country" in report.unsaid) == ("partial", True)
    assert "no way to write this country" in report.trace["unsaid"]["country"]
    assert "ZZ" not in report.text


def test_the_same_seed_gives_the_same_text_whatever_the_batch(firms, new_firms):
    rows = [row for row, _ in new_firms]

    def texts(rows, seed):
        return [report.text for report in firms.reports(rows, variety=1, seed=seed)]

    assert texts(rows, 1) == texts(rows[::-1], 1)[::-1]
    assert texts(rows, 1) != texts(rows, 2)
