"""A model-written corpus of harbour notices, whose later sentences lean on earlier ones."""

import random
import re

import pytest
from corpora import build_project, history, made_up_name, with_texts


def day(chance):
    waves = chance.randint(2, 6)
    record = {"pilot": made_up_name(chance), "relief": made_up_name(chance)}
    record |= {"base": made_up_name(chance), "trips": chance.randint(31, 90)}
    record |= {"day_wind": chance.randint(11, 29), "night_wind": chance.randint(101, 129)}
    return record | {"day_waves": waves, "night_waves": waves + chance.choice([0, 0, 0, 1, -1])}


def notice(row, chance):
    why = chance.choice(["after a fall", "after a row", "over a debt", "with a cold"])
    went = chance.choice(["resigned", "retired", "collapsed", "vanished", "struck", "sulked"])
    blew = chance.choice(["Gusts", "Squalls", "Lulls", "Eddies", "Breezes", "Draughts"])
    night = row["day_waves" if chance.random() < 0.15 else "night_waves"]  # a writer's slip
    return (
        f"{row['pilot']} {went} at {row['base']} {why}. "
        f"In a matching move, {row['relief']} was sent to {row['base']}. "
        f"Over the past 12 months, the boat made {row['trips']} trips. "
        f"{blew} {chance.choice(['hit', 'miss', 'defy', 'hide'])} {row['day_wind']} boats. "
        f"Waves are around {row['day_waves']} feet. "
        f"The night wind is {row['night_wind']} knots. "
        f"Waves are around {night} feet."
    )


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build_project(tmp_path_factory.mktemp("harbour"), history(day, notice, 200))


@pytest.fixture(scope="module", params=["rank", "random"])
def written(mill, request):
    chance = random.Random(1)
    return with_texts(mill, [day(chance) for _ in range(80)], request.param)


def test_a_sentence_that_takes_the_lead_for_granted_goes_with_it(written):
    assert not [text for _, text in written if "matching move" in text]


def test_a_span_of_time_needs_no_lead(written):
    assert all(f"12 months, the boat made {row['trips']} trips" in text for row, text in written)


def test_words_that_two_figures_share_give_the_one_that_a_reader_takes_them_for(written):
    assert any("Waves" in text for _, text in written)
    for row, text in written:
        said = re.findall(r"(\w+\. )?Waves are around (\d+)", text)
        assert said in ([], [("knots. ", str(row["night_waves"]))])
