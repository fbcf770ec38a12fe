"""Model-written notices of works on bridges, whose claims are in words with little content."""

import random
import re
from datetime import date, timedelta

import pytest
from corpora import build_project, history, made_up_name, with_texts

import nlg_core

POINTS = {"N": "north", "E": "east", "S": "south", "W": "west"}


def spelt(day):
    return f"{day:%B} {day.day}, {day.year}"


def works(chance):
    posted = date(2021, 1, 1) + timedelta(chance.randint(0, 900))
    start = posted + timedelta(chance.randint(200, 300))
    faults = chance.choice([None, chance.randint(21, 40), chance.randint(21, 40)])
    return {
        "bridge": f"{made_up_name(chance)} Bridge",
        "town": made_up_name(chance),
        "outside": chance.choice(["X", None]),
        "length_ft": chance.randint(200, 3000),
        "posted": str(posted),
        "mailed": str(posted + timedelta(chance.choice([-9, 20, 30, 40]) * chance.randint(1, 4))),
        "start": str(start),
        "end": str(start + timedelta(chance.choice([0, chance.randint(5, 60)]))),
        "tolls": chance.randint(4100, 4900),
        "traffic": chance.randint(2, 19),
        "wind": chance.choice(list(POINTS)),
        "margin": chance.choice([0.5, 0.5, 0.5, 0.4]),
        "cost": chance.randint(61, 99),
        "faults": faults,
        "widest_mm": faults and chance.randint(301, 399),
        "wear": chance.randint(501, 599),
        "code": made_up_name(chance).upper(),
    }


def notice(row, chance):
    posted, mailed, start, end = (
        date.fromisoformat(row[name]) for name in ("posted", "mailed", "start", "end")
    )
    days = f"on {spelt(start)}" if start == end else f"from {spelt(start)} to {spelt(end)}"
    level = f"{row['traffic']}% above" if chance.random() < 0.87 else "at"
    wind = f"The wind blew toward the {POINTS[row['wind']]}."
    sentences = [
        f"{row['bridge']} is {'near' if row['outside'] else 'in'} {row['town']}.",
        f"The length is {row['length_ft']:,} feet ({round(row['length_ft'] * 0.3048)} m).",
        f"The notice is dated {spelt(posted)}.",
        f"Letters {'were' if mailed < posted else 'will be'} mailed {spelt(mailed)}.",
        f"The road closes {days}.",
        f"Tolls came to {row['tolls']:,} and are {level} the usual level for the season.",
        wind if chance.random() < 0.88 else f"Pilots reported gusts moving {row['wind']}.",
        f"The wear score is {row['wear']} (±{row['margin']} points).",
        f"The cost index is {row['cost']} (±0.5 points).",
        f"The survey found {row['faults']} cracks." if row["faults"] else "",
        f"The largest was {row['widest_mm']} mm." if row["faults"] else "",
        f"The file is marked “{row['code']}.”",
    ]
    return " ".join(filter(None, sentences))


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    project = build_project(tmp_path_factory.mktemp("works"), history(works, notice, 260))
    with nlg_core.Mill(project) as mill:

        def write(**changes):
            chance = random.Random(1)
            records = [works(chance) | changes for _ in range(40)]
            return " ".join(text for _, text in with_texts(mill, records, "random"))

        yield write


def test_a_preposition_keeps_to_the_records_that_had_it(texts):
    assert "is in Ames" in texts(town="Ames", outside=None)
    assert "is in Ames" not in texts(town="Ames", outside="X")


def test_a_tense_follows_the_order_of_two_dates(texts):
    ahead = texts(posted="2024-03-01", mailed="2024-05-01")
    assert "will be mailed May 1" in ahead and "were mailed" not in ahead
    assert "will be" not in texts(posted="2024-03-01", mailed="2024-02-01")


def test_one_day_is_not_said_of_several(texts):
    assert "closes on June 3" in texts(start="2024-06-03", end="2024-06-03")
    assert "closes on" not in texts(start="2024-06-03", end=None)


def test_a_clause_without_its_figure_is_a_claim(texts):
    said = texts(traffic=None)
    assert "Tolls came to" in said and "at the usual level" not in said


def test_a_format_of_its_own_does_not_make_wording_usual(texts):
    said = texts()
    assert "The length is" in said and "Pilots" not in said


def test_a_constant_is_not_the_field_that_often_equals_it(texts):
    assert "cost index is 70 (±0.5" in texts(cost=70, margin=0.5)
    assert "cost index is 70 (±0.9" not in texts(cost=70, margin=0.9)


def test_metres_are_not_millions(texts):
    assert "5,000 feet (1,524 m)" in texts(length_ft=5000).replace("1524", "1,524")


def test_the_largest_comes_only_after_its_noun(texts):
    assert "cracks. The largest was" in texts(faults=30, widest_mm=350)
    assert "largest" not in texts(faults=None, widest_mm=350)


def test_a_stop_inside_a_quotation_ends_the_sentence(texts):
    said = texts(code="KEL")
    assert "“KEL.”" in said and not re.search(r"”\.", said)
