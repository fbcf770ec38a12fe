"""Model-written notices whose records are coded as databases are, with capitals and constants."""

import datetime
import re

import pytest
from corpora import build_project, history, made_up_name

import nlg_core

STATES = {"GA": "Ga.", "OR": "Ore.", "IN": "Ind."}
ACTIONS = {"LAYOFF": "lay off", "RETRAIN": "retrain", "HIRE": "hire"}
SMALL = ["zero", "one", "two", "three", "four"]
FIRMS = ["Halcyra", "Orvello", "Bramwick", "Pinnock", "Velmont"]


def notice(chance):
    start = datetime.date(2021, 1, 1) + datetime.timedelta(chance.randrange(700))
    return {
        "firm": f"{made_up_name(chance)} {chance.choice(['Foods', 'Mills', 'Works'])}".upper(),
        "chief": f"{chance.choice(['Ada', 'Ben', 'Cleo'])} {made_up_name(chance).upper()}",
        "town": made_up_name(chance),
        "state": chance.choice(list(STATES)),
        "action": chance.choice(list(ACTIONS)),
        "workers": chance.randint(200, 900),
        "plan": chance.choice(["HOURLY_RATE", "NIGHT_RATE", "WEEKEND_RATE"]),
        "change": chance.choice([-1, 1]) * chance.randint(11, 90),
        "risk": chance.choice(["MINOR", "MODERATE", "MAJOR"]),
        "charge": chance.randint(1000, 9000),
        "plants": chance.randint(91, 99),
        "offices": chance.choice([2, 3, 4, 12, 13, 14, 15, 16, 17, 18, 19]),
        "start": str(start),
        "end": str(start + datetime.timedelta(chance.randint(3, 40))),
        "sector": f"{made_up_name(chance)} goods",
    }


def text(row, chance):
    firm, plan = row["firm"].title(), row["plan"].lower().replace("_", " ")
    start, end = (f"{datetime.date.fromisoformat(row[k]):%B %-d, %Y}" for k in ("start", "end"))
    offices = SMALL[row["offices"]] if row["offices"] < 5 else row["offices"]
    return " ".join(
        [
            f"{row['town'].upper()} — " * (chance.random() < 0.6) + f"{firm} will",
            f"{ACTIONS[row['action']]} {row['workers']} workers.",
            f"{firm}, a {row['town']}, {STATES[row['state']]} employer,",
            f"has {row['plants']} plants.",
            f"The firm {'raised' if row['change'] > 0 else 'cut'} its {plan}",
            f"by {abs(row['change'])} cents.",
            chance.choice(
                [f"{row['risk'].title()} risk is expected."] * 3
                + [f"The risk is {row['risk'].lower()}."]
            ),
            f"{firm.split()[0]} has {offices} offices.",
            f"{chance.choice(FIRMS)} expects a charge of ${row['charge']}.",
            f"The chief is {row['chief'].title()}.",
            f"The changes run from {start} through {end}.",
            f"The sector is {row['sector']}.",
        ]
    )


RECORD = {
    "firm": "ALDER FOODS",
    "chief": "Ada NORVIK",
    "town": "Ashby",
    "state": "OR",
    "action": "LAYOFF",
    "workers": 412,
    "plan": "NIGHT_RATE",
    "change": 25,
    "risk": "MODERATE",
    "plants": 95,
    "offices": 13,
    "start": "2022-03-04",
    "end": "2022-03-21",
    "sector": "Elm goods",
}


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    project = build_project(tmp_path_factory.mktemp("notices"), history(notice, text, 240))
    with nlg_core.Mill(project) as mill:

        def write(**changes):
            records = [RECORD | changes | {"charge": charge} for charge in range(2000, 2040)]
            return "\n".join(report.text for report in mill.reports(records, pick="random"))

        yield write


def test_a_name_that_opens_a_sentence_is_not_taken_for_wording(texts):
    assert not re.search("|".join(FIRMS), texts())


def test_the_first_word_of_a_name_in_capitals_stands_for_it(texts):
    assert re.search("(Alder Foods|It) has 13 offices|and has 13 offices", texts())


def test_a_constant_is_written_as_words(texts):
    assert "its night rate by" in texts()


def test_a_value_that_its_format_cannot_write_has_its_own_phrase(texts):
    assert "will lay off 412 workers" in texts()
    assert "layoff" not in texts().lower()
    assert "will hire 412 workers" in texts(action="HIRE")


def test_a_word_has_a_capital_only_where_it_opens_a_sentence(texts):
    assert "The risk is moderate." in texts()
    assert "is Moderate" not in texts()


def test_a_surname_loses_its_capitals(texts):
    assert "The chief is Ada Norvik." in texts()


def test_an_abbreviation_keeps_its_stop_and_ends_no_sentence(texts):
    assert set(re.findall(r"a Ashby\W+\w+\W+\w+|an Ashby\W+\w+\W+\w+", texts())) == {
        "an Ashby, Ore. employer"
    }


def test_a_rise_and_a_fall_share_a_place(texts):
    assert "raised its night rate by 25 cents" in texts()
    assert "cut its night rate by 25 cents" in texts(change=-25)


def test_a_noun_agrees_with_a_count_that_was_in_words(texts):
    assert set(re.findall(r"(?:1|one) (offices?)", texts(offices=1))) == {"office"}


def test_a_dateline_that_only_some_texts_have_is_left_off(texts):
    assert "—" not in texts()


def test_a_span_of_dates_has_two_ends(texts):
    assert "through March 21, 2022" in texts()
    assert "through" not in texts(end=RECORD["start"])


def test_a_new_catch_all_value_is_not_printed(texts):
    assert "The sector is Elm goods." in texts()
    assert "sector" not in texts(sector="Other")
