"""A model-written corpus of trade bulletins, whose figures mean little without their neighbours."""

import random
import re
from datetime import date

import pytest
from corpora import build_project, history, made_up_name, with_texts
from judging import commonest, proposal_without

import nlg_core
from nlg_core.reports.learn.admit.claims import goes_by_its_cause
from nlg_core.reports.learn.admit.proposal import Cut
from nlg_core.reports.learn.admit.tears import tears
from nlg_core.reports.learn.bind.formats import Example, learn_spellings

VESSELS = ("tug", "ferry", "barge", "trawler")


def bulletin(chance):
    record = {"month": f"{chance.randint(2011, 2020)}-{chance.randint(2, 12):02}"}
    record |= {"monthly": chance.randint(11, 29) / 10, "yearly": chance.randint(41, 99) / 10}
    record |= {"backlog": chance.randint(1100, 1900), "cranes": chance.choice([1, 2, 3, 5])}
    record |= dict(zip(("first_vessel", "second_vessel"), chance.sample(VESSELS, 2), strict=True))
    record |= {side: f"{made_up_name(chance)} {made_up_name(chance)}" for side in ("won", "lost")}
    return record | {"freight": chance.randint(200, 400), "prior_freight": chance.randint(200, 400)}


def write_bulletin(row, chance):
    year, month = map(int, row["month"].split("-"))
    now, last, ago = (
        f"{date(y, m, 1):%B %Y}" for y, m in ((year, month), (year, month - 1), (year - 1, month))
    )
    cranes = {1: "one", 2: "two", 3: "three", 5: "five"}[row["cranes"]]
    move = "lifted by a rise" if row["freight"] > row["prior_freight"] else "cut by a fall"
    return (
        f"In {now}, compared with {last}, traffic rose by {row['monthly']}% in the port area. "
        f"In {now}, compared with {ago}, traffic rose by {row['yearly']}% in the port area. "
        f"Profits were {move} in freight to {row['freight']} tonnes. "
        f"A {row['first_vessel']} and a {row['second_vessel']} collided near the quay. "
        f"The port ran {cranes} ({row['cranes']}) crane{'s' * (row['cranes'] > 1)}. "
        f"Regatta: {row['won']} def. {row['lost']} on points."
        + chance.choice(["", "", f" The backlog in {now} was {row['backlog']:,} boxes."])
    )


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build_project(tmp_path_factory.mktemp("port"), history(bulletin, write_bulletin, 160))


@pytest.fixture(scope="module", params=["rank", "random"])
def written(mill, request):
    chance = random.Random(1)
    return with_texts(mill, [bulletin(chance) for _ in range(60)], request.param)


def test_each_change_is_said_with_its_own_base(written):
    for row, text in written:
        found = re.findall(r"(?:compared with \w+ (\d{4}), )?traffic rose by ([\d.]+)%", text)
        year = int(row["month"][:4])
        assert set(found) == {(f"{year}", f"{row['monthly']}"), (f"{year - 1}", f"{row['yearly']}")}


@pytest.mark.parametrize(
    ("wording", "first", "last"),
    [("compared with", "compared", ","), ("collided", "and", "{second_vessel}")],
)
def test_a_base_or_a_partner_is_not_cut(learner, wording, first, last):
    short = proposal_without(commonest(learner, wording), first, last, Cut.ADJUNCT)
    assert tears(short.words, *short.joins)


def test_a_move_is_not_proved_by_its_cause(learner):
    words = commonest(learner, "lifted by").words
    assert goes_by_its_cause(words, [word.text for word in words].index("lifted"))


def test_an_abbreviation_ends_no_sentence(written):
    assert any("def." in text for _, text in written)
    for row, text in written:
        assert text.count("def.") == text.count(f"{row['won']} def. {row['lost']}")


def test_a_noun_agrees_past_a_figure_in_brackets(written):
    counted = {found for _, text in written for found in re.findall(r"\((\d)\) (\w+)", text)}
    assert counted == {("1", "crane"), ("2", "cranes"), ("3", "cranes"), ("5", "cranes")}


def test_a_later_sentence_does_not_come_first_for_its_date(project):
    chance = random.Random(2)
    with nlg_core.Mill(project) as mill:
        texts = [mill.report(bulletin(chance) | {"backlog": 1500}).text for _ in range(20)]
    assert {text[:3] for text in texts} == {"In "}


def test_a_small_word_inside_a_name_keeps_its_lower_case():
    examples = [
        Example("case", "text", "AMES V. OBI", "Ames v. Obi", False),
        Example("site", "text", "ELM PLANT", "Elm plant", False),
    ]
    assert learn_spellings(examples) == {"V": "v"}
