"""Model-written corpora in which a word's usual place or sense would mislead."""

import itertools
import re

import pytest
from corpora import build_project, history, made_up_name
from num2words import num2words

import nlg_core


def member(chance):
    return {
        "town": made_up_name(chance),
        "born": chance.randint(1900, 1960),
        "council": chance.randint(3, 40),
        "terms": chance.choice([1, 1, 2, 2, 2, 4]),
    }


def entry(row, chance):
    later = f"and to {chance.choice(['two', 'five', 'seven'])} councils"
    first, second = (num2words(row["council"] + n, to="ordinal") for n in (0, 1))
    councils = {1: "council", 2: f"and {second} councils"}.get(row["terms"], later)
    councils = "councils" if chance.random() < 0.02 else councils  # a slip
    moved = chance.choice(["", "moved to Wales; ", "taught school; "])
    return (
        f"A member for {row['town']}; born in {row['born']}; {moved}"
        f"elected to the {first} {councils}."
    )


@pytest.fixture(scope="module")
def entries(tmp_path_factory):
    folder = build_project(tmp_path_factory.mktemp("members"), history(member, entry, 300))
    with nlg_core.Mill(folder) as mill:
        return mill.sql("FROM templates WHERE reason IS NULL")


def test_a_cut_leaves_no_one_with_the_noun_of_several(entries):
    assert any(row["text"].endswith("} council") for row in entries)
    slips = [row for row in entries if "councils" in row["text"] and " and " not in row["text"]]
    assert sum(row["frequency"] for row in slips) < 15


def test_a_figure_in_words_is_computed_and_never_copied(entries):
    assert any("and {sum(council, 1)|ordinal" in row["text"] for row in entries)
    assert not [row for row in entries if re.search(r"(th|rst|ond|ird) councils", row["text"])]


def complaint(chance):
    return {
        "customer": made_up_name(chance),
        "refund": chance.choice(["whole", "whole", "part", "part", "declined"]),
        "delay": chance.choices(["long", "short", "nil"], [1, 9, 9])[0],
    }


def reply(row, _chance=None):
    refund = {"whole": "a full refund", "part": "a partial refund", "declined": "a letter"}
    delay = {"long": " and our full and sincere apology", "short": " and a voucher", "nil": ""}
    return f"We sent {row['customer']} {refund[row['refund']]}{delay[row['delay']]}."


def test_a_word_in_another_sense_goes_by_its_own_sentence(tmp_path):
    cases = itertools.product(["whole", "part", "declined"], ["long", "short", "nil"])
    rows = [{"customer": "Ashby", "refund": refund, "delay": delay} for refund, delay in cases]
    with nlg_core.Mill(build_project(tmp_path, history(complaint, reply, 900))) as mill:
        assert [report.text for report in mill.reports(rows)] == list(map(reply, rows))


FEES = {
    "mini": "low",
    "basic": "low",
    "core": "normal",
    "plus": "high",
    "gold": "dear",
    "max": "dear",
}


def offer(chance):
    """No dear plan has the least risk, so "low", in either sense, goes with the other bands."""
    band = chance.choice(list(FEES))
    risk = chance.choice("BC" if FEES[band] == "dear" else "AAAABC")
    return {"plan": made_up_name(chance), "band": band, "risk": risk}


def summary(row, chance):
    fee, low = FEES[row["band"]], "low " * (row["risk"] == "A" and chance.random() < 0.8)
    charge = chance.choice([f"charges {fee} fees", f"is {fee} in cost", f"has {fee} charges"])
    return f"{row['plan']} has a {low}risk grade of {row['risk']}. {row['plan']} {charge}."


@pytest.fixture(scope="module")
def offers(tmp_path_factory):
    project = build_project(tmp_path_factory.mktemp("offers"), history(offer, summary, 1500))
    with nlg_core.Mill(project) as mill:
        yield mill


@pytest.mark.parametrize("band", FEES)
def test_a_word_of_two_senses_states_a_field_only_in_its_own_phrases(offers, band):
    report = offers.report({"plan": "Ashby", "band": band, "risk": "A"})
    assert report.status == "ok"
    assert re.search(rf"{FEES[band]} (fees|charges|in cost)", report.text)


def test_a_sentence_after_a_grade_that_looks_like_an_initial_keeps_its_subject(offers):
    usable = {row["text"] for row in offers.sql("FROM templates WHERE reason IS NULL")}
    assert {"{plan} has high charges.", "{plan} charges high fees."} <= usable


def test_an_adjective_that_states_a_field_is_not_cut_from_its_complement(offers):
    usable = [row["text"] for row in offers.sql("FROM templates WHERE reason IS NULL")]
    assert usable
    assert not [text for text in usable if re.search(r"is (low|normal|high|dear)\.", text)]


def shift(chance):
    return {
        "depot": made_up_name(chance),
        "parcels": chance.randint(200, 900),
        "accidents": chance.choice([0, 0, 0, 1, 2, 3, 4]),
    }


def handover(row, chance):
    count = num2words(row["accidents"]) if row["accidents"] else "no"
    text = f"{row['depot']} handled {row['parcels']} parcels."
    if row["accidents"] or chance.random() < 0.7:
        text += f" The depot recorded {count} accident{'s' * (row['accidents'] != 1)}."
    return text + " Drivers had no breakdowns." * (chance.random() < 0.3)


def test_no_spells_a_count_of_zero_that_writers_sometimes_pass_over(tmp_path):
    rows = [{"depot": "Ashby", "parcels": 450, "accidents": n} for n in (0, 1, 3)]
    with nlg_core.Mill(build_project(tmp_path, history(shift, handover, 400))) as mill:
        assert [report.text for report in mill.reports(rows)] == [
            f"Ashby handled 450 parcels. The depot recorded {counted}."
            for counted in ("no accidents", "one accident", "three accidents")
        ]


def expedition(chance):
    return {name: made_up_name(chance) for name in ("team", "leader", "guide")}


def roster(row, chance):
    team, leader, guide = row["team"], row["leader"], row["guide"]
    if chance.random() < 0.1:  # a loose writer
        return f"The chief officers of {team} are {guide} and {leader}."
    return f"The chief officer of {team} is {leader}. {team} employs {guide}."


def test_wording_of_one_field_is_not_said_of_another_that_is_joined_to_it(tmp_path):
    with nlg_core.Mill(build_project(tmp_path, history(expedition, roster, 400))) as mill:
        usable = [row["text"] for row in mill.sql("FROM templates WHERE reason IS NULL")]
        report = mill.report({"team": "Ashby", "leader": "Orla", "guide": "Penn"})
    assert not [text for text in usable if re.search(r"chief officers.*\{guide", text)]
    assert report.text.startswith("The chief officer of Ashby is Orla.")
