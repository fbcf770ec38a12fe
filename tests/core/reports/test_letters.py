"""Model-written letters, whose greetings, headings and lists vary with the writer."""

import random
import re

import pytest
from corpora import build_project, history, made_up_name, with_texts

import nlg_core


def account(chance):
    record = {"surname": made_up_name(chance).upper(), "writer": chance.choice("ABCD")}
    record |= {"balance": chance.randint(1100, 9900), "fee": chance.randint(11, 99)}
    record |= {"built": chance.randint(1901, 2009), "rooms": chance.randint(3, 6)}
    record |= {"minutes": chance.choice([30, 90, 150, 210, 270, 330, 390, 450, 510])}
    return record | {"points": chance.randint(101, 899)}


def body(row):
    return f"Your balance is ${row['balance']:,}. The visit took {row['minutes'] / 60:g} hours."


def house(row):
    return f"The house was built in the {row['built'] // 10 * 10}s."


def greeted(row, chance):
    """Most writers have one greeting, and the rest a headline of their own."""
    name = row["surname"].title()
    opening = f"Dear {name}," if row["writer"] in "AB" else f"News from {made_up_name(chance)}"
    return f"{opening}\n\n{body(row)} {house(row)}"


def headed(row, chance):
    """Two writers have no headings, and the others have many for one section."""
    greeting = f"Dear {row['surname'].title()}{chance.choice([',', ''])}"
    if row["writer"] in "AB":
        return f"{greeting}\n\n{body(row)} The fee is ${row['fee']}. {house(row)}"
    rare = chance.choice(["Rewards", "Your rewards", "Loyalty", "Bonus", "Extras"])
    return (
        f"{greeting}\n\n{body(row)}\n\nCharges\n\nThe fee is ${row['fee']}.\n\n"
        f"Property\n\n{house(row)}\n\n"
        f"{rare}\n\nYou have {row['points']} points."
    )


def renamed(row, chance):
    fee, points = f"The fee is ${row['fee']}.", f"You have {row['points']} points."
    first, second = ("Charges", fee, points), ("Your account", points, fee)
    heading, always, often = chance.choice([first, second])
    return f"{body(row)}\n\n{heading}\n\n{always} {often * (chance.random() < 0.7)}"


def written_from(folder, make_text):
    records = [account(random.Random(seed)) | {"minutes": 100} for seed in range(1000, 1060)]
    with nlg_core.Mill(build_project(folder, history(account, make_text, 200))) as mill:
        return with_texts(mill, records, "rank"), mill.reports(records)


@pytest.fixture(scope="module")
def with_greetings(tmp_path_factory):
    return written_from(tmp_path_factory.mktemp("greeted"), greeted)[0]


@pytest.fixture(scope="module")
def with_headings(tmp_path_factory):
    return written_from(tmp_path_factory.mktemp("headed"), headed)


def test_every_writer_is_learned_from_whatever_their_opening(with_greetings):
    assert all(f"Your balance is ${row['balance']:,}." in text for row, text in with_greetings)


def test_a_decade_is_rounded_down(with_greetings):
    assert all(house(row) in text for row, text in with_greetings)


def test_a_converted_figure_has_no_more_decimals_than_writers_gave(with_greetings):
    assert all("took 1.7 hours" in text for _, text in with_greetings)


def test_a_greeting_is_said_once_with_the_name_as_writers_have_it(with_headings):
    for row, text in with_headings[0]:
        assert re.findall(r"Dear (\w+)", text) == [row["surname"].title()]


def test_a_figure_is_said_once_and_under_its_heading(with_headings):
    for row, text in with_headings[0]:
        heading = "Charges\n\n" * (row["writer"] in "CD")
        assert re.findall(r"(\w+\n\n)?The fee is \$(\d+)", text) == [(heading, str(row["fee"]))]


def test_headings_that_stand_for_each_other_make_one_section(with_headings):
    for row, text in with_headings[0]:
        assert (f"You have {row['points']} points." in text) == (row["writer"] in "CD")


def test_a_field_under_rare_headings_is_missed(tmp_path):
    def scattered(row, chance):
        return f"{body(row)}\n\n{made_up_name(chance)}\n\nYou have {row['points']} points."

    assert all("points" in report.unsaid for report in written_from(tmp_path, scattered)[1])


def test_a_section_with_two_names_that_no_field_explains_has_neither(tmp_path):
    for row, text in written_from(tmp_path, renamed)[0]:
        assert re.findall(r"The fee is \$(\d+)", text) == [str(row["fee"])]
        assert not re.search("Charges|Your account", text)
