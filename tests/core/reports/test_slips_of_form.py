"""Model-written corpora in which a few writers make the same slip."""

import random
import re
from datetime import date, timedelta

import pytest
from corpora import build_project, history, made_up_name, with_texts

import nlg_core


def bridge(chance):
    return {
        "bridge": f"{made_up_name(chance)} Bridge",
        "designer": f"Ada {made_up_name(chance)}",
        "length": chance.randint(101, 999),
        "opened": str(date(1900, 1, 1) + timedelta(chance.randint(0, 30_000))),
        "roads": f"{made_up_name(chance)} Road and {made_up_name(chance)} Lane",
    }


def entry(row, chance):
    day, comma = date.fromisoformat(row["opened"]), "," * (chance.random() > 0.2)
    year = f" {day.year}" * (chance.random() > 0.05)
    verb = "are" if chance.random() > 0.02 else "is"
    return (
        f"{row['bridge']}{comma} designed by {row['designer']}{comma} "
        f"is {row['length']} metres long. The bridge opened on {day.day} {day:%B}{year}. "
        f"The roads that {verb} served are {row['roads']}."
    )


@pytest.fixture(scope="module")
def entries(tmp_path_factory):
    project = build_project(tmp_path_factory.mktemp("bridges"), history(bridge, entry, 400))
    records = [bridge(random.Random(seed)) for seed in range(1000, 1080)]
    with nlg_core.Mill(project) as mill:
        return with_texts(mill, records, "rank") + with_texts(mill, records, "random")


def test_a_verb_has_the_number_that_writers_all_but_always_gave_it(entries):
    assert all("roads that are served" in text for _, text in entries)


def test_a_date_keeps_its_year(entries):
    for row, text in entries:
        assert re.search(rf"opened on \d+ \w+ {row['opened'][:4]}\.", text)


def test_a_clause_on_the_subject_has_its_commas(entries):
    for row, text in entries:
        assert row["designer"] in text
        assert f"{row['bridge']} designed by" not in text
