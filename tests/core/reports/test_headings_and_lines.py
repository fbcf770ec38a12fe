"""Model-written bills, whose headings, fixed text and lines are true of only some accounts."""

import random

import pytest
from corpora import build_project, history, with_texts

import nlg_core

LATE = "Late payment\n\nYour account is in arrears. We may add a fee."
NOTICE = "Small print\n\nCalls may be recorded. Prices include tax."
SETTLED = "Your plan\n\nYour plan is active. Nothing will change."
OFFER = "Offer\n\nYou qualify for a free meter. Ask us about it."


def account(chance):
    record = {"title": chance.choice(["MR", "MRS", "DR"]), "number": chance.randint(10_000, 99_999)}
    record |= {"used": chance.randint(200, 900), "due": chance.randint(21, 99)}
    record |= {"stage": chance.choice(["NEW", "LATE", "LATE"]), "rent": chance.randint(11, 19)}
    record |= {"fault": chance.choice(["Loose seal", "Worn dial", "Bent pipe", "Noisy valve"])}
    return record | {"closing": "yes" if chance.random() < 0.07 else "no"}


def bill(row, chance):
    late = row["stage"] == "LATE"
    heading = "OVERDUE AMOUNT" if late else "AMOUNT DUE"
    parts = [
        f"Dear {row['title'].title()} Customer,",
        f"You used {row['used']} units.",
        f"Our fitter noted 1 fault:\n- {row['fault']}",
        f"Account number      {row['number']}\nMeter rent          ${row['rent']}",
        f"{heading}\n\nPlease pay ${row['due']}.",
        LATE * late,
        f"{'Urgent' if late else 'Help'}\n\nYou can call us on any day.",
        SETTLED * (row["closing"] == "no"),
        OFFER * (chance.random() < 0.6),
        NOTICE if chance.random() < 0.8 else NOTICE.partition("\n\n")[2],
    ]
    return "\n\n".join(filter(None, parts))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build_project(tmp_path_factory.mktemp("bills"), history(account, bill, 250))


@pytest.fixture(scope="module")
def records():
    return [account(random.Random(seed)) for seed in range(1000, 1080)]


@pytest.fixture(scope="module")
def reports(mill, records):
    return with_texts(mill, records, "rank")


def test_a_heading_is_said_only_where_writers_have_it(reports):
    for row, text in reports:
        heading = "OVERDUE AMOUNT" if row["stage"] == "LATE" else "AMOUNT DUE"
        assert f"\n\n{heading}\n\nPlease pay ${row['due']}." in text
        assert text.count("AMOUNT") == 1


def test_a_new_kind_of_record_has_neither_heading(mill, records):
    [report] = mill.reports([records[0] | {"stage": "COURT"}])
    assert "You used" in report.text
    assert "AMOUNT" not in report.text and "arrears" not in report.text


def test_fixed_text_is_said_only_where_writers_have_it(reports):
    assert all((LATE in text) == (row["stage"] == "LATE") for row, text in reports)


def test_one_fixed_text_under_two_headings_has_the_right_one(reports):
    for row, text in reports:
        heading = "Urgent" if row["stage"] == "LATE" else "Help"
        assert f"{heading}\n\nYou can call us" in text and text.count("You can call us") == 1


def test_fixed_text_that_nearly_all_have_is_not_said_of_the_rest(reports):
    assert {row["closing"] for row, _ in reports} == {"yes", "no"}
    assert all((SETTLED in text) == (row["closing"] == "no") for row, text in reports)


def test_fixed_text_that_no_field_explains_is_left_out(reports):
    assert not any("Offer" in text or "free meter" in text for _, text in reports)


def test_fixed_text_is_said_once_though_some_have_it_with_no_heading(reports):
    assert all(text.endswith(NOTICE) and text.count("Prices") == 1 for _, text in reports)


def test_a_line_stays_a_line(reports):
    for row, text in reports:
        lines = f"Account number: {row['number']}\n\nMeter rent: ${row['rent']}"
        assert f"You used {row['used']} units.\n\n{lines}\n\n" in text


def test_an_item_is_not_said_without_the_line_that_announces_it(reports):
    assert not any(row["fault"] in text for row, text in reports)


def test_a_title_in_a_greeting_is_spelt_as_writers_have_it(reports):
    assert all(text.startswith(f"Dear {row['title'].title()} Customer") for row, text in reports)


def test_the_learned_outline_says_the_same(project, phrasemill, records, reports):
    outline = project / "outline.txt"
    assert phrasemill("outline", "--write", "-p", project).code == 0
    try:
        with nlg_core.Mill(project) as outlined:
            assert with_texts(outlined, records, "rank") == reports
    finally:
        outline.unlink()


def test_concepts_keep_a_line_apart(project, mill, records):
    names = mill.sql("SELECT DISTINCT concept_id FROM templates WHERE reason IS NULL")
    outline = project / "outline.txt"
    outline.write_text("".join(f"{{% concept {row['concept_id']} %}}\n" for row in names))
    try:
        with nlg_core.Mill(project) as outlined:
            for row, text in with_texts(outlined, records, "rank"):
                assert f"Meter rent: ${row['rent']}" in text.split("\n\n")
    finally:
        outline.unlink()
