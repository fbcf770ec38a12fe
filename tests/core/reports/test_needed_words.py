"""Model-written notes on schools, in which a parser makes optional what the sense needs."""

import random
import re

import pytest
from corpora import build_project, history, made_up_name, with_texts

import nlg_core

CAUSES = ["a strike", "a flood", "late ships", "a fire", "a recall", "high demand", "an audit"]


def school(chance):
    return {
        "school": made_up_name(chance),
        "pupils": chance.randint(700, 990),
        "free": chance.randint(100, 300),
        "cheap": chance.randint(21, 90),
        "hours": chance.randint(2, 9),
        "acres": chance.randint(11, 19),
        "books": chance.randint(2000, 4000),
        "desks": chance.randint(400, 600),
        "supplier": made_up_name(chance),
        "item": chance.choice(["chalk", "paper", "glue", "paint"]),
        "maker": made_up_name(chance),
        "rate": chance.randint(111, 199) / 10,
        "change": chance.choice([-1, 1]) * chance.randint(21, 99) / 10,
        "year_before": chance.randint(1990, 2015),
    }


def note(row, chance):
    side = "above" if row["change"] > 0 else "below"
    return (
        f"{row['school']} has {row['pupils']} pupils. "
        f"There were {row['free']} pupils ({chance.randint(1, 9)}.5% of the district) eligible "
        f"for free lunch and {row['cheap']} ({chance.randint(1, 9)}.5%) eligible for cheap lunch. "
        f"The tour takes {row['hours']} hours and {chance.randint(41, 59)} minutes. "
        f"The site has an area of {row['acres']} acres, a library of {row['books']} books "
        f"and a hall of {row['desks']} desks. "
        f"{row['supplier']} has {row['item']} on back order due to {chance.choice(CAUSES)}. "
        f"The school buys from {row['maker']}, the only maker of {row['item']}. "
        f"The pass rate was {row['rate']}, and {abs(row['change'])} percent {side} "
        f"{row['year_before']}."
    )


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    project = build_project(tmp_path_factory.mktemp("schools"), history(school, note, 200))
    with nlg_core.Mill(project) as mill:

        def write(**changes):
            chance = random.Random(1)
            records = [school(chance) | changes for _ in range(40)]
            said = " ".join(text for _, text in with_texts(mill, records, "random"))
            assert "pupils" in said
            return said

        yield write


def test_a_count_keeps_the_words_that_limit_it(texts):
    assert not re.search(r"There were \d+ pupils(?! eligible for free)", texts(cheap=None))


def test_an_amount_keeps_its_smaller_unit(texts):
    assert not re.search(r"takes \w+ hours", texts())


def test_a_list_keeps_its_and(texts):
    assert re.search(r"books and a hall", texts())
    assert not re.search(r"acres, a library of [\d,]+ books\.", texts(desks=None))


def test_has_keeps_the_phrase_that_is_its_point(texts):
    assert not re.search(r"has (chalk|paper|glue|paint)\.", texts())


def test_a_figure_keeps_the_word_for_its_sign(texts):
    assert "percent above" in texts(change=2.5)
    assert not re.search(r"2\.5 percent\.", texts(change=2.5, year_before=None))
