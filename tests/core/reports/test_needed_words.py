"""Model-written notes on schools, in which a parser may make optional what the sense needs."""

import random

import pytest
from corpora import build_project, history, made_up_name, with_texts
from judging import commonest, cut, failed

import nlg_core
from nlg_core.reports import reasons
from nlg_core.reports.learn.admit.proposal import Cut
from nlg_core.reports.learn.sentences.tree import with_slot

CAUSES = ["a strike", "a flood", "late ships", "a fire", "a recall", "high demand", "an audit"]


def school(chance):
    return {
        "school": made_up_name(chance),
        "pupils": chance.randint(700, 990),
        "aided": chance.randint(100, 300),
        "hours": chance.randint(2, 9),
        "minutes": chance.randint(41, 59),
        "acres": chance.randint(11, 19),
        "books": chance.randint(2000, 4000),
        "desks": chance.randint(400, 600),
        "supplier": made_up_name(chance),
        "item": chance.choice(["chalk", "paper", "glue", "paint"]),
        "stock": chance.choice(["available", "delayed"]),
        "rank": chance.randint(21, 39),
        "county": made_up_name(chance),
        "town": made_up_name(chance),
        "miles": chance.randint(61, 69),
        "city": made_up_name(chance),
        "day": f"2024-03-{chance.randint(10, 28)}",
        "boys": chance.randint(101, 199) / 100,
        "girls": chance.randint(201, 299) / 100,
        "staff": chance.randint(301, 399) / 100,
    }


def note(row, chance):
    rank = f"{row['rank']}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(row['rank'] % 10, 'th') }"
    return (
        f"{row['school']} has {row['pupils']} pupils. The choir has {row['rank']} pupils. "
        f"There were {row['aided']} pupils on free meals. "
        f"The tour takes {row['hours']} hours and {row['minutes']} minutes. "
        f"The site has an area of {row['acres']} acres, a library of {row['books']} books "
        f"and a hall of {row['desks']} desks. The library holds {row['books']} books. "
        f"{row['supplier']} has {row['item']} {row['stock']}. The shop sells {row['item']}. "
        f"The school is the {rank} in {row['county']}. "
        f"The gate is in {row['town']}, {row['miles']} miles from {row['city']}. "
        f"The bus stops in {row['town']} for {row['school']}. "
        f"For the week, the boys' score is {row['boys']:.2f}, the girls' score is "
        f"{row['girls']:.2f} and the staff score is {row['staff']:.2f}. "
        f"The canteen shut after {chance.choice(CAUSES)}, the council said on March "
        f"{row['day'][-2:]}, 2024. The last exam lasts {row['hours']} hours."
    )


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build_project(tmp_path_factory.mktemp("schools"), history(school, note, 200))


@pytest.fixture(scope="module")
def joins(learner, judge):
    def passes(wording, first, last):
        pattern = commonest(learner, wording)
        return reasons.Test.JOIN not in cut(judge, pattern, first, last, Cut.ADJUNCT)

    return passes


@pytest.mark.parametrize(
    ("wording", "first", "last"),
    [
        pytest.param("There were", "on", "meals", id="what limits a count"),
        pytest.param("The site has", "and", "desks", id="the end of a list"),
        pytest.param("available", "{stock}", "{stock}", id="the point of has"),
        pytest.param("The school is the", "in", "{county}", id="what a rank is among"),
        pytest.param("The gate is", ",", "miles", id="a distance before from"),
        pytest.param("For the week", "For", ",", id="an opening that every text has"),
    ],
)
def test_a_needed_phrase_is_no_adjunct(joins, wording, first, last):
    assert not joins(wording, first, last)


def test_an_amount_keeps_its_smaller_unit(learner, judge):
    tour = commonest(learner, "The tour takes")
    assert reasons.Test.SLOT not in failed(judge, tour)
    assert reasons.Test.SLOT in cut(judge, tour, "and", "minutes", Cut.ADJUNCT)


def test_a_phrase_that_only_adds_may_go(joins):
    assert joins("The bus stops", "for", "{school}")


def test_one_name_does_not_stand_twice_in_a_row(learner, judge):
    stops = commonest(learner, "The bus stops")
    town = next(word.slot for word in stops.words if word.slot)
    twice = [with_slot(word, town) if word.slot else word for word in stops.words]
    assert reasons.Test.JOIN not in failed(judge, stops)
    assert reasons.Test.JOIN in failed(judge, stops, twice)


def test_a_list_of_clauses_is_not_broken_up(project):
    chance = random.Random(1)
    records = [school(chance) | {name: None} for name in ("boys", "staff", "acres") * 10]
    with nlg_core.Mill(project) as mill:
        texts = [text for _, text in with_texts(mill, records, "random")]
    scores = [text for text in texts if "score" in text]
    assert scores and all("For the week" in text and "and the staff" in text for text in scores)
