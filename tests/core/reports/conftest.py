"""A model-written corpus of company notes. Some wording depends on the data, and some doesn't."""

import random

import pytest
from corpora import build_project, made_up_name
from judging import judge_of, learner_of

import nlg_core

COUNTRIES = {"NO": "Norway", "SE": "Sweden", "FI": "Finland", "DK": "Denmark", "IS": "Iceland"}
RATINGS = ("Sell", "Hold", "Buy")
SETTINGS = """
verbatim = ["country"]
[reports.derived]
per_branch = "round(staff / branches)"
[reports.fields.company]
required = true
[reports.fields.stake]
range = [0, 1]
[reports.fields.listed]
empty = "no"
"""


def firm(chance):
    sales = chance.randint(20, 90)
    return {
        "company": f"{made_up_name(chance)} Ltd.",
        "city": made_up_name(chance) if chance.random() < 0.8 else None,
        "country": chance.choice(list(COUNTRIES)),
        "branches": chance.choice([1, *range(2, 30, 3)]),
        "staff": chance.randint(2000, 9000),
        "stake": chance.randint(20, 70) / 100,
        "sales": sales,
        "prior_sales": chance.choice([sales, *(sales + step for step in (-9, -6, -3, 4, 8))]),
        "listed": chance.choice(["yes", "no"]),
        "rating": chance.choice(RATINGS),
        "prior_rating": chance.choice(RATINGS),
        "return": chance.randint(11, 99) / 1000,
    }


def note(row, chance):
    pick = chance.choice
    place = ", ".join(filter(None, [row["city"], COUNTRIES[row["country"]]]))
    branches = f"{row['branches']} branch{'es' * (row['branches'] != 1)}"
    now, before = row["sales"], row["prior_sales"]
    if now == before:
        sales = f"Sales were unchanged at {now} units"
    else:
        sales = f"Sales {'rose' if now > before else 'fell'} from {before} units to {now} units"
    sales += pick(["", "", ", helped by demand in Asia", " on Friday"])
    step = RATINGS.index(row["rating"]) - RATINGS.index(row["prior_rating"])
    moved = (
        f"{'upgraded' if step > 0 else 'downgraded'} to {row['rating']} from {row['prior_rating']}"
    )
    sentences = [
        f"{row['company']} is based in {place}.",
        pick([f"It has {branches}.", f"It runs {branches}."]),
        f"{row['company']} employs {row['staff']:,} people.",
        f"The founder holds a {row['stake'] * 100:.0f}% stake.",
        f"{sales}.",
        f"The shares are {'' if row['listed'] == 'yes' else 'not '}listed.",
        f"The stock was {moved}." if step else f"The rating stayed at {row['rating']}.",
        f"The return was {row['return'] * 100:.1f}%{pick(['', ' excluding fees'])}.",
        pick(["", "He was admitted to the board.", "The firm won an award."]),
    ]
    return " ".join(filter(None, sentences))


@pytest.fixture(scope="session")
def firms_project(tmp_path_factory):
    chance = random.Random(1)
    rows = [{"id": f"f{number}"} | firm(chance) for number in range(200)]
    rows = [row | {"text": note(row, chance)} for row in rows]
    return build_project(tmp_path_factory.mktemp("firms"), rows, SETTINGS)


@pytest.fixture(scope="session")
def firms(firms_project):
    with nlg_core.Mill(firms_project) as mill:
        yield mill


@pytest.fixture(scope="module")
def learner(project):
    """Of the test module's own `project`."""
    return learner_of(project)


@pytest.fixture(scope="module")
def mill(project):
    with nlg_core.Mill(project) as mill:
        yield mill


@pytest.fixture(scope="module")
def judge(learner, project):
    return judge_of(learner, project)


@pytest.fixture
def norvik():
    return {
        "company": "Norvik Ltd.",
        "city": "Bergen",
        "country": "NO",
        "branches": 4,
        "staff": 5200,
        "stake": 0.4,
        "sales": 50,
        "prior_sales": 45,
        "listed": "yes",
        "rating": "Buy",
        "prior_rating": "Sell",
        "return": 0.081,
    }


@pytest.fixture
def new_firms():
    chance = random.Random(2)
    rows = [firm(chance) for _ in range(60)]
    return [(row, note(row, chance)) for row in rows]
