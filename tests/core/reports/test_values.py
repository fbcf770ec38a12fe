"""Model-written corpora of ordinary values, whose banks are then given odd ones."""

import random
from datetime import date, timedelta

import pytest
from corpora import build_project, history, made_up_name

import nlg_core


def depot(chance):
    starts = date(2025, chance.randint(1, 12), chance.randint(1, 18))
    return {
        "town": made_up_name(chance),
        "trade": chance.choice(["Retail", "Shipping", "Food Service"]),
        "staff": chance.choice([chance.randint(61, 99), chance.randint(1100, 1900)]),
        "overdue": chance.randint(41, 60),
        "awards": chance.randint(32, 40),
        "stage": chance.choice([1, 1, 19, 20, 21]),
        "lead": chance.choice([1, 28, 29, 30]),
        "quarter": chance.choice(["first", "second", "third", "fourth"]),
        "year": chance.randint(2015, 2024),
        "starts": str(starts),
        "ends": str(starts + timedelta(chance.randint(1, 9))),
        "doors": f"{chance.randint(13, 21)}:{chance.choice(['00', '15', '30'])}",
    }


def notice(row, _):
    starts, ends = (date.fromisoformat(row[name]) for name in ("starts", "ends"))
    hour, minutes = row["doors"].split(":")
    doors = f"{int(hour) - 12}:{minutes}".removesuffix(":00")
    return (
        f"The {row['town']} fair is held on {starts.day}-{ends.day} {ends:%B %Y}. "
        f"The sponsor is a {row['trade'].lower()} company. "
        f"The sponsor employs {row['staff']} people. "
        f"There are {row['overdue']} orders that are overdue. "
        f"The band has won {row['awards']} Golden Lyre awards. "
        f"The team suffered their Round {row['stage']} defeat. "
        f"The rivals hold their {row['lead']} point lead. "
        f"The Class A shares were sold in the {row['quarter']} quarter of {row['year']}. "
        f"Doors open at {doors} p.m."
    )


@pytest.fixture(scope="module")
def fairs(tmp_path_factory):
    project = build_project(tmp_path_factory.mktemp("fairs"), history(depot, notice, 60))
    with nlg_core.Mill(project) as mill:
        yield mill


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"staff": 1}, "employs 1 person."),
        ({"overdue": 1}, "There is 1 order that is overdue."),
        ({"overdue": 2}, "There are 2 orders that are overdue."),
        ({"awards": 1}, "1 Golden Lyre award."),
        ({"stage": 13}, "Round 13 defeat."),
        ({"lead": 5}, "5 point lead."),
        ({"trade": "IT Services"}, "an IT services company"),
        ({"town": "Zelby"}, "The Zelby fair"),
        ({"starts": "2025-03-04", "ends": "2025-03-09"}, "on 4-9 March 2025."),
        ({"starts": "2025-03-30", "ends": "2025-04-02"}, "on 30 March-2 April 2025."),
        ({"doors": "14:30"}, "Doors open at 2:30 p.m."),
        ({"doors": "09:00"}, "Doors open at 9 a.m."),
        (
            {"quarter": "third", "year": 2025},
            "Class A shares were sold in the third quarter of 2025",
        ),
    ],
)
def test_learned_wording_fits_a_value_that_the_history_never_had(fairs, change, words):
    report = fairs.report(depot(random.Random(1)) | change)
    assert words in report.text
    assert ".." not in report.text


def test_an_empty_field_leaves_no_stump(fairs):
    report = fairs.report(depot(random.Random(1)) | {"quarter": None})
    assert report.text
    assert "quarter" not in report.text


def station(chance):
    return {
        "keeper": f"{chance.choice(['Kira', 'Dev', 'Ines', 'Omar'])} {made_up_name(chance)}",
        "station": made_up_name(chance),
        "joined": chance.randint(1990, 2020),
        "warmth": chance.randint(3, 30),
        "rain": chance.randint(31, 90),
    }


def log(row, _):
    return (
        f"{row['keeper']} runs the station at {row['station']}. "
        f"Outside it reached {row['warmth']} degrees. "
        f"{row['keeper'].split()[1]} joined in {row['joined']}. "
        f"It rained for {row['rain']} minutes."
    )


def test_a_person_is_a_surname_and_never_it(tmp_path):
    record = {
        "keeper": "Tomas Reyne IV",
        "station": "Zelby",
        "joined": 2011,
        "warmth": 5,
        "rain": 40,
    }
    with nlg_core.Mill(build_project(tmp_path, history(station, log, 40))) as mill:
        assert mill.report(record).text == (
            "Tomas Reyne IV runs the station at Zelby. Outside it reached 5 degrees. "
            "Reyne joined in 2011. It rained for 40 minutes."
        )
