"""A model-written corpus of terse forecasts, whose wording goes by ranges of its figures."""

import random
import re

import pytest
from corpora import build_project, history, with_texts

import nlg_core

# Each wording of the sky, with the least and the most cloud that it stands for.
SKIES = {
    "clear": (0, 12),
    "mostly clear": (13, 37),
    "partly cloudy": (38, 62),
    "mostly cloudy": (63, 87),
    "overcast": (88, 100),
}
WINDS = {"N": "north", "E": "east", "S": "south", "W": "west"}


def night(chance):
    return {
        "cloud": chance.randint(0, 100),
        "low": chance.randint(25, 65),
        "humidity": chance.randint(20, 95),
        "wind_direction": chance.choice(list(WINDS)),
        "wind_speed": chance.randint(3, 22),
    }


def forecast(row, chance):
    sky = next(name for name, (least, most) in SKIES.items() if least <= row["cloud"] <= most)
    wind = WINDS[row["wind_direction"]]
    ending = chance.choice(["", "", f" after {chance.randint(6, 11)}pm"])
    lead = chance.choice([wind.capitalize(), wind.capitalize(), f"With a {wind}"])
    return (
        f"{sky.capitalize()}, with a low around {row['low']}. "
        f"{lead} wind around {row['wind_speed']} mph{ending}."
    )


@pytest.fixture(scope="module")
def nights(tmp_path_factory):
    rows = history(night, forecast, 600)
    with nlg_core.Mill(build_project(tmp_path_factory.mktemp("nights"), rows)) as mill:
        yield mill


@pytest.fixture(scope="module", params=["rank", "random"])
def written(nights, request):
    chance = random.Random(1)
    records = [night(chance) | {"cloud": cloud} for cloud in range(101)]
    return with_texts(nights, records, request.param)


def test_each_wording_keeps_to_its_own_range(written):
    skies = re.compile("|".join(SKIES))
    said = [(row["cloud"], sky) for row, text in written for sky in skies.findall(text.lower())]
    assert {sky for _, sky in said} == set(SKIES)
    assert len(said) >= 90
    assert [(n, sky) for n, sky in said if not SKIES[sky][0] <= n <= SKIES[sky][1]] == []


def test_every_figure_is_the_records_own(written):
    for record, text in written:
        assert set(re.findall(r"\d\w*", text)) <= {str(record["low"]), str(record["wind_speed"])}
        assert f"{record['wind_speed']} mph" in text


def test_a_name_for_a_code_has_a_capital_only_at_the_start(nights, written):
    assert nights.sql("FROM templates WHERE reason IS NULL AND text LIKE '%a {wind_direction%'")
    for record, text in written:
        assert f"{WINDS[record['wind_direction']]} wind" in text.lower()
        assert not re.search(r"[a-z,] [A-Z]|\. [a-z]", text)
