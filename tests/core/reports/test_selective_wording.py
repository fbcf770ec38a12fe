"""Model-written monthly notes on a port, whose writers give a figure only when they have cause."""

import random

import pytest
from corpora import build_project

import nlg_core

BERTHS = ("north", "south", "east", "west", "inner", "outer")
STOCKS = ("at", "well above", "just above", "well below", "just below")
SETTINGS = 'period = "month"'


def months(count, chance, first=0):
    rows, last = [], {"calls": 500, "rate": 5.0}
    for number in range(first, first + count):
        row = {
            "month": f"{1990 + number // 12}-{number % 12 + 1:02}",
            "jobs": chance.choice([chance.randint(60, 400)] * 8 + [chance.randint(-400, 40)]),
            "stock": chance.randint(100_000, 200_000),
            "calls": chance.randint(*((400, 480) if chance.random() < 0.5 else (500, 580))),
            "prior_calls": last["calls"] + chance.choice([0, 0, 3, 5, -4]),
            "rate": round(last["rate"] + chance.choice([0, 0, 0.1, -0.1]), 1),
            "wait": chance.randint(21, 49),
            "dues": chance.randint(1000, 9000),
        }
        tonnes = {f"{berth}_tonnes": chance.randint(10_000, 90_000) for berth in BERTHS}
        rows.append(row | tonnes | {"north_tonnes": chance.randint(70_000, 99_000)})
        rows[-1]["before"], last = last, row
    return rows


def busiest(row):
    return max(BERTHS, key=lambda berth: row[f"{berth}_tonnes"])


def jobs(row, chance):
    if abs(row["jobs"]) < 50:
        return "Port employment changed little"
    verb = chance.choice(["rose", "increased"]) if row["jobs"] > 0 else "fell"
    return f"Port employment {verb} by {abs(row['jobs'])}"


def note(row, chance):
    before, gap = row["before"], row["calls"] - row["prior_calls"]
    revised = row["prior_calls"] != before["calls"]
    level = "revised level" if revised else f"unrevised level of {row['prior_calls']}"
    top = busiest(row)
    step = round(row["rate"] - before["rate"], 1)
    moved = f"{'up' if step > 0 else 'down'} 0.1 point" if step else "unchanged"
    return " ".join(
        [
            f"{jobs(row, chance)}, and dues were ${row['dues']:,}.",
            f"Ship calls were {row['calls']}, {'an increase' if gap > 0 else 'a decrease'} of "
            f"{abs(gap)} from the previous month's {level}.",
            f"Fuel sales were {chance.randint(2000, 3000):,}, an increase of "
            f"{chance.randint(100, 900)} from the previous month.",
            f"At {row['stock']:,} tonnes, stocks are {chance.choice(STOCKS)} the seasonal average.",
            f"The {top} berth led with {row[f'{top}_tonnes']:,} tonnes.",
            f"The vacancy rate was {row['rate']:.1f} percent, {moved} from the previous month.",
            f"The wait of {row['wait']} hours was the longest." * (chance.random() < 0.3),
        ]
    ).strip()


def fields(row):
    return {name: value for name, value in row.items() if name != "before"}


@pytest.fixture(scope="module")
def series():
    return months(360, random.Random(0))


@pytest.fixture(scope="module")
def project(series, tmp_path_factory):
    chance = random.Random(1)
    rows = [fields(row) | {"text": note(row, chance)} for row in series[:300]]
    return build_project(tmp_path_factory.mktemp("port"), rows, SETTINGS)


@pytest.fixture(scope="module")
def reports(series, project):
    with nlg_core.Mill(project) as mill:
        found = mill.reports(list(map(fields, series[300:])), pick="random")
    return [(row, report.text) for row, report in zip(series[300:], found, strict=True)]


def test_a_superlative_is_not_said_of_a_figure_that_writers_picked(project):
    with nlg_core.Mill(project) as mill:
        found = mill.sql("SELECT reason_id FROM templates WHERE text LIKE '%longest%'")
    assert {row["reason_id"] for row in found} == {"comparison"}


def test_the_column_that_leads_is_the_greatest(reports):
    said = [(row, b) for row, text in reports for b in BERTHS if f"{b} berth led" in text]
    assert said and all(berth == busiest(row) for row, berth in said)


def test_a_figure_is_not_at_an_average_that_no_field_holds(reports):
    assert not any("seasonal average" in text for _, text in reports)


def test_a_level_is_unrevised_only_if_it_is(reports):
    said = [row for row, text in reports if "unrevised" in text]
    assert said and all(row["prior_calls"] == row["before"]["calls"] for row in said)


def test_a_gap_keeps_its_slot_where_another_sentence_has_the_same_words(reports):
    gaps = [f"crease of {abs(row['calls'] - row['prior_calls'])} " in text for row, text in reports]
    assert sum(gaps) > len(gaps) / 2


def test_a_rise_is_said_where_writers_keep_the_word_for_large_ones(reports):
    rises = [text for row, text in reports if row["jobs"] >= 70]
    assert all("rose by" in text or "increased by" in text for text in rises)
    others = [text for row, text in reports if row["jobs"] < 0]
    assert others and not any("rose by" in text or "increased by" in text for text in others)


@pytest.mark.parametrize(("step", "said"), [(0.1, True), (0.4, False)])
def test_a_step_that_never_varied_is_not_said_of_a_larger_one(series, project, step, said):
    record = fields(series[300]) | {"rate": round(series[299]["rate"] + step, 1)}
    with nlg_core.Mill(project) as mill:
        assert ("up 0.1 point" in next(mill.reports([record])).text) is said
