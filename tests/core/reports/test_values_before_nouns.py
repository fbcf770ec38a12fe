"""Model-written election notes, in which some parties' names are no nouns."""

import random

import pytest
from corpora import build_project, history, made_up_name, with_texts

import nlg_core

NOUNS = [f"{name}ist" for name in ["Union", "Reform", "Federal", "Local", "Central", "Rural"]]
NOUNS += [f"New {name}" for name in NOUNS] + [f"Free {name}" for name in NOUNS]
MODIFIERS = ["Labour", "Home Rule"]


def member(chance):
    party = chance.choice(NOUNS + MODIFIERS)
    return {"member": f"Ada {made_up_name(chance)}", "party": party} | {
        "votes": chance.randint(101, 999),
        "seat": made_up_name(chance),
    }


def note(row, chance):
    noun = " candidate" * (row["party"] in MODIFIERS)
    article = "a " * (chance.random() > 0.02)
    return (
        f"{row['member']} won {row['votes']} votes. "
        f"{row['member']} stood as {article}{row['party']}{noun} in {row['seat']}."
    )


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    project = build_project(tmp_path_factory.mktemp("members"), history(member, note, 400))
    records = [member(random.Random(seed)) for seed in range(1000, 1100)]
    with nlg_core.Mill(project) as mill:
        return with_texts(mill, records, "rank") + with_texts(mill, records, "random")


def test_a_value_that_always_had_a_noun_after_it_does_not_stand_alone(notes):
    found = [(row["party"], text) for row, text in notes if row["party"] in MODIFIERS]
    assert found
    for party, text in found:
        assert party not in text or f"a {party} candidate" in text


def test_an_article_that_a_few_writers_dropped_is_kept(notes):
    for row, text in notes:
        assert row["party"] in MODIFIERS or f"stood as a {row['party']} in" in text
