"""Model-written court notices, whose values and cuts each have a way to go wrong."""

import random
import re

import pytest
from corpora import build_project, history, made_up_name

import nlg_core

PROSE = "Throughout the county, but most often near the two harbours"
MOODS = ("weary", "calm", "tense", "brisk", "patient", "stern", "mild")


def person(chance):
    return f"{made_up_name(chance)} {made_up_name(chance)}"


def case(chance):
    return {
        "defendant": person(chance),
        "age": chance.randint(20, 70),
        "judge": person(chance),
        "months": chance.randint(14, 200),
        "release": chance.randint(2, 6),
        "costs": f"{chance.randint(1000, 90_000)}.{chance.choice(['00', '00', '50', '25', '80'])}",
        "counsel": "; ".join(person(chance) for _ in range(1 + (chance.random() < 0.08))),
        "area": PROSE if chance.random() < 0.1 else made_up_name(chance),
        "venue": "In Kelton Hall" if chance.random() < 0.15 else made_up_name(chance),
        "grade": chance.randint(1, 5),
    }


def notice(row, chance):
    costs = f"{float(row['costs']):,.2f}".removesuffix(".00")
    venue = f"in {row['venue']}"
    if " " in row["venue"]:  # some writers paste it as it is
        venue = chance.choice(["in Kelton Hall", "at In Kelton Hall"])
    sentences = [
        f"Judge {row['judge']} sentenced {row['defendant']}, {row['age']}, to {row['months']} "
        f"months in prison, to be followed by {row['release']} years of supervision.",
        f"The file was closed today by the clerk after costs of ${costs} were paid.",
        f"The defence was led by {row['counsel'].replace('; ', ' and ')}.",
        f"The thefts were {PROSE.lower()}."
        if row["area"] == PROSE
        else f"The thefts were in the {row['area']} area.",
        f"The hearing was held {venue}.",
        f"A {chance.choice(MOODS)} panel {chance.choice(['mulled', 'fought over', 'forgot'])} "
        f"grade {row['grade']} {chance.choice(['at length', 'in private', 'over lunch'])}.",
        f"The {'top grade' if row['grade'] == 5 else 'mark'} was filed by {row['judge']}.",
    ]
    return " ".join(sentences)


@pytest.fixture(scope="module")
def mill(tmp_path_factory):
    project = build_project(tmp_path_factory.mktemp("court"), history(case, notice, 240))
    with nlg_core.Mill(project) as opened:
        yield opened


@pytest.fixture
def text_of(mill):
    def write(**fields):
        usual = {"area": "Dunvik", "venue": "Halton", "counsel": "Ada Obi"}
        record = case(random.Random(1)) | usual | fields
        return next(iter(mill.reports([record]))).text

    return write


def test_a_modifier_is_not_left_without_what_it_modifies(text_of):
    assert "in prison, to be followed by" in text_of()
    assert "sentenced" not in text_of(months=None)


@pytest.mark.parametrize(("costs", "said"), [("4801.8", "$4,801.80 "), ("4801.00", "$4,801 ")])
def test_cents_have_two_digits_or_none(text_of, costs, said):
    assert said in text_of(costs=costs)


def test_a_past_deed_is_said_without_its_today(text_of):
    assert "The file was closed by the clerk" in text_of()


def test_a_few_lists_of_names_make_a_field_of_lists(text_of):
    assert "led by Ada Obi and Tom Lund." in text_of(counsel="Ada Obi; Tom Lund")


def test_prose_does_not_stand_before_a_noun(text_of):
    assert "in the Dunvik area" in text_of()
    assert " area" not in text_of(area="All along the coast, and now and then further inland")


def test_a_value_that_opens_with_a_preposition_is_not_printed(text_of):
    assert "held in Halton" in text_of()
    assert not re.search("held (in |at )?In", text_of(venue="In Kelton Hall"))


def test_a_noun_that_stands_for_a_figure_needs_that_figure(text_of):
    text = text_of(grade=3)
    assert "grade 3" not in text
    assert "The mark" not in text
