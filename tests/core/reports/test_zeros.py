"""Model-written notes on ships, whose wording takes for granted that a figure is not zero."""

import pytest
from corpora import build_project, history, made_up_name

import nlg_core

POINTS = {90: "east", 180: "south", 270: "west", 360: "north"}
RECORD = {"ship": "Alder", "heading": 360, "speed": 12, "wind_from": 90, "wind": 14, "crew": 20}


def voyage(chance):
    return {
        "ship": made_up_name(chance),
        "heading": chance.choice(list(POINTS)),
        "speed": chance.randint(2, 25),
        "wind_from": chance.choice(list(POINTS)),
        "wind": chance.randint(31, 60),
        "crew": chance.randint(70, 400),
    }


def note(row, _chance):
    wind = f"The wind is from the {POINTS[row['wind_from']]}. The wind is {row['wind']} knots."
    return (
        f"{row['ship']} is moving toward the {POINTS[row['heading']]} at {row['speed']} knots. "
        f"{wind if row['wind'] else 'The air is calm.'} The crew is {row['crew']}."
    )


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    rows = history(voyage, note, 250)
    for row in rows[:3]:
        row |= {"wind": 0, "wind_from": 360}
        row["text"] = note(row, None)
    with nlg_core.Mill(build_project(tmp_path_factory.mktemp("ships"), rows)) as mill:

        def write(**changes):
            records = [RECORD | {"ship": f"Alder {n}"} | changes for n in "ABCDEFGHIJKL"]
            return " ".join(report.text for report in mill.reports(records, pick="random"))

        yield write


def test_a_verb_is_not_said_of_a_zero_that_the_history_never_had(texts):
    assert "moving toward the north at 12 knots" in texts()
    assert "moving" not in texts(speed=0)


def test_it_is_still_said_where_the_figure_is_missing(texts):
    assert "is moving toward the north." in texts(speed=None)


def test_a_field_that_writers_leave_out_at_anothers_zero_is_left_out(texts):
    assert "The wind is from the north." in texts(wind_from=360)
    assert "from the north" not in texts(wind_from=360, wind=0)


def test_a_plain_figure_may_be_zero(texts):
    assert "The crew is 0." in texts(crew=0)
