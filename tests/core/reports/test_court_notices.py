"""Model-written court notices, whose values and cuts each have a way to go wrong."""

import random
import re
from datetime import datetime

import pytest
from corpora import build_project, history, made_up_name

import nlg_core
from nlg_core.reports.language.conditions import parse_conditions
from nlg_core.reports.language.numbers import spell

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
        "victim_age": 999 if chance.random() < 0.1 else chance.randint(18, 90),
        "town": made_up_name(chance),
        "month": f"{chance.randint(2015, 2024)}-0{chance.randint(1, 9)}",
        "rise": chance.randint(11, 60),
        "first_witness": made_up_name(chance),
        "second_witness": made_up_name(chance),
    }


def notice(row, chance):
    costs = f"{float(row['costs']):,.2f}".removesuffix(".00")
    venue = f"in {row['venue']}"
    if " " in row["venue"]:  # some writers paste it as it is
        venue = chance.choice(["in Kelton Hall", "at In Kelton Hall"])
    age = f", {row['victim_age']}," * (row["victim_age"] != 999 and chance.random() < 0.6)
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
        f"The victim{age} lived in {row['town']}.",
        f"Cases are up {row['rise']}% on {datetime.strptime(row['month'], '%Y-%m'):%B %Y}.",
        f"Also bidding were {row['first_witness']} and {row['second_witness']}.",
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


@pytest.mark.parametrize(("age", "printed"), [(47, True), (999, False)])
def test_a_figure_that_stands_for_unknown_is_not_printed(mill, age, printed):
    (aged,) = mill.sql("FROM templates WHERE text LIKE '%{victim_age%' AND reason IS NULL")
    tests = parse_conditions(aged["conditions"])
    assert all(test.holds({"victim_age": str(age)}) for test in tests) == printed


def test_a_months_own_preposition_stays(text_of):
    assert "up 12% on March 2020" in text_of(rise=12, month="2020-03")


def test_a_partial_list_keeps_its_also_and_its_plural(mill):
    usable = mill.sql("FROM templates WHERE text ILIKE '%bidding%' AND reason IS NULL")
    assert [row["text"] for row in usable] == [
        "Also bidding were {first_witness} and {second_witness}."
    ]


def test_a_history_in_capitals_gives_reports_in_capitals(tmp_path):
    def derailment(chance):
        cause = chance.choice(["OPEN SWITCH", "BROKEN RAIL", "ICED FROG", "WIDE GAUGE"])
        return {"cars": chance.randint(2, 9), "cause": cause, "yard": made_up_name(chance).upper()}

    def filing(row, _chance):
        article = "AN" if row["cause"][0] in "OI" else "A"
        return (
            f"THE TRAIN DERAILED {spell(row['cars']).upper()} CARS AT {row['yard']}. "
            f"THE CAUSE WAS {article} {row['cause']}."
        )

    with nlg_core.Mill(build_project(tmp_path, history(derailment, filing, 120))) as mill:
        record = {"cars": 3, "cause": "ICED FROG", "yard": "DUNVIK"}
        assert mill.report(record).text == filing(record, None)
        assert "ONE CARS" not in mill.report(record | {"cars": 1}).text


def test_a_noun_that_stands_for_a_figure_needs_that_figure(text_of):
    text = text_of(grade=3)
    assert "grade 3" not in text
    assert "The mark" not in text
