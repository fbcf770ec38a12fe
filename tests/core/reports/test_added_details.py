"""Model-written depot reports, with details that go with a field and are not what it says."""

import random

import pytest
from corpora import build_project, history, made_up_name
from judging import commonest

import nlg_core
from nlg_core.reports.learn.admit.proposal import Proposal

MOTIONS = {"Straight": "head first", "Turning": "sideways", "Reversing": "tail first"}


def event(chance):
    return {
        "depot": made_up_name(chance),
        "motion": chance.choice(list(MOTIONS)),
        "cost": chance.randint(200, 9000),
        "east": chance.randint(2, 9),
        "west": chance.choice([0, chance.randint(11, 19)]),
    }


def report(row, chance):
    detail = f" {MOTIONS[row['motion']]}" * (chance.random() < 0.7)
    gates = f"The east gate logged {row['east']} hours." + " The west gate logged time." * (
        row["west"] > 0
    )
    if row["east"] == row["west"]:
        gates = f"The east and west gates each logged {row['east']} hours."
    return f"A truck hit a post{detail} at {row['depot']}. The damage cost ${row['cost']}. {gates}"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    rows = history(event, report, 300)
    for row in rows[:2]:  # too few for a rule to find
        row["west"] = row["east"]
        row["text"] = report(row, random.Random(0))
    return build_project(tmp_path_factory.mktemp("depots"), rows)


def test_a_detail_that_only_most_texts_add_is_not_a_values_phrase(project):
    chance = random.Random(1)
    records = [event(chance) | {"motion": "Turning"} for _ in range(40)]
    with nlg_core.Mill(project) as mill:
        written = " ".join(report.text for report in mill.reports(records, pick="random"))
    assert "hit a post" in written
    assert "sideways" not in written


def test_one_figure_for_two_fields_needs_them_equal(learner, judge):
    each = commonest(learner, "each logged")
    admission = judge.admit(Proposal(each.words, each.words, each.flat), each.units)
    assert "west = east" in map(str, admission.conditions)
