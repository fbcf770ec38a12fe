"""A bank learned from model-written notes on shops' months, for checking drafts against."""

from datetime import date

import pytest
from corpora import build_project, history, made_up_name

import nlg_core


def month(chance):
    sales = chance.randint(1_100, 9_900) * 1000 + chance.randint(1, 999)
    return {
        "shop": f"{made_up_name(chance)} Stores",
        "town": chance.choice(["Leeds", "Bristol", "Oxford", "Derby", "York"]),
        "day": f"2024-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}",
        "sales": sales,
        "prior_sales": round(
            sales * chance.choice([0.7, 0.8, 0.9, 1.1, 1.2]) + chance.randint(1, 90_000)
        ),
        "staff": chance.randint(11, 90),
        "parking": chance.choice(["yes", "no"]),
        "size": chance.choice(["small", "medium", "large"]),
    }


def note(row, chance):
    day, change = date.fromisoformat(row["day"]), row["sales"] / row["prior_sales"] - 1
    verb = chance.choice(["rose", "grew"] if change > 0 else ["fell", "dropped"])
    parking = "Customers can park outside." if row["parking"] == "yes" else "Customers must walk."
    return (
        f"{row['shop']} is a {row['size']} shop in {row['town']}. "
        f"It reported on {day:%B} {day.day}, {day.year}. "
        f"Sales {verb} {abs(change):.1%} to ${row['sales'] / 1e6:.2f} million. "
        f"It employs {row['staff']} people. {parking}"
    )


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    return build_project(tmp_path_factory.mktemp("months"), history(month, note, 120))


@pytest.fixture(scope="session")
def mill(project):
    with nlg_core.Mill(project) as mill:
        yield mill


@pytest.fixture(scope="session")
def new_months():
    """Records that the bank has not seen, with their writers' texts."""
    return history(month, note, 160)[120:]


@pytest.fixture
def row():
    """Its sales rose 25.4%."""
    keys = {"id": "a", "shop": "Norvik Stores", "town": "York", "day": "2024-03-05"}
    figures = {"sales": 2_508_000, "prior_sales": 2_000_000, "staff": 42}
    text = (
        "Norvik Stores is a small shop in York. It reported on March 5, 2024. "
        "Sales rose 25.4% to $2.51 million. It employs 42 people. Customers must walk."
    )
    return keys | figures | {"parking": "no", "size": "small", "text": text}
