"""Model-written notes that give part of a place, or words that suit one value only."""

import random
from dataclasses import replace

import pytest
from corpora import build_project, history, made_up_name, with_texts
from judging import commonest

import nlg_core
from nlg_core.reports.language.conditions import parse_conditions
from nlg_core.reports.learn.admit.slot_contexts import SlotContexts

STATES = {"IA": "Iowa", "OH": "Ohio", "ME": "Maine"}


def written_from(project, make_record):
    records = [make_record(random.Random(seed)) for seed in range(1000, 1060)]
    with nlg_core.Mill(project) as mill:
        return with_texts(mill, records, "rank") + with_texts(mill, records, "random")


def firm(chance):
    home = f"{made_up_name(chance)}, {chance.choice(list(STATES))}"
    record = {"firm": f"{made_up_name(chance)} Ltd", "home": home, "county": made_up_name(chance)}
    record |= {"start": chance.randint(41, 69), "rounds": chance.choice([1, 2, 2, 3, 5, 6])}
    return record | {"rate": chance.randint(21, 89), "old": chance.randint(101, 199)}


def note(row, chance):
    town, state = row["home"].split(", ")
    first, second, third = (f"No. {row['start'] + step}" for step in range(3))
    listed = {1: f"round {first}", 2: f"{first} and {second} rounds"}
    listed[3] = f"{first}, {second}, and {third} rounds" if chance.random() < 0.5 else None
    rounds = listed.get(row["rounds"]) or f"{first} and then {row['rounds'] - 1} later ones"
    opening = (
        f"Thanks to {made_up_name(chance)}, {row['rate']} was the count of {chance.random():.3f}."
    )
    return (
        f"{row['firm']} is based in {town}, {row['county']} County, {STATES[state]}. "
        f"It hosted {rounds}. "
        f"{opening} A year earlier the count was {row['old']}."
    )


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build_project(tmp_path_factory.mktemp("notes"), history(firm, note, 240))


@pytest.fixture(scope="module")
def notes(project):
    return written_from(project, firm)


def test_a_town_is_not_given_its_state_twice(notes):
    for row, text in notes:
        town = row["home"].partition(",")[0]
        assert f"is based in {town}" in text and row["home"] not in text


def test_a_slot_with_its_neighbours_narrows_the_range_of_a_word(learner):
    words = commonest(learner, "rounds").words
    wide = parse_conditions("rounds >= 2 and rounds <= 3")
    ruled = [replace(word, verdict=word.verdict._replace(conditions=wide)) for word in words]
    contexts = SlotContexts(learner.patterns, learner.evidence, learner.finder.features)
    assert set(contexts.conditions(ruled)) == set(parse_conditions("rounds >= 2 and rounds <= 2"))


def test_a_year_earlier_needs_the_figure_before_it(notes):
    assert all(str(row["rate"]) in text for row, text in notes if "A year earlier" in text)


def wreck(chance):
    goods = [made_up_name(chance).upper() for _ in range(chance.randint(1, 3))]
    cargo = ["BALLAST"] if chance.random() < 0.3 else goods
    record = {"vessel": made_up_name(chance).upper(), "built": chance.randint(1850, 1920)}
    return record | {"cargo": cargo, "aboard": chance.randint(4, 30)}


def entry(row, chance):
    *others, last = row["cargo"]
    listed = " AND ".join(filter(None, [", ".join(others), last]))
    cargo = "IN BALLAST" if last == "BALLAST" else f"CARGO OF {listed}"
    fate = chance.choice(["", f" TAKEN OFF BY {made_up_name(chance).upper()}"])
    crew = f"ALL {row['aboard']} ABOARD{fate}" if fate else f"LOST WITH ALL {row['aboard']} ABOARD"
    return f"{row['vessel']}, BARGE OF {row['built']}. {cargo}. {crew}."


@pytest.fixture(scope="module")
def entries(tmp_path_factory):
    return written_from(
        build_project(tmp_path_factory.mktemp("wrecks"), history(wreck, entry, 240)), wreck
    )


def test_words_that_had_one_value_keep_to_it(entries):
    assert all(row["cargo"] == ["BALLAST"] for row, text in entries if ". IN " in text)


def test_a_list_in_capitals_has_its_and_in_capitals(entries):
    assert any(" AND " in text for _, text in entries)
    assert all(text.isupper() for _, text in entries)


def test_a_cut_in_capitals_keeps_its_verb(entries):
    assert not any(f". ALL {row['aboard']} ABOARD." in text for row, text in entries)


def game(chance):
    teams = [f"{made_up_name(chance)} {chance.choice(['Owls', 'Jets', 'Elks'])}" for _ in "ab"]
    record = {"home": teams[0], "goals": chance.randint(2, 9), "crowd": chance.randint(200, 900)}
    return record | {"pitch": chance.choice(["FROZEN", "MUDDY", "DUSTY"])}


def recap(row, chance):
    town, team = row["home"].split()
    lead = chance.choice([f"At {town}, the {team} scored", f"The {row['home']} scored"])
    pitch = chance.choice([f"Pitch: {row['pitch']}.", f"The pitch was {row['pitch'].lower()}."])
    return f"{lead} {row['goals']} goals. {pitch}"


@pytest.fixture(scope="module")
def recaps(tmp_path_factory):
    return written_from(
        build_project(tmp_path_factory.mktemp("g"), history(game, recap, 240)), game
    )


def test_a_name_is_not_put_for_each_of_its_halves(recaps):
    assert all(text.count(row["home"]) == 1 and "At " not in text for row, text in recaps)


def test_a_value_in_capitals_is_in_lower_case_where_writers_have_it_so(recaps):
    said = [(row, text) for row, text in recaps if "The pitch was" in text]
    assert said
    assert all(f"was {row['pitch'].lower()}." in text for row, text in said)
